"""The book's names and terms, and which of them a student could mistake for one another."""

import math
import threading
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from qacgen_assets.candidate_questions.sentences import evidence_passages
from qacgen_assets.hard_negatives.drafts import mentions
from qacgen_assets.hard_negatives.lexicon import Lexicon, lexicon_of
from qacgen_assets.hard_negatives.statements import Kind, Statement
from qacgen_assets.hard_negatives.terms import Term
from qacgen_assets.hard_negatives.verbs import Verbs
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.language.words import content_words

if TYPE_CHECKING:
    from qacgen_resources.toolkit import Toolkit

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
        self._lock = threading.Lock()
        self._vectors: dict[str, tuple[list[Term], np.ndarray]] = {}

    @property
    def language(self) -> str:
        return self._toolkit.language

    @property
    def verbs(self) -> Verbs:
        return self._lexicon.verbs

    @property
    def people(self) -> Collection[str]:
        return self._lexicon.people.keys()

    def nearness(self, person: str, chapter_key: str) -> float:
        """From 0 to 1, by the chapters that lie between, and by how often the book names them there."""
        place = self._chapter_places.get(chapter_key, 0)
        distances = (abs(self._chapter_places[each.chapter_key] - place) for each in self._lexicon.people[person])
        return 1 - math.prod(1 - 0.7 / (1 + distance) ** 2 for distance in distances)

    def family_of(self, term: str) -> Sequence[str]:
        return self._lexicon.families.of(term)

    def terms_in(self, text: str) -> Iterator[tuple[int, int, Term]]:
        return self._lexicon.terms_in(text)

    def rivals(self, term: Term) -> list[tuple[Term, float]]:
        """Other things of the same kind, each with a score of how easily it is confused, highest first.

        Nearness alone finds synonyms among everyday words, so both must be technical, or the book must list them side
        by side, or they must differ in a modifier only.
        """
        listed, equated = self._lexicon.links
        scores = {}
        for other, similarity in self.likeness(term.text, term.kind).items():
            is_listed = other in listed[term] and (term.is_technical or other.is_technical)
            shares_head = self._differ_in_modifier(term, other)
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
        (_, equated), term = self._lexicon.links, self._term(phrase)
        others = (other.text for other in equated.get(term, ())) if term else ()
        return any(mentions(text, other) or mentions(text, f"{other}s") for other in others)

    def has_phrase(self, phrase: str) -> bool:
        """Whether the book has these words in this order, in any inflection."""
        stems = content_words(phrase, self.language)
        texts = (self._chunks[place].text for place in self._passages_with(frozenset(stems)))
        return any(f" {' '.join(stems)} " in f" {' '.join(content_words(text, self.language))} " for text in texts)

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
        term = self._term(text)
        return bool(term and term.is_technical)

    def definition_of(self, term: str) -> Statement | None:
        return self._lexicon.statements.definition_of(frozenset(self.stems(term)))

    def statements_near(self, kind: Kind, stems: set[str], chunk_id: str) -> list[Statement]:
        return self._lexicon.statements.near(kind, stems, chunk_id)

    def is_a_class(self, term: str) -> bool:
        """Whether the book defines several others as such a thing."""
        return self._lexicon.statements.defined_as(frozenset(self.stems(term))) >= _MEMBERS_OF_A_CLASS

    def togetherness(self, one: frozenset[str], other: frozenset[str]) -> float:
        """From 0, for two terms that share no passage, to 1, for two that are never apart. Terms are given as stems."""
        first, second = self._passages_with(one), self._passages_with(other)
        return len(first & second) / max(math.sqrt(len(first) * len(second)), 1)

    def _passages_with(self, stems: frozenset[str]) -> set[int]:
        return set.intersection(*[self._lexicon.passages_with.get(stem, set()) for stem in stems or [""]])

    @cached_property
    def _chapter_places(self) -> dict[str, int]:
        return {key: place for place, key in enumerate(dict.fromkeys(chunk.chapter_key for chunk in self._chunks))}

    @cached_property
    def _lexicon(self) -> Lexicon:
        return lexicon_of(tuple(self._chunks), self.language)

    def _term(self, text: str) -> Term | None:
        return self._lexicon.terms.get(text) or self._lexicon.terms.get(text.lower())

    def _embedded(self, kind: str) -> tuple[list[Term], np.ndarray]:
        listed, _ = self._lexicon.links
        kin = [
            term
            for term in self._lexicon.terms.values()
            if term.kind == kind
            and (term.is_technical or listed[term] or ((" " in term.text or kind == "mass") and term.uses >= _FREQUENT))
        ]
        return kin, self._toolkit.embedder.embed([term.text for term in kin] or [kind])

    def _differ_in_modifier(self, one: Term, other: Term) -> bool:
        first, second = one.text.split(), other.text.split()
        head = 0 if self.language == "es" else -1
        are_known = all(term.is_technical or term.uses >= _FREQUENT for term in (one, other))
        return len(first) == len(second) > 1 and first[head] == second[head] and are_known and not one.text.istitle()
