"""What a chapter is about: the terms that it stresses, and how central a sentence is to them."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.language.words import content_words

_OFTEN = 12
_ABBREVIATED = re.compile(r"((?:\w+ ){2,3})\(([A-Z]{2,3})\)")


class Topics:
    def __init__(self, passages: Sequence[Chunk], language: str) -> None:
        self._language = language
        text = " ".join(passage.text for passage in passages)
        self._text = text.lower()
        self._names = frozenset(re.findall(r"(?<=[^\W\d][\w,] )[A-ZÀ-Þ]\w+", text))
        self._small_words = frozenset(re.findall(r"\b[a-zà-ÿ]\w+", text))
        self._abbreviations = {
            short: " ".join(long.lower().split()[-len(short) :])
            for long, short in _ABBREVIATED.findall(text)
            if "".join(word[0] for word in long.upper().split()).endswith(short)
        }
        self._counts = Counter(content_words(self._text, language))
        self._is_short = max(self._counts.values(), default=0) < _OFTEN / 2
        titles = {title for passage in passages for title in passage.heading_path}
        terms = {term for passage in passages for term in passage.terms}
        self._stressed = {tuple(content_words(phrase, language)) for phrase in titles | terms}
        self._key_words = {word for phrase in self._stressed if len(phrase) <= 6 for word in phrase}

    def is_term(self, phrase: str) -> bool:
        """Whether the book sets the phrase apart, or keeps returning to it."""
        words = tuple(content_words(phrase, self._language))
        if not words:
            return False
        return words in self._stressed or (len(words) > 1 and self._text.count(phrase.lower()) >= 3)

    def as_written_mid_sentence(self, term: str) -> str:
        """Without the capital that a term has only for opening its sentence."""
        first = re.split(r"\W", term)[0]
        is_a_name = first in self._names and first.lower() not in self._small_words
        return term if is_a_name or not first.istitle() or not term[1:].islower() else term.lower()

    def has_private_abbreviation(self, text: str) -> bool:
        """Whether the text uses initials that the chapter coined, without spelling them out."""
        used = set(re.findall(r"\b[A-Z]{2,3}\b", text))
        return any(short in used and long not in text.lower() for short, long in self._abbreviations.items())

    def centrality(self, text: str) -> float:
        """From 0, for an aside in words that the chapter uses nowhere else, to about 1."""
        words = set(content_words(text, self._language))
        if not words:
            return 0.0
        recurrence = sum(map(self._recurrence, words)) / len(words)
        return 0.6 * recurrence + 0.4 * min(len(words & self._key_words) / 3, 1)

    def _recurrence(self, word: str) -> float:
        """In a text too short for any word to recur much, none is the worse for being rare."""
        if self._is_short:
            return 1.0
        return min(math.log(self._counts[word] or 1) / math.log(_OFTEN), 1)
