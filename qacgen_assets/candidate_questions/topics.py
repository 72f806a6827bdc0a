"""What a chapter is about: the terms that it stresses, and how central a sentence is to them."""

import math
from collections import Counter
from collections.abc import Sequence

from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.language.words import content_words


class Topics:
    def __init__(self, passages: Sequence[Chunk], language: str) -> None:
        self._language = language
        self._text = " ".join(passage.text for passage in passages).lower()
        self._counts = Counter(content_words(self._text, language))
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

    def centrality(self, text: str) -> float:
        """From 0, for an aside in words that the chapter uses nowhere else, to about 1."""
        words = set(content_words(text, self._language))
        if not words:
            return 0.0
        recurrence = sum(min(math.log(self._counts[word] or 1) / math.log(12), 1) for word in words) / len(words)
        return 0.6 * recurrence + 0.4 * min(len(words & self._key_words) / 3, 1)
