"""The receipts and tables of one book's or one course's assets."""

from collections.abc import Sequence

from pydantic import ValidationError
from upath import UPath

from qacgen_resources.lake import storage
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.rows.books import Receipt, StoredFile
from qacgen_resources.lake.tables import RowT, to_parquet


class ReceiptStore:
    """A snapshot: each receipt is read once, so the inputs that a step records are the ones that it read."""

    def __init__(self, lake: Lake, folder: UPath, partition: str, whole: str) -> None:
        """`whole` names the receipts that are no chapter's."""
        self.lake = lake
        self.folder = folder
        self._partition = partition
        self._whole = whole
        self._receipts: dict[tuple[str, str | None], Receipt | None] = {}

    def partition_of(self, chapter_key: str | None) -> str:
        return f"{self._partition}/{chapter_key}" if chapter_key else self._partition

    def receipt(self, asset: str, chapter_key: str | None = None) -> Receipt | None:
        """None if there is none that can be read, which the planner treats as never made."""
        if (asset, chapter_key) not in self._receipts:
            try:
                found = Receipt.model_validate_json(self._receipt_path(asset, chapter_key).read_bytes())
            except (FileNotFoundError, ValidationError):
                found = None
            self._receipts[asset, chapter_key] = found
        return self._receipts[asset, chapter_key]

    def commit(self, receipt: Receipt) -> None:
        storage.publish(self._receipt_path(*_key_of(receipt)), receipt.model_dump_json(indent=1).encode())
        self.assume([receipt])

    def assume(self, receipts: Sequence[Receipt]) -> None:
        """Makes this snapshot read these receipts, whatever the lake holds by now."""
        self._receipts.update({_key_of(receipt): receipt for receipt in receipts})

    def forget(self, asset: str, but: Sequence[str] = ()) -> None:
        """Drops the asset's receipts, but for those of these chapters."""
        for path in storage.children(self.folder / asset):
            if path.suffix == ".json" and path.stem not in but:
                storage.remove(path)
        self._receipts = {key: r for key, r in self._receipts.items() if key[0] != asset or key[1] in but}

    def store(self, asset: str, suffix: str, content: bytes) -> StoredFile:
        return self.lake.store(self.folder / asset / "data", suffix, content)

    def store_table(self, asset: str, row_type: type[RowT], rows: Sequence[RowT]) -> StoredFile:
        return self.store(asset, ".parquet", to_parquet(row_type, rows))

    def _receipt_path(self, asset: str, chapter_key: str | None) -> UPath:
        return self.folder / asset / f"{chapter_key or self._whole}.json"


def _key_of(receipt: Receipt) -> tuple[str, str | None]:
    return receipt.asset, next(iter(receipt.partition.split("/")[2:]), None)
