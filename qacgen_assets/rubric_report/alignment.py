"""Finds the passage of the book that each question of a bank is about."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from qacgen_assets.rubric_report.bank import BankQuestion
from qacgen_resources.lake.rows.books import Outline
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.toolkit import Toolkit

METADATA_WEIGHT = 0.3
_CANDIDATES = 100


@dataclass(frozen=True)
class Aligned:
    chunk: Chunk
    score: float
    content: float
    """The cosine of the question and its answer with the passage."""


class Aligner:
    def __init__(self, book: str, outline: Outline, toolkit: Toolkit) -> None:
        self._book = book
        self._toolkit = toolkit
        self._chapters = {chapter.key: chapter.label for chapter in outline.chapters}
        self._vectors: dict[str, np.ndarray] = {}

    def passages(self, question: BankQuestion) -> list[Aligned]:
        """Best first. A question with no domain or skill goes by its content alone."""
        hits = self._toolkit.retriever.vector_search(
            f"{question.question} {question.answer}", _CANDIDATES, book=self._book
        )
        metadata = self._metadata_similarities(question, [hit.chunk for hit in hits])
        weight = METADATA_WEIGHT if metadata else 0.0
        found = [
            Aligned(hit.chunk, weight * named + (1 - weight) * hit.similarity, hit.similarity)
            for hit, named in zip(hits, metadata or [0.0] * len(hits), strict=True)
        ]
        return sorted(found, key=lambda each: -each.score)

    def _metadata_similarities(self, question: BankQuestion, chunks: Sequence[Chunk]) -> list[float]:
        """1 where the domain names the passage's section or chapter; else the likeness of labels and headings."""
        labels = f"{question.domain} {question.skill}".strip()
        if not labels:
            return []
        named = [question.domain.casefold() in self._names(chunk) for chunk in chunks]
        # A bare number is like no heading.
        if not any(character.isalpha() for character in labels):
            return [float(each) for each in named]
        headings = [", ".join(chunk.heading_path) or self._chapters[chunk.chapter_key] for chunk in chunks]
        if new := [text for text in dict.fromkeys([labels, *headings]) if text not in self._vectors]:
            self._vectors.update(zip(new, self._toolkit.embedder.embed(new), strict=True))
        return [
            1.0 if is_named else max(float(self._vectors[labels] @ self._vectors[heading]), 0.0)
            for is_named, heading in zip(named, headings, strict=True)
        ]

    def _names(self, chunk: Chunk) -> set[str]:
        names = (chunk.section, self._chapters[chunk.chapter_key], *chunk.heading_path)
        return {name.casefold() for name in names if name}
