"""Opens a stored quiz as people's decisions have left it."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from qacgen_assets.book import Book
from qacgen_assets.quizzes.rows import Quiz
from qacgen_assets.quizzes.shelf import course_quizzes, part_of
from qacgen_assets.reviews.decisions import standing_decisions
from qacgen_assets.reviews.desk import Desk
from qacgen_resources.errors import InputError
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.names import BookId
from qacgen_resources.lake.rows.dataset import DatasetItem
from qacgen_resources.lake.versions import Version

UNSEEN_EDITS = "edits that the critic has not seen"


@dataclass(frozen=True)
class ReviewedQuiz(Version):
    """Its files never change. Decisions are laid over them when it is read, so they need no publishing."""

    def items(self) -> list[DatasetItem]:
        return self._reviewed[0]

    @property
    def warnings(self) -> list[str]:
        return self._reviewed[1]

    @cached_property
    def _reviewed(self) -> tuple[list[DatasetItem], list[str]]:
        book = Book(self.lake, BookId(self.manifest.course, self.manifest.book))
        items = {item.id: item for item in Version.items(self)}
        decisions = [
            each for each in standing_decisions(book.reviews) if each.item_id in items or each.item.quiz == self.name
        ]
        if not decisions:
            return list(items.values()), []
        desk, left_out, unverified = Desk(book), Counter[str](), 0
        for decision in decisions:
            entry = desk.entry(decision.item_id) if decision.item_id in desk else None
            if entry and entry.reviewed and entry.reviewed.is_kept:
                items[entry.id] = desk.item(entry)
                unverified += entry.reviewed.needs_verifying and entry.certainty is None
            elif items.pop(decision.item_id, None):
                left_out["discarded" if decision.action == "discard" else "whose evidence has changed"] += 1
        warnings = [f"{self.name}: left out after review: {count} {why}." for why, count in left_out.items()]
        if unverified:
            remedy = f"`qacgen run --book {book.id.book} --course {book.id.course}` verifies them."
            warnings.append(f"{self.name}: {UNSEEN_EDITS}: {unverified}. {remedy}")
        return list(items.values()), warnings


def quiz_versions(lake: Lake, course: str, quiz_id: str) -> tuple[list[Version], list[str]]:
    """Its shares, for the exporters, and warnings."""
    shares = _shares(lake, course, quiz_id)
    if not any(share.items() for share in shares):
        raise InputError(f"The quiz {shares[0].name} has no items. Ask for another with `qacgen quiz`.")
    return [*shares], [warning for share in shares for warning in share.warnings]


def open_quiz(lake: Lake, course: str, quiz_id: str) -> Quiz:
    shares = _shares(lake, course, quiz_id)
    parts = [part_of(share) for share in shares]
    return Quiz(
        status="made",
        id=shares[0].name,
        course=course,
        request=parts[0].request,
        corrected=parts[0].corrected,
        wants=tuple(want for part in parts for want in part.wants),
        requested=sum(share.manifest.requested for share in shares),
        items=tuple(item.as_line() for share in shares for item in share.items()),
        reused=tuple(item_id for part in parts for item_id in part.reused),
        shortfalls=tuple(shortfall for part in parts for shortfall in part.shortfalls),
        rejected=dict(sum((Counter(share.manifest.rejected) for share in shares), Counter())),
        warnings=tuple(warning for share in shares for warning in share.warnings),
    )


def _shares(lake: Lake, course: str, quiz_id: str) -> list[ReviewedQuiz]:
    known = course_quizzes(lake, course)
    if found := known.get(f"q{quiz_id.strip().lower().removeprefix('q')}"):
        return [ReviewedQuiz(lake, share.folder) for share in found]
    offer = f"Its latest are {', '.join(list(known)[-10:])}." if known else "Ask for one with `qacgen quiz`."
    raise InputError(f"{quiz_id[:40]}: the course `{course}` has no such quiz. {offer}")
