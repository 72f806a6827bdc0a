"""Writes an HTML table as a Markdown one."""

from collections.abc import Callable

from lxml import etree

from qacgen_resources.readers.pipe_table import pipe_table

_WIDEST_SPAN = 50


def holds_data(table: etree._Element) -> bool:
    """False for a table that only lays out a page, a picture or an equation."""
    if next(table.iterdescendants("table", "h1", "h2", "h3", "pre"), None) is not None:
        return False
    rows = list(table.iter("tr"))
    return len(rows) > 1 and any(len(row) > 1 for row in rows)


def table_text(table: etree._Element, cell_text: Callable[[etree._Element], str]) -> str:
    """A cell that spans rows is repeated in each, so that every row can be read alone."""
    rows = []
    carried: dict[int, tuple[str, int]] = {}
    for row in table.iter("tr"):
        cells = {column: text for column, (text, _) in carried.items()}
        carried = {column: (text, left - 1) for column, (text, left) in carried.items() if left > 1}
        column = 0
        for cell in row.iterchildren("td", "th"):
            while column in cells:
                column += 1
            cells[column] = cell_text(cell)
            end = column + _span(cell, "colspan")
            if (further := _span(cell, "rowspan") - 1) > 0:
                carried |= {covered: (cells.get(covered, ""), further) for covered in range(column, end)}
            column = end
        if any(cells.values()):
            rows.append(cells)
    columns = sorted({column for cells in rows for column, text in cells.items() if text})
    return pipe_table([[cells.get(column, "") for column in columns] for cells in rows])


def _span(cell: etree._Element, attribute: str) -> int:
    value = cell.get(attribute, "")[:4]
    return min(max(int(value), 1), _WIDEST_SPAN) if value.isdecimal() else 1
