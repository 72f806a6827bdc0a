"""Checks on a draft before the answerer spends anything on it. They go beyond the rules, which audits use too."""

from itertools import permutations

from qacgen_assets.candidate_questions.draft import Draft
from qacgen_assets.candidate_questions.duplicates import QuestionMemory
from qacgen_assets.candidate_questions.labels import type_by_wording
from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_assets.candidate_questions.slots import Slot
from qacgen_assets.judged_triplets.by_parts import parts_of
from qacgen_assets.judged_triplets.lean_screening import small_model_fault
from qacgen_assets.judged_triplets.rules import question_faults
from qacgen_assets.judged_triplets.wording import case_of, is_phrase, subject_words, words_missing
from qacgen_resources.language.numbers import operands_missing
from qacgen_resources.language.words import content_words
from qacgen_resources.toolkit import Toolkit


def screen(draft: Draft, slot: Slot, memory: QuestionMemory, toolkit: Toolkit) -> list[str]:
    """The reasons to reject the draft; all are the generator's fault."""
    language, question = toolkit.language, draft.question
    if not question:
        return ["unreadable_draft"]
    if faults := question_faults(question, draft.answer, language, expression=draft.expression):
        return faults
    if phrasing(language).find("yes_or_no", question):
        return ["yes_or_no_question"]
    if draft.expression and operands_missing(draft.expression, question, language):
        return ["missing_data"]
    if toolkit.settings.profile == "thorough" and _lacks_its_working(draft, language):
        return ["missing_working"]
    if toolkit.settings.profile == "lean" and (fault := small_model_fault(draft, slot, toolkit)):
        return [fault]
    return ["duplicate"] if memory.repeated(question, draft.answer) else []


def _lacks_its_working(draft: Draft, language: str) -> bool:
    """The answerer could then pass only by leaving the result out."""
    return not draft.expression and draft.states_a_result(language) and bool(case_of(draft.question, language))


def weak_answer_faults(question: str, answer: str, language: str, profile: str = "lean") -> list[str]:
    words = phrasing(language)
    is_no_meaning = (
        words.find("explains_what_went_before", answer) and type_by_wording(question, language) == "definition"
    )
    if is_no_meaning or words.find("answer_leans_on_quote", answer):
        return ["answer_leans_on_quote"]
    parts = parts_of(question, language)
    if len(parts) == 2 and not all(_speaks_of(part, other, answer, language) for part, other in permutations(parts, 2)):
        return ["low_answer_relevancy"]  # half of a comparison
    new_words = words_missing(subject_words(answer, language), question, language)
    # A capable model can say something new in the question's words: "only if", "the same", "it does not".
    is_restatement = profile == "lean" and not is_phrase(answer) and not new_words
    return ["answer_repeats_question"] if is_restatement else []


def _speaks_of(part: str, other: str, answer: str, language: str) -> bool:
    """By a word that tells the two apart. Where they begin alike, as "lymph" and "lymphocyte" do, only by that word."""
    telling = subject_words(part, language) - subject_words(other, language)
    by_its_root = words_missing(telling, other, language) - words_missing(telling, answer, language)
    return not telling or bool(by_its_root or telling & set(content_words(answer, language)))
