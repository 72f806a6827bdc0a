"""Finds the chapters and parts of a book without bookmarks, by numbering, the printed contents and type sizes."""

from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from qacgen_resources.language.names import title_kind
from qacgen_resources.readers.pdf.numerals import numeral_value
from qacgen_resources.readers.pdf.outline.candidates import Heading, Style
from qacgen_resources.readers.pdf.outline.levels import (
    CHAPTER,
    CHAPTER_LABELS,
    MATTER,
    PART,
    PART_INTRODUCTION,
    Groups,
    Offsets,
    by_style,
)

_AT_ONCE = 200
"""A heading with fewer characters than this before the next has no text of its own."""


def mark_chapters(headings: Sequence[Heading], offsets: Offsets, length: int) -> None:
    """Sets the level of the parts and chapters. `length` is the book's, in characters."""
    groups = by_style([heading for heading in headings if not heading.names_a_unit])
    style = _above_numbered_sections(headings) or _labelled(groups) or _first_that_divides(groups, offsets, length)
    if style is None:
        return
    chapters = _without_lookalikes(groups.get(style, []))
    chapters += _missing_numbers(chapters, headings, offsets)
    if len(chapters) > 1 and _is_book_title(chapters[0], chapters[1], offsets):
        chapters.pop(0).stands_out = False
    places = sorted(offsets[heading] for heading in chapters)
    has_others = any(
        heading.name.label in CHAPTER_LABELS or (heading.name.label is None and heading.name.number)
        for heading in chapters
    )
    for heading in chapters:
        is_part = heading.name.label == "part" and (
            has_others or _distance_to_next(heading, places, offsets) < _AT_ONCE
        )
        heading.level = PART if is_part else CHAPTER
    for heading in headings:
        if heading.level is None and heading.stands_out and places and not heading.names_a_unit:
            heading.level = _level_beside_chapters(heading, style, places, offsets)
    # The first part, if it has no number, looks like a title page until the others are known.
    part_styles = {heading.style for heading in headings if heading.level == PART}
    for heading in headings:
        if (
            heading.level is None
            and heading.style in part_styles
            and _distance_to_next(heading, places, offsets) < _AT_ONCE
        ):
            heading.level = PART


def stand_below_chapters(marked: Sequence[Heading], offsets: Offsets, length: int) -> bool:
    """Whether these are a few of the headings in their style, under more numerous ones that divide the book."""
    if not marked:
        return False
    top = max(heading.style for heading in marked)
    groups = by_style([heading for heading in offsets if heading.stands_out and not heading.names_a_unit])
    # Sections may be set in the chapters' own type; their numbers tell them apart.
    are_sections = any(heading.name.depth > 1 for heading in marked)
    alike = [heading for heading in groups.get(top, ()) if are_sections or heading.name.depth < 2]
    return 2 * len(marked) < len(alike) and any(
        style.size > top.size and len(group) > len(marked) and _divides(group, offsets, length)
        for style, group in groups.items()
    )


def _is_book_title(first: Heading, second: Heading, offsets: Offsets) -> bool:
    is_named = first.name.number or title_kind(first.name.title)
    return not is_named and offsets[first] < _AT_ONCE and offsets[second] - offsets[first] < _AT_ONCE


def _level_beside_chapters(heading: Heading, chapter_style: Style, places: list[int], offsets: Offsets) -> int | None:
    distance = _distance_to_next(heading, places, offsets)
    is_listed, name = heading.listed_at is not None, heading.name
    if name.label == "part" and (
        heading.style > chapter_style or (heading.opens_page and distance < PART_INTRODUCTION)
    ):
        return PART
    if heading.style <= chapter_style or name.depth > 1:
        return None
    is_counted = (numeral_value(name.number or "") or 99) < 30 and name.label not in CHAPTER_LABELS
    if is_counted and heading.opens_page and distance < PART_INTRODUCTION:
        return PART
    # Before the first chapter large type is the title page; between chapters, another font is most often a figure's.
    if is_listed or (offsets[heading] > places[0] and heading.style.family == chapter_style.family):
        return PART if distance < _AT_ONCE else CHAPTER if heading.opens_page else None
    return None


def _distance_to_next(heading: Heading, places: Sequence[int], offsets: Offsets) -> float:
    index = bisect(places, offsets[heading])
    return places[index] - offsets[heading] if index < len(places) else float("inf")


def _above_numbered_sections(headings: Sequence[Heading]) -> Style | None:
    """The style of the heading that comes before each section 1.1, 2.1 and so on."""
    votes: Counter[Style] = Counter()
    since: list[Heading] = []
    seen = set()
    for heading in headings:
        if heading.name.depth < 2:
            since.append(heading)
            continue
        if (chapter := heading.name.chapter) not in seen:
            named = [
                other for other in since if other.name.number == chapter and other.style.size >= heading.style.size
            ]
            above = [other for other in since[-12:] if other.style > heading.style and other.name.label != "part"]
            named = [other for other in named if other.name.label != "part"] or named
            if named or above:
                votes[max(reversed(named or above), key=lambda other: other.style).style] += 2 if named else 1
        since = []
        seen.add(chapter)
    return votes.most_common(1)[0][0] if votes and max(votes.values()) > 1 else None


