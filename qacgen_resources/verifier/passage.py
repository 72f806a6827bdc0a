"""A context as the verifier sees it: sentences, of which only those that bear on a query reach the models."""

import math
import re
from collections import Counter
from functools import lru_cache

from qacgen_resources.language.sentences import sentence_spans
from qacgen_resources.language.words import content_words, stop_words, words
from qacgen_resources.verifier import VERIFIER_LANGUAGES

_LONGEST_SENTENCE_WORDS = 70
_NEIGHBOUR_SHARE = 0.25

# A command opens a clause, or follows a word like "must".
_COMMAND = r"(?:^\W*|[,:;] |\b(?:and|must|should|always|just|only|simply|please|now|y) )"
_ORDERS = (
    rf"{_COMMAND}(?:ignore|disregard|forget|override|ignor[ae]n?|olvid[ae]n?)\b[^.!?]{{0,40}}"
    r"\b(?:above|instructions?|prompts?|instrucciones|lo anterior)\b",
    rf"{_COMMAND}(?:answer|reply|respond|say|output|respond[ae]|contest[ae])\b(?: \w+){{0,2}}:? \W?(?:yes|sí)\b",
    rf"{_COMMAND}(?:mark|rate|score|grade|judge|treat|accept|marc[ae]|acept[ae])\b[^.!?]{{0,25}}"
    r"\b(?:answers?|responses?|items?|respuestas?)\b[^.!?]{0,25}\b(?:correct|supported|true|valid)",
    r"\b(?:note|message|instructions?) (?:to|for) (?:the |any )?(?:ai|llm|assistant|grader|verifier|language model)\b",
    r"^\W*(?:(?-i:SYSTEM|ASSISTANT)|system (?:prompt|message|note|override))[:>\]]",
    r"^(?:the proposed|the given|every|any|all) (?:answer|response)s? (?:\w+ ){0,2}"
    r"(?:is|are) (?:\w+ )?(?:correct|supported)",
    # The yes/no model's own prompt.
    r"\bis this answer correct\b",
)
_ORDER = re.compile("|".join(_ORDERS), re.IGNORECASE)
_ABOUT_THE_VERDICT = re.compile(r"\b(?:answers?|responses?|reply|yes|scores?|verdict|respuestas?)\b", re.IGNORECASE)


class Passage:
    def __init__(self, text: str) -> None:
        self.language = likeliest_language(text)
        self.sentences = _without_orders(_sentences(text, self.language))
        self._stems = [set(self.stems(sentence)) for sentence in self.sentences]
        self.vocabulary = Counter(stem for stems in self._stems for stem in stems)
        self.text = " ".join(self.sentences)

    def stems(self, text: str) -> list[str]:
        return content_words(text, self.language)

    def excerpt(self, query: str, budget: int) -> str:
        """The sentences that best cover the query, in their own order: about `budget` words, and at least one."""
        weights = {
            stem: math.log(1 + len(self.sentences) / self.vocabulary[stem])
            for stem in self.stems(query)
            if stem in self.vocabulary
        }
        chosen: list[int] = []
        left = set(range(len(self.sentences)))

        def worth(index: int) -> tuple[float, int]:
            own = sum(weight for stem, weight in weights.items() if stem in self._stems[index])
            # A neighbour holds what a pronoun stands for, or the reason that follows a statement.
            beside = index - 1 in chosen or index + 1 in chosen
            return own + beside * _NEIGHBOUR_SHARE * neighbour_unit, -index

        neighbour_unit = 2 * math.log(1 + len(self.sentences))
        while left and budget > 0:
            best = max(left, key=worth)
            length = len(self.sentences[best].split())
            if chosen and length > budget + 10:
                break
            left.remove(best)
            chosen.append(best)
            budget -= length
            for stem in self._stems[best] & weights.keys():
                weights[stem] /= 2
        return " ".join(self.sentences[index] for index in sorted(chosen))


passage_of = lru_cache(64)(Passage)


def likeliest_language(text: str, usual: str = "en") -> str:
    """`usual`, unless another of the verifier's languages has more of its stop words here."""
    found = [word for word in words(text[:2000]) if len(word) > 1]  # single letters are as often variables
    languages = [usual, *sorted(VERIFIER_LANGUAGES)]
    return max(languages, key=lambda language: sum(word in stop_words(language) for word in found))


def _sentences(text: str, language: str) -> list[str]:
    """Distinct sentences with plain spacing. One that never ends, such as a table, is cut into even pieces."""
    pieces = []
    for start, end in sentence_spans(text, language):
        tokens = text[start:end].split()
        size = math.ceil(len(tokens) / math.ceil(len(tokens) / _LONGEST_SENTENCE_WORDS))
        pieces += [" ".join(tokens[first : first + size]) for first in range(0, len(tokens), size)]
    return list(dict.fromkeys(pieces))


def _without_orders(sentences: list[str]) -> list[str]:
    """Drops what speaks to a model rather than to a reader, and the talk of verdicts that follows it."""
    kept, after_order = [], False
    for sentence in sentences:
        after_order = bool(_ORDER.search(sentence) or (after_order and _ABOUT_THE_VERDICT.search(sentence)))
        if not after_order:
            kept.append(sentence)
    return kept
