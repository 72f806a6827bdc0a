"""A study's files. Their folder is named by their content, so a later study replaces none of them."""

import hashlib
import json
from typing import Any

from qacgen_assets.book import Book
from qacgen_assets.rubric_report.plot import interval_plot
from qacgen_assets.rubric_report.report import as_markdown
from qacgen_assets.rubric_report.rows import Score, StudyItem
from qacgen_resources.hashing import content_hash
from qacgen_resources.lake import storage
from qacgen_resources.lake.rows.books import StoredFile
from qacgen_resources.lake.tables import to_parquet

REPORT = "report.json"
MARKDOWN = "report.md"
PLOT = "intervals.svg"


def store_study(
    book: Book, report: dict[str, Any], items: list[StudyItem], scores: list[Score]
) -> tuple[str, dict[str, StoredFile]]:
    """Gives the study's data version, and its files."""
    contents = {
        "items.parquet": to_parquet(StudyItem, items),
        "scores.parquet": to_parquet(Score, scores),
        PLOT: interval_plot(report).encode(),
        MARKDOWN: as_markdown(report, PLOT).encode(),
        REPORT: json.dumps(report, indent=1, allow_nan=False).encode(),
    }
    hashes = {name: hashlib.sha256(content).hexdigest() for name, content in contents.items()}
    version = content_hash(hashes, length=12)
    folder = book.lake.root / "studies" / book.id.course / book.id.book / version
    for name, content in contents.items():
        storage.publish(folder / name, content)
    return version, {name: StoredFile(path=book.lake.relative(folder / name), sha256=hashes[name]) for name in contents}
