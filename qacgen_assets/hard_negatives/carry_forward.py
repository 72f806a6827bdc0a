"""The negatives that a book already has."""

from qacgen_assets.book import Book
from qacgen_assets.stages import Stage
from qacgen_resources.lake.home import Damaged
from qacgen_resources.lake.rows.negatives import ItemNegatives


def earlier_negatives(book: Book) -> list[ItemNegatives]:
    """Those made with today's settings. A published version backs up a lost table."""
    settings, receipt = book.settings_version(Stage.NEGATIVES), book.receipt(Stage.NEGATIVES)
    if receipt and receipt.settings == settings and (rows := book.sound_rows(Stage.NEGATIVES, ItemNegatives)):
        return rows
    try:
        version = book.latest_version
        published = version.manifest.materializations if version else ()
        stands = any(receipt.asset == Stage.NEGATIVES and receipt.settings == settings for receipt in published)
        return version.negatives() if version and stands else []
    except Damaged:
        return []
