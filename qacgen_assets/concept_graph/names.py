"""Finds the names of topics in text, in one pass however many names there are."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from qacgen_resources.language.words import content_words, words

Name = tuple[str, ...]

# A stemmer would make one topic of "organ", "organic" and "organism", so only number is ignored where we know how.
_SINGULARS = {
    "en": (
        (r"^(alias|atlas|bias|bus|canvas|gas|iris|lens|species)(?:es)?$", r"\1"),
        (r"(ly|the)ses$", r"\1sis"),
        # "Niches" looks like "branches", and "calories" like "bodies", so their singulars are cut in the same way.
        (r"(?<=\w{2})ies$|(?:(?<=\w{4})|(?<=mov))ie$", "y"),
        (r"(ss|ch|\wsh|x|\w{2}[^ao]us|\w{3}o)es?$", r"\1"),
        (r"(?<=\w{2}[^sui'])s$", ""),
        (r"(?<=\w{4}[dlr]i)(?:on|um)$", "a"),
        (r"(?<=\w{3}[cegl])us$", "i"),
    ),
    "es": (
        (r"on(?:es)?$", "ón"),
        # An earlier accent tells "índices" from "matrices".
        (r"^([a-zñ]*[eií]|lápi|lu|vo|\w+fa)ces$", r"\1z"),
        (r"(?<=\w[aeiou][dlnr])es$", ""),
        (r"(?<=\w{2}[aeo])s$", ""),
    ),
}
_PUNCTUATION = re.compile(r"([,.](?!\d)|[;:!?()\[\]|\n。，])")


@dataclass(frozen=True)
class Mention:
    name: Name
    link: str | None
    """The words between it and the mention before, if they are few."""


def name_of(text: str, language: str) -> Name:
    return tuple(_singular(word, language) for word in words(text))


class Names:
    _MAX_LINK_WORDS = 3

    def __init__(self, names: Iterable[Name], language: str) -> None:
        self._language = language
        self._names = frozenset(names)
        self._openings = {name[:length] for name in self._names for length in range(1, len(name) + 1)}

    def within(self, text: str) -> list[Name]:
        """Each once, in order."""
        return list(dict.fromkeys(mention.name for mention in self.mentions(text)))

    def mentions(self, text: str) -> Iterator[Mention]:
        """The longest names, from left to right. None runs across punctuation."""
        tokens = [token for part in _PUNCTUATION.split(text) for token in name_of(part, self._language) or part.strip()]
        start, last_end = 0, None
        while start < len(tokens):
            found, end = None, start + 1
            while end <= len(tokens) and (opening := tuple(tokens[start:end])) in self._openings:
                found, end = opening if opening in self._names else found, end + 1
            if found:
                is_near = last_end is not None and start - last_end <= self._MAX_LINK_WORDS
                yield Mention(found, " ".join(tokens[last_end:start]) if is_near else None)
                last_end = start + len(found)
            start += len(found) if found else 1


@lru_cache(maxsize=100_000)
def _singular(word: str, language: str) -> str:
    if language not in _SINGULARS:
        return next(iter(content_words(word, language)), word)
    word = word.removesuffix("'s")
    for ending, singular in _SINGULARS[language]:
        if re.search(ending, word):
            return re.sub(ending, singular, word)
    return word
