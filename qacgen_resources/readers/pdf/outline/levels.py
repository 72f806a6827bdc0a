"""Decides which headings are parts, chapters and sections.

Some headings are known first, from bookmarks or else from numbering, the contents and type sizes. Every other
heading then takes the level of those that are set in the same style.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise

from qacgen_resources.readers.pdf.numerals import numeral_value
from qacgen_resources.readers.pdf.outline.bookmarks import Bookmark
from qacgen_resources.readers.pdf.outline.candidates import Heading, Style
from qacgen_resources.readers.pdf.outline.numbering import Numbered, split_number

PART, CHAPTER, SECTION, DEEPEST = 0, 1, 2, 5
_CHAPTER_LABELS = ("chapter", "appendix")
_PART_INTRODUCTION = 2500
"""The most characters between a part's title and its first chapter."""

Offsets = Mapping[Heading, int]
"""How many characters of the book precede each heading."""


def bookmark_levels(bookmarks: Sequence[Bookmark], offsets: Offsets) -> list[int | None]:
    """The level of each bookmark; None for one that only holds the whole book."""
    depths = [bookmark.depth for bookmark in bookmarks]
    branches = _branches(bookmarks)
    whole, *others = sorted(branches, key=len, reverse=True)
    if len(whole) > 2 and not others and _name(whole[0]).number is None:
        return [None, *bookmark_levels(bookmarks[1:], offsets)]
    parents = [branch for branch in branches if len(branch) > 1]
    verdicts = [_is_part(branch, offsets) for branch in parents]
    # One chapter whose only section opens a page looks like a part; a book with parts keeps most of its chapters in them.
    held = sum(len(branch) for branch, is_part in zip(parents, verdicts, strict=True) if is_part)
    parts = {
        id(branch[0])
        for branch, is_part in zip(parents, verdicts, strict=True)
        if is_part and (2 * held > sum(map(len, parents)) or _name(branch[0]).label == "part")
    }
    levels: list[int | None] = []
    for branch in branches:
        top = PART if id(branch[0]) in parts else CHAPTER
        if len(branch) == 1 and _name(branch[0]).label == "part" and _has_chapters(bookmarks):
            top = PART
        for bookmark in branch:
            name, level = _name(bookmark), top + bookmark.depth - branch[0].depth
            # Some tools write every bookmark at one depth.
            levels.append(max(level, name.depth) if len(set(depths)) == 1 and level else min(level, DEEPEST))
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
    return bookmark.heading.name if bookmark.heading and bookmark.heading.name.number else split_number(bookmark.title)


def _has_chapters(bookmarks: Sequence[Bookmark]) -> bool:
    return any(name.depth == 1 and name.label != "part" for name in map(_name, bookmarks))


def _is_part(branch: Sequence[Bookmark], offsets: Offsets) -> bool:
    children = [child[0] for child in _branches(branch[1:])]
    names = [_name(child) for child in children]
    own = _name(branch[0])
    if own.label in _CHAPTER_LABELS or 2 * sum(name.depth > 1 for name in names) >= len(names):
        return False
    if own.label == "part" or 2 * sum(name.label in _CHAPTER_LABELS for name in names) >= len(names):
        return True
    found = [child.heading for child in children if child.heading]
    if not found or (branch[0].heading and offsets[found[0]] - offsets[branch[0].heading] > _PART_INTRODUCTION):
        return False
    is_numbered = 2 * sum(name.depth == 1 for name in names) > len(names)
    return sum(heading.opens_page for heading in found) > 0.8 * len(found) and (
        is_numbered or len(branch) > len(children) + 1
    )


def levels_from_type(headings: Sequence[Heading], offsets: Offsets, length: int) -> None:
    """Sets the level of the parts and chapters."""
    groups = _by_style(headings)
    ranked = sorted(groups, reverse=True)
    chapter_style = _above_numbered_sections(headings) or _first_that_divides(ranked, groups, offsets, length)
    if chapter_style is None:
        return
    chapters = _without_false_chapters(groups[chapter_style], offsets)
    for heading in chapters:
        heading.level = PART if heading.name.label == "part" and _leads_to(heading, chapters, offsets, 200) else CHAPTER
    for style in ranked[: ranked.index(chapter_style)]:
        for heading in groups[style]:
            leads = _leads_to(heading, chapters, offsets, _PART_INTRODUCTION)
            if heading.name.label == "part" or (
                leads and heading.name.number and heading.name.label not in _CHAPTER_LABELS
            ):
                heading.level = PART
            elif heading.listed_at is not None or (chapters and offsets[heading] > offsets[chapters[0]]):
                is_bare = _leads_to(heading, chapters, offsets, 200)
                heading.level = PART if is_bare else CHAPTER if heading.opens_page else None


def _by_style(headings: Sequence[Heading]) -> dict[Style, list[Heading]]:
    groups: defaultdict[Style, list[Heading]] = defaultdict(list)
    for heading in headings:
        groups[heading.style].append(heading)
    return groups


