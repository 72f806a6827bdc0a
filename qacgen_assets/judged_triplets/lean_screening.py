"""The faults of a small model's drafts. It drifts to what it remembers, and no critic's model is there to notice."""

import re
from collections.abc import Callable
from itertools import permutations

from rapidfuzz.distance import LCSseq

from qacgen_assets.candidate_questions.draft import Draft
from qacgen_assets.candidate_questions.labels import type_by_wording
from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_assets.candidate_questions.sentences import has_a_loose_symbol
from qacgen_assets.candidate_questions.slots import Slot
from qacgen_assets.judged_triplets import by_parts
from qacgen_assets.judged_triplets.coverage import concept_coverage
from qacgen_assets.judged_triplets.rules import answer_faults
from qacgen_assets.judged_triplets.stated_fact import stated_fact
from qacgen_assets.judged_triplets.wording import is_phrase, share_found, subject_words, words_missing
from qacgen_resources.language.numbers import numbers_missing
from qacgen_resources.language.words import content_words
from qacgen_resources.toolkit import Toolkit

_FIGURE = re.compile(r"\d{2,}")  # to the embedder, any year is like any other; a lone digit may be that of CO2
_MIN_SUBJECT_WORDS = 2
_SUBJECT_WORDS = 2
_ENOUGH_CLUES = 4
_MIN_OF_CLAIM = 0.4
_MIN_OF_POINT_LEFT = 0.55
_MIN_NEW_WORDS = 2
_MAX_FACT_WORDS = 30


def small_model_fault(draft: Draft, slot: Slot, toolkit: Toolkit) -> str | None:
    language, question = toolkit.language, draft.question
    if _is_vague(draft, slot, language):
        return "vague_question"
    if not (slot.terms or draft.expression) and _has_an_unexplained_symbol(draft, slot, language):
        return "unexplained_symbol"
    if slot.question_type == "unanswerable":
        return None
    if slot.question_type == "calculation":
        return None if _is_the_books_sum(draft, language) else "not_the_books_calculation"
    gates = toolkit.settings.profile_settings.gates
    given = f"{slot.topic}\n{draft.quotes}"
    has_a_new_figure = not set(_FIGURE.findall(question)) <= set(_FIGURE.findall(given))
    if has_a_new_figure or concept_coverage(question, given, toolkit) < gates.concept_coverage:
        return "concepts_not_in_evidence"
    rules = _RULES_FOR_FACTS if slot.question_type == "factoid" else _RULES_FOR_EXPLANATIONS
    if fault := next((name for name, breaks in rules if breaks(draft, slot, language)), None):
        return fault
    if by_parts.answerability(question, draft.quotes, toolkit) < gates.context_precision:
        return "evidence_does_not_answer"
    fact = stated_fact(question, draft.answer, language) if slot.question_type == "factoid" else None
    is_altered = fact is not None and toolkit.verifier.entailment([(fact, draft.quotes)])[0] < gates.support
    return "unsupported_answer" if is_altered else None


def _is_vague(draft: Draft, slot: Slot, language: str) -> bool:
    needed = 1 if slot.terms else _MIN_SUBJECT_WORDS + (slot.question_type == "application")
    question = phrasing(language).without("setting", draft.question)
    is_circular = len(slot.terms) == 1 and question.lower().count(slot.terms[0].lower().rstrip("s")) > 1
    is_thin = len(subject_words(question, language)) < needed
    lacks_a_name = slot.needs_a_name and not phrasing(language).find("names_or_dates", question)
    return is_thin or is_circular or lacks_a_name or bool(phrasing(language).find("is_vague", question))


def _has_an_unexplained_symbol(draft: Draft, slot: Slot, language: str) -> bool:
    """Outside a theorem, a capital is as likely the name of an element or a language."""
    is_loose = slot.passage.kind == "theorem" and has_a_loose_symbol(draft.question, language)
    is_its_subject = slot.question_type == "factoid" and phrasing(language).find("opens_with_a_symbol", draft.answer)
    return bool(is_loose or is_its_subject or phrasing(language).find("names_a_symbol", draft.question))


def _is_the_books_sum(draft: Draft, language: str) -> bool:
    return bool(draft.expression) and not (
        answer_faults(draft.answer, draft.quotes, language, question=draft.question, expression=draft.expression)
        or numbers_missing(f"{draft.question} {draft.answer}", draft.quotes, language)
    )


def _misses_the_fact(draft: Draft, slot: Slot, language: str) -> bool:
    if slot.hidden_term:
        return share_found(slot.hidden_term, draft.answer, language) < 1 or not is_phrase(draft.answer)
    is_open = type_by_wording(draft.question, language) == "comparison"
    return is_open or len(draft.answer.split()) > _MAX_FACT_WORDS


def _is_trivial(draft: Draft, slot: Slot, language: str) -> bool:
    """The answer is the chapter's title, says only that there are many, or adds one plain word."""
    if slot.hidden_term:
        return False
    if phrasing(language).find("only_counts_vaguely", draft.answer):
        return True
    if subject_words(draft.answer, language) == subject_words(slot.topic.split("\n")[0], language):
        return True
    words = [word.strip('.,"“”') for word in draft.answer.split()]
    added = [word for word in words if words_missing(subject_words(word, language), draft.question, language)]
    if len(added) != 1 or not is_phrase(draft.answer):
        return False
    is_stressed = any(added[0].lower() in term.lower() for term in slot.passage.terms)
    is_a_name = added[0][:1].isupper() and re.search(rf"\w,? {re.escape(added[0])}", draft.quotes)
    return not (is_stressed or is_a_name or phrasing(language).find("is_a_figure_or_term", added[0]))


