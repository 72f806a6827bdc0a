"""Builds a section's questions, each with its parts. Options, lists and data stay in the text of their question."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise

from qacgen_assets.exam_topics.splitting import cues
from qacgen_assets.exam_topics.splitting.entries import Entry
from qacgen_assets.exam_topics.splitting.labels import Label, Series
from qacgen_assets.exam_topics.splitting.runs import Candidate, best_run, candidates_in, outermost, text_of
from qacgen_assets.exam_topics.splitting.sections import is_numbered

_SERIES_OF_PARTS: tuple[Series, ...] = ("decimal", "letter", "roman", "capital", "capital_roman", "number")
_DEEPEST = 3
BONUS = "Bonus"


@dataclass(eq=False)
class Node:
    number: str
    entries: Sequence[Entry]
    """Its own, up to its first part."""
    parts: list["Node"] = field(default_factory=list)
    is_alternative: bool = False
    """To the one before."""
    follows_gap: bool = False
    is_unnumbered: bool = False
    marks: float | None = None
    marks_are_derived: bool = False
    marks_disagree: bool = False
    share: float | None = None
    """Its marks, or else its share of its parent's."""

    def walk(self) -> Iterator["Node"]:
        yield self
        for part in self.parts:
            yield from part.walk()


def question_run(span: Sequence[Entry], last_number: int) -> list[Candidate]:
    candidates = outermost(candidates_in(span, is_numbered))
    named = best_run([c for c in candidates if c.label.series == "named"], (1, last_number + 1), is_top=True)
    # Below "Question 1", plain numbers are its parts or lists.
    if named and (len(named) > 1 or named[0].label.value == 1 or not named[0].entry.runs_on):
        before = [c for c in candidates if c.at < named[0].at and c.label.series == "number"]
        earlier = best_run(before, (1, last_number + 1), is_top=True)
        if earlier and earlier[-1].label.value + 1 == named[0].label.value:
            return earlier + named
        if len(named) > 1 or sum(c.score for c in earlier) < 2:
            return named
    if run := best_run(candidates, (1, last_number + 1), is_top=True):
        return run
    runs = [best_run(candidates_in(span, partial(_is_of, series, ""))) for series in _SERIES_OF_PARTS[1:-1]]
    asked = [run for run in runs if run and all(c.is_evident and not cues.INSTRUCTION.search(c.text) for c in run)]
    return min(asked, key=lambda run: run[0].at, default=[])


def nodes_of(
    span: Sequence[Entry], run: Sequence[Candidate], is_choice: bool, parent: str = "", depth: int = 0
) -> list[Node]:
    nodes: list[Node] = []
    for index, candidate in enumerate(run):
        own = span[candidate.at : run[index + 1].at if index + 1 < len(run) else len(span)]
        own = own[: next((at for at, entry in enumerate(own) if cues.THE_END.match(entry.text)), len(own)) or 1]
        bonuses = [] if depth else [at for at, e in enumerate(own) if e.label and e.label.series == "bonus"]
        ends = [*bonuses, len(own)]
        found = _with_alternatives(own[: ends[0]], _number(parent, candidate.label), is_choice, depth)
        found[0].is_alternative = bool(index) and span[candidate.at - 1].is_or
        found[0].follows_gap = bool(index) and candidate.label.value > run[index - 1].label.value + 1
        nodes += found + [_node(own[at:end], BONUS, False, 0) for at, end in zip(bonuses, ends[1:], strict=True)]
    return nodes


def unnumbered_nodes(span: Sequence[Entry]) -> list[Node]:
    """For a paper without labels: each line that asks, or is a sentence with marks, starts a question."""
    starts = [
        at
        for at, entry in enumerate(span)
        if not entry.runs_on and entry.text[:1] == entry.text[:1].upper()
        if cues.asks(entry.text) or (entry.text.endswith(".") and any(mark.role == "own" for mark in entry.marks))
        if not cues.INSTRUCTION.search(entry.text)
    ]
    ends = [*starts[1:], len(span)]
    return [
        Node(str(n), span[at:end], is_unnumbered=True) for n, (at, end) in enumerate(zip(starts, ends, strict=False), 1)
    ]


def _number(parent: str, label: Label) -> str:
    if not parent or label.series == "decimal":
        return label.shown
    return (
        f"{parent}.{label.shown}" if label.series == "number" and parent[-1].isdecimal() else f"{parent}({label.shown})"
    )


def _with_alternatives(span: Sequence[Entry], number: str, is_choice: bool, depth: int) -> list[Node]:
    """An OR inside a question parts two questions, unless the parts count on across it."""
    starts = [0]
    for at in [at for at, entry in enumerate(span) if entry.is_or][:20]:
        before, after = span[starts[-1] : at], span[at + 1 :]
        inner = next((entry.label for entry in before[1:] if entry.label), None)
        resumed = inner and next((e.label for e in after if e.label and e.label.series == inner.series), None)
        has_parts = bool(inner and _part_run(before, number, is_choice, is_cut=True))
        if (not has_parts or (resumed and resumed.value == 1)) and _is_set(before) and _is_set(after):
            starts.append(at + 1)
    nodes = []
    for count, (at, end) in enumerate(zip(starts, [*starts[1:], len(span)], strict=True)):
        suffix = "" if not count else " OR" if count == 1 else f" OR {count}"
        nodes.append(_node(span[at:end], number, is_choice, depth, suffix))
        nodes[-1].is_alternative = bool(count)
    return nodes


