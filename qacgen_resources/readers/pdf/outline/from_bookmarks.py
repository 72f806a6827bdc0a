"""Turns the depth of bookmarks into levels. The top ones may be chapters, parts, or the book itself."""

from collections.abc import Sequence

from qacgen_resources.readers.pdf.outline.bookmarks import Bookmark
from qacgen_resources.readers.pdf.outline.levels import (
    CHAPTER,
    CHAPTER_LABELS,
    DEEPEST,
    PART,
    PART_INTRODUCTION,
    Offsets,
)
from qacgen_resources.readers.pdf.outline.numbering import Numbered, split_number


def bookmark_levels(bookmarks: Sequence[Bookmark], offsets: Offsets) -> list[int | None]:
    """The level of each bookmark; None for one that only holds the whole book."""
    branches = _branches(bookmarks)
    if len(branches) == 1 and len(bookmarks) > 2 and _name(bookmarks[0]).number is None:
        return [None, *bookmark_levels(bookmarks[1:], offsets)]
    parts = [branch for branch in branches if len(branch) > 1 and _holds_chapters(branch, offsets)]
    # A chapter whose only section opens a page looks like a part; a book with parts keeps most chapters in them.
    has_parts = 2 * sum(map(len, parts)) > sum(len(branch) for branch in branches if len(branch) > 1)
    has_chapters = any(name.depth == 1 and name.label != "part" for name in map(_name, bookmarks))
    is_flat = len(branches) == len(bookmarks)
    levels: list[int | None] = []
    for branch in branches:
        holds_chapters = any(branch is part for part in parts)
        if _name(branch[0]).label == "part":
            is_part = holds_chapters or (len(branch) == 1 and has_chapters)
        else:
            is_part = holds_chapters and has_parts
        for bookmark in branch:
            level = (PART if is_part else CHAPTER) + bookmark.depth - branch[0].depth
            # Some tools write every bookmark at one depth.
            levels.append(min(max(level, _name(bookmark).depth) if is_flat and level else level, DEEPEST))
    return levels


def _branches(bookmarks: Sequence[Bookmark]) -> list[list[Bookmark]]:
    branches: list[list[Bookmark]] = []
    for bookmark in bookmarks:
        if branches and bookmark.depth > branches[-1][0].depth:
            branches[-1].append(bookmark)
        else:
            branches.append([bookmark])
    return branches


def _name(bookmark: Bookmark) -> Numbered:
    own = split_number(bookmark.title)
    printed = bookmark.heading.name if bookmark.heading else own
    return printed if printed.number and not own.label else own


def _holds_chapters(branch: Sequence[Bookmark], offsets: Offsets) -> bool:
    children = [child[0] for child in _branches(branch[1:])]
    own, names = _name(branch[0]), [_name(child) for child in children]
    if own.label in CHAPTER_LABELS or 2 * sum(name.depth > 1 for name in names) >= len(names):
        return False
    if 2 * sum(name.label in CHAPTER_LABELS for name in names) >= len(names):
        return True
    found = [child.heading for child in children if child.heading]
    open_pages = sum(heading.opens_page for heading in found) > 0.8 * len(found)
    is_numbered = 2 * sum(name.depth == 1 for name in names) > len(names)
    if own.label == "part":
        return open_pages or is_numbered
    title = branch[0].heading
    if not found or (title and (offsets[found[0]] - offsets[title] > PART_INTRODUCTION or title.page == found[0].page)):
        return False
    return open_pages and (is_numbered or len(branch) > len(children) + 1)
