"""Finds the printed table of contents, and the headings that it lists."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from qacgen_resources.readers.pdf.model import Line, Paragraph
from qacgen_resources.readers.pdf.numerals import numeral_value
from qacgen_resources.readers.pdf.outline.candidates import Heading, best_match
from qacgen_resources.readers.pdf.paragraphs import SENTENCE_END

_LEADER = re.compile(r"(?:[.·…_] ?){4,}")
_FEWEST_ENTRIES = 3
_FRONT_PAGES = 20


class Entry(NamedTuple):
    title: str
    label: str
    indent: int
    has_leader: bool
    paragraph: Paragraph


def mark_listed(pages: Mapping[int, Sequence[Paragraph]], candidates: dict[int, list[Heading]]) -> None:
    """Notes on each heading that the contents list it, and takes the contents' own lines out of the candidates."""
    by_label: defaultdict[str, list[int]] = defaultdict(list)
    for number, paragraphs in pages.items():
        by_label[paragraphs[0].page.label or str(number)].append(number)
    last_expected = _FRONT_PAGES
    for place, (number, paragraphs) in enumerate(pages.items(), 1):
        entries = _entries(paragraphs)
        if not _ascend(entries):
            continue
        found = [
            (entry, heading)
            for entry in entries
            if (heading := _find(entry, [page for page in by_label.get(entry.label, ()) if page != number], candidates))
        ]
        if 2 * len(found) < len(entries) > 2 * sum(entry.has_leader for entry in entries):
            continue
        # Accounts and price lists have leaders too.
        if not found and (place > last_expected or _has_prose_between(paragraphs, entries)):
            continue
        # The list may run on to the next page.
        last_expected = max(last_expected, place + 1)
        for entry, heading in found:
            if heading.paragraphs[0].kind != "caption" and heading.listed_at is None:
                heading.listed_at = entry.indent
                if not heading.stands_out:
                    # Headings set like the text are ranked by their indent in the contents.
                    heading.style = heading.style._replace(size=heading.style.size - entry.indent / 100)
        _set_aside(paragraphs, entries, candidates[number])


def _entries(paragraphs: Sequence[Paragraph]) -> list[Entry]:
    entries = []
    for paragraph in paragraphs:
        carried: Line | None = None
        for line in paragraph.lines:
            has_leader = "……" in line.text or _LEADER.search(line.text) is not None
            if has_leader or len(line.pieces) > 1:
                title, _, label = _LEADER.sub(" ", line.text).rpartition(" ")
                is_apart = has_leader or line.pieces[-1].text == label
                if is_apart and numeral_value(label) and sum(map(str.isalpha, title)) > 1:
                    first = carried if carried and line.left > carried.left + 2 and not title[0].isdecimal() else line
                    title = title if first is line else f"{first.text} {title}"
                    indent = round((first.left - paragraph.column.left) / 6)
                    entries.append(Entry(title.strip(" ."), label, indent, has_leader, paragraph))
                    carried = None
                    continue
            carried = line
    return entries


def _ascend(entries: Sequence[Entry]) -> bool:
    values = [numeral_value(entry.label) or 0 for entry in entries]
    return len(values) >= _FEWEST_ENTRIES and sum(a > b for a, b in pairwise(values)) <= 1 + len(values) // 10


def _find(entry: Entry, pages: Sequence[int], candidates: Mapping[int, Sequence[Heading]]) -> Heading | None:
    for step in (0, 1, -1):
        nearby = [heading for page in pages[:3] for heading in candidates.get(page + step, ())]
        if heading := best_match(entry.title, [heading for heading in nearby if heading.stands_out or not step]):
            return heading
    return None


def _listing(paragraphs: Sequence[Paragraph], entries: Sequence[Entry]) -> Sequence[Paragraph]:
    return paragraphs[paragraphs.index(entries[0].paragraph) : paragraphs.index(entries[-1].paragraph) + 1]


def _has_prose_between(paragraphs: Sequence[Paragraph], entries: Sequence[Entry]) -> bool:
    return any(SENTENCE_END.search(paragraph.text) for paragraph in _listing(paragraphs, entries))


def _set_aside(paragraphs: Sequence[Paragraph], entries: Sequence[Entry], candidates: list[Heading]) -> None:
    listing = _listing(paragraphs, entries)
    first = paragraphs.index(listing[0])
    for paragraph in listing:
        paragraph.kind, paragraph.legible = "note", False
    # The parts that head the list, or its continuation, have no page number.
    above = [
        heading for heading in candidates if heading.name.label and heading.paragraphs[-1] is paragraphs[first - 1]
    ]
    is_small = len(paragraphs) > 1 and all(heading.style.size < 1.5 * listing[0].size for heading in above)
    candidates[:] = [
        heading
        for heading in candidates
        if heading.paragraphs[-1] not in listing and not (is_small and heading in above)
    ]