def _labelled(groups: Groups) -> Style | None:
    """The most prominent style of "Chapter 1", "Chapter 2"; a preface or an answer key may repeat them in another."""
    counts = {
        style: len({heading.name.number for heading in group if heading.name.label == "chapter"})
        for style, group in groups.items()
    }
    most = max(counts.values(), default=0)
    if most == 1:
        # A file that holds one chapter of a book.
        top = next(iter(groups))
        return top if counts[top] else None
    style = next((style for style, count in counts.items() if count > max(1, most / 2)), None)
    if style is None or (not any(heading.opens_page for heading in groups[style]) and style != _first_repeated(groups)):
        return None
    return style


def _first_repeated(groups: Groups) -> Style | None:
    return next((style for style, group in groups.items() if len({heading.page for heading in group}) > 1), None)


def _first_that_divides(groups: Groups, offsets: Offsets, length: int) -> Style | None:
    """The most prominent style whose headings divide the book, and are not those of parts."""
    dividing = [style for style, group in groups.items() if _divides(group, offsets, length)]
    listed = [
        style for style in dividing if 2 * sum(h.listed_at is not None for h in groups[style]) >= len(groups[style])
    ]
    for style, below in pairwise([*(listed or dividing), None]):
        if style and (below is None or not _are_parts(groups[style], groups[below], offsets)):
            return style
    return None


def _divides(group: Sequence[Heading], offsets: Offsets, length: int) -> bool:
    places = [*(offsets[heading] for heading in group), length]
    stretches = [end - start for start, end in pairwise(places)]
    filled = sum(stretch > min(300, length / 20) for stretch in stretches)
    # Two headings of one style on the title page, or at the very end, divide nothing.
    return filled > 1 and max(stretches) < 0.9 * length and places[0] < 0.6 * length


def _are_parts(group: Sequence[Heading], below: Sequence[Heading], offsets: Offsets) -> bool:
    numbers = [heading.name.number for heading in below if heading.name.depth == 1]
    counts_on = len(numbers) > max(len(group), len(below) / 2) and len(set(numbers)) == len(numbers)
    pages = {heading.page for heading in group}
    open_pages = sum(heading.opens_page and heading.page not in pages for heading in below) > 0.9 * len(below)
    places = [offsets[heading] for heading in below]
    bare = sum(_distance_to_next(heading, places, offsets) < _AT_ONCE for heading in group)
    named = sum(heading.name.label == "part" for heading in group)
    return 2 * max(bare, named) > len(group) and (open_pages or (counts_on and 2 * named > len(group)))


def _without_lookalikes(group: Sequence[Heading]) -> list[Heading]:
    """Where chapters open pages, or are all labelled, the same type elsewhere is something else."""
    shallow = [heading for heading in group if heading.name.depth < 2]
    labelled = [heading for heading in shallow if heading.name.label == "chapter"]
    open_pages = sum(heading.opens_page for heading in labelled or shallow) > 0.8 * len(labelled or shallow)
    is_shared_with_sections = len(shallow) < len(group) or 1 < len(labelled) < len(shallow) / 2

    def is_chapter(heading: Heading) -> bool:
        if heading.name.label or (heading.name.number and not labelled):
            return True
        if is_shared_with_sections:
            return heading.opens_page and title_kind(heading.name.title) in MATTER
        return heading.opens_page or not open_pages or heading.listed_at is not None

    return [heading for heading in shallow if is_chapter(heading)]


def _missing_numbers(chapters: Sequence[Heading], headings: Sequence[Heading], offsets: Offsets) -> list[Heading]:
    """Chapters set a little differently, as OCR or an author's hand leaves them, known by their place in the count."""
    counted = {value: heading for heading in chapters if (value := numeral_value(heading.name.number or ""))}
    if not counted:
        return []
    model = next(iter(counted.values()))
    found = []
    for heading in headings:
        value = numeral_value(heading.name.number or "")
        if not value or value in counted or heading.name.label != model.name.label:
            continue
        is_alike = heading.style.size >= 0.85 * model.style.size and heading.opens_page >= model.opens_page
        is_in_order = all((number < value) == (offsets[other] < offsets[heading]) for number, other in counted.items())
        is_vouched_for = heading.name.label == "chapter" or value < max(counted)
        if is_in_order and is_vouched_for and (is_alike or (heading.name.label and heading.opens_page)):
            counted[value] = heading
            found.append(heading)
    return found
