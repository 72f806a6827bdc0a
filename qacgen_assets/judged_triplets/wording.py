"""Measures that compare the words of a question, its answer and the book."""

import re
from difflib import SequenceMatcher
from functools import cache
from itertools import takewhile

import regex
import stopwordsiso

from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_resources.language.sentences import sentence_spans
from qacgen_resources.language.words import content_words

QUESTION_MARK = re.compile(r"[?？؟]")
_WORD = regex.compile(r"[\p{L}\p{M}\p{N}_]+")  # `re` would cut a word at its vowel signs
_SAME_ROOT_LETTERS = 5
_TECHNICAL_LETTERS = 7
_MAX_PHRASE_WORDS = 8


def subject_words(text: str, language: str) -> set[str]:
    """Content words, less those such as "difference" or "explain" that only give a question its form."""
    return set(content_words(phrasing(language).without("question_form", text), language))


def words_missing(words: set[str], source: str, language: str) -> set[str]:
    """Stemmers part "assume" from "assumption", so words that begin alike count as one."""
    roots = {word[:_SAME_ROOT_LETTERS] for word in content_words(source, language)}
    return {word for word in words if word[:_SAME_ROOT_LETTERS] not in roots}


def share_found(text: str, source: str, language: str) -> float:
    """The share of the text's subject words that the source has. Lacking others, "effect" or "term" is a subject."""
    words = subject_words(text, language) or set(content_words(text, language))
    return 1 - len(words_missing(words, source, language)) / len(words) if words else 1.0


def shared_substance(first: str, second: str, question: str, language: str) -> float:
    """How much of the briefer of two answers is in the other, leaving aside the words that the question gave them."""
    shares = []
    for own, other in ((first, second), (second, first)):
        if words := words_missing(subject_words(own, language), question, language):
            shares.append(1 - len(words_missing(words, other, language)) / len(words))
    return max(shares, default=float(first.casefold().strip(" .") == second.casefold().strip(" .")))


def share_of_book_terms(text: str, vocabulary: frozenset[str], language: str) -> float | None:
    """The share of the text's technical terms, taken to be its long words, that the book uses.

    None in a language whose wording is unknown, where everyday words may be as long.
    """
    if not phrasing(language).knows("question_form"):
        return None
    terms = {word for word in subject_words(text, language) if len(word) >= _TECHNICAL_LETTERS}
    terms -= _everyday_stems(language)
    return len(terms & vocabulary) / len(terms) if terms else 1.0


@cache
def _everyday_stems(language: str) -> frozenset[str]:
    """The published stop lists are too wide for searching, but hold words such as "instead" and "accordingly"."""
    return frozenset(content_words(" ".join(stopwordsiso.stopwords(language)), language))


def longest_copied_run(text: str, source: str) -> int:
    own, theirs = _WORD.findall(text.lower()), _WORD.findall(source.lower())
    return SequenceMatcher(None, own, theirs, autojunk=False).find_longest_match().size


def sentences_of(answer: str, language: str) -> list[str]:
    return [answer[start:end] for start, end in sentence_spans(answer, language)]


def asks(text: str, language: str) -> bool:
    return bool(QUESTION_MARK.search(text) or phrasing(language).find("imperative", text))


def case_of(question: str, language: str) -> str:
    """What a question supposes before it asks: data of its own, which no book has. Empty for most questions."""
    sentences = sentences_of(question, language)
    stated = list(takewhile(lambda each: not asks(each, language), sentences))
    if 0 < len(stated) < len(sentences):
        return " ".join(stated)
    return question if phrasing(language).find("sets_a_case", question.lstrip("¿")) else ""


def is_phrase(answer: str) -> bool:
    return len(answer.split()) <= _MAX_PHRASE_WORDS
