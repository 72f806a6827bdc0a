"""The levels of headings, and what the steps that assign them share."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from qacgen_resources.readers.pdf.outline.candidates import Heading, Style

PART, CHAPTER, SECTION, DEEPEST = 0, 1, 2, 5
CHAPTER_LABELS = ("chapter", "appendix")
MATTER = ("front", "contents", "back")
"""The kinds of title that stand before or after the chapters."""
PART_INTRODUCTION = 2500
"""The most characters between the title of a part that is not called one and its first chapter."""

Offsets = Mapping[Heading, int]
"""How many characters of the book precede each heading."""
Groups = Mapping[Style, list[Heading]]


def by_style(headings: Sequence[Heading]) -> Groups:
    """From the most prominent style to the plainest."""
    groups: defaultdict[Style, list[Heading]] = defaultdict(list)
    for heading in headings:
        groups[heading.style].append(heading)
    return {style: groups[style] for style in sorted(groups, reverse=True)}
