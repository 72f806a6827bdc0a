"""Turns lines into entries: one for each label, and one for each line without any."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from qacgen_assets.exam_topics.splitting.labels import IMPLIED, Label, read_labels, with_numerals
from qacgen_assets.exam_topics.splitting.margins import with_labels_first
from qacgen_assets.exam_topics.splitting.marks import NUMBER, UNIT, Mark, Notation, number_of, read_marks
from qacgen_resources.readers.printed import Cell, PrintedLine


@dataclass(eq=False)
class Entry:
    line: PrintedLine
    label: Label | None
    printed: str
    """What follows the label."""
    text: str = ""
    """The same without its marks."""
    marks: list[Mark] = field(default_factory=list)
    opens_line: bool = True
    runs_on: bool = False
    """Seems to go on with the sentence of the line before."""
    is_or: bool = False
    is_instruction: bool = False


_MARKS_HEAD = re.compile(rf"(?:max\.? )?\(?{UNIT}\)?\.?|puntuación", re.IGNORECASE)
_BARE_MARKS = re.compile(rf"({NUMBER})(?: ?\+ ?{NUMBER})*(?: ?M)?")
# Columns for a course outcome and a Bloom level
_TAG = re.compile(
    r"[(\[]?(?:(?:CO|CLO|PO|BTL?|BL|[LK])[- ]?\d[,/ ]*)+[)\]]?|Remember|Understand|Apply|Analy[sz]e|Evaluate"
)
_LATER_LABEL = re.compile(
    r"(?<=\t)(?=\(?(?:[a-hA-E]|[ivx]{1,4})[.)](?:\s|$)|\([2-5]\)\s+\S)"
    r"|(?<=[.?!:\])] )(?=\(?(?:[a-h]|[ivx]{1,4})\) [A-Z¿(\[])"
)
_BOXED_NUMBER = re.compile(r"(\d)\s(\d)(?:\s?(\.)\s?(\d))?(?=\s+[^\W\d]|$)")
_HYPHENATED = re.compile(r"^((?:[^\W\d_]{1,9}\.? ?)?\d\d?)[-–](\d\d?)(?=[.):]?(?:\s|$))")
_ANSWER_LINE = re.compile(r"(?:[._…] ?){5,}|…{2,}")
# A number keeps its sign and its decimal point.
_LEADING_PUNCTUATION = re.compile(r"^(?:[:—\s]|[.–-](?!\d))+")
_OR = r"[-–—*(\[ ]*(?:OR|Or|or|O BIEN|[Oo] bien{})[-–—*)\],: ]*"
_LONGEST_LINE = 4000
_LONGEST_LIST = 40


def entries_of(lines: Sequence[PrintedLine]) -> list[Entry]:
    return _read(lines, _unused_notations(_read(lines, ())))


def _read(lines: Sequence[PrintedLine], unused: Collection[Notation]) -> list[Entry]:
    is_spanish = any(re.search(r"¿|\bpuntos?\b", line.text) for line in lines)
    # Elsewhere a lone O is oxygen.
    alternative = re.compile(_OR.format("|O|Ó" if is_spanish else ""))
    has_boxes = sum(bool(re.match(r"0\s[1-9]\b", line.text)) for line in lines) > 1
    # A lone "1-2" is a range, which "1-1" cannot be.
    hyphenated = {label.groups() for line in lines if (label := _HYPHENATED.match(line.text))}
    has_hyphens = any((number, "2") in hyphenated for number, part in hyphenated if part == "1")
    entries: list[Entry] = []
    column: Cell | None = None
    for line in with_labels_first(lines):
        column = _marks_head(line) or column
        cells, bare = (list(line.cells), []) if "bare" in unused else _without_marks_column(line, column)
        text = "\t".join(cell.text for cell in cells)[:_LONGEST_LINE]
        if has_boxes and (boxed := _BOXED_NUMBER.match(text)):
            text = "".join(boxed.groups(default="")) + "\t" + text[boxed.end() :].strip()
        if has_hyphens and read_labels(dotted := _HYPHENATED.sub(r"\1.\2", text))[0]:
            text = dotted
        if choice := re.match(r"(?:(EITHER|Either)|OR|Or)\s+(?=\(?\w{1,3}[.)]\s)", text):
            entries += [] if choice[1] else [Entry(line, None, "", is_or=True)]
            text = text[choice.end() :]
        if alternative.fullmatch(text):
            entries.append(Entry(line, None, "", is_or=True))
            continue
        found = list(_entries(line, text, unused))
        found[0].runs_on = bool(entries) and _runs_on(entries[-1], found[0])
        found[-1].marks += bare
        entries += found
    _settle_labels(entries)
    return entries


def _entries(line: PrintedLine, text: str, unused: Collection[Notation]) -> Iterator[Entry]:
    stretches: list[str] = []
    for stretch in _LATER_LABEL.split(text):
        if stretches and (not read_labels(stretches[-1])[1] or re.fullmatch(r"\(\d+\)\s*", stretches[-1])):
            stretches[-1] += stretch
        else:
            stretches.append(stretch)
    for number, stretch in enumerate(stretches):
        labels, rest = read_labels(stretch.strip())
        for depth, label in enumerate(labels[:-1]):
            yield Entry(line, label, "", opens_line=not (number or depth))
        marks, words = read_marks(rest, bool(labels) and labels[0].series == "named", unused)
        words = _LEADING_PUNCTUATION.sub("", " ".join(_ANSWER_LINE.sub(" ____ ", words).split()))
        words = re.sub(r"(?:^|(?<=[.?]) )(?:____ ?)+$", "", words).strip()
        yield Entry(line, labels[-1] if labels else None, rest, words, marks, not number and len(labels) < 2)


def _runs_on(before: Entry, entry: Entry) -> bool:
    is_cut_short = len(before.text) > 55 and not before.marks and (before.text[-1].isalpha() or before.text[-1] == ",")
    return is_cut_short and before.line.page == entry.line.page


def _marks_head(line: PrintedLine) -> Cell | None:
    """The cell that heads a column of marks, right of the questions."""
    heads = [cell for cell in line.cells if _MARKS_HEAD.fullmatch(cell.text) and _is_to_the_right(cell, line)]
    return heads[0] if heads and not re.search(r"\t\d+\b", line.text) else None


def _is_to_the_right(cell: Cell, line: PrintedLine) -> bool:
    """Without pages, all columns are as wide, so the third of five begins left of the middle."""
    return cell.left >= 0.5 or (line.page is None and cell in line.cells[2:])


def _without_marks_column(line: PrintedLine, column: Cell | None) -> tuple[list[Cell], list[Mark]]:
    cells = list(line.cells)
    trailing: list[Cell] = []
    while (
        cells
        and _is_to_the_right(cells[-1], line)
        and (_TAG.fullmatch(cells[-1].text) or _BARE_MARKS.fullmatch(cells[-1].text))
    ):
        trailing.append(cells.pop())
    numbers = [cell for cell in trailing if not _TAG.fullmatch(cell.text)]
    headed = [
        cell for cell in numbers if column and cell.left < column.right + 0.01 and cell.right > column.left - 0.01
    ]
    if line.page is None and column and len(headed) > 1:
        headed = [cell for cell in headed if cell.left == column.left]
    words = "\t".join(cell.text for cell in cells)
    is_beside_question = not words or len(words) > 45 or words[-1] in ".?:)_…" or bool(read_labels(words)[0])
    is_in_margin = len(numbers) == 1 and (numbers[0].left > 0.72 or line.page is None)
    alone = numbers if is_in_margin and is_beside_question else []
    # A row of data, or an option whose text is a number
    is_data = bool(cells) and not re.search(r"[^\W\d_]{2}|\([a-z]\)\S", cells[-1].text)
    if numbers and (is_data or not (headed or alone)):
        return list(line.cells), []
    values = [sum(map(number_of, re.findall(NUMBER, cell.text))) for cell in (headed or alone)[:1]]
    return cells, [Mark(value, "bare") for value in values if 0 < value <= 100]


def _settle_labels(entries: Sequence[Entry]) -> None:
    """A label that only repeats, as the 3 of "3 (b)" or a second 3 after OR, opens nothing."""
    labelled = [entry for entry in entries if entry.label]
    for entry, label in zip(labelled, with_numerals([entry.label for entry in labelled if entry.label]), strict=True):
        entry.label = label
    earlier: defaultdict[str, deque[tuple[Label, float]]] = defaultdict(lambda: deque(maxlen=_LONGEST_LIST))
    for at, entry in enumerate(entries):
        if entry.label is None:
            continue
        label = entry.label
        series = earlier[{"named": "number", "decimal": label.style}.get(label.series, label.series)]
        inner = entries[at + 1] if at + 1 < len(entries) and not entries[at + 1].opens_line else None
        inner_value = inner.label.value if inner and inner.label and not entry.printed else 0
        # The numbers of a list that is indented, or set in another style, are not the question's.
        peers = (
            other
            for other, indent in reversed(series)
            if indent < entry.line.indent + 10 and (other.style in ("", label.style) or label.style in ("", IMPLIED))
        )
        is_repeated = (peer := next(peers, None)) is not None and peer.shown == label.shown
        if (is_repeated and (inner_value or entries[at - 1].is_or)) or (inner_value > 1 and label.style == IMPLIED):
            entry.label = None
        else:
            series.append((label, entry.line.indent))
            if label.series in ("named", "number"):
                earlier.pop("letter", None)


def _unused_notations(entries: Sequence[Entry]) -> set[Notation]:
    """A number in round brackets, in the last column or with a per cent sign is marks only where that is the habit."""
    used = Counter(mark.notation for entry in entries for mark in entry.marks if mark.role == "own")
    certain = used["worded"] + used["square"]
    rounds = [mark.value for entry in entries for mark in entry.marks if mark.notation == "round"]
    counts_up = certain > 0 and rounds == list(range(1, len(rounds) + 1))
    unused: dict[Notation, bool] = {
        "round": counts_up or len(rounds) + used["loose"] + used["product"] < max(2, certain / 3),
        "loose": used["loose"] + used["square"] + len(rounds) < max(2, used["worded"]),
        "square": used["square"] + used["loose"] < used["worded"] / 3,
        "bare": used["bare"] < max(2, (certain + len(rounds)) / 2),
        "percent": used["percent"] < max(2, certain + len(rounds)),
    }
    return {notation for notation, is_unused in unused.items() if is_unused}
