"""Reads `--chapters`: printed numbers, ranges and titles."""

import re
import unicodedata
from collections.abc import Sequence

from qacgen_resources.errors import InputError
from qacgen_resources.lake.rows.books import Outline, OutlineChapter
from qacgen_resources.readers.pdf.numerals import roman_value

_LISTED = 12


def select_chapters(selection: str, outline: Outline) -> list[OutlineChapter]:
    """The body chapters named, in the book's order."""
    body = [chapter for chapter in outline.chapters if chapter.kind == "body"]
    parts = [part for part in selection.split(",") if part.strip()]
    if not parts:
        raise InputError(f"--chapters names no chapter. {_offer(body)}")
    keys, titles = set[str](), {_plain(chapter.title) for chapter in body}
    longest = max((len(title.split()) for title in titles), default=1)
    while parts:
        # A title may hold commas of its own, so the longest run of parts that is a title wins.
        lengths = range(min(len(parts), longest), 1, -1)
        length = next((n for n in lengths if _plain(",".join(parts[:n])) in titles), 1)
        name, parts = ",".join(parts[:length]), parts[length:]
        found = (
            [chapter for chapter in body if exact_name(chapter.key) == name.strip()]
            or _numbered(name, body)
            or _titled(name, body)
            or _ranged(name, body)
            or _partly_titled(name, body)
        )
        if not found:
            raise _unknown(name.strip(), outline, body)
        keys.update(chapter.key for chapter in found)
    return [chapter for chapter in body if chapter.key in keys]


def exact_name(key: str) -> str:
    """Selects this chapter alone. A bare key may also be another chapter's title or number."""
    return f"key:{key}"


def _plain(text: str) -> str:
    words = re.findall(r"\w+", unicodedata.normalize("NFKC", text).casefold())
    return " ".join(str(int(word)) if word.isdecimal() and len(word) < 10 else word for word in words)


def _numbered(name: str, body: Sequence[OutlineChapter]) -> list[OutlineChapter]:
    """In a book that prints no numbers, a number is a place among the body chapters."""
    if re.search(r"[-–]", name):
        return [chapter for chapter in body if chapter.number == name.strip()]
    printed = any(chapter.number for chapter in body)
    numbers = [chapter.number if printed else str(place) for place, chapter in enumerate(body, 1)]
    numbered = [(chapter, number) for chapter, number in zip(body, numbers, strict=True) if number]
    # Among figures, a "C" or an "I" is more likely a letter.
    is_roman = all(roman_value(number) for _, number in numbered)
    return [
        chapter
        for chapter, number in numbered
        if _plain(name) == _plain(number) or (is_roman and _plain(name) == str(roman_value(number)))
    ]


def _titled(name: str, chapters: Sequence[OutlineChapter]) -> list[OutlineChapter]:
    title = _plain(name)
    return [chapter for chapter in chapters if _plain(chapter.title) == title or chapter.key == name.strip()]


def _ranged(name: str, body: Sequence[OutlineChapter]) -> list[OutlineChapter]:
    ends = [_numbered(end, body) for end in re.split(r"[-–]", name)]
    if len(ends) != 2 or not all(ends):
        return []
    return list(body[body.index(ends[0][0]) : body.index(ends[1][0]) + 1])


def _partly_titled(name: str, body: Sequence[OutlineChapter]) -> list[OutlineChapter]:
    if not any(character.isalpha() for character in name):
        return []
    found = [chapter for chapter in body if f" {_plain(name)} " in f" {_plain(chapter.title)} "]
    if len(found) > 1:
        raise InputError(f"--chapters {name.strip()}: fits several titles. {_offer(found)}")
    return found


def _unknown(name: str, outline: Outline, body: Sequence[OutlineChapter]) -> InputError:
    matter = _titled(name, outline.chapters) or [chapter for chapter in outline.chapters if chapter.number == name]
    cause = f"{matter[0].kind} matter, which gets no questions" if matter else f"no such chapter in “{outline.title}”"
    return InputError(f"--chapters {name}: {cause}.\n{_offer(body)}")


def _offer(chapters: Sequence[OutlineChapter]) -> str:
    if len(chapters) > _LISTED:
        return f"Its chapters run from {chapters[0].label} to {chapters[-1].label}; `qacgen inspect` lists them."
    return f"Choose from: {', '.join(chapter.label for chapter in chapters)}."
