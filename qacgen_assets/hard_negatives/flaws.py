"""The known flaws of multiple-choice items: those that let a student find the key without knowing it, or find two."""

import re
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass
from itertools import combinations

from rapidfuzz.distance import Indel

from qacgen_assets.hard_negatives.sameness import DENIAL, SYMBOL
from qacgen_assets.judged_triplets.wording import subject_words
from qacgen_resources.language.sentences import FULL_STOPS
from qacgen_resources.language.words import content_words

LONGEST_NAME_WORDS = 6
"""A longer option is a statement."""
_CATCH_ALL = re.compile(
    r"\b((all|none|both|neither|any) of (the above|these|the (options|answers|choices))|both [a-d] and [a-d]$"
    r"|(todas|ninguna de) las (anteriores|opciones|respuestas))\b",
    re.I,
)
_NEGATIVE_STEM = re.compile(
    r"\bwhich\b[^.?]{0,40}\b(not|(?<!\bat )least(?![ -](squares|common))|false|incorrect)\b"
    r"|\bcuál\w*\b[^.?]{0,40}\bno\b|\b(except|excepto)\W*$",
    re.I,
)
_LABEL = re.compile(r"(?<=\w )[A-Z](?![\w'’])|\d+(?:[:/]\d+)*")
_ABSOLUTE = re.compile(r"\b(always|never|only|completely|entirely|siempre|nunca|s[oó]lo|únicamente)\b", re.I)
_NEGATIVE = re.compile(rf"{DENIAL.pattern}|\bnon", re.I)
_MOST_CHARACTERS = 320
_MOST_LENGTH_RATIO, _MOST_SPREAD, _LENGTH_SLACK = 1.4, 2.5, 12
_VARIANT, _MORE_CENTRAL = 0.5, 0.02


@dataclass(frozen=True)
class Choices:
    question: str
    key: str
    distractors: Sequence[str]
    language: str

    @property
    def options(self) -> list[str]:
        return [self.key, *self.distractors]


def flaws_of(choices: Choices) -> list[str]:
    return [name for name, has_flaw in _FLAWS.items() if has_flaw(choices)]


def is_flawless(choices: Choices) -> bool:
    return not any(has_flaw(choices) for has_flaw in _FLAWS.values())


def only_key_echoes(choices: Choices, term: str) -> bool:
    """A meaning that alone repeats a word of its term gives itself away.

    This is stricter than `word_cue`, and only guides the choice: stored and edited options need not pass it.
    """
    key, others = _echoes(choices, set(content_words(term, choices.language)))
    return key > 0 == others


def _duplicates(choices: Choices) -> bool:
    distinct = {_folded(option) for option in choices.options}
    return len(distinct) < len(choices.options)


def _folded(option: str) -> str:
    text = " ".join(option.rstrip(FULL_STOPS).split())
    return text if all(map(SYMBOL.fullmatch, re.findall(r"[^\W\d]+", text))) else text.casefold()


def _parts(option: str, language: str) -> set[str]:
    """Stems alone lose the letter of "vitamin A", and make 1:1 a part of 3:1."""
    return {*content_words(option, language), *(f"#{label}" for label in _LABEL.findall(option))}


def _overlap(choices: Choices) -> bool:
    """Of "granite" and "pink granite", one can't be right without the other."""
    stems = [(_parts(text, choices.language), bool(_NEGATIVE.search(text))) for text in choices.options]
    return len(choices.key.split()) <= LONGEST_NAME_WORDS and any(
        one and other and (one < other or other < one) and denies == denies_too
        for (one, denies), (other, denies_too) in combinations(stems, 2)
    )


def _uneven_lengths(choices: Choices) -> bool:
    key, *others = lengths = [len(option) + _LENGTH_SLACK for option in choices.options]
    stands_out = key > _MOST_LENGTH_RATIO * max(others) or key * _MOST_LENGTH_RATIO < min(others)
    return stands_out or max(lengths) > _MOST_SPREAD * min(lengths)


def _mixed_forms(choices: Choices) -> bool:
    def form(text: str) -> tuple[bool, ...]:
        is_a_figure = bool(re.search(r"\d", text)) and len(text.split()) <= 3
        return text.endswith(tuple(FULL_STOPS)), is_a_figure, bool(re.match(r"because |porque ", text, re.I))

    return len(set(map(form, choices.options))) > 1


def _grammar_cue(choices: Choices) -> bool:
    """A stem that ends in "an" rules out the options that start with a consonant."""
    starts_with_vowel = {option[:1].lower() in "aeiou" for option in choices.options}
    return bool(re.search(r"\ban?[\s_:.…]*$", choices.question)) and len(starts_with_vowel) > 1


def _word_cue(choices: Choices) -> bool:
    """The key echoes the question, and no other option does as much."""
    key, others = _echoes(choices, subject_words(choices.question, choices.language))
    return key > others + 1 or (key > 0 == others and len(choices.key.split()) <= LONGEST_NAME_WORDS)


def _echoes(choices: Choices, stems: Set[str]) -> tuple[int, int]:
    """How many of the stems the key has, and the most that another option has."""
    key, *others = (len(stems & set(content_words(text, choices.language))) for text in choices.options)
    return key, max(others)


def _absolutes(choices: Choices) -> bool:
    return not _ABSOLUTE.search(choices.key) and sum(bool(_ABSOLUTE.search(text)) for text in choices.distractors) > 1


def _convergence(choices: Choices) -> bool:
    """Each wrong option varies another place of the key, which is then what the majority says at every place."""
    options = [option.split() for option in choices.options]
    key, *others = (sum(Indel.normalized_similarity(one, other) for other in options) for one in options)
    are_variants = all(Indel.normalized_similarity(options[0], other) >= _VARIANT for other in options)
    return are_variants and key > max(others) + _MORE_CENTRAL


_FLAWS: dict[str, Callable[[Choices], bool]] = {
    "uneven_lengths": _uneven_lengths,
    "long_option": lambda choices: max(map(len, choices.options)) > _MOST_CHARACTERS,
    "duplicate_options": _duplicates,
    "catch_all_option": lambda choices: any(map(_CATCH_ALL.search, choices.options)),
    "negative_stem": lambda choices: bool(_NEGATIVE_STEM.search(choices.question)),
    "mixed_forms": _mixed_forms,
    "grammar_cue": _grammar_cue,
    "absolute_words": _absolutes,
    "convergence": _convergence,
    "overlapping_options": _overlap,
    "word_cue": _word_cue,
}
