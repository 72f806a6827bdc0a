"""Checks on a draft before the answerer spends anything on it. They go beyond the rules, which audits use too."""

from qacgen_assets.candidate_questions.draft import Draft
from qacgen_assets.candidate_questions.duplicates import QuestionMemory
from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_assets.candidate_questions.slots import Slot
from qacgen_assets.judged_triplets import by_parts
from qacgen_assets.judged_triplets.coverage import concept_coverage
from qacgen_assets.judged_triplets.numbers import numbers_missing, operands_missing
from qacgen_assets.judged_triplets.rules import answer_faults, question_faults
from qacgen_assets.judged_triplets.wording import is_phrase, share_found, subject_words, words_missing
from qacgen_resources.toolkit import Toolkit

_MIN_SUBJECT_WORDS = 2
_MIN_OF_CLAIM = 0.4
_MIN_NEW_WORDS = 2


def topic_of(slot: Slot) -> str:
    return "\n".join(slot.passage.heading_path)


def screen(draft: Draft, slot: Slot, memory: QuestionMemory, toolkit: Toolkit) -> list[str]:
    """The reasons to reject the draft; all are the generator's fault."""
    language, question = toolkit.language, draft.question
    if not question:
        return ["unreadable_draft"]
    if faults := question_faults(question, draft.answer, language):
        return faults
    if phrasing(language).find("yes_or_no", question):
        return ["yes_or_no_question"]
    if draft.expression and operands_missing(draft.expression, question, language):
        return ["missing_data"]
    if toolkit.settings.profile == "lean" and (faults := _small_model_faults(draft, slot, toolkit)):
        return faults
    return ["duplicate"] if memory.repeated(question, draft.answer) else []


def _small_model_faults(draft: Draft, slot: Slot, toolkit: Toolkit) -> list[str]:
    """A small model drifts to what it remembers, and no critic's model is there to notice."""
    language, question = toolkit.language, draft.question
    gates = toolkit.settings.profile_settings.gates
    is_a_case = slot.question_type == "application"
    if len(subject_words(question, language)) < (1 if slot.terms else _MIN_SUBJECT_WORDS + is_a_case):
        return ["vague_question"]
    is_circular = len(slot.terms) == 1 and question.lower().count(slot.terms[0].lower().rstrip("s")) > 1
    if is_circular or phrasing(language).find("is_vague", question):
        return ["vague_question"]
    if not (slot.terms or draft.expression) and phrasing(language).find("names_a_symbol", question):
        return ["unexplained_symbol"]
    if slot.question_type == "unanswerable":
        return []
    if slot.question_type == "calculation":
        is_sound = draft.expression and not (
            answer_faults(draft.answer, draft.quotes, language, question=question, expression=draft.expression)
            or numbers_missing(f"{question} {draft.answer}", draft.quotes, language)
        )
        return [] if is_sound else ["not_the_books_calculation"]
    if concept_coverage(question, f"{topic_of(slot)}\n{draft.quotes}", toolkit) < gates.concept_coverage:
        return ["concepts_not_in_evidence"]
    # The text gives a reason for one claim. Asked why of another, the model would make one up.
    if slot.question_type == "reasoning" and slot.focus and share_found(slot.focus, question, language) < _MIN_OF_CLAIM:
        return ["asks_beside_the_point"]
    if phrasing(language).find("adds_a_case", question):
        return ["asks_beside_the_point"]
    if draft.answer and subject_words(draft.answer, language) == subject_words(topic_of(slot).split("\n")[0], language):
        return ["trivial_answer"]
    left_to_say = words_missing(subject_words(slot.point or draft.quotes, language), question, language)
    if not draft.answer and len(left_to_say) < (1 if slot.question_type == "reasoning" else _MIN_NEW_WORDS):
        return ["answer_in_question"]
    if by_parts.answerability(question, draft.quotes, toolkit) < gates.context_precision:
        return ["evidence_does_not_answer"]
    return []


def weak_answer_faults(question: str, answer: str, language: str) -> list[str]:
    if phrasing(language).find("answer_leans_on_quote", answer):
        return ["answer_leans_on_quote"]
    new_words = words_missing(subject_words(answer, language), question, language)
    is_restatement = not is_phrase(answer) and not new_words
    return ["answer_repeats_question"] if is_restatement else []
