"""What a strategy works from, and the unchecked wrong answers that it proposes."""

import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from qacgen_resources.lake.rows.items import JudgedItem, ModelCall
from qacgen_resources.language.sentences import sentence_spans

if TYPE_CHECKING:
    from qacgen_assets.hard_negatives.vocabulary import Vocabulary
    from qacgen_resources.toolkit import Toolkit

_LONGEST_PHRASE_WORDS = 15
_EXAMPLES_FOLLOW = re.compile(r"\b(such as|including|for example|for instance|e\.g\.|por ejemplo|tales como)", re.I)
_LIST_STAYS_OPEN = re.compile(r"\b((and|or|[yu]) (other|otr[oa]s)|etc)\b")
NOTATION = re.compile(r"(?:([a-z])\1)+\b(?!-)|[a-z][a-z\d.]*[(\[_]|[a-z] ?[=×+<>^*]", re.I)
"""A genotype, code or a formula, whose first letter means something else in the other case."""
_ARTICLE_BEFORE = re.compile(r"\b([Aa])n? $")
_VOWEL_SOUND = re.compile(r"(?!uni[^mn]|u[st][aeiu]|ur[aeio]|eu|one\b)[aeiou]|hour|honest|heir", re.I)


@dataclass(frozen=True)
class Subject:
    """An accepted item, with all that is needed to mine its negatives."""

    item: JudgedItem
    passages: tuple[str, ...]
    """The text of the passages that hold its evidence."""
    vocabulary: "Vocabulary"
    toolkit: "Toolkit"
    may_ask_model: bool = True
    calls: list[ModelCall] = field(default_factory=list)

    @property
    def quotes(self) -> str:
        return " ".join(evidence.quote for evidence in self.item.evidence)

    @property
    def is_explanation(self) -> bool:
        return len(self.item.answer.split()) > _LONGEST_PHRASE_WORDS


@dataclass(frozen=True)
class Draft:
    text: str
    old: str
    """What it takes out of the right answer: a word, or all of it."""
    new: str
    claim: str
    """The sentence of `text` that is meant to be false."""
    source: str | None = None
    """The book's sentence from which `new` was borrowed."""
    is_turned: bool = False
    """Whether it says the opposite of that sentence."""
    likeness: float | None = None
    """Of `new` to `old`, from 0 to 1, where the strategy knows better than their embeddings."""


def edited(item: JudgedItem, start: int, end: int, new: str) -> Draft:
    """The answer with one span replaced, keeping a sentence's capital, and "a" or "an", right."""
    before, old, after = item.answer[:start], item.answer[start:end], item.answer[end:]
    if old[:1].isupper() and starts_sentence(before):
        new = capitalised(new)
    is_after_a_letter = before.endswith(" A ") and not starts_sentence(before[:-2])  # "vitamin A"
    if item.language == "en" and new[:1].isalpha() and not is_after_a_letter:
        before = _ARTICLE_BEFORE.sub(r"\1n " if _VOWEL_SOUND.match(new) else r"\1 ", before)
    text = before + new + after
    claims = (text[first:last] for first, last in sentence_spans(text, item.language) if last > len(before))
    return Draft(text, old, new, next(claims, text))


def capitalised(text: str) -> str:
    """But not as "MRNA", "PH" or "Len(x)"."""
    return text[:1].upper() + text[1:] if text.partition(" ")[0].islower() and not NOTATION.match(text) else text


def starts_sentence(before: str) -> bool:
    ending = before[-8:].rstrip(" \"'“‘(¿¡")
    return not ending or ending[-1] in ".!?:\n"


def mentions(text: str, phrase: str) -> bool:
    return re.search(rf"(?<!\w){re.escape(phrase)}(?!\w)", text, re.I) is not None


def is_an_example(item: JudgedItem, offset: int) -> bool:
    """Whether the words there are one of an open list, in which another might be just as true."""
    before, after = item.answer[:offset].rpartition(". ")[2], item.answer[offset:].partition(". ")[0]
    return bool(_EXAMPLES_FOLLOW.search(before) or _LIST_STAYS_OPEN.search(after))


def differing_words(one: str, other: str) -> tuple[str, str]:
    """Each text without the words with which both start or end, but with at least one."""
    first, second = one.rstrip(".").split(), other.rstrip(".").split()
    for place in (0, -1):
        while len(first) > 1 and len(second) > 1 and first[place] == second[place]:
            del first[place], second[place]
    return " ".join(first), " ".join(second)
