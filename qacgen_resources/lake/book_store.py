"""One book's receipts, tables and remembered request."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Self

from pydantic import ValidationError

from qacgen_resources.errors import InputError
from qacgen_resources.lake import storage
from qacgen_resources.lake.home import Damaged, Lake
from qacgen_resources.lake.names import BookId
from qacgen_resources.lake.receipt_store import ReceiptStore
from qacgen_resources.lake.rows.books import BookRequest, Outline, Source
from qacgen_resources.lake.tables import RowT, from_parquet

TABLE = "table"


class BookStore(ReceiptStore):
    def __init__(self, lake: Lake, book_id: BookId) -> None:
        super().__init__(lake, lake.root / "books" / book_id.course / book_id.book, book_id.partition, "book")
        self.id = book_id

    def reopened(self) -> Self:
        return type(self)(self.lake, self.id)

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
