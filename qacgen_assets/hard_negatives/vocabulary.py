"""The book's names and terms, and which of them a student could mistake for one another."""

import math
import re
import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from qacgen_assets.candidate_questions.sentences import evidence_passages
from qacgen_assets.hard_negatives.drafts import mentions, starts_sentence
from qacgen_assets.hard_negatives.statement_index import StatementIndex
from qacgen_assets.hard_negatives.statements import Kind, Statement, statements_in
from qacgen_assets.hard_negatives.terms import (
    AFTER_THE_CLASS,
    LONGEST_TERM_WORDS,
    WORD,
    Term,
    find_terms,
    glossary_entries,
)
from qacgen_assets.hard_negatives.verbs import Verbs
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.language.words import content_words

if TYPE_CHECKING:
    from qacgen_resources.toolkit import Toolkit

_ARTICLE = r"(?:(?:an?|the|el|la|los|las|una?) )?"
_SYNONYM_LINK = re.compile(
    r"(?:(?:,| \() ?(?:or|o|i\.e\.,?)|(?:,| \()? ?(?:is |are )?(?:also |often |sometimes |también )?"
    rf"(?:called|known as|termed|llamad[oa]s?)) {_ARTICLE}| \({_ARTICLE}"
)
_KIND_LINK = re.compile(
    rf"(?: (?:is|are|es|son)|,? (?:such as|like|including|como))(?: an? (?:type|kind|form) of)? {_ARTICLE}"
)
_LIST_LINK = re.compile(rf"(?:,? (?:and|y|e)| or| o| versus| vs\.|,? but not| rather than| than) {_ARTICLE}")
_LEAST_SCORE = 0.6
_MOST_USE_RATIO = 6
_LISTED_BONUS, _SAME_HEAD_BONUS, _SAME_CHAPTER_BONUS = 0.25, 0.15, 0.15
_FREQUENT = 4
_MEMBERS_OF_A_CLASS = 3


