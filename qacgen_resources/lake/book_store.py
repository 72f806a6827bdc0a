"""One book's receipts, tables and remembered request."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Self

from pydantic import ValidationError
from upath import UPath

from qacgen_resources.errors import InputError
from qacgen_resources.lake import storage
from qacgen_resources.lake.home import Damaged, Lake
from qacgen_resources.lake.names import BookId, split_partition
from qacgen_resources.lake.rows.books import BookRequest, Outline, Receipt, Source, StoredFile
from qacgen_resources.lake.tables import RowT, from_parquet, to_parquet

TABLE = "table"
_WHOLE_BOOK = "book"


class BookStore:
    """A snapshot: each receipt is read once, so the inputs that a step records are the ones that it read."""

    def __init__(self, lake: Lake, book_id: BookId) -> None:
        self.lake = lake
        self.id = book_id
        self.folder = lake.root / "books" / book_id.course / book_id.book
        self._receipts: dict[tuple[str, str | None], Receipt | None] = {}

    def reopened(self) -> Self:
        return type(self)(self.lake, self.id)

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
        _, chapter_key = split_partition(receipt.partition)
        storage.publish(self._receipt_path(receipt.asset, chapter_key), receipt.model_dump_json(indent=1).encode())
        self._receipts[receipt.asset, chapter_key] = receipt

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

    def rows(self, asset: str, row_type: type[RowT], chapter_key: str | None = None, /, **equal_to: str) -> list[RowT]:
        """No rows if the table was never made; raises Damaged if it can't be trusted."""
        receipt = self.receipt(asset, chapter_key)
        return from_parquet(row_type, self.lake.load(receipt.files[TABLE]), **equal_to) if receipt else []

    def sound_rows(self, asset: str, row_type: type[RowT], chapter_key: str | None = None) -> list[RowT] | None:
        """For earlier work that a step can do without: None if the table is missing or damaged."""
        try:
            return self.rows(asset, row_type, chapter_key) if self.receipt(asset, chapter_key) else None
        except Damaged:
            return None

    @cached_property
    def source(self) -> Source | None:
        return self._record("raw_pdf", "source", Source)

    @cached_property
    def outline(self) -> Outline | None:
        return self._record("parsed_markdown", "outline", Outline)

    @cached_property
    def request(self) -> BookRequest:
        path = self.folder / "request.json"
        try:
            return BookRequest.model_validate_json(path.read_bytes())
        except FileNotFoundError:
            return BookRequest()
        except ValidationError as error:
            # Falling back to the defaults could spend money on items that nobody asked for.
            raise InputError(f"{path} is damaged. Delete it, then run with the book's chapters and counts.") from error

    @contextmanager
    def changing_request(self) -> Iterator[Self]:
        """A fresh snapshot whose request nobody else changes meanwhile."""
        with self.lake.lock(f"request/{self.id.partition}"):
            yield self.reopened()

    def remember(self, request: BookRequest) -> None:
        if request != self.request:
            storage.publish(self.folder / "request.json", request.model_dump_json(indent=1).encode())
            self.request = request

    def _record(self, asset: str, name: str, row_type: type[RowT]) -> RowT | None:
        receipt = self.receipt(asset)
        try:
            return row_type.model_validate_json(self.lake.load(receipt.files[name])) if receipt else None
        except Damaged:
            return None

    def _receipt_path(self, asset: str, chapter_key: str | None) -> UPath:
        return self.folder / asset / f"{chapter_key or _WHOLE_BOOK}.json"
