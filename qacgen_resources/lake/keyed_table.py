"""Parquet tables from which single rows and single columns are read, without decoding the rest."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from qacgen_resources.lake.tables import RowT

if TYPE_CHECKING:
    import pyarrow as pa


class KeyedTable(Mapping[str, RowT]):
    """A field is named by its path, such as `scores.support`. Of rows that share a key, the last counts."""

    def __init__(self, row_type: type[RowT], files: Iterable[bytes], key: str) -> None:
        self._row_type = row_type
        self._files = list(files)
        self._key = key
        self._tables: dict[int, pa.Table] = {}

    def select(self, *paths: str) -> Iterator[tuple[Any, ...]]:
        """These fields of each row. A path through a list gives a list, and a field that a file lacks gives None."""
        for file in self._files:
            table = _read(file, [path.partition(".")[0] for path in paths])
            yield from zip(*(_values(table, path) for path in paths), strict=True)

    def __getitem__(self, key: str) -> RowT:
        file, row = self._places[key]
        if file not in self._tables:
            self._tables[file] = _read(self._files[file])
        return self._row_type.model_validate(self._tables[file].slice(row, 1).to_pylist()[0])

    def __contains__(self, key: object) -> bool:
        return key in self._places

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)

    @cached_property
    def _places(self) -> dict[str, tuple[int, int]]:
        keys = (_values(_read(file, [self._key.partition(".")[0]]), self._key) for file in self._files)
        return {key: (file, row) for file, column in enumerate(keys) for row, key in enumerate(column)}


def _read(file: bytes, columns: list[str] | None = None) -> "pa.Table":
    import pyarrow as pa
    import pyarrow.parquet as pq

    return pq.ParquetFile(pa.BufferReader(file)).read(columns and list(dict.fromkeys(columns)), use_threads=False)


def _values(table: "pa.Table", path: str) -> list[Any]:
    import pyarrow as pa

    name, *inner = path.split(".")
    if name not in table.column_names:
        return [None] * table.num_rows
    column = table[name].combine_chunks()
    for field in inner:
        if pa.types.is_list(column.type):
            column = pa.ListArray.from_arrays(column.offsets, column.values.field(field))
        elif column.type.get_field_index(field) < 0:
            return [None] * table.num_rows
        else:
            column = column.field(field)
    values: list[Any] = column.to_pylist()
    return values
