"""Finds a quote in a book, forgiving white space and typography and nothing else."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import regex

from qacgen_resources.lake.rows.text import Chunk

# Not NFKC, which would also make x² equal x2.
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‘’‚‛‹›ʼ", "'")
    | dict.fromkeys("“”„‟«»", '"')
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("\u00ad\u200b\u2060\ufeff", "")
    | {"…": "...", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
)
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー、。，！？"
_SPACE = regex.compile(r"\s+")
_IDLE_SPACE = regex.compile(rf"(?<=[{_UNSPACED}]) (?=[{_UNSPACED}])")
_JOINS_UNSPACED = regex.compile(rf"[{_UNSPACED}]{{2}}")
# A quote that starts or ends here turns "impossible" into "possible", "can't" into "can", or "2.5" and "-5" into "5".
_LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}]--[{_UNSPACED}]]"
_INSIDE_WORD = regex.compile(rf"(?<={_LETTER})(?:{_LETTER}|'t\b)|(?<=\d)[.,]\d|(?<=\d[.,]|[\s(=][-.])\d", regex.V1)
_CHAPTER_BREAK = "\n"


@dataclass(frozen=True)
class Place:
    """Where a quote stands. The pages are null in a book without pages."""

    chunk_id: str
    page: int | None
    page_end: int | None


def plain(text: str) -> str:
    """The form in which quotes are compared."""
    return _IDLE_SPACE.sub("", _SPACE.sub(" ", unicodedata.normalize("NFC", text.translate(_TYPOGRAPHY))))


class BookText:
    """A book's passages as one text, so that a quote may run from one into the next."""

    def __init__(self, chunks: Sequence[Chunk]) -> None:
        pieces = [_CHAPTER_BREAK]
        self._starts: list[int] = []
        self._sources: list[tuple[str, int | None]] = []
        length, chapter = 1, None
        for chunk in (chunk for chunk in chunks if chunk.level == "passage"):
            # A plain quote holds no line break, so none can match across chapters.
            gap = " " if chunk.chapter_key == chapter else _CHAPTER_BREAK
            chapter = chunk.chapter_key
            for text, page in _by_page(chunk):
                if body := text.strip(" "):
                    gap = gap or " " * text.startswith(" ")
                    if gap == " " and _JOINS_UNSPACED.match(pieces[-1][-1] + body[0]):
                        gap = ""
                    self._starts.append(length + len(gap))
                    self._sources.append((chunk.id, page))
                    pieces.append(gap + body)
                    length += len(pieces[-1])
                    gap = ""
                gap = gap or " " * text.endswith(" ")
        self._text = "".join(pieces)

    def places(self, quote: str) -> Iterator[Place]:
        wanted = plain(quote).strip(" ")
        start = self._text.find(wanted) if wanted else -1
        while start >= 0:
            end = start + len(wanted)
            if not (_INSIDE_WORD.match(self._text, start) or _INSIDE_WORD.match(self._text, end)):
                chunk_id, page = self._source(start)
                yield Place(chunk_id, page, self._source(end - 1)[1])
            start = self._text.find(wanted, start + 1)

    def _source(self, offset: int) -> tuple[str, int | None]:
        return self._sources[bisect_right(self._starts, offset) - 1]


def _by_page(chunk: Chunk) -> list[tuple[str, int | None]]:
    if not chunk.pages:
        return [(plain(chunk.text), None)]
    ends = [*(start.offset for start in chunk.pages[1:]), len(chunk.text)]
    return [(plain(chunk.text[start.offset : end]), start.page) for start, end in zip(chunk.pages, ends, strict=True)]
