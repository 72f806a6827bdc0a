"""Turns rows into Parquet and back. A table's Arrow schema derives from its row type."""

import io
from collections.abc import Sequence
from functools import cache
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Any, Literal, TypeVar, Union, get_args, get_origin

from qacgen_resources.lake.rows.base import Row

if TYPE_CHECKING:
    import pyarrow as pa

RowT = TypeVar("RowT", bound=Row)


@cache
def arrow_schema(row_type: type[Row]) -> "pa.Schema":
    import pyarrow as pa

    return pa.schema(_arrow_field(name, field.annotation) for name, field in row_type.model_fields.items())


def to_parquet(row_type: type[RowT], rows: Sequence[RowT]) -> bytes:
    import pyarrow as pa
    import pyarrow.parquet as pq

    file = io.BytesIO()
    table = pa.Table.from_pylist([row.model_dump() for row in rows], schema=arrow_schema(row_type))
    pq.write_table(table, file, compression="zstd")
    return file.getvalue()


def from_parquet(row_type: type[RowT], content: bytes, **equal_to: str) -> list[RowT]:
    """The rows whose columns have the values given, or all of them."""
    import pyarrow as pa
    import pyarrow.compute as pc
    import pyarrow.parquet as pq

    table = pq.ParquetFile(pa.BufferReader(content)).read(use_threads=False)
    for column, value in equal_to.items():
        table = table.filter(pc.equal(table[column], value))
    return [row_type.model_validate(row) for row in table.to_pylist()]


def _arrow_field(name: str, annotation: Any) -> "pa.Field":
    import pyarrow as pa

    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        (present,) = (argument for argument in arguments if argument is not NoneType)
        return _arrow_field(name, present).with_nullable(True)
    if origin is Literal:
        return _arrow_field(name, type(arguments[0]))
    if origin is tuple:
        return pa.field(name, pa.list_(_arrow_field("element", arguments[0]).type), nullable=False)
    if issubclass(annotation, Row):
        # Parquet cannot hold a missing struct that has required fields.
        members = [member.with_nullable(True) for member in arrow_schema(annotation)]
        return pa.field(name, pa.struct(members), nullable=False)
    scalars = {str: pa.string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_()}
    return pa.field(name, scalars[annotation], nullable=False)