def _names_one_of_several(draft: Draft, slot: Slot, language: str) -> bool:
    words = phrasing(language)
    return bool(words.find("asks_for_several", draft.question)) and not words.find("is_a_list", draft.answer)


def _names_no_one(draft: Draft, slot: Slot, language: str) -> bool:
    """Asked who did it, a small model gives whatever the sentence is about, even if that is a flag or a law."""
    words = phrasing(language)
    asked = words.find("asks_who", words.without("setting", draft.question))
    if not asked or slot.hidden_term:
        return False
    verb = re.escape(asked["verb"])
    is_done_by_nobody = words.find("has_no_agent", re.sub(rf"\b{verb}\b", "VERB", draft.quotes, count=1))
    spelling, marked = draft.answer_in_its_quotes
    is_a_place = marked.count("ANSWER") == 1 and words.find("is_a_place", marked)
    return bool(is_done_by_nobody or is_a_place) or (slot.needs_a_name and not words.find("may_be_someone", spelling))


def _reorders_the_fact(draft: Draft, slot: Slot, language: str) -> bool:
    """Out of the book's order, a phrase attaches to the wrong thing. A list may come in any order."""
    source = content_words(draft.quotes, language)
    own = [word for word in content_words(draft.answer, language) if word in source]
    return not is_phrase(draft.answer) and "," not in draft.answer and LCSseq.similarity(own, source) < len(own)


def _has_too_few_clues(draft: Draft, slot: Slot, language: str) -> bool:
    """A loose paraphrase of a small part of the sentence fits many answers."""
    asked = subject_words(phrasing(language).without("setting", draft.question), language)
    foreign = words_missing(asked, f"{slot.topic}\n{draft.quotes}", language)
    clues = words_missing(subject_words(draft.quotes, language), draft.answer, language)
    return bool(foreign) and len(asked - foreign) < min(_ENOUGH_CLUES, len(clues) / 2)


def _leaves_the_claim(draft: Draft, slot: Slot, language: str) -> bool:
    """The text explains one claim. Asked about another, or about its reverse, the model would make a reason up."""
    if slot.prompt not in ("reasoning", "analysis") or not slot.focus:
        return False
    links = [phrasing(language).find("names_it", text) for text in (slot.focus, draft.question)]
    is_reversed = bool(links[0] and links[1]) and len({link["name"].lower() for link in links if link}) > 1
    claims, asks = (phrasing(language).find("is_a_belief", text) for text in (slot.focus, draft.question))
    return is_reversed or bool(claims and not asks) or share_found(slot.focus, draft.question, language) < _MIN_OF_CLAIM


def _adds_a_comparison(draft: Draft, slot: Slot, language: str) -> bool:
    words = phrasing(language)
    compares = slot.question_type != "comparison" and words.find("sets_a_standard", draft.question)
    return bool(compares) and not words.find("may_compare", draft.quotes)


def _changes_the_case(draft: Draft, slot: Slot, language: str) -> bool:
    is_supposed = slot.prompt == "application" and slot.focus in draft.question
    return bool(phrasing(language).find("adds_a_case", draft.question)) or (
        is_supposed and share_found(draft.question, draft.quotes, language) < 1
    )


def _misses_a_side(draft: Draft, slot: Slot, language: str) -> bool:
    """A comparison of two things from the same half of a contrast has no answer there."""
    if slot.sides and type_by_wording(draft.question, language) != "comparison":
        return True
    asked = subject_words(draft.question, language)
    subjects = [" ".join(side.split()[:_SUBJECT_WORDS]) for side in slot.sides]  # the other half may mention them too
    return not any(
        all(
            asked & words_missing(subject_words(own, language), other, language)
            for own, other in permutations(halves, 2)
        )
        for halves in (slot.sides, subjects)
    )


def _gives_the_point_away(draft: Draft, slot: Slot, language: str) -> bool:
    """A comparison has to name much of its sentence; any other question leaves most of its point unsaid."""
    point = subject_words(slot.point or draft.quotes, language)
    question = phrasing(language).without("setting", draft.question)
    if len(words_missing(point, question, language)) < (1 if slot.prompt == "reasoning" else _MIN_NEW_WORDS):
        return True
    point = words_missing(point, slot.focus, language)
    left = words_missing(point, question, language)
    return bool(slot.point) and slot.question_type != "comparison" and len(left) < _MIN_OF_POINT_LEFT * len(point)


_Rules = tuple[tuple[str, Callable[[Draft, Slot, str], bool]], ...]
_RULES_FOR_FACTS: _Rules = (
    ("asks_beside_the_point", _misses_the_fact),
    ("trivial_answer", _is_trivial),
    ("low_answer_relevancy", _names_no_one),
    ("unsupported_answer", _reorders_the_fact),
    ("low_answer_relevancy", _names_one_of_several),
    ("vague_question", _has_too_few_clues),
)
_RULES_FOR_EXPLANATIONS: _Rules = (
    ("asks_beside_the_point", _leaves_the_claim),
    ("asks_beside_the_point", _adds_a_comparison),
    ("asks_beside_the_point", _changes_the_case),
    ("asks_beside_the_point", _misses_a_side),
    ("answer_in_question", _gives_the_point_away),
)
