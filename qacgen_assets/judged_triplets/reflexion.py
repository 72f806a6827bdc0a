"""The repair loop: a rejection becomes feedback, and only the agent at fault tries again."""

import re
from dataclasses import replace

from qacgen_assets.candidate_questions.draft import Draft
from qacgen_assets.candidate_questions.generator import Generator
from qacgen_assets.candidate_questions.grammars import ONE_QUESTION
from qacgen_assets.candidate_questions.labels import type_by_wording
from qacgen_assets.candidate_questions.slots import Slot
from qacgen_assets.judged_triplets.examination import Examiner, Outcome, keeps_own_answer
from qacgen_assets.judged_triplets.verdict import UNREADABLE_VERDICT, Verdict
from qacgen_assets.judged_triplets.wording import longest_copied_run, share_found
from qacgen_resources.lake.rows.items import Attempt, Feedback, ModelCall
from qacgen_resources.settings.loading import read_yaml
from qacgen_resources.toolkit import Toolkit
from qacgen_resources.turns import note_setback
from qacgen_resources.verifier.by_critic import verdicts_added_to

# Signs of a label, a note, Markdown or quotation marks around a question. Only the embedded model follows a grammar.
_WRAPPING = re.compile(r"[\n:*]|[\"”»]$")
_MIN_SUBJECT_KEPT = 0.6


class RepairLoop:
    def __init__(self, examiner: Examiner, toolkit: Toolkit) -> None:
        self._examiner = examiner
        self._toolkit = toolkit
        self._advice = read_yaml(toolkit.settings.config_file("prompts/critic/feedback.yaml"))

    def settle(self, draft: Draft, slot: Slot, generator: Generator) -> tuple[Outcome, list[Attempt]]:
        """The last outcome, and every attempt that led to it."""
        attempts: list[Attempt] = []
        rejected: list[Outcome] = []
        while True:
            with verdicts_added_to(calls := list(draft.calls)):
                outcome = self._examiner.examine(draft, slot, self._notes(attempts, "answerer", draft), rejected)
                calls += [*outcome.trail.calls, *outcome.verdict.calls]
                if outcome.verdict.reasons:
                    note_setback()
                else:
                    outcome = self._reworded(outcome, draft, slot, calls)
            feedback = self._feedback(outcome.verdict, draft)
            attempts.append(_attempt(len(attempts) + 1, outcome, calls, feedback))
            is_last = len(attempts) == self._toolkit.settings.profile_settings.max_iterations
            if not feedback or is_last or _is_stuck(attempts):
                return outcome, attempts
            rejected.append(outcome)
            if all(note.agent == "answerer" for note in feedback):
                draft = replace(draft, calls=())
            elif generator.can_redraft(slot):
                draft = generator.draft(slot, self._notes(attempts, "generator", draft), len(attempts))
            else:
                return outcome, attempts

    def _notes(self, attempts: list[Attempt], agent: str, draft: Draft) -> list[str]:
        """A capable model is shown what it wrote, which it does not remember. A small one would copy it."""
        notes = [(attempt, note.text) for attempt in attempts for note in attempt.feedback if note.agent == agent]
        if self._toolkit.settings.profile == "lean":
            texts = [text for _, text in notes]
        elif agent == "generator":
            texts = [f'"{attempt.question}" {text}' if attempt.question else text for attempt, text in notes]
        else:
            texts = [f'"{each.answerer_reply}" {text}' for each, text in notes if each.question == draft.question]
        return list(dict.fromkeys(texts))

    def _feedback(self, verdict: Verdict, draft: Draft) -> tuple[Feedback, ...]:
        if UNREADABLE_VERDICT in verdict.reasons:
            return ()
        is_generators_answer = keeps_own_answer(draft, self._toolkit)
        notes = [
            Feedback(agent="generator" if is_generators_answer else agent, text=f"{text} {verdict.remark}".strip())
            for agent in ("generator", "answerer")
            for reason in verdict.reasons
            if (text := self._advice.get(agent, {}).get(reason))
        ]
        return tuple(dict.fromkeys(notes))

    def _reworded(self, outcome: Outcome, draft: Draft, slot: Slot, calls: list[ModelCall]) -> Outcome:
        """A question that copies the book is too easy to retrieve for. Its rewording stands only if it passes too."""
        toolkit = self._toolkit
        copied = longest_copied_run(draft.question, outcome.item.quotes)
        if copied <= toolkit.settings.agents.generator.max_copied_words or draft.expression:
            return outcome
        if slot.question_type == "unanswerable":
            return outcome
        inputs = {"question": draft.question}
        reply = toolkit.gateway.chat(
            toolkit.prompts.request("generator/reword", "generator", inputs, max_tokens=110, grammar=ONE_QUESTION)
        )
        calls.append(reply.call)
        is_wrapped = not set(_WRAPPING.findall(reply.text)) <= set(_WRAPPING.findall(draft.question))
        if reply.failure or is_wrapped or longest_copied_run(reply.text, outcome.item.quotes) >= copied:
            return outcome
        if toolkit.settings.profile == "lean" and not _asks_the_same(reply.text, draft.question, toolkit.language):
            return outcome
        second = self._examiner.examine_rewording(outcome, reply.text, slot)
        calls += second.verdict.calls
        return outcome if second.verdict.reasons else second


def _asks_the_same(rewording: str, question: str, language: str) -> bool:
    """The small verifier passes an answer for any question on its subject, so it would not notice a change."""
    is_same_type = type_by_wording(rewording, language) == type_by_wording(question, language)
    return is_same_type and share_found(question, rewording, language) >= _MIN_SUBJECT_KEPT


def _is_stuck(attempts: list[Attempt]) -> bool:
    """Feedback that changed nothing would change nothing the next time either."""
    *earlier, last = ((attempt.question, attempt.answer, attempt.reasons) for attempt in attempts)
    return last in earlier


def _attempt(number: int, outcome: Outcome, calls: list[ModelCall], feedback: tuple[Feedback, ...]) -> Attempt:
    return Attempt(
        number=number,
        question=outcome.item.question,
        answer=outcome.item.answer,
        answerer_reply=outcome.answerer_reply,
        retrieved=tuple(outcome.trail.retrieved),
        calls=tuple(calls),
        scores=outcome.verdict.scores,
        reasons=tuple(outcome.verdict.reasons),
        feedback=feedback,
    )
