"""How near a question is to a course's text, as numbers for the coverage gate to weigh."""

import math
from collections.abc import Sequence

from qacgen_assets.asking.cues import cue
from qacgen_assets.judged_triplets.wording import subject_words, words_missing
from qacgen_resources.embedder import ENGLISH, MULTILINGUAL, cross_encoder, embedded_embedder
from qacgen_resources.embedder.vectors import cosines
from qacgen_resources.index.book_table import BookTable
from qacgen_resources.index.parts import under_heading
from qacgen_resources.index.retriever import Hit
from qacgen_resources.language.words import words

_MOST_WORDS = 24
_LEAST_ODDS = 1e-6


def coverage_signals(question: str, hits: Sequence[Hit], table: BookTable) -> dict[str, float]:
    """For hits in one book. None grows with the book's size or rests on its embedder, so one gate serves all books."""
    passages = [under_heading(hit.chunk, hit.chunk.text) for hit in hits]
    asked = asked_words(question, table.language)
    unknown = unknown_words(asked, table)
    stems = subject_words(" ".join(asked), table.language)
    missing = min(len(words_missing(stems, passage, table.language)) for passage in passages)
    found = {
        "similarity": _similarity(question, hits, passages, table),
        "unknown_words": len(unknown) / max(len(asked), 1),
        "words_together": 1 - missing / max(len(stems), 1),
    }
    if table.language == "en":
        best = min(max(*cross_encoder.relevance(question, passages), _LEAST_ODDS), 1 - _LEAST_ODDS)
        found["relevance"] = math.log(best / (1 - best))
    return found


def asked_words(question: str, language: str) -> list[str]:
    """Those that name its subject, as they were written."""
    own = [word for word in dict.fromkeys(words(question)) if not word[0].isdigit() and subject_words(word, language)]
    return ([word for word in own if not cue("filler").fullmatch(word)] or own)[:_MOST_WORDS]


def unknown_words(asked: Sequence[str], table: BookTable) -> list[str]:
    return [word for word in asked if not table.lexical(word, 1)]


def _similarity(question: str, hits: Sequence[Hit], passages: Sequence[str], table: BookTable) -> float:
    """By the embedded embedder, since another's cosines have a scale of their own."""
    model = ENGLISH if table.language == "en" else MULTILINGUAL
    if table.model == model:
        return max(hit.similarity for hit in hits)
    vectors = embedded_embedder(model).embed([question, *passages])
    return float(cosines(vectors[1:], vectors[0]).max())
