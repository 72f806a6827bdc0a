"""Reads a past paper's file into its rows."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import pairwise
from math import prod
from pathlib import Path
from statistics import fmean

from qacgen_assets.exam_topics.rows import Paper, PaperQuestion
from qacgen_assets.exam_topics.splitting import cues, marking
from qacgen_assets.exam_topics.splitting.entries import Entry, entries_of
from qacgen_assets.exam_topics.splitting.furniture import without_furniture
from qacgen_assets.exam_topics.splitting.labels import read_labels
from qacgen_assets.exam_topics.splitting.marks import read_marks
from qacgen_assets.exam_topics.splitting.runs import Candidate
from qacgen_assets.exam_topics.splitting.sections import Section, is_numbered, sections_of
from qacgen_assets.exam_topics.splitting.tree import BONUS, Node, nodes_of, question_run, unnumbered_nodes
from qacgen_resources.readers import read_lines
from qacgen_resources.readers.printed import Printed
from qacgen_resources.settings.orchestrator import ReadingSettings

_LONGEST_TEXT = 2000
_HEAD_LINES = 15
_YEAR = re.compile(
    r"(?:(?<!\d)(?<!\d\.)|(?<=\.\d\.)|(?<=\.\d\d\.))(?:19[5-9]\d|20\d\d)"
    r"(?!\d|\.\d(?!\d?\.\d)| ?(?:Scheme|Pattern|Regulation|Batch))"
)
_MONTH_AND_YEAR = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*\W+\d{4}"
_FIRST_OF_A_MONTH = re.compile(rf"0?1\.? {_MONTH_AND_YEAR}", re.IGNORECASE)
_DATED = re.compile(
    rf"\b(?!mar(?!ch|zo|\b)){_MONTH_AND_YEAR}|\b(?:spring|summer|autumn|fall|winter) \d{{4}}", re.IGNORECASE
)
_COURSE_CODE = re.compile(r"\b(?!EXAM|YEAR)[A-Z]{2,4} \d{4}")


def split_paper(
    path: Path,
    settings: ReadingSettings,
    *,
    paper: str,
    file: str,
    year: int | None = None,
    examiner: str | None = None,
) -> tuple[Paper, list[PaperQuestion]]:
    """`file` is the name under which the paper was handed in. Its questions are not yet mapped or grouped."""
    printed = read_lines(path, settings, file)
    year = year or _year(file, printed)
    entries = entries_of(without_furniture(printed.lines))
    found, cover = _questions(entries)
    rows: list[PaperQuestion] = []
    used: Counter[str] = Counter()
    for section, question in found:
        marking.pass_down(question, None)
        rows += _rows(question, None, used, paper=paper, year=year, paper_section=section)
    warnings = [*printed.warnings, *_doubts([question for _, question in found])]
    return Paper(
        paper=paper,
        file=file,
        year=year,
        examiner=examiner,
        pages=printed.pages,
        marks=marking.total_of([question for _, question in found]),
        stated_marks=marking.stated_total(cover),
        confidence=round(fmean(row.confidence for row in rows), 3) if rows else None,
        warnings=tuple(warnings),
    ), rows


def _questions(entries: Sequence[Entry]) -> tuple[list[tuple[str | None, Node]], list[Entry]]:
    """Each question with the name of its section, and what stands before the first."""
    sections = sections_of(entries)
    found: list[tuple[str | None, Node]] = []
    cover: list[Entry] = []
    last_number, carried = 0, []
    for section, following in zip(sections, [*sections[1:], None], strict=True):
        run = question_run(section.entries, last_number)
        are_set = 2 * sum(item.has_marks or item.has_items or "?" in item.text for item in run) > len(run)
        is_cover = section is sections[0] and following and not are_set and not _counts_on(run, following)
        if not run or is_cover:
            if found and _kind(following) in (None, _kind(section)):
                essays = unnumbered_nodes(section.entries[1:])
                marking.read_own_marks(essays)
                marking.share_out(essays, section.entries[:1], shares_total=True)
                found += [(section.name, essay) for essay in essays]
            cover += [] if found else section.entries
            # "Section B" above "Unit I": the first head speaks for the questions of the second.
            carried = section.entries if section.name and len(section.entries) < 5 else []
            continue
        cover += [] if found or section.name else section.entries[: run[0].at]
        last_number = run[-1].label.value
        restarts = [at for at, (before, item) in enumerate(pairwise(run), 1) if item.label.value <= before.label.value]
        starts = [0, *(_head_of(section, run[at].at) for at in restarts), len(section.entries)]
        for (first, end), (start, stop) in zip(pairwise([0, *restarts, len(run)]), pairwise(starts), strict=True):
            head = section.entries[start : run[first].at]
            is_choice = bool(cues.MULTIPLE_CHOICE.search(marking.printed(head[-6:])))
            questions = nodes_of(section.entries[:stop], run[first:end], is_choice)
            closing = marking.take_closing_product(questions)
            marking.read_own_marks(questions)
            is_paper_head = not (section.name or first)
            for said in ([*closing, *(head[-2:] if is_paper_head else head)], carried):
                marking.share_out(questions, said, shares_total=not is_paper_head)
            name = run[first].heading if restarts and (first or not section.name) else section.name
            found += [(name, question) for question in questions]
    if not found:
        found = [(None, question) for question in unnumbered_nodes(entries)]
        marking.read_own_marks([question for _, question in found])
    marking.apply_rules(found, entries, cover)
    for count, bonus in enumerate((question for _, question in found if question.number == BONUS), 1):
        for node in bonus.walk():
            node.number = node.number.replace(BONUS, f"{BONUS} {count}")
    return found, cover


def _counts_on(run: Sequence[Candidate], following: Section) -> bool:
    later = question_run(following.entries, run[-1].label.value) if run else []
    return bool(later) and later[0].label.value == run[-1].label.value + 1


def _kind(section: Section | None) -> str | None:
    """The "Unit" of "Unit I"."""
    return section.name.split()[0] if section and section.name else None


def _head_of(section: Section, first: int) -> int:
    """Where the heading stands under which the numbers start again."""
    above = range(first - 1, max(first - 4, 0), -1)
    entries = section.entries
    return next(
        (at for at in above if not entries[at].label and (entries[at].line.stands_out or entries[at].text.isupper())),
        first,
    )


def _rows(
    node: Node, parent_id: str | None, used: Counter[str], *, paper: str, year: int | None, paper_section: str | None
) -> Iterator[PaperQuestion]:
    used[node.number] += 1
    repeat = f"~{used[node.number]}" if used[node.number] > 1 else ""
    own_id, text = f"{paper}/{node.number}{repeat}", _text(node)
    yield PaperQuestion(
        id=own_id,
        paper=paper,
        year=year,
        paper_section=paper_section,
        number=node.number,
        parent_id=parent_id,
        text=text,
        marks=node.marks,
        page=node.entries[0].line.page,
        confidence=_confidence(node, text),
        counted_marks=None if node.parts or node.share is None else round(node.share, 4),
    )
    for part in node.parts:
        yield from _rows(part, own_id, used, paper=paper, year=year, paper_section=paper_section)


def _text(node: Node) -> str:
    """Options and lists keep their labels."""
    first, *others = node.entries
    texts = [first.text, *(f"({e.label.shown}) {e.text}" if e.label and e.text else e.text for e in others)]
    return " ".join(filter(None, texts))[:_LONGEST_TEXT]


def _confidence(node: Node, text: str) -> float:
    """Each doubt takes its share. The factors are judgement, not fitted."""
    doubts = (
        (node.is_unnumbered, 0.5),
        (node.follows_gap, 0.7),
        (node.marks_disagree, 0.7),
        (not node.parts and node.marks is None and not cues.asks(text), 0.7),
        (node.share is None, 0.8),
        (node.share is not None and (node.marks is None or node.marks_are_derived), 0.95),
        (node.entries[0].line.recognised, 0.85),
    )
    return round(prod(factor for applies, factor in doubts if applies), 3)


def _doubts(questions: Sequence[Node]) -> Iterator[str]:
    nodes = [node for question in questions for node in question.walk()]
    if not nodes:
        yield "No questions were found. Check that the file is an exam paper, and that its questions are numbered."
    if any(node.is_unnumbered for node in nodes):
        which = "The" if all(node.is_unnumbered for node in nodes) else "A section's"
        yield f"{which} questions have no numbers, so each line that asks something was taken for one."
    if gaps := [node.number for node in nodes if node.follows_gap]:
        yield f"The numbering skips before {', '.join(gaps[:8])}. What is missing was read into the question before."
    if uneven := [node.number for node in nodes if node.marks_disagree]:
        yield f"The parts of {', '.join(uneven[:8])} do not add up to the marks printed for the whole."


def _year(file: str, printed: Printed) -> int | None:
    """The latest in the file's name, or else in the head, where a date rules out what may be a course's code."""
    head = []
    for line, following in pairwise([*(line.text for line in printed.lines[:_HEAD_LINES]), ""]):
        if _opens_first_question(line, following):
            break
        head.append(line)
    heading = " ".join(head)
    if _DATED.search(heading):
        heading = _COURSE_CODE.sub(lambda code: code[0] if _DATED.match(code[0]) else "", heading)
    for text in (file, heading):
        if years := [year for year in map(int, _YEAR.findall(text)) if year <= date.today().year + 1]:
            return max(years)
    return None


def _opens_first_question(line: str, following: str) -> bool:
    labels, rest = read_labels(line)
    if not labels:
        return bool(re.match(r"Q(?:uestion)?\.? ?1 (?!is |and )", line, re.IGNORECASE))
    # A page number and "1º Bachillerato" look like labels, but ask nothing.
    if re.match(r"1(?:$|\.?[ºª])", line):
        return cues.asks(rest or following) or bool(read_marks(rest)[0])
    numbers = {label.value for label in labels if is_numbered(label) or label.series == "decimal"}
    return numbers == {1} and not _FIRST_OF_A_MONTH.match(line)
