"""Finds a PDF's outline: from its bookmarks where they are sound, else from contents, type sizes and numbering.

Either way, every other heading then takes the level of those that are set in the same style.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise

from qacgen_resources.language.names import label_kind, title_kind
from qacgen_resources.readers.pdf.hyphens import LineJoiner
from qacgen_resources.readers.pdf.model import BodyStyle, Paragraph
from qacgen_resources.readers.pdf.outline.bookmarks import Bookmark, are_sound, locate
from qacgen_resources.readers.pdf.outline.by_likeness import mark_the_rest
from qacgen_resources.readers.pdf.outline.candidates import Heading, candidates_on
from qacgen_resources.readers.pdf.outline.contents import mark_listed
from qacgen_resources.readers.pdf.outline.from_bookmarks import bookmark_levels
from qacgen_resources.readers.pdf.outline.from_type import mark_chapters, stand_below_chapters
from qacgen_resources.readers.pdf.outline.levels import CHAPTER, SECTION
from qacgen_resources.readers.pdf.outline.numbering import Numbered, split_number


def with_headings(
    paragraphs: Sequence[Paragraph], bookmarks: Sequence[Bookmark], body: BodyStyle, joiner: LineJoiner
) -> list[Paragraph]:
    """The paragraphs, each heading as one paragraph with its level, number and title."""
    pages = {number: list(group) for number, group in groupby(paragraphs, key=lambda paragraph: paragraph.page.number)}
    candidates = {number: candidates_on(group, body, joiner) for number, group in pages.items()}
    mark_listed(pages, candidates)
    locate(bookmarks, candidates)

    starts, length = {}, 0
    for paragraph in paragraphs:
        starts[paragraph] = length
        length += sum([len(line.text) for line in paragraph.lines])
    offsets = {heading: starts[heading.paragraphs[0]] for group in candidates.values() for heading in group}

    marked = list(zip(bookmarks, bookmark_levels(bookmarks, offsets), strict=True)) if are_sound(bookmarks) else []
    # A reader's own bookmarks name headings too, but are no outline.
    if stand_below_chapters([b.heading for b, level in marked if b.heading and level == CHAPTER], offsets, length):
        marked = []
    for bookmark, level in marked:
        if bookmark.heading:
            _adopt(bookmark.heading, bookmark, level)
    headings = [heading for heading in offsets if heading.stands_out or heading.listed_at is not None]
    has_chapters = any(level == CHAPTER for _, level in marked)
    if not has_chapters:
        mark_chapters(headings, offsets, length)
    headings = [heading for heading in headings if heading.stands_out or heading.listed_at is not None]
    mark_the_rest(headings, has_bookmarks=has_chapters)
    _number_by_sections(headings)
    _set_box_titles_aside(headings)

    absorbed = set()
    for heading in headings:
        if heading.level is not None:
            *labels, paragraph = heading.paragraphs
            _make_heading(paragraph, heading.level, heading.name, ": ".join(part.text for part in heading.paragraphs))
            absorbed.update(labels)
    _insert_unprinted(marked, pages)
    return [paragraph for group in pages.values() for paragraph in group if paragraph not in absorbed]


def _adopt(heading: Heading, bookmark: Bookmark, level: int | None) -> None:
    heading.level, heading.stands_out = level, level is not None
    name, is_recognised = split_number(bookmark.title), heading.paragraphs[0].page.recognised
    if name.title and (is_recognised or not heading.name.title):
        heading.name = heading.name._replace(title=name.title)
    if name.number and (is_recognised or not heading.name.number):
        heading.name = name._replace(title=name.title or heading.name.title)


def _number_by_sections(headings: Sequence[Heading]) -> None:
    """Only the section "A.1" shows that the A of "A Calculus" is a number."""
    upper = [heading for heading in headings if heading.level == CHAPTER or heading.name.depth == 2]
    for chapter, section in pairwise(upper):
        first, _, rest = chapter.name.title.partition(" ")
        if not chapter.name.number and rest and first == section.name.chapter:
            chapter.name = Numbered(None, first, rest)


def _set_box_titles_aside(headings: Sequence[Heading]) -> None:
    """A title such as "Tip" that comes many times in a chapter heads a box, not all the text that follows."""
    minor = [heading for heading in headings if (heading.level or 0) > SECTION and not heading.name.number]
    counts = Counter(heading.name.title for heading in minor)
    most = max(5, 2 * sum(heading.level == CHAPTER for heading in headings))
    for heading in minor:
        title = heading.name.title
        if counts[title] > most and label_kind(title) is None and title_kind(title) is None:
            heading.level, heading.paragraphs[-1].kind = None, "caption"


def _make_heading(paragraph: Paragraph, level: int, name: Numbered, whole_text: str) -> None:
    paragraph.kind, paragraph.level, paragraph.legible = "heading", level, True
    # "Appendix 1" must not pass for chapter 1, nor "Step 2" for a number.
    is_counted_appendix = name.label == "appendix" and (name.number or "").isdecimal()
    keeps_label = is_counted_appendix or (name.label == "unknown" and level > CHAPTER)
    paragraph.number = None if keeps_label else name.number
    paragraph.title = whole_text if keeps_label or not name.title else name.title


def _insert_unprinted(marked: Sequence[tuple[Bookmark, int | None]], pages: dict[int, list[Paragraph]]) -> None:
    """Adds the heading of each bookmark whose title is a picture, or is not printed at all."""
    previous: Paragraph | None = None
    reached = 0
    for bookmark, level in marked:
        number = next((number for number in range(bookmark.page, bookmark.page + 3) if number in pages), None)
        if bookmark.heading:
            previous, reached = bookmark.heading.paragraphs[-1], bookmark.page
        # One that points back was added after the outline: a reader's own, or a list of figures.
        elif number is not None and level is not None and level <= SECTION and bookmark.page >= reached:
            group = pages[number]
            top = group[0].page.height - bookmark.height if bookmark.height and number == bookmark.page else 0
            first = group.index(previous) + 1 if previous and previous in group else 0
            index = next((index for index in range(first, len(group)) if group[index].top >= top - 5), len(group))
            beside = group[min(index, len(group) - 1)]
            previous = Paragraph(beside.lines[:1], beside.page, beside.column)
            _make_heading(previous, level, split_number(bookmark.title), bookmark.title)
            group.insert(index, previous)
