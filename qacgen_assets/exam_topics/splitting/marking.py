"""Gives each question its marks: those beside it, those in the head above it, or the sum of its parts."""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import isclose

from qacgen_assets.exam_topics.splitting import cues
from qacgen_assets.exam_topics.splitting.entries import Entry
from qacgen_assets.exam_topics.splitting.marks import NUMBER, UNIT, Mark, marks_for_each, number_of
from qacgen_assets.exam_topics.splitting.tree import BONUS, Node

_RANGE = re.compile(
    r"(?:questions?|Q\.? ?(?:nos?\.?)?|preguntas)\s?(?:nos?\.? |numbers? |de la )?(\d+) ?(?:-|–|to"
    r"|through|(and)|a(?: la)?) ?Q?(\d+)",
    re.IGNORECASE,
)
_NAMED_SECTION = re.compile(r"\b(?i:section|part|secci[oó]n|parte|group)[\s–-]+(?:[A-H]|[IVX]{1,4}|\d)\b")
# The lines of a cover often have no full stops.
_RULE_END = re.compile(r"(?<=[a-z]{3}[.;])\s+(?!Each)|(?<=each)(?:,|\)? (?=Q|Section|SECTION|Part|PART))")
_PAPER_TOTAL = re.compile(
    rf"(?:(?:max(?:imum|\.)?|total|full)(?: number)?(?: of)? {UNIT}|puntuación (?:total|máxima)|\bM\.M\.)"
    rf"(?: for (?:this|the) \w+)?(?: is| available)?[\s:=–-]*({NUMBER})"
    rf"|(?:(?:exam|paper|test|quiz) is worth|(?:total(?: of)?|maximum) ?:?|out of) ({NUMBER}) {UNIT}",
    re.IGNORECASE,
)


def printed(entries: Sequence[Entry]) -> str:
    return " ".join(entry.printed.replace("\t", " ") for entry in entries)


def stated_total(cover: Sequence[Entry]) -> float | None:
    found = next(filter(None, (_PAPER_TOTAL.search(entry.printed) for entry in cover)), None)
    return number_of(found[1] or found[2]) if found else None


def total_of(nodes: Sequence[Node]) -> float | None:
    nodes = [node for node in nodes if not node.number.startswith(BONUS)]
    if all(node.marks is None for node in nodes):
        return None
    return _sum(_counted(nodes))


def _counted(nodes: Sequence[Node]) -> Sequence[Node]:
    """Alternatives count once. In "(a) (b) OR (c) (d)" they are the two halves, if those are worth the same."""
    cuts = [at for at, node in enumerate(nodes) if node.is_alternative]
    # One without a label of its own, such as "2 OR", stands only for the one before it.
    if len(cuts) == 1 and not nodes[cuts[0]].number.endswith(" OR"):
        first, second = nodes[: cuts[0]], nodes[cuts[0] :]
        if isclose(_sum(first), _sum(second)) and (_sum(first) or len(first) == len(second)):
            return first
    return [node for node in nodes if not node.is_alternative]


def _sum(nodes: Sequence[Node]) -> float:
    return round(sum(node.marks or 0 for node in nodes), 4)


def read_own_marks(questions: Sequence[Node]) -> None:
    totals = [
        [m.value for node in q.walk() for m in _marks(node) if m.role == "total" and not m.leads] for q in questions
    ]
    for question, own_totals in zip(questions, totals, strict=True):
        _settle(question, {node: [mark for mark in _marks(node) if mark.role == "own"] for node in question.walk()})
        # A total that only the last question has is that of the section or paper, unless the parts add up to it.
        is_usual = question is not questions[-1] or any(totals[:-1]) or len(questions) == 1
        heading = [mark.value for mark in question.entries[0].marks if mark.role == "total"]
        for total in heading or own_totals[:1]:
            if heading or is_usual or question.marks is None:
                question.marks_disagree = question.marks is not None and not isclose(question.marks, total)
                question.marks, question.marks_are_derived = total, False
    _equal_alternatives(questions)


def _equal_alternatives(nodes: Sequence[Node]) -> None:
    """Marks are often printed for only one of the two."""
    for first, second in pairwise(nodes):
        if second.is_alternative:
            _give([first, second], first.marks or second.marks)


def _marks(node: Node) -> list[Mark]:
    """A worked solution has marks of its own."""
    end = next((at for at, entry in enumerate(node.entries) if cues.SOLUTION.match(entry.text)), len(node.entries))
    marks = [mark for entry in node.entries[: end or 1] for mark in entry.marks]
    # "(2 x 2) (4)" says one thing twice.
    return marks[:1] + [mark for before, mark in pairwise(marks) if not (before.factors and before.value == mark.value)]


def _settle(node: Node, own: dict[Node, list[Mark]]) -> None:
    *_, last = node.walk()
    marks = [mark for inner in node.walk() if not inner.parts for mark in own[inner]]
    may_close = len(own[last]) > 1 and (len(marks) > 2 or marks[-1].notation != marks[-2].notation)
    if may_close and isclose(marks[-1].value, sum(mark.value for mark in marks[:-1])):
        subtotal = own[last].pop()
        own[node] = own[node] or [subtotal]
    # The only marks of several parts are those of them all, if they come last or stand in a table's column.
    if len(node.parts) > 1 and len(marks) == 1 and not own[node] and not marks[0].leads:
        holder = next(inner for inner in node.walk() if not inner.parts and own[inner])
        if holder is last or marks[0].notation == "bare":
            own[node], own[holder] = own[holder], []
    for part in node.parts:
        _settle(part, own)
    if own[node]:
        first = own[node][0]
        is_heading = first.leads or (first in node.entries[0].marks and not node.entries[0].text.endswith((".", "?")))
        alike = [
            mark.value
            for mark in own[node]
            if mark.notation == first.notation or {mark.notation, first.notation} == {"loose", "square"}
        ]
        node.marks = first.value if is_heading and first.notation == "worded" else sum(alike)
    if node.parts:
        share_out(node.parts, node.entries, shares_total=False)
        _spread(own[node], node.parts)
        _equal_alternatives(node.parts)
        of_parts = total_of(node.parts)
        if chosen := cues.chosen_count(printed(node.entries)):
            of_parts = of_parts and total_of(node.parts[:chosen])
        if node.marks is None:
            node.marks = of_parts
        elif of_parts and all(part.marks for part in node.parts):
            node.marks_disagree = not isclose(node.marks, of_parts)