def _is_set(span: Sequence[Entry]) -> bool:
    return any(cues.asks(entry.text) or (entry.marks and entry.text) for entry in span)


def _node(span: Sequence[Entry], number: str, is_choice: bool, depth: int, suffix: str = "") -> Node:
    # After an OR, the first entry may be a part and not the question's own line.
    span = [Entry(span[0].line, None, ""), *span] if suffix else span
    is_choice = is_choice and not any(
        mark.value > 2 and not mark.factors for e in span for mark in e.marks if mark.role == "own"
    )
    run = _part_run(span, number, is_choice) if depth < _DEEPEST else []
    if not run:
        return Node(number + suffix, span)
    own = span[: run[0].at]
    is_choice = is_choice or bool(cues.MULTIPLE_CHOICE.search(text_of(own)))
    return Node(number + suffix, own, nodes_of(span, run, is_choice, number + suffix, depth + 1))


def _is_of(series: Series, parent: str, label: Label) -> bool:
    return label.series == series and (series != "decimal" or label.style == parent)


def _part_run(span: Sequence[Entry], number: str, is_choice: bool, is_cut: bool = False) -> list[Candidate]:
    """The first run inside a question whose items are parts. In a span that `is_cut` short, one item may do."""
    if not any(entry.label for entry in span[1:]):
        return []
    runs = [best_run(_unrepeated(span, partial(_is_of, series, number))) for series in _SERIES_OF_PARTS]
    for run in sorted(filter(None, runs), key=lambda run: run[0].at):
        stem = text_of(span[: run[0].at])
        is_lone = len(run) == 1 and not (is_cut or not stem or run[0].has_marks)
        if not is_lone and _are_parts(span, run, stem, is_choice):
            return run
    return []


def _unrepeated(span: Sequence[Entry], wanted: Callable[[Label], bool]) -> list[Candidate]:
    """A worked solution goes through the parts again."""
    candidates = [candidate for candidate in candidates_in(span, wanted) if candidate.at]
    solution = next((at for at, entry in enumerate(span) if cues.SOLUTION.match(entry.text)), len(span))
    reached = max((c.label.value for c in candidates if c.at < solution), default=0)
    return [c for c in candidates if c.at < solution or 0 < reached < c.label.value]


def _are_parts(span: Sequence[Entry], run: Sequence[Candidate], stem: str, is_choice: bool) -> bool:
    count, series = len(run), run[0].label.series
    extents = pairwise([*(item.at for item in run), len(span)])
    marked = sum(any(mark.role == "own" for entry in span[at:end] for mark in entry.marks) for at, end in extents)
    # What follows the last item of a list may be the question that is asked about the list.
    texts = [*(item.text for item in run[:-1]), run[-1].text if cues.asks(run[0].text) else run[-1].entry.text]
    asking = sum(cues.asks(text) or _has_items(item, run) for item, text in zip(run, texts, strict=True))
    if not any(re.search(r"\w", item.text) or item.has_items for item in run):
        return False
    if series == "decimal":
        return any(item.is_evident for item in run) or not cues.asks(stem) or count > 1
    if marked >= (max(count - (count > 3), 2) if series == "number" else max(min(count, 2), count / 2)):
        return True
    if series == "number":
        is_named = span[0].label is not None and span[0].label.series == "named"
        has_letters = any(entry.label and entry.label.series == "letter" for entry in span[run[-1].at :])
        is_procedure = any(entry.marks for entry in span[run[-1].at + 1 :]) or (has_letters and not run[0].has_items)
        return count > 1 and asking > count / 2 and not is_procedure and (is_named or all("?" in c.text for c in run))
    if not stem or (series == "letter" and cues.TRUE_OR_FALSE.search(stem) and len(run[0].text.split()) > 2):
        return True
    may_be_options = 3 <= count <= 5 and series != "roman"
    if is_choice or (may_be_options and (stem.endswith("?") or series == "capital")):
        return asking == count and (not may_be_options or not stem.endswith(("?", ":")) or "?" in run[0].text)
    if asking >= count / 2 or cues.commands(stem) or cues.chosen_count(stem):
        return series != "capital_roman" or asking >= count / 2
    worth = max((mark.value for entry in span[: run[0].at] for mark in entry.marks), default=0)
    if series == "letter" and worth > max(count, 5) and not cues.CHOOSING.search(stem):
        return True
    # Tasks in other words, or another language, are whole sentences below a stem that asks nothing.
    is_wordy = sum(len(item.text.split()) for item in run) >= 7 * count
    if may_be_options and (0 < worth < count or len({item.text[:12] for item in run}) < count):
        return False
    return series == "letter" and is_wordy and stem.endswith(".") and not cues.asks(stem)


def _has_items(item: Candidate, run: Sequence[Candidate]) -> bool:
    """What follows the last item may belong to the question itself."""
    return item.has_items and (item is not run[-1] or len(run) == 1 or run[0].has_items)
