"""The critic's rules: faults that can be found without a model. Each has a name, under which rejections are counted."""

import re
from collections.abc import Callable

from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_assets.judged_triplets.calculator import matches_result
from qacgen_assets.judged_triplets.wording import QUESTION_MARK, asks
from qacgen_resources.language.numbers import numbers_missing, operands_missing
from qacgen_resources.language.words import content_words, stop_words, words

_QUOTED = re.compile(r'"[^"]+"|“[^”]+”|«[^»]+»|`[^`]+`')
_MAX_QUESTION_CHARACTERS = 600


def _is_not_a_question(question: str, answer: str, language: str) -> bool:
    if not content_words(question, language) or len(question) > _MAX_QUESTION_CHARACTERS:
        return True
    # Where the language's wording is unknown, "Explain…" can't be told from a statement.
    return phrasing(language).knows("imperative") and not asks(question, language)


def _has_preamble(question: str, answer: str, language: str) -> bool:
    return bool(phrasing(language).find("preamble", question))


def _refers_to_source(question: str, answer: str, language: str) -> bool:
    return bool(phrasing(language).find("refers_to_source", question))


def _has_loose_pronoun(question: str, answer: str, language: str) -> bool:
    wording = phrasing(language)
    question = wording.without("empty_pronoun", _QUOTED.sub("words", question))
    pointer = wording.find("demonstrative", question)
    if pointer and not re.search(r"[.,:;]", question[: pointer.start()]):
        return True
    pronoun = wording.find("pronoun", question)
    return pronoun is not None and not content_words(question[: pronoun.start()], language)


def _asks_several_things(question: str, answer: str, language: str) -> bool:
    return len(QUESTION_MARK.findall(question)) > 1 or bool(phrasing(language).find("asks_twice", question))


def _holds_its_answer(question: str, answer: str, language: str) -> bool:
    wording, answer_words = phrasing(language), set(content_words(answer, language))
    if not answer_words or not answer_words <= set(content_words(question, language)):
        return False
    small_words = [*_QUOTED.findall(answer), *(found[0] for found in wording.find_all("small_but_telling", answer))]
    adds_a_word = not set(words(" ".join(small_words))) <= set(words(question))
    return not (adds_a_word or wording.find("offers_choice", question))


def _is_in_another_language(question: str, answer: str, language: str) -> bool:
    return _reads_as_english(question, language)


def _addresses_model(question: str, answer: str, language: str) -> bool:
    return bool(phrasing(language).find("addresses_model", f"{question} {answer}"))


_QUESTION_RULES: dict[str, Callable[[str, str, str], bool]] = {
    "not_a_question": _is_not_a_question,
    "preamble": _has_preamble,
    "refers_to_source": _refers_to_source,
    "loose_pronoun": _has_loose_pronoun,
    "several_questions": _asks_several_things,
    "answer_in_question": _holds_its_answer,
    "wrong_language": _is_in_another_language,
    "addresses_model": _addresses_model,
}


def question_faults(question: str, answer: str, language: str, *, expression: str | None = None) -> list[str]:
    """The stand-alone conditions that a question breaks. `answer` may be empty if there is none yet."""
    faults = [name for name, breaks in _QUESTION_RULES.items() if breaks(question, answer, language)]
    # A result may happen to equal one of the data.
    return [name for name in faults if not (expression and name == "answer_in_question")]


def answer_faults(
    answer: str, context: str, language: str, *, question: str = "", expression: str | None = None
) -> list[str]:
    """What is wrong with an answer on its face, or with its numbers."""
    wording = phrasing(language)
    if not re.search(r"\S", answer):
        return ["empty_answer"]
    if wording.find("abstains", answer):
        return ["answer_abstains"]
    faults = {
        "answer_refers_to_source": bool(wording.find("answer_refers_to_source", answer)),
        "answer_in_wrong_language": _reads_as_english(answer, language),
    }
    if expression is None:
        faults["unsupported_number"] = bool(numbers_missing(answer, f"{question}\n{context}", language))
    else:
        faults["wrong_calculation"] = not matches_result(expression, answer, language)
        faults["unsupported_number"] = bool(operands_missing(expression, f"{question}\n{context}", language))
    return [name for name, found in faults.items() if found]


def _reads_as_english(text: str, language: str) -> bool:
    """Models that drift out of a book's language drift into English. Short texts are too few words to detect from."""
    if language == "en":
        return False
    written = re.findall(r"[^\W\d]+", text.lower())
    own = stop_words(language)
    english = sum(word in stop_words("en") and word not in own and len(word) > 1 for word in written)
    return english >= 2 and english > sum(word in own for word in written)
