from qacgen_resources.lake.keyed_table import KeyedTable
from qacgen_resources.lake.rows.base import Row
from qacgen_resources.lake.tables import to_parquet


class Part(Row):
    name: str


class Old(Row):
    id: str
    parts: tuple[Part, ...]


class New(Old):
    best: Part = Part(name="none")


def test_rows_and_columns_are_read_from_tables_of_any_age_and_the_last_row_of_a_key_counts():
    old = [Old(id="a", parts=(Part(name="x"), Part(name="y"))), Old(id="b", parts=())]
    new = New(id="b", parts=(Part(name="z"),), best=Part(name="z"))
    table = KeyedTable(New, [to_parquet(Old, old), to_parquet(New, []), to_parquet(New, [new])], "id")
    assert dict(table) == {"a": New(id="a", parts=old[0].parts), "b": new} and "c" not in table
    assert list(table.select("id", "parts.name", "best.name")) == [
        ("a", ["x", "y"], None),
        ("b", [], None),
        ("b", ["z"], "z"),
    ]
