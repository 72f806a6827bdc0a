"""Gives the remaining headings a level, by their numbers and by the style of those that have one."""

from collections import Counter
from collections.abc import Sequence

from qacgen_resources.language.names import title_kind
from qacgen_resources.readers.pdf.outline.candidates import Heading, Style
from qacgen_resources.readers.pdf.outline.levels import CHAPTER, DEEPEST, MATTER, SECTION, Groups, by_style


def mark_the_rest(headings: Sequence[Heading], has_bookmarks: bool) -> None:
    groups = by_style(headings)
    # The bookmarks of files that were joined may cover only the first of them.
    last = max((heading.page for heading in headings if heading.level is not None), default=0)
    levels = _known_levels(by_style([h for h in headings if h.page <= last]) if has_bookmarks else groups)
    top = min((style for style, level in levels.items() if level == CHAPTER), default=None)
    lower = {style: group for style, group in groups.items() if top is None or style <= top}
    section_style = next((style for style, level in levels.items() if level == SECTION), None)
    if not any(heading.level == SECTION for heading in headings):
        found = _section_styles(headings, top)
        levels |= dict.fromkeys((style for style in found if style != top), SECTION)
        section_style = found[0] if found else None
    if top is not None:
        for style in [style for style, level in levels.items() if level == CHAPTER]:
            _mark_group(groups[style], CHAPTER, section_style, has_bookmarks)
        _mark_front_and_back(headings, groups, section_style)

    level = SECTION + 1
    for style, group in lower.items():
        if style not in levels:
            levels[style] = level
            level = min(level + (len(group) > 2), DEEPEST)
    for style, group in groups.items():
        if style in levels:
            _mark_group(group, levels[style], section_style, has_bookmarks)


def _known_levels(groups: Groups) -> dict[Style, int]:
    levels = {}
    for style, group in groups.items():
        votes = Counter(heading.level for heading in group if heading.level is not None)
        # A style that mostly goes without a bookmark is not reserved for that level.
        alike = sum(heading.name.depth < 2 or heading.level is not None for heading in group)
        if votes and votes.total() >= 0.4 * alike:
            levels[style] = votes.most_common(1)[0][0]
    return levels


def _section_styles(headings: Sequence[Heading], top: Style | None) -> list[Style]:
    chapters = [index for index, heading in enumerate(headings) if heading.level == CHAPTER]
    # The title page and the preface have styles of their own.
    first = next((index for index in chapters if headings[index].name.number), chapters[0] if chapters else 0)
    groups = {style: group for style, group in by_style(headings[first:]).items() if top is None or style <= top}
    main = _section_style(groups, top)
    if main is None:
        return []
    # "Summary" and "Exercises" may be set larger than the sections that they close.
    closing = sum(title_kind(heading.name.title) is not None for heading in groups[main])
    plainer = _section_style({style: group for style, group in groups.items() if style < main}, top)
    return [main, plainer] if plainer and main != top and closing > 0.7 * len(groups[main]) else [main]


def _section_style(groups: Groups, top: Style | None) -> Style | None:
    """The most prominent style that is numbered 1.1, 1.2; or else that the contents list; or else that recurs."""
    numbered = {style: sum(heading.name.depth == 2 for heading in group) for style, group in groups.items()}
    plain = [
        style for style in groups if style != top and any(not h.names_a_unit and h.level is None for h in groups[style])
    ]
    most = max(numbered.values(), default=0)
    for style, count in numbered.items():
        if count > max(1, most / 4) and count > len(groups[style]) / 8:
            return style
    for style in plain:
        if sum(heading.listed_at is not None and heading.level is None for heading in groups[style]) > 2:
            return style
    counts = {style: sum(not heading.names_a_unit for heading in groups[style]) for style in plain}
    most = max(counts.values(), default=0)
    return next(
        (style for style in plain if counts[style] >= min(most, max(2, most / 20)) and not _is_matter(groups[style])),
        None,
    )


def _is_matter(group: Sequence[Heading]) -> bool:
    return 2 * sum(heading.opens_page and title_kind(heading.name.title) in MATTER for heading in group) > len(group)


def _mark_front_and_back(headings: Sequence[Heading], groups: Groups, section_style: Style | None) -> None:
    """A preface or an index is often headed in smaller type than the chapters."""
    inside = [index for index, heading in enumerate(headings) if heading.level == CHAPTER]
    counted = [index for index in inside if headings[index].name.number] or inside
    last = max(
        [counted[-1], *(index for index, h in enumerate(headings) if h.name.depth == 2 and h.style == section_style)]
    )
    open_pages = 2 * sum(headings[index].opens_page for index in inside) > len(inside)
    outside = {*headings[: counted[0]], *headings[last + 1 :]}
    for style, group in groups.items():
        opening = [h for h in group if h in outside and h.level is None and h.opens_page >= open_pages]
        named = [heading for heading in opening if title_kind(heading.name.title) in MATTER]
        if section_style is None or style > section_style:
            is_reserved = len(named) > 1 and len(opening) > 0.8 * len(group)
            for heading in opening if is_reserved else named:
                heading.level = CHAPTER
        elif style == section_style or not open_pages:
            for heading in headings[: inside[0]]:
                heading.level = CHAPTER if heading in named else heading.level


def _mark_group(group: Sequence[Heading], level: int, section_style: Style | None, has_bookmarks: bool) -> None:
    models = [heading for heading in group if heading.level == level or heading.name.depth == level > CHAPTER]
    open_pages = all(heading.opens_page for heading in models)
    is_dotted = level == SECTION and 2 * sum(heading.name.depth == 2 for heading in group) > len(group)
    is_lower_case = 5 * sum(heading.name.title.isupper() for heading in models) < len(models)
    for heading in group:
        name, is_listed = heading.name, heading.listed_at is not None
        if heading.level is not None:
            continue
        # Code or a formula in a title changes its font, but not its size.
        is_set_as_section = section_style is not None and _is_alike(heading.style, section_style)
        is_odd_one = (is_dotted and name.depth == 1) or (is_lower_case and name.title.isupper() and " " in name.title)
        if name.depth > SECTION:
            heading.level = min(name.depth, DEEPEST)
        elif name.depth == SECTION and (level <= SECTION or is_set_as_section):
            heading.level = SECTION
        elif level <= SECTION and not is_listed and (heading.names_a_unit or is_odd_one):
            heading.level = SECTION + 1
        elif level > CHAPTER:
            heading.level = level
        elif level == CHAPTER and has_bookmarks and (heading.opens_page or not open_pages):
            heading.level = CHAPTER
        elif level == CHAPTER:
            heading.level = SECTION if section_style in (None, heading.style) else SECTION + 1


def _is_alike(style: Style, other: Style) -> bool:
    return abs(style.size - other.size) <= 0.5 and (style.bold == other.bold or style.family != other.family)
