"""Reads a log of users' queries: one a line, or a table with a column of them."""

import csv
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import dropwhile, takewhile
from pathlib import Path
from typing import Any

from qacgen_resources.errors import InputError
from qacgen_resources.readers.markup.decoding import decode
from qacgen_resources.records.cells import text_of, unpacked
from qacgen_resources.records.files import MAX_MEGABYTES, read_records
from qacgen_resources.records.shape import Record, Shape, columns_of, first_columns

LOG = Shape(
    {
        "query": """query question queries questions user_query user_question search_query search_term search_terms
            query_text question_text top_queries user_input user_message q prompt input search keyword term utterance
            message text content messages consulta pregunta""",
        "count": """count frequency freq times occurrences n searches total_searches impressions veces cnt query_count
            search_count event_count number_of_searches total_unique_searches
            count_of_records num_searches doc_count""",
        "role": "role speaker sender from author sender_type author_role message_type",
    },
    header=("query", "count"),
    needs="Each needs a query.",
    if_too_large="Give its latest part.",
)
_LONGEST_QUERY = 1000
_TITLE_LINES = 3
_MACHINES = (
    "assistant", "system", "tool", "function", "bot", "chatbot", "agent", "ai", "gpt", "model", "developer", "asistente"
)  # fmt: skip
_TURN = re.compile(
    rf"(?:(?P<user>user|human|customer|student|usuario|q|question)|a|answer|{'|'.join(_MACHINES)}): *", re.IGNORECASE
)
# "#include" and "# of bits" open queries.
_COMMENT = re.compile(r"```|#+(?: (?!of )|$|[-=]{2}|\w+:)")
_DELIMITER = re.compile(r"[,;\t|]")
_LETTER = re.compile(r"[^\W\d_]")
_BINARY = (b"PAR1", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"\x1f\x8b")
_DATE = r"(?:\d{4}[-/]\d\d[-/]\d\d|\d\d?[-/.]\d\d?[-/.]\d{4})"
_TIME = r"\d\d?:\d\d[\d:.,]*(?: ?(?:[AP]M|pm|am(?! [Ii]\b)))?(?:Z| ?[+-]\d\d:?\d\d| UTC)?"
# A time without a year needs its seconds, since a query may open with "10:30".
_STAMP = re.compile(
    rf"\[?(?:{_DATE}(?:(?:T|,? ){_TIME})?|\d\d?[/.]\d\d?[/.]\d\d,? {_TIME}"
    rf"|(?:[A-Z][a-z]{{2}} +\d\d? )?(?=\d+:\d\d:\d\d){_TIME})\]?[\s,;|:-]+|[-*•] |\d+[.)] "
)
_NO_QUERY = re.compile(r"(?:grand )?total:*|\((?:not set|other|\d+ rows?)\)", re.IGNORECASE)  # a report's own rows
_COUNTED = re.compile(r" +(\d{1,9}) (.*)")
"""As `uniq -c` writes."""


def read_queries(path: Path) -> Counter[str]:
    """How often each was asked. Those that differ only in case, spacing or closing marks are one."""
    lines = _bare_lines(path)
    queries: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for text, count in _of_table(path) if lines is None else _of_lines(path, lines):
        query = " ".join(text[: 2 * _LONGEST_QUERY].split())[:_LONGEST_QUERY]
        if count and _LETTER.search(query) and not _NO_QUERY.fullmatch(query):
            queries[spellings.setdefault(query.casefold().strip("¿?.! "), query)] += count
    if not queries:
        raise InputError(f"{path}: holds no query. Give one a line, or a CSV or JSONL file with a column `query`.")
    return queries


def _bare_lines(path: Path) -> list[str] | None:
    """None for a table, and for a file whose fault the reader of tables will name."""
    try:
        if path.stat().st_size > MAX_MEGABYTES * 10**6 or (data := path.read_bytes()).startswith(_BINARY):
            return None
    except OSError:
        return None
    filled = (line for line in decode(data)[0].split("\n") if line.strip() and not _COMMENT.match(line))
    lines = list(dropwhile(lambda line: line.startswith("//"), filled))
    if lines and re.match(r'\s*(?:\{|\[\s*(?:[{"]|$))', lines[0]):
        with suppress(ValueError, RecursionError):
            if isinstance(listed := json.loads("\n".join(lines), strict=False), list) and all(
                isinstance(q, str) for q in listed
            ):
                return [json.dumps(text_of(query)) for query in listed]
        return None
    is_named_table = path.suffix.lower() in (".csv", ".tsv")
    headers = (
        _is_header(line, lines[at + 1 : at + 21], is_named_table and not at) for at, line in enumerate(lines[:20])
    )
    above = _lines_above_one_column(lines)
    # The title of a wider table may end in "Search terms".
    if above != 1 and any(headers):
        return None
    return None if above and any(line.count('"') % 2 and line.startswith('"') for line in lines) else lines[above:]


def _lines_above_one_column(lines: Sequence[str]) -> int:
    """Its header and any title above that, or 0 without a header. A lone "search" below the first line is a query."""
    for at, line in enumerate(takewhile(lambda line: "?" not in line, lines[: _TITLE_LINES + 1])):
        is_name = not _DELIMITER.search(line) and LOG.columns_for("query", [line])
        if is_name and not (at and line.strip(' "').isalpha()):
            return at + 1
    return 0