class Vocabulary:
    """Built on first use, since a run that carries every item forward needs none."""

    def __init__(self, chunks: Sequence[Chunk], toolkit: "Toolkit") -> None:
        self._chunks = evidence_passages(chunks)
        self._toolkit = toolkit
        self._lock = threading.RLock()
        self._vectors: dict[str, tuple[list[Term], np.ndarray]] = {}

    @property
    def language(self) -> str:
        return self._toolkit.language

    def terms_in(self, text: str) -> Iterator[tuple[int, int, Term]]:
        """The longest terms, from left to right."""
        with self._lock:
            terms = self._terms
        covered = 0
        for start, end in _phrases(text):
            phrase = text[start:end]
            term = terms.get(phrase)
            if not term and phrase[0].isupper() and starts_sentence(text[max(start - 8, 0) : start]):
                term = terms.get(phrase[0].lower() + phrase[1:])
            if term and start >= covered:
                covered = end
                yield start, end, term

    def rivals(self, term: Term) -> list[tuple[Term, float]]:
        """Other things of the same kind, each with a score of how easily it is confused, highest first.

        Nearness alone finds synonyms among everyday words, so both must be technical, or the book must list them side
        by side, or they must differ in a modifier only.
        """
        with self._lock:
            listed, equated = self._links
        scores = {}
        for other, similarity in self.likeness(term.text, term.kind).items():
            is_listed, shares_head = (
                other in listed[term] and (term.is_technical or other.is_technical),
                self._differ_in_modifier(term, other),
            )
            # The multilingual embedder finds all single words alike, so there only the book's own hints count.
            is_near = term.is_technical and other.is_technical and self.language == "en"
            # A far commoner or rarer term is usually the class of the other, or a member of it.
            is_level = max(term.uses, other.uses) <= _MOST_USE_RATIO * min(term.uses, other.uses) or term.text.istitle()
            score = (
                similarity
                + _LISTED_BONUS * is_listed
                + _SAME_HEAD_BONUS * shares_head
                + _SAME_CHAPTER_BONUS * (other.chapter_key == term.chapter_key)
            )
            if (is_listed or shares_head or (is_near and is_level)) and score >= _LEAST_SCORE:
                scores[other] = score
        ranked = sorted(scores.items(), key=lambda rival: (-rival[1], rival[0].text))
        return [rival for rival in ranked if rival[0] != term and rival[0] not in equated[term]]

    def equates(self, phrase: str, text: str) -> bool:
        """Whether the book gives `phrase` as another name for a term in `text`, or as its class or kind."""
        with self._lock:
            _, equated = self._links
            term = self._terms.get(phrase) or self._terms.get(phrase.lower())
        others = (other.text for other in equated.get(term, ())) if term else ()
        return any(mentions(text, other) or mentions(text, f"{other}s") for other in others)

    def speaks_of(self, phrase: str) -> bool:
        """Whether the book has all of the phrase's content words."""
        with self._lock:
            known = self._passages_with
        stems = self.stems(phrase)
        return bool(stems) and stems <= known.keys()

    def likeness(self, text: str, kind: str) -> dict[Term, float]:
        """Of each term of that kind to the text, by the embedder."""
        with self._lock:
            if kind not in self._vectors:
                self._vectors[kind] = self._embedded(kind)
        kin, vectors = self._vectors[kind]
        return dict(zip(kin, map(float, vectors @ self._toolkit.embedder.embed([text])[0]), strict=False))

    def stems(self, text: str) -> set[str]:
        return set(content_words(text, self.language))

    def similarity(self, one: str, other: str) -> float:
        first, second = self._toolkit.embedder.embed([one, other])
        return float(first @ second)

    def is_technical(self, text: str) -> bool:
        with self._lock:
            term = self._terms.get(text) or self._terms.get(text.lower())
        return bool(term and term.is_technical)

    def definition_of(self, term: str) -> Statement | None:
        with self._lock:
            index = self._statements
        return index.definition_of(frozenset(self.stems(term)))

    def statements_near(self, kind: Kind, stems: set[str], chunk_id: str) -> list[Statement]:
        with self._lock:
            index = self._statements
        return index.near(kind, stems, chunk_id)

    def is_a_class(self, term: str) -> bool:
        """Whether the book defines several others as such a thing."""
        with self._lock:
            index = self._statements
        return index.defined_as(frozenset(self.stems(term))) >= _MEMBERS_OF_A_CLASS

    def togetherness(self, one: frozenset[str], other: frozenset[str]) -> float:
        """From 0, for two terms that share no passage, to 1, for two that are never apart. Terms are given as stems."""
        with self._lock:
            places = self._passages_with
        first, second = (set.intersection(*[places.get(stem, set()) for stem in term or [""]]) for term in (one, other))
        return len(first & second) / max(math.sqrt(len(first) * len(second)), 1)

    @property
    def verbs(self) -> Verbs:
        with self._lock:
            return self._verbs

    @cached_property
    def _passages_with(self) -> dict[str, set[int]]:
        """A glossary vouches for a stem, but its entries stand together only by the alphabet."""
        places: dict[str, set[int]] = defaultdict(set)
        for place, chunk in enumerate(self._chunks):
            for stem in content_words(chunk.text, self.language):
                places[stem].update([place] * (chunk.kind != "glossary"))
        return places

    @cached_property
    def _verbs(self) -> Verbs:
        return Verbs(chunk.text for chunk in self._chunks if chunk.kind != "code" and self.language == "en")

    @cached_property
    def _statements(self) -> StatementIndex:
        technical = {text.lower() for text, term in self._terms.items() if term.is_technical}
        language = self.language
        found = (each for chunk in self._chunks for each in statements_in(chunk, language, technical, self._verbs))
        return StatementIndex(found, self._chunks, language)

    def _embedded(self, kind: str) -> tuple[list[Term], np.ndarray]:
        listed, _ = self._links
        kin = [
            term
            for term in self._terms.values()
            if term.kind == kind
            and (term.is_technical or listed[term] or ((" " in term.text or kind == "mass") and term.uses >= _FREQUENT))
        ]
        return kin, self._toolkit.embedder.embed([term.text for term in kin] or [kind])

    def _differ_in_modifier(self, one: Term, other: Term) -> bool:
        first, second = one.text.split(), other.text.split()
        head = 0 if self.language == "es" else -1
        are_known = all(term.is_technical or term.uses >= _FREQUENT for term in (one, other))
        return len(first) == len(second) > 1 and first[head] == second[head] and are_known and not one.text.istitle()

    @cached_property
    def _terms(self) -> dict[str, Term]:
        return find_terms(self._chunks, self.language)

    @cached_property
    def _links(self) -> tuple[dict[Term, set[Term]], dict[Term, set[Term]]]:
        """For each term: those listed beside it, and those given as another name for it or as a kind of it."""
        listed: dict[Term, set[Term]] = defaultdict(set)
        equated: dict[Term, set[Term]] = defaultdict(set)
        for chunk in self._chunks:
            for (_, end, first), (start, _, second) in pairwise(self.terms_in(chunk.text)):
                link = chunk.text[end:start]
                is_equated = _SYNONYM_LINK.fullmatch(link) or _KIND_LINK.fullmatch(link)
                if is_equated or _LIST_LINK.fullmatch(link):
                    (equated if is_equated else listed)[first].add(second)
                    (equated if is_equated else listed)[second].add(first)
            for text, meaning in glossary_entries(chunk):
                for *_, genus in self.terms_in(AFTER_THE_CLASS.split(meaning)[0]) if text in self._terms else ():
                    equated[self._terms[text]].add(genus)
                    equated[genus].add(self._terms[text])
        return listed, equated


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
