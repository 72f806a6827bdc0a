"""Finds, among labels of one series, the run that most likely numbers the questions.

Each label scores by how much it looks like a question. Each step from one to the next costs for a gap in the count, a
change of style or indent, and labels passed over that form no list of their own. The best path is the run.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from qacgen_assets.exam_topics.splitting import cues
from qacgen_assets.exam_topics.splitting.entries import Entry
from qacgen_assets.exam_topics.splitting.labels import IMPLIED, Label

_LONGEST_LEAD = 30
_RIVALS = 6
"""How many earlier labels of a value are tried as a label's predecessor."""
_FARTHEST = 150
_SAME_INDENT = 9


@dataclass
class Candidate:
    at: int
    entry: Entry
    label: Label
    text: str
    """Up to the next label."""
    has_marks: bool
    has_items: bool
    """Whether parts or options follow."""
    heading: str | None
    """A heading just above it, under which numbering may start again."""

    @cached_property
    def is_evident(self) -> bool:
        return self.has_marks or self.has_items or cues.asks(self.text)

    @cached_property
    def score(self) -> float:
        if self.entry.is_instruction:
            return -3
        is_bare = not self.label.style and self.label.series != "named"
        if not self.has_items and not re.search(r"[^\W\d_]{2}" if is_bare else r"\w", self.text):
            return -1 if is_bare else -0.2
        is_row = len(self.entry.line.cells) > 2 and not self.is_evident
        runs_on = self.entry.runs_on and (is_bare or not self.text[:1].isupper())
        evidence = 1.2 * self.has_marks + cues.asks(self.text) + (0.8 if self.text else 2) * self.has_items
        return 0.3 + evidence - 0.6 * is_row - 1.2 * runs_on


def candidates_in(span: Sequence[Entry], wanted: Callable[[Label], bool]) -> list[Candidate]:
    labelled = [(at, entry.label) for at, entry in enumerate(span) if entry.label]
    found = []
    for (at, label), (end, following) in zip(labelled, [*labelled[1:], (len(span), None)], strict=False):
        if wanted(label):
            lead = span[at : min(end, at + _LONGEST_LEAD)]
            has_marks = any(mark.role != "beyond" for entry in lead for mark in entry.marks)
            has_items = following is not None and _opens_items(span[end], span[at])
            heading = _heading_above(span, at) if label.value == 1 else None
            found.append(Candidate(at, span[at], label, text_of(lead), has_marks, has_items, heading))
    return found


def _opens_items(entry: Entry, above: Entry) -> bool:
    if not (entry.label and above.label) or entry.label.value != 1 or entry.label.series == "named":
        return False
    is_indented = entry.line.page == above.line.page and entry.line.indent > above.line.indent + 2 * _SAME_INDENT
    return entry.label.series != above.label.series or is_indented


def outermost(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Without lists that are indented under an item of a list that stands further left."""
    places = {(c.label.value, c.label.style, c.entry.line.indent // _SAME_INDENT) for c in candidates if c.score > 1}
    kept: list[Candidate] = []
    counted = 0
    for candidate in candidates:
        value, outer = candidate.label.value, kept[-1] if kept else None
        if outer and outer.score > 0 and value in (1, counted + 1):
            own, above = candidate.entry.line, outer.entry.line
            is_indented = own.indent > above.indent + 2 * _SAME_INDENT and (counted or own.page == above.page)
            neighbours = {
                (outer.label.value + step, outer.label.style, above.indent // _SAME_INDENT) for step in (-1, 1)
            }
            if is_indented and neighbours & places:
                counted = value
                continue
        kept.append(candidate)
        counted = 0
    return kept


def text_of(entries: Sequence[Entry]) -> str:
    return " ".join(entry.text for entry in entries if entry.text)


def _heading_above(span: Sequence[Entry], at: int) -> str | None:
    for entry in reversed(span[max(at - 3, 0) : at]):
        if entry.label:
            break
        is_title = re.fullmatch(r"[^\W\d_]{3}[^.?:]{0,50}", entry.text) and len(entry.line.cells) < 3
        if is_title and (entry.line.stands_out or entry.text.isupper()):
            return entry.text
    return None


def best_run(candidates: Sequence[Candidate], firsts: Sequence[int] = (1,), *, is_top: bool = False) -> list[Candidate]:
    """Starts at one of `firsts`. At the top it may, at a cost, start elsewhere, or again under a heading."""
    paths: dict[int, tuple[float, int | None]] = {}
    by_value: defaultdict[int, list[int]] = defaultdict(list)
    best: int | None = None
    for at, candidate in enumerate(candidates):
        value, score = candidate.label.value, candidate.score
        ways: list[tuple[float, int | None]] = [(0, None)] if value in firsts else [(-2, None)] if is_top else []
        for gap, cost in enumerate((0, 1.1, 3.5) if is_top else (0, 1.5)):
            for before in by_value[value - 1 - gap][-_RIVALS:]:
                if at - before <= _FARTHEST:
                    ways.append((paths[before][0] - cost - _step_cost(candidates, before, at), before))
        if is_top and best is not None and _may_restart(candidates[best], candidate):
            ways.append((paths[best][0] - 1.5, best))
        if ways:
            total, previous = max(ways, key=lambda way: way[0])
            paths[at] = (total + score, previous)
            by_value[value].append(at)
            best = at if best is None or paths[at][0] > paths[best][0] else best
    run = []
    best = best if best is not None and paths[best][0] > 0 else None
    while best is not None:
        run.append(candidates[best])
        best = paths[best][1]
    return run[::-1]


def _may_restart(last: Candidate, first: Candidate) -> bool:
    if first.label.value != 1 or not (cues.asks(first.text) or first.has_items):
        return False
    has_new_prefix = first.label.shown[0].isalpha() and first.label.shown[0] > last.label.shown[0]
    return has_new_prefix or (first.heading is not None and _difference(last, first) < 1)


def _step_cost(candidates: Sequence[Candidate], before: int, at: int) -> float:
    previous, candidate = candidates[before], candidates[at]
    cost, counted = _difference(previous, candidate), 0
    for passed in candidates[before + 1 : at]:
        if passed.score > 0 and _difference(passed, candidate) < 1:
            is_listed = passed.label.value in (1, counted + 1)
            counted = passed.label.value if is_listed else counted
            cost += 0 if is_listed else 1
    if counted and candidate.label.value == counted + 1:
        cost += 0.5 if candidate.is_evident else 2.5
    return cost


def _difference(first: Candidate, second: Candidate) -> float:
    one, other = first.entry, second.entry
    styles = {first.label.style, second.label.style}
    is_scanned = one.line.recognised or other.line.recognised
    cost = 0 if len(styles) == 1 else 0.4 if is_scanned or IMPLIED in styles else 1.2
    if first.label.series != second.label.series:
        return 0.5
    if one.opens_line and other.opens_line:
        # Facing pages have different margins, and a scan's pages shift.
        leeway = _SAME_INDENT * (1 if one.line.page == other.line.page else 2 + is_scanned)
        distance = abs(one.line.indent - other.line.indent)
        cost += 0 if distance <= leeway else 1.5
    return cost
