"""Groups a flat reading into chapters, and tells front and back matter from the body."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from statistics import fmean

from qacgen_resources.lake.rows.text import Block, Chapter, ChapterKind, Section
from qacgen_resources.language.names import fold, title_kind

_OPENING_TITLE = "Front matter"
_OUTSIDE_THE_BODY = ("front", "contents", "back", "references", "notes", "glossary")
_TITLE_PAGE_CHARACTERS = 400


@dataclass
class _Draft:
    heading: Block | None
    blocks: list[Block] = field(default_factory=list)

    @property
    def size(self) -> int:
        return sum(len(block.text) for block in self.blocks if block.kind != "heading")


def group_chapters(blocks: Sequence[Block], book_title: str) -> list[Chapter]:
    """A document without chapter headings is one chapter, named as the book.

    A part's heading and introduction stand at the start of its first chapter's blocks.
    """
    drafts = _drafts(blocks)
    kinds = _kinds(drafts)
    return [_chapter(draft, kind, book_title) for draft, kind in zip(drafts, kinds, strict=True)]


def _drafts(blocks: Sequence[Block]) -> list[_Draft]:
    pieces = [_Draft(None)]
    for block in blocks:
        if block.kind == "heading" and block.level in (0, 1):
            pieces.append(_Draft(block))
        pieces[-1].blocks.append(block)
    drafts: list[_Draft] = []
    for piece in reversed(pieces):
        following = drafts[-1].heading if drafts else None
        is_part = piece.heading is not None and piece.heading.level == 0
        # A "part" with sections of its own and no chapter is a chapter by another name.
        has_sections = any(block.level == 2 for block in piece.blocks)
        if is_part and following and (following.level == 1 or not piece.size) and not has_sections:
            drafts[-1].blocks[:0] = piece.blocks
        elif piece.size or piece.heading:
            drafts.append(_numbered_by_sections(piece))
    return drafts[::-1]


def _numbered_by_sections(draft: _Draft) -> _Draft:
    """A chapter over sections 3.1 and 3.2 is chapter 3, even if its own number is a picture or was not read."""
    heading = draft.heading
    shared = {
        block.number.partition(".")[0]
        for block in draft.blocks
        if block.level == 2 and block.number and "." in block.number
    }
    if not heading or heading.number or len(shared) != 1 or title_kind(heading.text) in _OUTSIDE_THE_BODY:
        return draft
    numbered = heading.model_copy(update={"number": shared.pop()})
    return _Draft(numbered, [numbered, *draft.blocks[1:]])


def _kinds(drafts: Sequence[_Draft]) -> list[ChapterKind]:
    """Names decide first; then the numbered chapters, if they hold the book; then the position."""
    sizes = [draft.size for draft in drafts]
    total = max(sum(sizes), 1)
    names = [title_kind(draft.heading.text) if draft.heading else None for draft in drafts]
    numbers = [draft.heading.number if draft.heading else None for draft in drafts]
    has_digits = any(number and number[0].isdigit() for number in numbers)
    counted = [
        index
        for index, number in enumerate(numbers)
        if number and (number[0].isdigit() if has_digits else re.fullmatch("[IVXL]+", number))
        and not (re.fullmatch("[CL]", number) and numbers[index - 1] in ("B", "K"))
    ]  # fmt: skip
    middles = [(end - size / 2) / total for end, size in zip(accumulate(sizes), sizes, strict=True)]
    counted = _before_restart(counted, drafts, middles)
    # A lone number among chapters of like size is part of a title, as in "3 Domains of life".
    is_lone = len(counted) == 1 and any(
        draft.heading and not (name or number) and draft.size >= 0.2 * sizes[counted[0]]
        for draft, name, number in zip(drafts, names, numbers, strict=True)
    )
    if counted and not is_lone and sum(sizes[index] for index in counted) >= 0.4 * total:
        first, last = counted[0], counted[-1]
    else:
        first, last = _body_by_position(drafts, [name in _OUTSIDE_THE_BODY for name in names], middles)

    kinds: list[ChapterKind] = []
    for index, name in enumerate(names):
        # Chapter 7 may well be called "References" or "Notation" and teach them.
        has_sections = sum(block.level == 2 and bool(block.number) for block in drafts[index].blocks) > 1
        is_taught = index in counted and (first < index < last or (has_sections and numbers[index] != "0"))
        # A numbered preface is short, and stands at an end of the book. A notice of copyright is shorter still.
        if is_taught and name == "front" and (middles[index] < 0.1 or index in (first, last)):
            is_copyright = (heading := drafts[index].heading) and fold(heading.text) == "copyright"
            is_taught = sizes[index] > (0.1 if is_copyright else 0.5) * fmean(sizes[place] for place in counted)
        is_named_outside = name in _OUTSIDE_THE_BODY and not is_taught
        is_beside_body = name == "body" and first - 1 <= index <= last + 1
        is_untitled_bulk = drafts[index].heading is None and sizes[index] > 0.3 * total
        if not is_named_outside and (first <= index <= last or is_beside_body or is_untitled_bulk):
            kinds.append("body")
        else:
            is_early = index < first or (index <= last and middles[index] < 0.5)
            kinds.append("front" if is_early else "back")
    return kinds if "body" in kinds else ["body"] * len(kinds)


def _before_restart(counted: list[int], drafts: Sequence[_Draft], middles: list[float]) -> list[int]:
    """Numbers that start again near the end are those of appendices, unless every part starts them again."""
    ones = [index for index in counted if (heading := drafts[index].heading) and heading.number in ("1", "I")]
    if len(ones) == 2 and middles[ones[1]] > 0.75 and counted.index(ones[1]) > 2:
        return counted[: counted.index(ones[1])]
    return counted


def _body_by_position(drafts: Sequence[_Draft], is_outside: list[bool], middles: list[float]) -> tuple[int, int]:
    """The first and last body chapter of a book that does not number them."""
    first, last = 0, len(drafts) - 1
    for index, middle in enumerate(middles):
        is_title_page = index == first and (
            drafts[index].heading is None or (drafts[index].size < _TITLE_PAGE_CHARACTERS and middle < 0.01)
        )
        if is_outside[index] and middle > 0.7:
            return first, index - 1
        if is_title_page or (is_outside[index] and (middle < 0.1 or index == first)):
            first = index + 1
    return first, last


def _chapter(draft: _Draft, kind: ChapterKind, book_title: str) -> Chapter:
    heading = draft.heading
    title = heading.text if heading else book_title if kind == "body" else _OPENING_TITLE
    above: list[tuple[int, str]] = []
    blocks = []
    for block in draft.blocks:
        level = block.level or 0
        while block.kind == "heading" and above and above[-1][0] >= level:
            above.pop()
        update: dict[str, object] = {"heading_path": (title, *(text for _, text in above))}
        if block is heading:
            update["level"] = 1
        blocks.append(block.model_copy(update=update))
        if block.kind == "heading" and level >= 2:
            above.append((level, block.text))
    return Chapter(
        number=heading.number if heading else None,
        title=title,
        kind=kind,
        page=(heading or blocks[0]).first_page,
        sections=tuple(
            Section(number=block.number, title=block.text, page=block.first_page)
            for block in blocks
            if block.kind == "heading" and block.level == 2
        ),
        blocks=tuple(blocks),
    )
