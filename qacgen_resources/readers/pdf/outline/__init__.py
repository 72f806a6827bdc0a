"""Finds a PDF's outline: from its bookmarks where they are sound, else from contents, type sizes and numbering."""

from collections.abc import Sequence
from itertools import groupby

from qacgen_resources.readers.pdf.model import BodyStyle, Paragraph
from qacgen_resources.readers.pdf.outline.bookmarks import Bookmark, are_sound, locate
from qacgen_resources.readers.pdf.outline.candidates import Heading, candidates_on
from qacgen_resources.readers.pdf.outline.contents import mark_listed
from qacgen_resources.readers.pdf.outline.levels import (
    CHAPTER,
    SECTION,
    bookmark_levels,
    levels_from_type,
    spread_levels,
)
from qacgen_resources.readers.pdf.outline.numbering import split_number


def with_headings(paragraphs: Sequence[Paragraph], bookmarks: Sequence[Bookmark], body: BodyStyle) -> list[Paragraph]:
    """The paragraphs, each heading as one paragraph with its level, number and title."""
    pages = {number: list(group) for number, group in groupby(paragraphs, key=lambda paragraph: paragraph.page.number)}
    candidates = {number: candidates_on(group, body) for number, group in pages.items()}
    mark_listed(pages, candidates)
    locate(bookmarks, candidates)

    starts, length = {}, 0
    for paragraph in paragraphs:
        starts[paragraph] = length
        length += sum(len(line.text) for line in paragraph.lines)
    offsets = {heading: starts[heading.paragraphs[0]] for group in candidates.values() for heading in group}

    unprinted: list[tuple[Bookmark, int]] = []
    if are_sound(bookmarks):
        for bookmark, level in zip(bookmarks, bookmark_levels(bookmarks, offsets), strict=True):
            if bookmark.heading:
                _adopt(bookmark.heading, bookmark, level)
            elif level is not None and level <= SECTION:
                unprinted.append((bookmark, level))
    headings = [heading for heading in offsets if heading.stands_out or heading.listed_at is not None]
    if not are_sound(bookmarks):
        levels_from_type(headings, offsets, length)
    spread_levels(headings)

    labels = {paragraph for heading in headings if heading.level is not None for paragraph in _apply(heading)}
    for bookmark, level in unprinted:
        _insert(bookmark, level, pages)
    return [paragraph for group in pages.values() for paragraph in group if paragraph not in labels]


def _adopt(heading: Heading, bookmark: Bookmark, level: int | None) -> None:
    heading.level, heading.stands_out = level, level is not None
    name = split_number(bookmark.title)
    if heading.paragraphs[0].page.recognised or not heading.name.title:
        heading.name = heading.name._replace(title=name.title)
    if name.number and (not heading.name.number or heading.paragraphs[0].page.recognised):
        heading.name = heading.name._replace(label=name.label, number=name.number)


def _apply(heading: Heading) -> list[Paragraph]:
    """Gives the paragraphs that the heading has absorbed."""
    *labels, paragraph = heading.paragraphs
    name = heading.name
    paragraph.kind, paragraph.level, paragraph.legible = "heading", heading.level, True
    paragraph.number, paragraph.title = name.number, name.title
    # "Appendix 1" must not pass for chapter 1.
    is_counted_appendix = name.label == "appendix" and (name.number or "").isdecimal()
    if not name.title or is_counted_appendix:
        paragraph.title = ": ".join(part.text for part in heading.paragraphs)
    if is_counted_appendix or (not name.title and name.label == "unknown" and heading.level != CHAPTER):
        paragraph.number = None
    return labels


def _insert(bookmark: Bookmark, level: int, pages: dict[int, list[Paragraph]]) -> None:
    """Adds the heading of a bookmark whose title is a picture, or is not printed at all."""
    number = next((number for number in range(bookmark.page, bookmark.page + 3) if number in pages), None)
    if number is None:
        return
    group = pages[number]
    top = group[0].page.height - bookmark.height if bookmark.height and number == bookmark.page else 0
    index = next(
        (
            index
            for index, paragraph in enumerate(group)
            if paragraph.top >= top - 5 and paragraph.legible is not None and not (paragraph.title and paragraph.rows)
        ),
        len(group),
    )
    beside = group[min(index, len(group) - 1)]
    name = split_number(bookmark.title)
    heading = Paragraph(
        beside.lines[:1], beside.page, beside.column, "heading", level, name.number, name.title or bookmark.title
    )
    heading.rows = [[]]
    group.insert(index, heading)
