"""The phrases of a sentence that could be the answer to a question of fact."""

import re

from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_assets.candidate_questions.slots import Slot
from qacgen_resources.language.words import content_words

_WORD = re.compile(r"[\w’'^%+-]+(?:[.,]\d+)*")
_ENDS_A_PHRASE = re.compile(r'[;:()“”"]')
_LONGEST_WORDS = 6


def possible_answers(text: str, slot: Slot, language: str) -> list[str]:
    """Short runs of words, each with a capital. What the headings say is the subject, and belongs in the question."""
    words, subject = list(_WORD.finditer(text)), set(content_words(slot.topic, language))
    answers = []
    for position, first in enumerate(words):
        for last in words[position : position + _LONGEST_WORDS]:
            run = text[first.start() : last.end()]
            stems = content_words(run, language)
            if _ENDS_A_PHRASE.search(run) or not content_words(last[0], language) or set(stems) <= subject:
                continue
            if len(stems) > 1 or is_telling(last[0], slot, text, language):
                answers.append(run[0].upper() + run[1:] if first[0].islower() else run)  # "pH" stays as it is
    return list(dict.fromkeys(answers))


def is_telling(word: str, slot: Slot, text: str, language: str) -> bool:
    """Whether the word is worth knowing by itself: a stressed term, a name in `text`, or a figure."""
    is_stressed = any(word.lower() in term.lower() for term in slot.passage.terms)
    is_a_name = word[:1].isupper() and re.search(rf"\w,? {re.escape(word)}", text)
    return bool(is_stressed or is_a_name or phrasing(language).find("is_a_figure_or_term", word))