def _spread(marks: Sequence[Mark], parts: Sequence[Node]) -> None:
    """Both "4 + 6" and "2 x 5" tell what each of two parts is worth."""
    if len(marks) != 1 or len(parts) < 2 or any(part.marks for part in parts):
        return
    if len(parts) in marks[0].factors:
        _give(parts, marks[0].value / len(parts))
    elif len(parts) == len(marks[0].terms):
        for part, term in zip(parts, marks[0].terms, strict=True):
            _give([part], term)


def take_closing_product(questions: Sequence[Node]) -> list[Entry]:
    """A "(5 x 2 = 10)" after the last of several questions without marks is taken from it, to serve as their head."""
    marked = [entry for question in questions for node in question.walk() for entry in node.entries if entry.marks]
    *_, last = questions[-1].walk()
    if len(questions) < 2 or len(marked) != 1 or marked[0] not in last.entries:
        return []
    entry, factors = marked[0], marked[0].marks[0].factors
    if not factors or len(questions[-1].parts) in factors or (entry.text and len(questions) not in factors):
        return []
    head = Entry(entry.line, None, "", marks=entry.marks)
    entry.marks = []
    return [head]


def share_out(nodes: Sequence[Node], head: Sequence[Entry], *, shares_total: bool) -> None:
    """Gives those without marks what the head says each is worth, or with `shares_total` an even part of its total."""
    text, marks = printed(head), [mark for entry in head for mark in entry.marks]
    nodes = [node for node in nodes if not node.number.startswith(BONUS)]
    chosen = cues.chosen_count(text)
    count = chosen or sum(not node.is_alternative for node in nodes)
    each = next((mark.value for mark in marks if mark.role == "each"), None)
    if len(_RANGE.findall(text)) < 2:
        each = each or marks_for_each(text)
    for mark in marks:
        if mark.factors and not each:
            each = mark.factors[0] if mark.factors[1] == count != mark.factors[0] else mark.factors[1]
    totals = [mark.value for mark in marks if mark.role != "each"]
    if not each and totals and count and (shares_total or chosen) and all(node.marks is None for node in nodes):
        each = totals[0] / count if (4 * totals[0] / count).is_integer() else None
    ruled = next((numbers for rule in _RULE_END.split(text) if marks_for_each(rule) and (numbers := _range(rule))), ())
    _give([node for node in nodes if not (ruled and node.number.isdecimal()) or int(node.number) in ruled], each)


def _range(sentence: str) -> Sequence[int]:
    if not (span := _RANGE.search(sentence)):
        return ()
    return (int(span[1]), int(span[3])) if span[2] else range(int(span[1]), int(span[3]) + 1)


def apply_rules(questions: Sequence[tuple[str | None, Node]], entries: Sequence[Entry], cover: Sequence[Entry]) -> None:
    """Follows sentences such as "Questions 1 to 10 carry 1 mark each", wherever they stand."""
    for is_cover, text in ((False, printed(entries)), (True, printed(cover))):
        for sentence in _RULE_END.split(text):
            if not (each := marks_for_each(sentence)):
                continue
            if numbers := _range(sentence):
                _give([q for _, q in questions if q.number.isdecimal() and int(q.number) in numbers], each)
            elif is_cover and (named := _NAMED_SECTION.search(sentence)):
                _give([q for name, q in questions if name and name.split()[-1] == re.split(r"\W+", named[0])[-1]], each)
            elif is_cover:
                _give([question for _, question in questions], each)
    if re.search(r"equal (?:marks|weight|value)|equally weighted|weighted equally", printed(cover), re.IGNORECASE):
        count = cues.chosen_count(printed(cover)) or sum(not q.is_alternative for _, q in questions)
        if count and (total := stated_total(cover)):
            _give([question for _, question in questions], round(total / count, 2))


def _give(nodes: Sequence[Node], marks: float | None) -> None:
    for node in nodes:
        if marks and node.marks is None and not node.number.startswith(BONUS):
            node.marks, node.marks_are_derived = marks, True


def pass_down(node: Node, share: float | None) -> None:
    """Alternatives are each worth their question; other parts without marks share what is left of it."""
    node.share = node.marks if node.marks is not None else share
    if len(node.parts) > 1 and all(part.is_alternative for part in node.parts[1:]):
        _give(node.parts, node.marks)
    if node.marks and (chosen := cues.chosen_count(printed(node.entries))) and total_of(node.parts) is None:
        _give(node.parts, round(node.marks / chosen, 2))
    unmarked = sum(part.marks is None for part in _counted(node.parts))
    left = (node.share or 0) - (total_of(node.parts) or 0)
    for part in node.parts:
        pass_down(part, left / unmarked if unmarked and left > 0 else None)
