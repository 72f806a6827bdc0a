"""One pass of a draft through the screen, the answerer and the critic."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from qacgen_assets.candidate_questions.draft import Draft
from qacgen_assets.candidate_questions.duplicates import QuestionMemory
from qacgen_assets.candidate_questions.sentences import overlap
from qacgen_assets.candidate_questions.slots import Slot
from qacgen_assets.judged_triplets.agreement import agreement, citations, needs_several_passages
from qacgen_assets.judged_triplets.answerer import Answerer, Trail
from qacgen_assets.judged_triplets.asked import Asked
from qacgen_assets.judged_triplets.critic import Critic
from qacgen_assets.judged_triplets.reading import Excerpt
from qacgen_assets.judged_triplets.screening import screen, weak_answer_faults
from qacgen_assets.judged_triplets.unanswerable import judge_unanswerable
from qacgen_assets.judged_triplets.verdict import UNREADABLE_VERDICT, Submission, Verdict, contexts_of
from qacgen_assets.judged_triplets.wording import shared_substance
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.language.no_answer import no_answer
from qacgen_resources.toolkit import Toolkit
from qacgen_resources.verifier.by_critic import UnreadableVerdict


@dataclass
class Outcome:
    item: Draft
    """The question, with the answer and the quotes that it would be exported with."""
    verdict: Verdict = field(default_factory=Verdict)
    trail: Trail = field(default_factory=Trail)
    answerer_reply: str | None = None
    joins_passages: bool = False
    submission: Submission | None = None
    """What the critic was given, if the draft got that far."""


class Examiner:
    def __init__(self, chunks: Sequence[Chunk], memory: QuestionMemory, toolkit: Toolkit) -> None:
        self._toolkit = toolkit
        self._memory = memory
        self._answerer = Answerer(toolkit, chunks[0].book)
        self.critic = Critic(toolkit, "\n".join(chunk.text for chunk in chunks))

    def examine(self, draft: Draft, slot: Slot, feedback: Sequence[str], earlier: Sequence[Outcome]) -> Outcome:
        """`feedback` is for the answerer, and `earlier` are the slot's rejected tries."""
        outcome = Outcome(draft)
        try:
            outcome.verdict.reasons += screen(draft, slot, self._memory, self._toolkit)
            if outcome.verdict.reasons:
                return outcome
            if slot.question_type == "unanswerable":
                self._examine_unanswerable(outcome, slot)
            else:
                self._examine_answerable(outcome, slot, feedback, earlier)
        except UnreadableVerdict as error:
            outcome.verdict.calls.append(error.reply.call)
            outcome.verdict.reasons.append(UNREADABLE_VERDICT)
        return outcome

    def examine_rewording(self, accepted: Outcome, question: str, slot: Slot) -> Outcome:
        """Screens and reviews another wording of an accepted question, with the same answer and quotes."""
        item = replace(accepted.item, question=question)
        try:
            verdict = Verdict(reasons=screen(item, slot, self._memory, self._toolkit))
        except UnreadableVerdict as error:
            verdict = Verdict(reasons=[UNREADABLE_VERDICT], calls=[error.reply.call])
        if not verdict.reasons:
            verdict = self.critic.review(_submission(item, item.answer, slot, self._toolkit))
            verdict.record(agreement=accepted.verdict.scores.agreement)
        return replace(accepted, item=item, verdict=verdict)

    def _examine_unanswerable(self, outcome: Outcome, slot: Slot) -> None:
        # A generator that has read the section may name more of it than its one sentence.
        topic = f"{slot.topic}\n{slot.passage.text}" if self._toolkit.settings.profile == "thorough" else slot.topic
        outcome.verdict = judge_unanswerable(outcome.item, topic, self._answerer, outcome.trail, self._toolkit)
        outcome.item = replace(outcome.item, answer=no_answer(self._toolkit.language))

    def _examine_answerable(
        self, outcome: Outcome, slot: Slot, feedback: Sequence[str], earlier: Sequence[Outcome]
    ) -> None:
        toolkit, draft, reasons = self._toolkit, outcome.item, outcome.verdict.reasons
        excerpts = self._retrieve(draft, slot, outcome.trail)
        if not excerpts:
            reasons.append("evidence_not_found")
            return
        if feedback and toolkit.settings.profile == "lean":
            # A small model can't use advice, so it is pointed to the best of its own finds instead.
            excerpts.sort(key=lambda excerpt: not any(overlap(excerpt.evidence, own) for own in draft.evidence))
        answered = self._answerer.answer(draft.question, excerpts, outcome.trail, feedback, len(earlier))
        outcome.answerer_reply = answered.answer
        if not answered.answer:
            reasons.append("evidence_does_not_answer")
            return
        answer = draft.answer if keeps_own_answer(draft, toolkit) else answered.answer
        outcome.item = replace(draft, answer=answer, evidence=citations(draft, answered, answer, slot, toolkit))
        reasons += weak_answer_faults(draft.question, answer, toolkit.language, toolkit.settings.profile)
        if reasons:
            return
        if slot.joins_chapters and not self._joins_its_chapters(outcome.item, slot):
            reasons.append("one_passage_suffices")
            return
        outcome.submission = _submission(outcome.item, draft.answer or draft.quotes, slot, toolkit)
        # A judge that is asked the same thing until it relents proves nothing.
        if same := next((each for each in earlier if each.submission == outcome.submission), None):
            outcome.verdict = replace(same.verdict, calls=[])
            return
        outcome.verdict = verdict = self.critic.review(outcome.submission, len(earlier))
        if not verdict.reasons and (score := agreement(draft, answered, slot, toolkit)) is not None:
            verdict.record(agreement=score)
            verdict.require("answerer_disagrees", score, toolkit.settings.profile_settings.gates.agreement)
        if not verdict.reasons and len(slot.runs) > 1:
            outcome.joins_passages = needs_several_passages(outcome.item.evidence, answer, toolkit)

    def _joins_its_chapters(self, item: Draft, slot: Slot) -> bool:
        cited = {quote.chapter_key for quote in item.evidence}
        return cited == slot.chapter_keys and needs_several_passages(item.evidence, item.answer, self._toolkit)

    def _retrieve(self, draft: Draft, slot: Slot, trail: Trail) -> list[Excerpt]:
        """Empty if the question does not lead to its evidence, which usually means that it can't stand alone."""
        excerpts = self._find(draft, slot, trail, hyde=False)
        is_missed = not excerpts and not any(own.chunk_id in trail.retrieved for own in draft.evidence)
        if is_missed and self._toolkit.settings.profile_settings.answerer.hyde == "on_miss":
            return self._find(draft, slot, trail, hyde=True)
        return excerpts

    def _find(self, draft: Draft, slot: Slot, trail: Trail, *, hyde: bool) -> list[Excerpt]:
        # Only the slot's chapters can be cited; for a term, any of its definitions there will do.
        excerpts = self._answerer.find(draft.question, trail, hyde=hyde, chapters=slot.chapter_keys)
        if self._toolkit.settings.profile != "lean":
            return excerpts
        if slot.question_type == "definition" and slot.asks_meaning:
            asked = Asked(draft.question, self._toolkit.language)
            return [each for each in excerpts if asked.fit(each.quote) or overlap(each.evidence, draft.evidence[0])]
        return excerpts if slot.asks_meaning or self._lead_to_evidence(excerpts, draft) else []

    def _lead_to_evidence(self, excerpts: Sequence[Excerpt], draft: Draft) -> bool:
        """Or to another place that says the same. Checked before the answerer writes, which is the slow part."""
        minimum = self._toolkit.settings.profile_settings.gates.agreement
        return any(
            any(own.chunk_id == excerpt.passage.id for own in draft.evidence)
            or shared_substance(draft.quotes, excerpt.evidence.quote, draft.question, self._toolkit.language) >= minimum
            for excerpt in excerpts
        )


def keeps_own_answer(draft: Draft, toolkit: Toolkit) -> bool:
    """The answerer may give only a bare number or a raw span; the generator's answer has the wording and the unit."""
    return bool(draft.expression or (draft.answer and toolkit.settings.profile == "lean"))


def _submission(item: Draft, reference: str, slot: Slot, toolkit: Toolkit) -> Submission:
    quotes = contexts_of(item.evidence, toolkit.settings.profile)
    return Submission(item.question, item.answer, quotes, reference, item.expression, slot.topic)