def _above_numbered_sections(headings: Sequence[Heading]) -> Style | None:
    """The style of the heading that comes before each section 1.1, 2.1 and so on."""
    votes: Counter[Style] = Counter()
    since: list[Heading] = []
    previous = None
    for heading in headings:
        if heading.name.depth < 2 or not heading.name.number:
            since.append(heading)
            continue
        chapter = heading.name.number.replace("-", ".").split(".")[0]
        if chapter != previous:
            above = [other for other in since[-12:] if other.style >= heading.style and other.name.label != "part"]
            named = [other for other in above if other.name.number == chapter]
            if above:
                votes[max(reversed(named or above), key=lambda other: other.style).style] += 2 if named else 1
        since, previous = [], chapter
    return votes.most_common(1)[0][0] if votes and max(votes.values()) > 1 else None


def _first_that_divides(
    ranked: Sequence[Style], groups: Mapping[Style, list[Heading]], offsets: Offsets, length: int
) -> Style | None:
    """The most prominent style whose headings divide the book, and are not those of parts."""
    labelled = Counter(
        heading.style for style in ranked for heading in groups[style] if heading.name.label in _CHAPTER_LABELS
    )
    if labelled and max(labelled.values()) > 1:
        return labelled.most_common(1)[0][0]
    dividing = [style for style in ranked if _divides(groups[style], offsets, length)]
    listed = [
        style for style in dividing if 2 * sum(h.listed_at is not None for h in groups[style]) >= len(groups[style])
    ]
    for style, below in pairwise([*(listed or dividing), None]):
        group = groups[style]
        if below is None or not _are_parts(group, groups[below], offsets):
            return style
    return None


def _divides(group: Sequence[Heading], offsets: Offsets, length: int) -> bool:
    places = [*(offsets[heading] for heading in group), length]
    stretches = [end - start for start, end in pairwise(places)]
    return sum(stretch > min(300, length / 20) for stretch in stretches) > 1 and max(stretches) < 0.9 * (
        length - places[0]
    )


def _are_parts(group: Sequence[Heading], below: Sequence[Heading], offsets: Offsets) -> bool:
    if 2 * sum(heading.name.label == "part" for heading in group) > len(group):
        return True
    bare = sum(_leads_to(heading, below, offsets, 200) for heading in group)
    numbers = [numeral_value(heading.name.number or "") for heading in below if heading.name.depth == 1]
    counts_on = len(numbers) > len(group) and numbers.count(1) <= 1
    return 2 * bare > len(group) and (
        counts_on
        or sum(heading.opens_page and _is_first_on_page(heading, group) for heading in below) > 0.9 * len(below)
    )


def _is_first_on_page(heading: Heading, above: Sequence[Heading]) -> bool:
    return all(other.page != heading.page for other in above)


def _leads_to(heading: Heading, following: Sequence[Heading], offsets: Offsets, reach: int) -> bool:
    return any(0 < offsets[other] - offsets[heading] < reach for other in following)


def _without_false_chapters(group: Sequence[Heading], offsets: Offsets) -> list[Heading]:
    """Where chapters open pages, the same type in the middle of a page is something else."""
    shallow = [heading for heading in group if heading.name.depth < 2]
    opens_pages = sum(heading.opens_page for heading in shallow) > 0.8 * len(shallow)
    return [
        heading
        for heading in shallow
        if heading.opens_page or not opens_pages or heading.name.number or heading.listed_at is not None
    ]


def spread_levels(headings: Sequence[Heading]) -> None:
    """Gives the remaining headings a level, by their numbers and the styles of those that have one."""
    groups = _by_style(headings)
    known: dict[Style, int] = {}
    for style, group in groups.items():
        votes = Counter(heading.level for heading in group if heading.level is not None)
        # A style that mostly goes without a bookmark is not reserved for that level.
        if votes and votes.total() >= 0.4 * len(group):
            known[style] = votes.most_common(1)[0][0]
    has_sections = any(heading.level == SECTION for heading in headings)
    top = min((style for style, level in known.items() if level == CHAPTER), default=None)
    lower = sorted((style for style in groups if style not in known and (top is None or style < top)), reverse=True)
    if not has_sections and (section_style := _section_style(lower, groups)):
        known[section_style] = SECTION
    deeper = [style for style in lower if style not in known]
    for style, group in groups.items():
        level = known.get(style, min(SECTION + 1 + deeper.index(style), DEEPEST) if style in deeper else None)
        opens_pages = all(heading.opens_page for heading in group if heading.level == CHAPTER)
        for heading in group:
            if heading.level is not None or level is None:
                continue
            if heading.name.depth > 1 and (level <= SECTION or heading.name.depth > SECTION):
                heading.level = min(heading.name.depth, DEEPEST)
            elif level > CHAPTER or (level == CHAPTER and (heading.opens_page or not opens_pages)):
                heading.level = level


def _section_style(ranked: Sequence[Style], groups: Mapping[Style, list[Heading]]) -> Style | None:
    numbered = Counter({style: sum(heading.name.depth == 2 for heading in groups[style]) for style in ranked})
    if numbered and (best := numbered.most_common(1)[0])[1] > max(1, 0.2 * len(groups[best[0]])):
        return best[0]
    listed = Counter({style: sum(heading.listed_at is not None for heading in groups[style]) for style in ranked})
    for style in ranked:
        if listed[style] > 2:
            return style
    most = max((len(groups[style]) for style in ranked), default=0)
    spread = (style for style in ranked if len({heading.page for heading in groups[style]}) > 1 or most < 4)
    return next((style for style in spread if len(groups[style]) >= min(most, max(2, most / 20))), None)
