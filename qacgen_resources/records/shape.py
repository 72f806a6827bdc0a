"""Finds the parts of a row under the names that other tools, and teachers, give their columns."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from qacgen_resources.records.cells import text_of

Record = dict[str, Any]


@dataclass(frozen=True)
class Shape:
    """What the rows of a kind of file hold."""

    names: Mapping[str, str]
    """For each part, the names of its column with spaces between them, most preferred first."""
    header: tuple[str, ...]
    """The parts by which a header is known. No row does without the first."""
    needs: str
    if_too_large: str

    def columns_for(self, part: str, columns: Iterable[str]) -> list[str]:
        """Those that may hold this part, best first. Case, accents, spacing and a note in brackets don't count."""
        known = self.names[part].replace("_", "").split()
        ranks = {column: known.index(plain) for column in columns if (plain := plain_name(column)) in known}
        return sorted(ranks, key=ranks.__getitem__)

    def filled_column(self, part: str, records: Sequence[Record]) -> str | None:
        """The best that holds anything, since exports list all of their tool's fields, used or not."""
        candidates = self.columns_for(part, columns_of(records))
        return next((name for name in candidates if any(text_of(record.get(name)) for record in records)), None)


def plain_name(column: str) -> str:
    if len(column) > 80:
        return ""
    return re.sub(r"\(.*\)|[\W_]", "", unicodedata.normalize("NFKD", column).lower())


def columns_of(records: Iterable[Record]) -> list[str]:
    return list(dict.fromkeys(name for record in records for name in record))


def first_columns(records: Iterable[Record]) -> str:
    """For a message that a column is missing."""
    return ", ".join(ascii(name[:30]) for name in columns_of(records)[:8])
