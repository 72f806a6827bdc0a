"""The book's names and terms, each with the grammar that decides where it can stand in for another."""

import re
import threading
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from qacgen_assets.hard_negatives.drafts import starts_sentence
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.language.words import stop_words

if TYPE_CHECKING:
    from qacgen_resources.toolkit import Toolkit

LONGEST_TERM_WORDS = 3
WORD = re.compile(r"[^\W\d_][\w-]*")
_MOST_TERMS = 4000
_ARTICLES = {
    "en": {"the": "", "a": "counted", "an": "counted", "each": "counted"},
    "es": {"el": "m", "un": "m", "del": "m", "al": "m", "los": "mp", "la": "f", "una": "f", "las": "fp"},
}
_ENGLISH_PLURAL = re.compile(r"(?<![sui])s$|(?<=[lr]i)a$|ae$|^(people|children|men|women|fungi|nuclei|data)$")
_ENGLISH_NOT_A_NOUN = re.compile(r"(ly|ed|ous|ful|less|ical|ible|able|est)$")
_SYNONYM_LINK = re.compile(
    r",? \(?(?:or|o|(?:is |are )?(?:also |often |sometimes )?(?:called|known as|termed)|i\.e\.,?|también llamad[oa]s?)"
    r" (?:(?:an?|the|el|la|los|las|una?) )?$| \($"
)


@dataclass(frozen=True)
class Term:
    text: str
    kind: str
    """Terms of one kind fit the same places: a name or not, singular or plural, gender, with or without an article."""


class Vocabulary:
    """Built on first use, since a run that carries every item forward needs none."""

    def __init__(self, chunks: Sequence[Chunk], toolkit: "Toolkit") -> None:
        self._chunks = [chunk for chunk in chunks if chunk.level == "passage" and chunk.is_evidence]
        self._toolkit = toolkit
        self._lock = threading.RLock()
        self._vectors: dict[str, tuple[list[Term], np.ndarray]] = {}

    def terms_in(self, text: str) -> Iterator[tuple[int, int, Term]]:
        """The longest terms, from left to right."""
        with self._lock:
            terms = self._terms
        covered = 0
        for start, end in _phrases(text):
            phrase = text[start:end]
            term = terms.get(phrase) or (terms.get(_uncapitalised(phrase)) if starts_sentence(text[:start]) else None)
            if term and start >= covered:
                covered = end
                yield start, end, term

    def neighbours(self, term: Term, count: int) -> list[tuple[Term, float]]:
        """The nearest terms of the same kind with their similarity, without those that the book equates with it."""
        with self._lock:
            if term.kind not in self._vectors:
                kin = [other for other in self._terms.values() if other.kind == term.kind]
                self._vectors[term.kind] = kin, self._toolkit.embedder.embed([other.text for other in kin])
            synonyms = self._synonyms
        kin, vectors = self._vectors[term.kind]
        similarity = vectors @ vectors[kin.index(term)]
        nearest = [(kin[place], float(similarity[place])) for place in np.argsort(-similarity, kind="stable")[:count]]
        return [pair for pair in nearest if pair[0] != term and frozenset((term, pair[0])) not in synonyms]

    @cached_property
    def _terms(self) -> dict[str, Term]:
        return _find_terms(self._chunks, self._toolkit.language)

    @cached_property
    def _synonyms(self) -> set[frozenset[Term]]:
        pairs = set()
        for chunk in self._chunks:
            found = list(self.terms_in(chunk.text))
            for (_, end, first), (start, _, second) in zip(found, found[1:], strict=False):  # noqa: RUF007
                link = chunk.text[end:start]
                # Without a comma, "or" more often sets two things against each other.
                if _SYNONYM_LINK.match(link) and not link.startswith((" or ", " o ")):
                    pairs.add(frozenset((first, second)))
        return pairs


def _phrases(text: str) -> Iterator[tuple[int, int]]:
    """Runs of words with only spaces between them: by start, and the longest first."""
    words = list(WORD.finditer(text))
    for place, first in enumerate(words):
        ends = [first.end()]
        for word in words[place + 1 : place + LONGEST_TERM_WORDS]:
            if text[ends[-1] : word.start()] != " ":
                break
            ends.append(word.end())
        yield from ((first.start(), end) for end in reversed(ends))


def _uncapitalised(phrase: str) -> str:
    return phrase[:1].lower() + phrase[1:]


def _find_terms(chunks: Sequence[Chunk], language: str) -> dict[str, Term]:
    """A term is a run of content words that the book sets off, capitalises, or uses as a noun again and again."""
    stops, articles = stop_words(language), _ARTICLES.get(language, {})
    uses: Counter[str] = Counter()
    led_by: dict[str, Counter[str]] = defaultdict(Counter)
    for chunk in chunks:
        for before, run in _content_runs(chunk.text, stops) if chunk.kind != "code" else ():
            uses[run] += 1
            if before in articles:
                led_by[run][articles[before]] += 1
    marked = {form for chunk in chunks for term in chunk.terms for form in (term, term.lower())}
    terms = {}
    for text, count in sorted(uses.items(), key=lambda use: (use[0] not in marked, -use[1], use[0])):
        is_name = text[0].isupper() and uses[text.lower()] < count
        with_article = led_by[text].total()
        if is_name and (count >= 2 or " " in text):
            form = "acronym" if text.isupper() else "name" if all(w[0].isupper() for w in text.split()) else "named"
            terms[text] = Term(
                text, f"{form} {with_article > count / 2} {_number(text, language) and with_article > 0}"
            )
        elif text[0].islower() and (with_article >= 2 or (text in marked and (with_article or count >= 2))):
            kind = _noun_kind(text, led_by[text], language)
            terms |= {text: Term(text, kind)} if kind else {}
        if len(terms) == _MOST_TERMS:
            break
    return terms


def _content_runs(text: str, stops: frozenset[str]) -> Iterator[tuple[str, str]]:
    """Each whole run of content words, with the word before it. A name also counts by itself."""
    for clause in re.split(r"[^\w\s-]|\n", text):
        before, run = "", []
        for word in [*clause.split(), ""]:
            if len(word) > 2 and word.lower() not in stops and WORD.fullmatch(word):
                run.append(word)
                continue
            # The capital of a clause's first word says nothing.
            if run and not before and not run[0].isupper():
                run[0] = run[0].lower() if len(run) == 1 or run[1].islower() else run[0]
            if 0 < len(run) <= LONGEST_TERM_WORDS and not (run[0][0].isupper() and run[-1].islower()):
                yield before, " ".join(run)
            elif run and run[0][0].isupper():
                yield before, " ".join(word for word in run[:LONGEST_TERM_WORDS] if word[0].isupper())
            before, run = word.lower(), []


def _number(text: str, language: str) -> bool:
    return language == "en" and bool(_ENGLISH_PLURAL.search(text.split()[-1]))


def _noun_kind(text: str, led_by: Counter[str], language: str) -> str | None:
    if language == "es":
        return f"noun {led_by.most_common(1)[0][0]}" if led_by else None
    if language != "en":  # without knowing how its nouns inflect, only names can be swapped
        return None
    if _ENGLISH_NOT_A_NOUN.search(text):
        return None
    return "noun plural" if _number(text, language) else "noun counted" if led_by["counted"] else "noun mass"
