"""Lays a view of the graph out as two columns of labels, with the links in the space between them.

Each label has a row of its own and no link leaves that space, so nothing can cover a label, whatever the graph.
"""

import unicodedata
from dataclasses import dataclass
from itertools import accumulate
from math import pi, sin

from qacgen.studio.graph_views import GraphView, Groups
from qacgen_resources.lake.rows.graph import Edge, Node

WIDTH = 900
_ROW = 22
_HEADING = 30
_MARGIN = 14
_INNER_EDGE = 280
_BULGE = 25
_CENTRE_WIDTH = 200
# In letters of average width, with room to spare for a wide font.
_LABEL_LETTERS = 27
_HEADING_LETTERS = 33
_CENTRE_LETTERS = 20


@dataclass(frozen=True)
class Label:
    text: str
    x: float
    y: float
    side: int
    """-1 on the left, 1 on the right and 0 in the centre."""
    node: Node | None = None
    """None for a heading."""


@dataclass(frozen=True)
class Picture:
    height: float
    labels: list[Label]
    curves: list[tuple[Edge, str]]
    """Each with its SVG path."""
    width: int = WIDTH
    centre_width: int = _CENTRE_WIDTH


def picture_of(view: GraphView) -> Picture:
    columns = _in_two(view)
    height = max(*map(_height, columns), 4 * _ROW) + 2 * _MARGIN
    labels = [label for side, groups in zip((-1, 1), columns, strict=True) for label in _column(groups, side, height)]
    if view.centre:
        labels.append(Label(_shortened(view.centre.label, _CENTRE_LETTERS), WIDTH / 2, height / 2, 0, view.centre))
    at = {label.node.id: label for label in labels if label.node}
    return Picture(height, labels, [(edge, _curve(at[edge.start], at[edge.end])) for edge in view.edges])


def _in_two(view: GraphView) -> tuple[Groups, Groups]:
    """In reading order, and as even as can be. Around a topic, what it builds on is on the left."""
    groups = view.groups
    if view.centre:
        sides: dict[str, Groups] = {"Builds on": [], "Leads to": []}
        for group in groups:
            sides.get(group[0], min(sides.values(), key=_height)).append(group)
        return sides["Builds on"], sides["Leads to"]
    if len(groups) == 1 and (half := len(groups[0][1]) // 2):
        heading, topics = groups[0]
        return [(heading, topics[:-half])], [("", topics[-half:])]
    cut = min(range(len(groups) + 1), key=lambda cut: abs(_height(groups[:cut]) - _height(groups[cut:]) - 1))
    return groups[:cut], groups[cut:]


def _height(groups: Groups) -> int:
    return sum(_HEADING + _ROW * len(topics) for _, topics in groups)


def _column(groups: Groups, side: int, height: float) -> list[Label]:
    def label(text: str, y: float, node: Node | None = None) -> Label:
        from_centre = WIDTH / 2 - _INNER_EDGE + _BULGE * min(height / WIDTH, 1) * sin(pi * y / height)
        return Label(text, round(WIDTH / 2 + side * from_centre, 1), y, side, node)

    labels, top = [], (height - _height(groups)) / 2
    for heading, topics in groups:
        labels.append(label(_shortened(heading, _HEADING_LETTERS), top + _HEADING - _ROW / 2))
        top += _HEADING
        for topic in topics:
            labels.append(label(_shortened(topic.label, _LABEL_LETTERS), top + _ROW / 2, topic))
            top += _ROW
    return labels


def _curve(start: Label, end: Label) -> str:
    """It bends towards the middle: by little between close rows of one column, so that such links stay apart."""
    gaps = [-one.side * 7 or other.side * _CENTRE_WIDTH / 2 for one, other in ((start, end), (end, start))]
    from_x, to_x = start.x + gaps[0], end.x + gaps[1]
    bend = from_x - start.side * min(24 + abs(start.y - end.y) * 0.4, 170)
    via = bend if start.side == end.side else (from_x + to_x) / 2
    return f"M{from_x:.0f} {start.y:.0f}C{via:.0f} {start.y:.0f} {via:.0f} {end.y:.0f} {to_x:.0f} {end.y:.0f}"


def _shortened(text: str, letters: int) -> str:
    text = " ".join(text.split())
    widths = accumulate(
        1.8 if unicodedata.east_asian_width(each) in "WF" else 1 + 0.25 * each.isupper() for each in text
    )
    fitting = sum(width <= letters for width in widths)
    return text if fitting == len(text) else f"{text[: fitting - 1].rstrip()}…"
