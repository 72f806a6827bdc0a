"""A folder for `datasets.load_dataset`. It holds the passages that items cite, and not the rest of the book."""

from qacgen_assets.evaluation_report.stored import stored_scores
from qacgen_assets.exported_dataset.card import Published, export_card
from qacgen_assets.exports.bundle import Bundle, Files
from qacgen_assets.exports.formats import parquet
from qacgen_resources.lake.versions import CARD


def files(bundle: Bundle) -> Files:
    splits = bundle.by_split()
    paths = {name: f"data/{name}.parquet" for name in splits}
    sources = [Published(version.manifest, stored_scores(version)) for version in bundle.versions]
    card = export_card(bundle.title, {name: part.items for name, part in splits.items()}, paths, sources)
    return {CARD: card.encode(), **{paths[name]: parquet.encode(part) for name, part in splits.items()}}
