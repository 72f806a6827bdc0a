"""Reads the books, chapters and sections that a quiz's topic names, as in "osmosis in chapters 2-3 of biology"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from qacgen_assets.asking.cues import LANGUAGES, cue, entry, folded
from qacgen_assets.automation.chapter_selection import select_chapters
from qacgen_assets.book import Book
from qacgen_resources.errors import InputError
from qacgen_resources.index.parts import is_searchable
from qacgen_resources.lake.rows.books import Outline
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.readers.pdf.numerals import roman_value

_KEYWORD = f"(?:{cue('chapter', 'section').pattern})"
_ROMAN = r"(?<![a-z])[ivxl]+\b(?!')"
_RANGE = rf"\s*(?:{cue('range').pattern})\s*(?:{_KEYWORD}\s*)?(?=\d|{_ROMAN})"
_AND, _WITHIN = cue("joins_topics").pattern, cue("within").pattern
_NUMBER = r"\d+(?:\.\d+)*"
_LINK = f"(?:{_RANGE}|{_AND}|,)"
_REFERENCE = re.compile(
    rf"(?:\b(?:{cue('article').pattern}) )?(?:(?<!\w)(?P<keyword>{_KEYWORD})\s*|(?<![\w.])(?=\d+\.\d))"
    rf"(?P<numbers>(?:{_NUMBER}|{_ROMAN}(?:{_LINK}{_ROMAN})*|(?<![a-z])[a-z]\b(?!'))(?:{_LINK}{_NUMBER})*)"
)


@dataclass(frozen=True)
class Place:
    book: str
    passages: tuple[Chunk, ...]
    """Best first."""
    words: str = ""
    """The topic. Empty for a whole chapter or section."""


@dataclass(frozen=True)
class Reference:
    said: str
    places: dict[str, list[Place]]
    """In each book that has all its numbers."""
    is_listed: bool
    """An "and" links it to the topics, so it does not confine them."""


def named_books(text: str, books: Sequence[Book]) -> tuple[list[Book], str]:
    """The one that the text begins or ends with, or else all; and the rest of the text."""
    for book in books:
        names = "|".join(re.escape(folded(name)) for name in (book.id.book, book.read_outline.title))
        word = cue("book").pattern
        named = rf"(?:(?:{cue('article').pattern}) )?(?:(?:{word}) )?(?:{names})(?: (?:{word}))?"
        if match := re.search(rf"^{named}(?:$|,? (?={_KEYWORD}|\d+\.\d))|,? (?:{_WITHIN}) {named}$", folded(text)):
            return [book], (text[: match.start()] + text[match.end() :]).strip()
    return list(books), text


def references(text: str, books: Sequence[Book]) -> tuple[list[Reference], str]:
    """And the rest of the text. A bare number that no book has as a section is a part of the topic."""
    found, rest = list[Reference](), _with_digits(text)
    for match in reversed(list(_REFERENCE.finditer(folded(rest)))):
        places = {book.id.book: own for book in books if (own := _by_number(book, match["numbers"]))}
        if places or match["keyword"]:
            before, said, after = rest[: match.start()], rest[match.start() : match.end()], rest[match.end() :]
            is_listed = bool(re.search(rf"(?:{_AND})$", before) or re.match(_AND, after))
            found.insert(0, Reference(said, places, is_listed))
            rest = (
                re.sub(rf" (?:{_WITHIN}) $|(?:{_AND})$", "", before) + ", " + re.sub(rf"^(?:{_AND}|[ :(]+)", "", after)
            )
    return found, rest if found else text


def split_at_exclusion(text: str) -> tuple[str, str]:
    """What is wanted, and what is left out of it, if anything. In "try and except blocks", nothing is."""
    text_in_digits = _with_digits(text)
    for match in cue("excluding").finditer(folded(text_in_digits)):
        wanted, unwanted = text_in_digits[: match.start()], text_in_digits[match.end() :].rstrip(")")
        is_numbered = _REFERENCE.fullmatch(folded(wanted))
        if is_numbered or cue("whole_course").fullmatch(folded(wanted)):
            is_bare_number = re.match(rf"\d+\b(?!\.\d)|{_ROMAN}(?:{_LINK} ?{_ROMAN})*\W*$", folded(unwanted))
            return wanted, f"chapter {unwanted}" if is_bare_number else unwanted
        if (reference := _REFERENCE.match(folded(unwanted))) and reference["keyword"]:
            return wanted, unwanted
    return text, ""


def bare_title(text: str) -> str:
    """Of "the chapter on cells" or "the cells chapter"."""
    article, link = cue("article").pattern, cue("title_link").pattern
    match = re.fullmatch(rf"(?:(?:{article}) )?(?:{_KEYWORD} (?:{link}) )?(?P<title>.+?)(?: {_KEYWORD})?", folded(text))
    return text[match.start("title") : match.end("title")] if match else text


def chapters(book: Book, selection: str | None = None) -> list[Place]:
    """Without a selection, all that have evidence."""
    outline = book.read_outline
    try:
        chosen = select_chapters(_as_printed(selection, outline), outline) if selection else outline.chapters
    except InputError:
        return []
    places = [Place(book.id.book, tuple(filter(is_searchable, book.chunks(chapter.key)))) for chapter in chosen]
    return [place for place in places if place.passages]


def _as_printed(selection: str, outline: Outline) -> str:
    """Makes "ii" into 2, unless a chapter bears it as its number. As a word, it would find "World War II"."""
    printed = {chapter.number.lower() for chapter in outline.chapters if chapter.number and chapter.kind == "body"}
    return re.sub(_ROMAN, lambda it: it[0] if it[0] in printed else str(roman_value(it[0]) or it[0]), selection)


def _with_digits(text: str) -> str:
    """Makes "chapters two and three" into "chapters 2 and 3"."""
    numbers = {word: str(value) for language in LANGUAGES for word, value in entry(language, "numbers").items()}
    number = rf"(?:{'|'.join(numbers)})\b"
    run = re.compile(rf"\b{_KEYWORD} {number}(?:(?:{_AND}| (?:{cue('range').pattern}) ){number})*")
    for match in reversed(list(run.finditer(folded(text)))):
        digits = re.sub(r"\w+", lambda word: numbers.get(word[0], word[0]), match[0])
        text = text[: match.start()] + digits + text[match.end() :]
    return text


def _by_number(book: Book, numbers: str) -> list[Place]:
    """Empty unless the book has them all."""
    names = re.sub(_AND, ",", re.sub(_RANGE, "-", numbers)).split(",")
    found = [_sections(book, name) if "." in name else chapters(book, name) for name in names]
    return [place for places in found for place in places] if all(found) else []


def _sections(book: Book, selection: str) -> list[Place]:
    passages: dict[str | None, list[Chunk]] = {}
    for chunk in filter(is_searchable, book.all_chunks()):
        passages.setdefault(chunk.section, []).append(chunk)
    numbers, ends = list(passages), selection.split("-")
    if not set(ends) <= set(numbers):
        return []
    chosen = numbers[numbers.index(ends[0]) : numbers.index(ends[-1]) + 1]
    return [Place(book.id.book, tuple(passages[number])) for number in chosen if number]
