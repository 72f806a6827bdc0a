"""Twelve retrievers over the same passages: qacgen's own, and the plainer or cheaper ones that people also deploy.

They were fixed before any of them was scored.
"""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import svds

from benchmarks.retrieval_book import BOOK
from qacgen_assets.evaluation_report.baselines import way_of
from qacgen_assets.evaluation_report.retrieval_scores import DEPTH
from qacgen_resources.embedder import open_embedder
from qacgen_resources.embedder.vectors import unit
from qacgen_resources.index.parts import is_searchable
from qacgen_resources.index.retriever import Retriever
from qacgen_resources.index.store import Index
from qacgen_resources.language.words import content_words, words
from qacgen_resources.settings import Settings

COURSE = "default"
Scorer = Callable[[str], np.ndarray]
"""Gives each passage a score for a query."""


class Setups:
    def __init__(self, index: Index, settings: Settings, cache: Path) -> None:
        self._embedder = open_embedder(settings, "en")
        self._retriever = Retriever(index, COURSE, settings.agents.retrieval, self._embedder)
        self._cache = cache
        self.passages = {chunk.id: chunk for chunk in self._retriever.chunks(BOOK) if is_searchable(chunk)}
        way = {name: way_of(name, settings.agents.retrieval) for name in ("bm25", "dense", "hybrid", "rerank")}
        self._ways = {
            "BM25": way["bm25"],
            "Dense": way["dense"],
            "Hybrid, reciprocal rank": way["hybrid"],
            "Hybrid, α 0.3": way["hybrid"].model_copy(update={"fusion": "weighted", "alpha": 0.3}),
            "Hybrid, α 0.7": way["hybrid"].model_copy(update={"fusion": "weighted", "alpha": 0.7}),
            "Hybrid, reranked": way["rerank"],
        }

    def rankings(self, queries: Sequence[str]) -> list[dict[str, list[str]]]:
        """For each query, each set-up's passage ids."""
        known = json.loads(self._cache.read_text()) if self._cache.exists() else {}
        new = [query for query in dict.fromkeys(queries) if query not in known]
        scorers, ids = self._scorers() if new else {}, list(self.passages)
        for query in new:
            packs = self._retriever.search_each_way(query, list(self._ways.values()), book=BOOK)
            known[query] = {name: [hit.chunk.id for hit in pack] for name, pack in zip(self._ways, packs, strict=True)}
            for name, scorer in scorers.items():
                known[query][name] = [ids[place] for place in np.argsort(-scorer(query), kind="stable")[:DEPTH]]
            self._cache.write_text(json.dumps(known))
        return [known[query] for query in queries]

    def _scorers(self) -> dict[str, Scorer]:
        texts = [chunk.text for chunk in self.passages.values()]
        raw, stems = _Terms(texts, words), _Terms(texts, lambda text: content_words(text, "en"))
        tf_idf = stems.tf_idf()
        topics = svds(tf_idf, k=128, random_state=0)[2].T
        by_topic = unit(tf_idf @ topics)
        return {
            "BM25, no stems, stop words or headings": raw.bm25(),
            "TF-IDF": lambda query: tf_idf @ (stems.counts_of(query) * stems.idf),
            "Count of shared stems": lambda query: stems.present @ np.sign(stems.counts_of(query)),
            "LSA, 128 topics": lambda query: by_topic @ (stems.counts_of(query) * stems.idf @ topics),
            "Dense, first 64 dimensions": self._dense(lambda vectors: unit(vectors[:, :64])),
            "Dense, one bit a dimension": self._dense(np.sign),
        }

    def _dense(self, squeeze: Callable[[np.ndarray], np.ndarray]) -> Scorer:
        stored = self._retriever.table(BOOK).stored(list(self.passages))
        parts = [stored[chunk_id].vectors for chunk_id in self.passages]
        vectors, starts = squeeze(np.vstack(parts)), np.cumsum([0, *map(len, parts[:-1])])
        return lambda query: np.maximum.reduceat(vectors @ squeeze(self._embedder.embed([query]))[0], starts)


class _Terms:
    """A passage a row, and a term a column."""

    def __init__(self, texts: Sequence[str], split: Callable[[str], list[str]]) -> None:
        self._split, self._columns = split, dict[str, int]()
        cells = [
            (row, self._columns.setdefault(term, len(self._columns)), float(count))
            for row, text in enumerate(texts)
            for term, count in Counter(split(text)).items()
        ]
        rows, columns, counts = zip(*cells, strict=True)
        self._counts = sparse.coo_array((counts, (rows, columns)), shape=(len(texts), len(self._columns)))
        self.present = self._weighted(np.ones(len(cells)))
        having = self.present.sum(axis=0)
        self.idf = np.log(1 + (len(texts) - having + 0.5) / (having + 0.5))

    def counts_of(self, query: str) -> np.ndarray:
        columns = [self._columns[term] for term in self._split(query) if term in self._columns]
        return np.bincount(np.array(columns, int), minlength=len(self._columns))

    def tf_idf(self) -> sparse.csr_array:
        weights = (1 + np.log(self._counts.data)) * self.idf[self._counts.col]
        return self._weighted(weights / np.sqrt(np.bincount(self._counts.row, weights**2))[self._counts.row])

    def bm25(self, k1: float = 1.2, b: float = 0.75) -> Scorer:
        counts, lengths = self._counts.data, self._counts.sum(axis=1)
        damping = k1 * (1 - b + b * lengths[self._counts.row] / lengths.mean())
        weights = self._weighted(self.idf[self._counts.col] * counts * (k1 + 1) / (counts + damping))
        return lambda query: weights @ np.sign(self.counts_of(query))

    def _weighted(self, weights: np.ndarray) -> sparse.csr_array:
        return sparse.csr_array((weights, (self._counts.row, self._counts.col)), shape=self._counts.shape)
