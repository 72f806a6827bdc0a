"""A row an item, in cells that a spreadsheet neither runs nor rewrites."""

import csv
import io
import re
from itertools import zip_longest

from qacgen_assets.exports.bundle import Bundle, labels_of
from qacgen_resources.lake.rows.dataset import DatasetItem

_LETTERS = "abcd"
_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,10})(?:\.[0-9]{0,8}[1-9])?")
_FORMULA_START = re.compile(r"[\t\r\n']|\s*[=+\-@＝＋－＠]")
# 1/2 would become a date, 8.10 would become 8.1, 007 would become 7, and (5) would become -5.
_CONVERTED = re.compile(r"\(?\.?[0-9][0-9 .,:/-]*(?:[eE][+-]?[0-9]+)?\)?")
_MONTH = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sept?|oct|nov|dec|"
    "(?:septem|octo|novem|decem)ber|"
    "ene(?:ro)?|febrero|marzo|abr(?:il)?|mayo|junio|julio|ago(?:sto)?|dic|(?:septiem|octu|noviem|diciem)bre"
)
# May 1945 and the gene SEPT2 would become dates, and True would become TRUE.
_CONVERTED_WORDS = re.compile(
    rf"(?=.*[0-9])(?:[0-9]{{1,4}}[ ./-]*)?(?:{_MONTH})(?:[ ,./-]*[0-9]{{1,4}}){{0,2}}|true|false|verdadero|falso",
    re.IGNORECASE,
)


def encode(bundle: Bundle) -> bytes:
    rows = [_row(item) for item in bundle.items]
    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_ALL)
    writer.writerow(rows[0])
    writer.writerows([_as_text(value) if isinstance(value, str) else value for value in row.values()] for row in rows)
    # Without the byte order mark, Excel reads the file in the system's code page.
    return file.getvalue().encode("utf-8-sig")


def _row(item: DatasetItem) -> dict[str, object]:
    first = next(iter(item.citations), None)
    return {
        "id": item.id,
        "question": item.question,
        "answer": item.answer,
        "context": "\n\n".join(passage.text for passage in item.context),
        "quotes": "\n\n".join(citation.quote for citation in item.citations),
        "page": first and first.page,
        "page_label": first and first.page_label,
        "section": item.context[0].section if item.context else None,
        **labels_of(item),
        "language": item.language,
        "reviewed": item.review is not None,
        "wrong_answers": "\n".join(wrong.text for wrong in item.hard_negatives),
        **{f"option_{letter}": option for letter, option in zip_longest(_LETTERS, item.options)},
        "right_option": None if item.answer_index is None else _LETTERS[item.answer_index],
        "stimulus": item.stimulus,
        "chunk_ids": "\n".join(passage.chunk_id for passage in item.context),
        "expression": item.expression,
    }


def _as_text(cell: str) -> str:
    """Taking one leading apostrophe off any cell undoes it."""
    at_risk = (
        _FORMULA_START.match(cell) or _CONVERTED.fullmatch(cell.strip()) or _CONVERTED_WORDS.fullmatch(cell.strip())
    )
    return f"'{cell}" if at_risk and not _PLAIN_NUMBER.fullmatch(cell) else cell
