"""An English book's verbs, and with them a sentence's subject. As with terms, the book's own usage is the tagger."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, get_args

from qacgen_assets.hard_negatives.terms import is_plural_noun
from qacgen_resources.language.words import stop_words

Form = Literal["base", "singular", "ing"]
MODALS = frozenset({"will", "would", "can", "cannot", "could", "may", "might", "must", "should"})
_SINGULAR_AUXILIARIES = frozenset({"is", "was", "has", "does", "doesn't", "isn't"})
_PLURAL_AUXILIARIES = frozenset({"are", "were", "have", "do", "don't", "aren't"})
_AUXILIARIES = MODALS | _SINGULAR_AUXILIARIES | _PLURAL_AUXILIARIES | {"had", "did"}
# A short book shows too few of its verbs after "to" or a modal.
_COMMON = """absorb act add affect allow become break bring carry cause change consist contain control convert create
    depend describe determine differ enable ensure explain fall form give help hold include increase indicate involve
    keep lead lose lower make mean measure move occur play prevent produce protect provide reduce refer release remove
    represent require resist result return rise serve show store take transport use"""
_TOKEN = re.compile(r"[\w’'-]+|[^\w\s\"“”]")
_ADVERB = re.compile(r"also|often|usually|always|then|only|still|\w{4,}ly")
_OPENS_A_CLAUSE = frozenset(
    "that which who whom whose where when if because while whereas although since as what how why there".split()  # noqa: SIM905
)
_PREAMBLE = re.compile(
    r"(?:(?:If|When|Whenever|As|Once|After|Before|In|During|According to|For|Without|Under|At)\b[^,]*, (?:then )?)?"
)
_PRONOUNS = frozenset({"it", "they", "we", "you", "this", "these"})
_MOST_SUBJECT_WORDS = 12


@dataclass(frozen=True)
class Clause:
    """Offsets into a sentence."""

    start: int
    """Of the subject, after any "If…," or "In…,"."""
    verb_start: int
    verb: str
    is_plural: bool | None
    """None where the verb does not show it."""


class Verbs:
    def __init__(self, texts: Iterable[str]) -> None:
        self._words: Counter[str] = Counter()
        after_marker: Counter[str] = Counter()
        for text in texts:
            tokens = _TOKEN.findall(text)
            # A capital counts only inside a sentence.
            self._words.update(word for before, word in pairwise(["", *tokens]) if word.islower() or before.islower())
            after_marker.update(word for before, word in pairwise(tokens) if before in MODALS or before == "to")
        stops, common = stop_words("en"), _COMMON.split()
        self._ing = {
            verb: form
            for verb in [*common, *after_marker]
            if verb.isalpha() and verb.islower() and len(verb) > 2 and verb not in stops and not verb.endswith("ing")
            if (form := self._ing_form(verb, is_common=verb in common))
        }
        self._base_of: dict[str, tuple[str, Form]] = {}
        for each in reversed(get_args(Form)):
            self._base_of |= {self.inflect(verb, each): (verb, each) for verb in self._ing}

    def read(self, word: str) -> tuple[str, Form] | None:
        """The verb that the word could be a form of."""
        return self._base_of.get(word)

    def inflect(self, verb: str, form: Form) -> str:
        if form == "singular":
            return re.sub(r"(?<=[^aeiou])y$", "ie", verb) + ("es" if re.search(r"(s|sh|ch|x|z|o)$", verb) else "s")
        return self._ing[verb] if form == "ing" else verb

    def has_word(self, word: str) -> bool:
        return word in self._words

    def is_a_name(self, word: str) -> bool:
        """Whether a sentence's first word keeps its capital elsewhere."""
        if word[1:] != word[1:].lower():
            return True
        return word.lower() not in stop_words("en") and self._words[word] > self._words[word.lower()]

    def clause(self, sentence: str) -> Clause | None:
        """None unless a plain subject is followed by a verb in the present, or by an auxiliary."""
        preamble = _PREAMBLE.match(sentence)
        start = preamble.end() if preamble else 0
        tokens = list(_TOKEN.finditer(sentence, start))[: _MOST_SUBJECT_WORDS + 3]
        words = [token[0].lower().replace("’", "'") for token in tokens] + ["", ""]
        for place, token in enumerate(tokens[: _MOST_SUBJECT_WORDS + 1]):
            word = words[place]
            if word in _OPENS_A_CLAUSE or not word[0].isalnum():
                return None
            if not place:
                continue
            first = place - 1 if place > 1 and _ADVERB.fullmatch(words[place - 1]) else place
            if word in _AUXILIARIES:
                is_plural = word in _PLURAL_AUXILIARIES if word in _SINGULAR_AUXILIARIES | _PLURAL_AUXILIARIES else None
                return Clause(start, tokens[first].start(), word, is_plural)
            head = next((words[at - 1] for at in range(1, first) if words[at] in ("of", "in")), words[first - 1])
            if self._is_finite(words[first - 1], head, token[0], words[place + 1 :]):
                return Clause(start, tokens[first].start(), word, self._base_of[word][1] == "base")
        return None

    def _is_finite(self, before: str, head: str, word: str, following: list[str]) -> bool:
        """Most of these words are nouns too, as in "drag forces are" and "the changes in height"."""
        _, form = self._base_of.get(word, ("", "ing"))
        if word == "refers" or (word, following[0]) == ("means", "that"):
            return True
        if form == "ing" or (before in stop_words("en") and before not in _PRONOUNS) or before.endswith(("al", "ic")):
            return False
        if following[0] in ("of", "and", "or", ",") or not _AUXILIARIES.isdisjoint(following[:2]):
            return False
        is_plural = head in ("they", "we", "you", "these") or is_plural_noun(head)
        next_form = self._base_of.get(following[0], ("", "ing"))[1]
        heads_the_subject = next_form != "ing" and following[1] in ("the", "a", "an", "on", "only")
        return is_plural == (form == "base") and not heads_the_subject

    def _ing_form(self, verb: str, *, is_common: bool) -> str | None:
        """What follows "to" is a verb only if the book has its -ing form too."""
        plain = re.sub(r"(?<=[^eo])e$", "", verb) + "ing"
        forms = [f"{verb}{verb[-1]}ing", plain]
        usual = forms[0] if verb in ("control", "occur", "refer") else plain
        return next((form for form in forms if self._words[form]), usual if is_common else None)
