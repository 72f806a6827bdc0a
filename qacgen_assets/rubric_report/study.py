"""A whole study: sample the bank, align it, write a match for each question, and have both sets judged."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from qacgen_assets.automation.chapter_selection import select_chapters
from qacgen_assets.book import Book
from qacgen_assets.judged_triplets.rejections import in_words
from qacgen_assets.rubric_report.alignment import Aligned, Aligner
from qacgen_assets.rubric_report.bank import Bank, BankQuestion, read_bank
from qacgen_assets.rubric_report.judges import Judge, ModelJudge, VerifierJudge
from qacgen_assets.rubric_report.matching import Commission, Matcher
from qacgen_assets.rubric_report.panel import Seat, cautions, panel
from qacgen_assets.rubric_report.report import study_report
from qacgen_assets.rubric_report.rows import Score, StudyItem
from qacgen_assets.rubric_report.rubric import DEFAULT_RUBRIC, Rubric, load_rubric
from qacgen_resources.errors import InputError
from qacgen_resources.hashing import content_hash
from qacgen_resources.llm.concurrently import concurrently
from qacgen_resources.settings import Settings
from qacgen_resources.toolkit import Toolkit

# A question's match is written once, and each of the two is scored twice.
STEPS_PER_QUESTION = 5
LEAST_CONTENT_SIMILARITY = 0.3


@dataclass(frozen=True)
class Design:
    """What a study is of, checked before anything is paid for."""

    file: str
    bank: Bank
    rubric: Rubric
    seats: list[Seat]
    chapter_keys: set[str] | None
    limit: int | None

    @property
    def most_questions(self) -> int:
        return min(len(self.bank.questions), self.limit or len(self.bank.questions))


@dataclass(frozen=True)
class Study:
    items: list[StudyItem]
    scores: list[Score]
    report: dict[str, Any]


def design(
    book: Book,
    settings: Settings,
    *,
    baseline: str,
    judges: Sequence[str] = (),
    rubric: str = DEFAULT_RUBRIC,
    chapters: str | None = None,
    limit: int | None = None,
) -> Design:
    keys = None if chapters is None else {chapter.key for chapter in select_chapters(chapters, book.read_outline)}
    path = Path(baseline).expanduser()
    return Design(path.name, read_bank(path), load_rubric(settings, rubric), panel(book, settings, judges), keys, limit)


def conduct(
    book: Book, plan: Design, toolkit: Toolkit, toolkit_for: Callable[[Settings], Toolkit], on_step: Callable[[], None]
) -> Study:
    sample, left_out = _aligned_sample(book, plan, toolkit)
    matcher = Matcher(book, toolkit)
    commissions = [matcher.commission(question, passages) for question, passages in sample]

    def write(commission: Commission) -> StudyItem | str:
        match = matcher.write(commission)
        for _ in range(3 if isinstance(match, str) else 1):
            on_step()
        return match

    matches = concurrently(write, commissions, toolkit.gateway.concurrency("generator"))
    # A pair's items follow each other, so that a server has their passage in its cache.
    items = [item for commission, match in zip(commissions, matches, strict=True) for item in commission.items(match)]
    failures = Counter(match for match in matches if isinstance(match, str))
    scores = []
    for seat in plan.seats if len(items) > len(sample) else ():
        judge: Judge = (
            ModelJudge(seat.name, plan.rubric, toolkit_for(seat.settings))
            if seat.settings
            else VerifierJudge(seat.name, plan.rubric, toolkit.prompts)
        )
        for given in concurrently(partial(_scores, judge, on_step), items, judge.at_once):
            scores += given
    warnings = [*cautions(plan.seats, toolkit.settings), *plan.bank.warnings]
    if unlabelled := sum(not (each.skill and each.difficulty and each.level) for each, _ in sample):
        warnings.append(
            f"For {unlabelled} of the {len(sample)} questions, the skill, difficulty or level was guessed from the "
            "wording. Matches are written to those labels, so the criteria on fitting them favour generated items."
        )
    report = {
        "book": book.id.book,
        "course": book.id.course,
        "bank": {"file": plan.file, "questions": len(plan.bank.questions) + plan.bank.left_out.total()},
        "left_out": dict(left_out),
        "unmatched": dict(failures),
        **study_report(plan.rubric, [seat.name for seat in plan.seats], items, scores, warnings),
    }
    return Study(items, scores, report)


def _aligned_sample(
    book: Book, plan: Design, toolkit: Toolkit
) -> tuple[list[tuple[BankQuestion, list[Aligned]]], Counter[str]]:
    """Drawn by a hash, so a larger limit keeps the questions that a smaller one has paid for."""
    aligner, seed = Aligner(book.id.book, book.read_outline, toolkit), toolkit.settings.agents.seed
    sample, left_out = list[tuple[BankQuestion, list[Aligned]]](), Counter(plan.bank.left_out)
    for question in sorted(plan.bank.questions, key=lambda each: content_hash(seed, each.question)):
        if len(sample) == plan.limit:
            left_out["not_drawn"] += 1
        elif not (passages := aligner.passages(question)) or passages[0].content < LEAST_CONTENT_SIMILARITY:
            left_out["not_in_book"] += 1
        elif plan.chapter_keys and passages[0].chunk.chapter_key not in plan.chapter_keys:
            left_out["other_chapter"] += 1
        else:
            sample.append((question, passages))
    if not sample:
        raise InputError(
            f"{plan.file}: no question is left to study ({in_words(left_out)}). Is it a bank for this book?"
        )
    return sample, left_out


def _scores(judge: Judge, on_step: Callable[[], None], item: StudyItem) -> list[Score]:
    given = judge.score(item) or {}
    on_step()
    return [Score(pair=item.pair, origin=item.origin, judge=judge.name, criterion=c, score=s) for c, s in given.items()]
