"""Puts one row before the critic."""

import re
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from qacgen_assets.audit.rows import AuditRow
from qacgen_assets.audit.yes_or_no import contradicts_itself, support_if_bare
from qacgen_assets.judged_triplets import by_parts
from qacgen_assets.judged_triplets.calculator import amounts_apart_from
from qacgen_assets.judged_triplets.rules import answer_faults, question_faults
from qacgen_assets.judged_triplets.verdict import UNREADABLE_VERDICT
from qacgen_resources.language.numbers import numbers_missing
from qacgen_resources.settings import Settings
from qacgen_resources.verifier import ACCEPTANCE_POINT, Verifier
from qacgen_resources.verifier.amounts import misquotes_an_amount
from qacgen_resources.verifier.by_critic import UnreadableVerdict
from qacgen_resources.verifier.claims import claims_of
from qacgen_resources.verifier.embedded import EmbeddedVerifier

if TYPE_CHECKING:
    from qacgen_assets.audit.second_opinion import SecondOpinion


@dataclass(frozen=True)
class Finding:
    id: str
    question: str
    support: float | None
    """Null only if the critic's model gave no readable verdict."""
    reasons: tuple[str, ...]
    remark: str = ""
    """The fault in a named model's words."""

    @property
    def accepted(self) -> bool:
        return not self.reasons


class RowJudge:
    """The critic's rules and support gate, for rows of one language; given a `model`, its other layers too."""

    def __init__(
        self, settings: Settings, language: str, verifier: Verifier, model: "SecondOpinion | None" = None
    ) -> None:
        self._gates = settings.profile_settings.gates
        self.language = language
        self.verifier = verifier
        self._model = model

    def judge(self, row: AuditRow) -> Finding:
        if parts := [self.judge(part) for part in row.parts]:
            known = [part.support for part in parts if part.support is not None]
            reasons_of_any = dict.fromkeys(reason for part in parts for reason in part.reasons)
            least = min(known) if len(known) == len(parts) else None
            remarks = " ".join(part.remark for part in parts if part.remark)
            return Finding(row.id, row.question, least, (*reasons_of_any,), remarks)
        faults = self._answer_faults(row)
        if self._model and "unsupported_number" in faults and row.passages and not row.expression:
            row = replace(row, expression=self._model.working(row))
            faults = self._answer_faults(row) or self._stray_numbers(row)
        abstains = row.marked_unanswerable and faults in (["answer_abstains"], ["empty_answer"])
        reasons = question_faults(
            row.question, "" if abstains else row.answer, self.language, expression=row.expression
        )
        support, remark = None, ""
        try:
            if abstains:
                support = self._no_answer_in_context(row, reasons)
            else:
                reasons += faults
                support = self._support(row, reasons)
        except UnreadableVerdict:
            reasons.append(UNREADABLE_VERDICT)
        if self._model and not (reasons or abstains):
            verdict = self._model.review(row)
            reasons, remark = verdict.reasons, verdict.remark if verdict.reasons else ""
        return Finding(row.id, row.question, support, tuple(reasons), remark)

    def _answer_faults(self, row: AuditRow) -> list[str]:
        faults = answer_faults(row.answer, row.context, self.language, question=row.question, expression=row.expression)
        if "unsupported_number" in faults and not row.expression and self._only_numbers_its_points(row):
            faults.remove("unsupported_number")
        return faults

    def _only_numbers_its_points(self, row: AuditRow) -> bool:
        """Another tool's answer may be a numbered list, or cite its sources by number. Both count from 1."""
        given, claimed = f"{row.question}\n{row.context}", " ".join(claims_of(row.answer, self.language))
        are_small = all(len(number) == 1 for number in numbers_missing(row.answer, given, self.language))
        opens_with_a_figure = re.match(r"\W?[02-9]", row.answer)
        return are_small and not opens_with_a_figure and not numbers_missing(claimed, given, self.language)

    def _stray_numbers(self, row: AuditRow) -> list[str]:
        """A sum that the model set up accounts for its own figures only."""
        others = "; ".join(amounts_apart_from(row.expression or "", row.answer, self.language))
        is_missing = numbers_missing(others, f"{row.question}\n{row.context}", self.language)
        return ["unsupported_number"] if is_missing else []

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
            support = float({"wrong_calculation", "unsupported_number", "answer_abstains"}.isdisjoint(reasons))
            if not (support and self._model):
                return support
        else:
            support = self._by_verifier(row)
        # The verifier doubts right answers that are long or in other words, and nothing else checks a formula.
        if self._model and (row.expression or support < ACCEPTANCE_POINT):
            by_model = self._model.support(row)
            support = by_model if by_model == 1 else min(support, by_model)
        # The pipeline can afford a stricter gate, since it writes another item. An audit would blame right rows.
        if support < min(self._gates.support, ACCEPTANCE_POINT):
            reasons.append("unsupported_answer")
            if self._answerability(row) < ACCEPTANCE_POINT:
                reasons.append("unanswerable")
        return support

    def _by_verifier(self, row: AuditRow) -> float:
        if isinstance(self.verifier, EmbeddedVerifier):
            question, answer, models = row.question, row.answer, self.verifier.models
            if (bare := support_if_bare(question, answer, row.context, self.language, models)) is not None:
                return bare
            # It passes one wrong word or sign in a sentence that is otherwise the context's.
            is_misquoted = misquotes_an_amount(answer, question, f"{question}\n{row.context}")
            if is_misquoted or contradicts_itself(question, answer, self.language, models):
                return 0.0
        return by_parts.support(row.question, row.answer, row.context, self)

    def _answerability(self, row: AuditRow) -> float:
        if not row.passages:
            return 0.0
        return (
            self._model.answerability(row) if self._model else by_parts.answerability(row.question, row.context, self)
        )
