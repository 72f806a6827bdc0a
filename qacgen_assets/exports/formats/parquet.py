"""The items as `dataset.parquet` holds them."""

from qacgen_assets.exports.bundle import Bundle
from qacgen_resources.lake.rows.dataset import DatasetItem
from qacgen_resources.lake.tables import to_parquet


def encode(bundle: Bundle) -> bytes:
    return to_parquet(DatasetItem, bundle.items)