def _is_header(line: str, below: Sequence[str], is_expected: bool) -> bool:
    """Of several columns. "input, output" is a query, unless the lines below it are cut in the same way."""
    cells, delimiter = [cell.strip(' "') for cell in _DELIMITER.split(line)], _DELIMITER.search(line)
    if not delimiter or re.match(r"\W*\d", line) or not LOG.columns_for("query", cells):
        return False
    has_rows = 2 * sum(delimiter[0] in row for row in below) > len(below)
    return has_rows or ("?" not in line and (is_expected or bool(LOG.columns_for("count", cells))))


def _of_lines(path: Path, lines: Sequence[str]) -> Iterator[tuple[str, int]]:
    counted = [found for line in lines if (found := _COUNTED.fullmatch(line))]
    if len(counted) == len(lines):
        yield from ((found[2], int(found[1])) for found in counted)
        return
    texts = [text[stamp.end() :] if (stamp := _STAMP.match(text)) else text for text in map(str.strip, lines)]
    turns = [turn for text in texts if (turn := _TURN.match(text))]
    # Only a transcript has both sides, and opens with them. In a list of queries, "Model: …" is one of them.
    if {bool(turn["user"]) for turn in turns} == {True, False} and any(map(_TURN.match, texts[:20])):
        yield from ((turn.string[turn.end() :], 1) for turn in turns if turn["user"])
        return
    for delimiter in ",;\t" if path.suffix.lower() in (".csv", ".tsv") else "\t":
        rows = csv.reader((text[:_LONGEST_QUERY] for text in texts[:200]), delimiter=delimiter)
        if len(texts) > 1 and min(sum(map(bool, row)) for row in rows) > 1:
            raise InputError(f"{path}: a table, but no column is headed `query`. Add or change its first row.")
    yield from ((_unquoted(text), 1) for text in texts)


def _unquoted(text: str) -> str:
    if not (text.startswith('"') and text.endswith('"')):
        return text
    with suppress(ValueError):
        return text_of(json.loads(text))
    return text[1:-1].replace('""', '"')


def _of_table(path: Path) -> Iterator[tuple[str, int]]:
    records, _ = read_records(path, LOG)
    if not LOG.filled_column("query", records):
        records = [_flattened(record) for record in records]
    names = LOG.columns_for("query", columns_of(records))
    if records and not names:
        raise InputError(f"{path}: no column of queries among {first_columns(records)}. Name one `query`.")
    # A chat log's other text columns hold the replies.
    query, count, role = (LOG.filled_column(part, records) for part in ("query", "count", "role"))
    role = role or next((name for name in columns_of(records) if _names_both_sides(name, records)), None)
    for number, record in enumerate(records, 1):
        if query and not _is_a_reply(record, role):
            # The rule below a Markdown table's header has no letters, and no count.
            for text in filter(_LETTER.search, _users_texts(_decoded(record.get(query)))):
                yield text, _count(text_of(record.get(count)), f"{path}, row {number}: `{count}`") if count else 1


def _names_both_sides(column: str, records: Sequence[Record]) -> bool:
    values = {text_of(record.get(column))[:20].lower() for record in records[:200]}
    return bool(values & {"user", "human"} and values.intersection(_MACHINES))


def _decoded(cell: Any) -> Any:
    """Tracing tools keep a request's JSON in one cell."""
    if isinstance(cell, str) and cell.startswith('{"'):
        with suppress(ValueError, RecursionError):
            return json.loads(cell)
    return unpacked(cell)


def _is_a_reply(turn: Record, role: str | None) -> bool:
    """LangChain calls the role `type`. Elsewhere that is a query's category, which may well be "model"."""
    return (role is not None and text_of(turn.get(role)).lower() in _MACHINES) or turn.get("type") == "ai"


def _flattened(record: Record) -> Record:
    """A server's log keeps the query inside its request."""
    return {
        name: value for inner in record.values() if isinstance(inner, dict) for name, value in inner.items()
    } | record


def _users_texts(cell: Any, depth: int = 0) -> Iterator[str]:
    """A cell may hold a whole conversation."""
    if isinstance(cell, list) and depth < 5:
        yield from (text for each in cell for text in _users_texts(each, depth + 1))
    elif isinstance(cell, dict) and depth < 5:
        if not _is_a_reply(cell, next(iter(LOG.columns_for("role", cell)), "type")):
            yield from (
                text for name in LOG.columns_for("query", cell)[:1] for text in _users_texts(cell[name], depth + 1)
            )
    elif isinstance(cell, str):
        yield text_of(cell)


def _count(text: str, place: str) -> int:
    """Counts are whole, so a mark before three digits can only group thousands."""
    found = re.fullmatch(r"\+?(\d{1,3}(?:[,.' \u202f’]\d{3}){1,4}|\d{1,15})(?:[.,]0{1,2})?", text or "1")
    if not found:
        raise InputError(f"{place} is {text[:30]!r}. Give a whole number, or leave it empty for 1.")
    return int(re.sub(r"\D", "", found[1]))
