"""Cuts a paper into its sections, and sets aside its instructions and its answer key."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rapidfuzz import fuzz

from qacgen_assets.exam_topics.splitting import cues
from qacgen_assets.exam_topics.splitting.entries import Entry
from qacgen_assets.exam_topics.splitting.labels import Label
from qacgen_assets.exam_topics.splitting.runs import Candidate, candidates_in


@dataclass
class Section:
    name: str | None
    entries: list[Entry]


SECTION_HEAD = re.compile(
    r"((?i:section|part|group|unit|module|secci[oó]n|parte|bloque|opci[oó]n|grupo))[\s:–—-]+[\"'“‘(]?"
    r"([A-H]|[IVX]{1,4}|\d|(?i:one|two|three|four))\b[\"'”’)]?(?!\.\d|,|\s+[a-z])"
)
_KIND_HEAD = re.compile(
    r"(?:multiple[- ]choice|true ?(?:or|/|-) ?false|(?:very )?(?:short|long)[- ](?:answer|essay)s?|essays?|matching"
    r"|(?:free|numeric)[- ]response|fill[- ]in[- ]the[- ]blanks?|completion"
    r"|(?:primera|segunda|tercera) parte)(?: type)?(?: questions?)?(?=\s*(?:$|[(\[:–—-]))",
    re.IGNORECASE,
)
_ALSO_A_TOPIC = ("solutions", "soluciones")
_LIKENESS_OF_A_REPEAT = 85
_PARTS = ("letter", "roman", "decimal")


def is_numbered(label: Label) -> bool:
    return label.series in ("named", "number")


def sections_of(entries: Sequence[Entry]) -> list[Section]:
    """The first has no name, and holds what stands before any head."""
    _mark_instructions(entries)
    entries = entries[: _answer_key(entries)]
    heads = _named_heads(entries) or _labelled_heads(entries)
    sections = [Section(None, [])]
    for at, entry in enumerate(entries):
        if at in heads:
            entry.label = None
            if heads[at] != sections[-1].name:
                sections.append(Section(heads[at], []))
        sections[-1].entries.append(entry)
    return sections


def _mark_instructions(entries: Sequence[Entry]) -> None:
    """A list is instructions if enough of its items read so, and none looks set for marks."""
    for items in _lists(candidates_in(entries, lambda label: label.series in ("number", "capital_roman"))):
        openings = [re.split(r"(?<=[a-z]{2}[.?]) ", item.text)[0] for item in items]
        telling = [bool(cues.INSTRUCTION.search(opening)) and "?" not in opening for opening in openings]
        above = entries[max(items[0].at - 3, 0) : items[0].at]
        is_headed = any(cues.INSTRUCTIONS_HEAD.match(entry.text) for entry in above)
        is_set = sum(item.has_items or "?" in item.text or _is_marked(item) for item in items)
        if sum(telling) >= len(items) * (0.25 if is_headed else 0.5) and is_set <= len(items) // 3:
            for item in items:
                item.entry.is_instruction = True


def _is_marked(item: Candidate) -> bool:
    """An instruction may give the marks of the paper, of a section or of each question."""
    return item.has_marks and not re.search(r"\b(?:section|part|paper|exam\w*|test|each|cada)\b", item.text, re.I)


def _lists(candidates: Sequence[Candidate]) -> Iterator[list[Candidate]]:
    items: list[Candidate] = []
    for candidate in candidates:
        if items and candidate.label.value != 1:
            if candidate.label.value == items[-1].label.value + 1 and candidate.at - items[-1].at < 8:
                items.append(candidate)
                continue
            if not candidate.label.style:
                continue
        if items:
            yield items
        items = [candidate] if candidate.label.value == 1 else []
    if items:
        yield items


def _answer_key(entries: Sequence[Entry]) -> int:
    """Where it starts: at a heading that says so, after which the numbers start again and get no further."""
    numbered = [candidate for candidate in candidates_in(entries, is_numbered) if not candidate.entry.is_instruction]
    heads = [at for at, entry in enumerate(entries) if not entry.label and cues.ANSWER_KEY.fullmatch(entry.text)]
    for at in heads[:20]:
        asked = [c.label.value for c in numbered if c.at < at and c.is_evident]
        after = [c for c in numbered if c.at > at]
        goes_on = any(c.label.value > max(asked, default=0) and cues.asks(c.text) for c in after)
        # The parts of a question go on below the key to its graph.
        below = entries[at : next((c.at for c in after if c.label.value == 1), len(entries))]
        goes_on |= any(e.label and e.label.series in _PARTS and e.marks and cues.asks(e.text) for e in below)
        if entries[at].text.lower().rstrip(":") in _ALSO_A_TOPIC:
            goes_on |= _are_new_questions(after, [c for c in numbered if c.at < at])
        if len(asked) > 1 and not goes_on and (not after or after[0].label.value <= asked[0] or at + 3 < after[0].at):
            return at
    return len(entries)


def _are_new_questions(items: Sequence[Candidate], earlier: Sequence[Candidate]) -> bool:
    """A key may repeat its questions, or give steps such as "Apply the law", but those carry no marks."""
    repeats = {
        item.at
        for item in items
        for old in earlier
        if old.label.value == item.label.value
        and fuzz.partial_ratio(old.entry.text, item.entry.text, score_cutoff=_LIKENESS_OF_A_REPEAT)
    }
    new = [c for c in items if c.at not in repeats and ("?" in c.text or (c.has_marks and cues.asks(c.text)))]
    return 2 * len(new) > len(items)


def _named_heads(entries: Sequence[Entry]) -> dict[int, str]:
    heads, parts = {}, {}
    for at, entry in enumerate(entries):
        if entry.label or (entry.runs_on and not entry.line.stands_out):
            continue
        if found := SECTION_HEAD.match(entry.text):
            heads[at] = f"{found[1].capitalize()} {found[2]}"
            if found[1].lower().startswith("part") and len(found[2]) == 1:
                parts[at] = found
        elif (kind := _KIND_HEAD.match(entry.text)) and not any(at - back in heads for back in (1, 2)):
            heads[at] = kind[0].capitalize()
    if _are_parts_of_questions(entries, sorted(parts)):
        for at, found in parts.items():
            value = int(found[2]) if found[2].isdecimal() else ord(found[2]) - 64
            entries[at].label = Label("capital", value, found[2], "part")
            entries[at].text = entries[at].text[found.end() :].lstrip(":.–—- ")
            del heads[at]
    return heads


def _are_parts_of_questions(entries: Sequence[Entry], heads: Sequence[int]) -> bool:
    """Whether the last "Part A" is followed by "Part B" with no question between, and stands under one."""
    firsts = [(at, end) for at, end in pairwise(heads) if re.match(r"\w+\W+[A1]\b", entries[at].text)]
    if not firsts:
        return False
    at, end = firsts[-1]
    numbers = [
        n for n, entry in enumerate(entries) if entry.label and is_numbered(entry.label) and not entry.is_instruction
    ]
    return bool(numbers) and numbers[0] < at and not any(at < n < end for n in numbers)


def _labelled_heads(entries: Sequence[Entry]) -> dict[int, str]:
    """Heads such as "I. Answer briefly" and "B. Essays": each of their run has numbered questions right below it."""
    labelled = [(at, entry.label) for at, entry in enumerate(entries) if entry.label and not entry.is_instruction]
    first_number = next((at for at, label in labelled if is_numbered(label) and entries[at].text), len(entries))
    for series in ("capital_roman", "capital"):
        heads: dict[int, str] = {}
        for (at, label), (_, following) in pairwise(labelled):
            is_next = label.series == series and label.value == len(heads) + 1 and entries[at].opens_line
            is_outermost = (
                entries[at].line.indent <= entries[min(heads)].line.indent + 5 if heads else at < first_number
            )
            if is_next and is_outermost and is_numbered(following):
                heads[at] = label.shown
        if len(heads) > 1:
            return heads
    return {}
