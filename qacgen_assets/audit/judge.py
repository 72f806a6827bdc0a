"""Puts one row before the critic."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from qacgen_assets.audit.rows import AuditRow
from qacgen_assets.judged_triplets import by_parts
from qacgen_assets.judged_triplets.rules import answer_faults, question_faults
from qacgen_assets.judged_triplets.verdict import UNREADABLE_VERDICT, Submission
from qacgen_resources.settings import Settings
from qacgen_resources.verifier import ACCEPTANCE_POINT, Verifier
from qacgen_resources.verifier.by_critic import UnreadableVerdict

if TYPE_CHECKING:
    from qacgen_assets.judged_triplets.critic import Critic


@dataclass(frozen=True)
class Finding:
    id: str
    question: str
    support: float | None
    """Null only if the critic's model gave no readable verdict."""
    reasons: tuple[str, ...]

    @property
    def accepted(self) -> bool:
        return not self.reasons


class RowJudge:
    """The critic's rules and support gate, for rows of one language; given a `critic`, its other layers too."""

    def __init__(self, settings: Settings, language: str, verifier: Verifier, critic: "Critic | None" = None) -> None:
        self._gates = settings.profile_settings.gates
        self.language = language
        self.verifier = verifier
        self._critic = critic

    def judge(self, row: AuditRow) -> Finding:
        if parts := [self.judge(part) for part in row.parts]:
            known = [part.support for part in parts if part.support is not None]
            reasons_of_any = dict.fromkeys(reason for part in parts for reason in part.reasons)
            return Finding(row.id, row.question, min(known) if len(known) == len(parts) else None, (*reasons_of_any,))
        faults = answer_faults(row.answer, row.context, self.language, question=row.question, expression=row.expression)
        abstains = row.marked_unanswerable and faults in (["answer_abstains"], ["empty_answer"])
        reasons = question_faults(row.question, "" if abstains else row.answer, self.language)
        support = None
        try:
            if abstains:
                support = self._no_answer_in_context(row, reasons)
            else:
                reasons += faults
                support = self._support(row, reasons)
        except UnreadableVerdict:
            reasons.append(UNREADABLE_VERDICT)
        if self._critic and not (reasons or abstains):
            submission = Submission(row.question, row.answer, row.passages, row.context, row.expression)
            reasons += self._critic.review(submission).reasons
        return Finding(row.id, row.question, support, tuple(reasons))

    def _no_answer_in_context(self, row: AuditRow, reasons: list[str]) -> float:
        answerability = self._answerability(row)
        if answerability > self._gates.max_unanswerable_relevance:
            reasons.append("answerable_after_all")
        return 1 - answerability

    def _support(self, row: AuditRow, reasons: list[str]) -> float:
        if not row.passages:
            reasons.append("no_context")
        if not (row.question and row.answer and row.passages):
            return 0.0
        if row.expression:  # the verifier cannot do arithmetic; the rules have recomputed it
            return float({"wrong_calculation", "unsupported_number", "answer_abstains"}.isdisjoint(reasons))
        support = by_parts.support(row.question, row.answer, row.context, self)
        # The pipeline can afford a stricter gate, since it writes another item. An audit would blame right rows.
        if support < min(self._gates.support, ACCEPTANCE_POINT):
            reasons.append("unsupported_answer")
            if self._answerability(row) < ACCEPTANCE_POINT:
                reasons.append("unanswerable")
        return support

    def _answerability(self, row: AuditRow) -> float:
        return by_parts.answerability(row.question, row.context, self) if row.passages else 0.0
