"""qacgen's own retrievers, as systems to compare with. They search the one book, and give no answers."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import get_args

from upath import UPath

from qacgen_assets.book import Book
from qacgen_assets.evaluation_report.predictions import OnProgress, Prediction, Run
from qacgen_assets.evaluation_report.retrieval_scores import DEPTH
from qacgen_assets.stages import Stage
from qacgen_assets.toolkit_for_run import open_index
from qacgen_resources.embedder import open_embedder
from qacgen_resources.errors import InputError
from qacgen_resources.hashing import content_hash
from qacgen_resources.index.parts import is_searchable
from qacgen_resources.lake import storage
from qacgen_resources.lake.rows.dataset import DatasetItem, asked
from qacgen_resources.settings.agents import RetrievalSettings
from qacgen_resources.settings.orchestrator import BaselineName

BASELINES: tuple[str, ...] = get_args(BaselineName)
_UNLIMITED = 10**9

_Rankings = dict[str, list[str]]
"""Chunk ids by query."""


def way_of(name: str, configured: RetrievalSettings) -> RetrievalSettings:
    alone = {"fusion": "weighted", "redundancy": 1.0}
    own = {"bm25": {**alone, "alpha": 0.0}, "dense": {**alone, "alpha": 1.0}}.get(name, {})
    return configured.model_copy(
        update={"rerank": name == "rerank", "pack_passages": DEPTH, "pack_characters": _UNLIMITED, **own}
    )


def configured_baselines(book: Book) -> list[str]:
    """Those that each new version is scored with."""
    names = dict.fromkeys(book.settings.orchestrator.evaluation.baselines)
    return [name for name in names if name != "rerank" or book.read_outline.language == "en"]


def baseline_runs(
    book: Book, items: Sequence[DatasetItem], names: Sequence[str], on_progress: OnProgress = lambda *_: None
) -> list[Run]:
    if "rerank" in names and book.read_outline.language != "en":
        raise InputError(f"{book.id} is not in English, the only language that the reranker reads. Use hybrid.")
    return search_runs(book, items, {name: way_of(name, book.settings.agents.retrieval) for name in names}, on_progress)


def search_runs(
    book: Book, items: Sequence[DatasetItem], ways: Mapping[str, RetrievalSettings], on_progress: OnProgress
) -> list[Run]:
    """Rankings are cached by the index's content, so only new questions are searched for."""
    index_version = _index_version(book)
    folder = book.lake.root / "cache" / "searches"
    paths = {way: folder / f"{content_hash(index_version, way.model_dump())}.json" for way in ways.values()}
    texts = {chunk.id: chunk.text for chunk in book.all_chunks()}
    rankings = {way: _cached(path, texts) for way, path in paths.items()}
    # An unanswerable item has nothing to find.
    queries = {item.id: asked(item) for item in items if item.answerable}
    if new := [query for query in queries.values() if any(query not in cached for cached in rankings.values())]:
        try:
            _search(book, new, rankings, on_progress)
        finally:
            for way, path in paths.items():
                with suppress(OSError):  # a home may be read-only
                    storage.publish(path, json.dumps(rankings[way]).encode())

    def prediction(item: DatasetItem, way: RetrievalSettings) -> Prediction:
        found = rankings[way][queries[item.id]] if item.answerable else []
        return Prediction(contexts=tuple(texts[chunk_id] for chunk_id in found if chunk_id in texts))

    lost = sum(any(passage.chunk_id not in texts for passage in item.context) for item in items)
    note = (
        f"Baselines search the book as it is indexed now, where the passages of {lost:,} of these items have changed."
    )
    return [
        Run(name, {item.id: prediction(item, way) for item in items}, notes=(note,) if lost else (), is_built_in=True)
        for name, way in ways.items()
    ]


def _search(
    book: Book, queries: Sequence[str], rankings: Mapping[RetrievalSettings, _Rankings], on_progress: OnProgress
) -> None:
    from qacgen_resources.index.retriever import Retriever

    embedder = open_embedder(book.settings, book.read_outline.language)
    retriever = Retriever(open_index(book.lake), book.id.course, book.settings.agents.retrieval, embedder)
    if retriever.table(book.id.book) is None:
        raise _not_indexed(book)
    for done, query in enumerate(queries, 1):
        if ways := [way for way, cached in rankings.items() if query not in cached]:
            for way, hits in zip(ways, retriever.search_each_way(query, ways, book=book.id.book), strict=True):
                rankings[way][query] = [hit.chunk.id for hit in hits]
        on_progress("Searching the book", done, len(queries))


def _index_version(book: Book) -> str:
    """Of the text and the embedder. Pages and the order of chapters change no ranking."""
    receipts = [book.receipt(Stage.EMBEDDINGS, key) for key in book.chapter_keys]
    indexed = [(receipt.inputs["chunks"], receipt.settings) for receipt in receipts if receipt]
    if not indexed or [sha256 for sha256, _ in indexed] != [table.sha256 for table in book.chunk_tables().values()]:
        raise _not_indexed(book)
    searched = [(chunk.id, chunk.heading_path) for chunk in book.all_chunks() if is_searchable(chunk)]
    return content_hash(sorted(searched), indexed[0][1], book.settings_version(Stage.EVALUATION)["code"])


def _not_indexed(book: Book) -> InputError:
    return InputError(f"{book.id}: baselines need the book's whole index. `qacgen run --book {book.id}` builds it.")


def _cached(path: UPath, texts: Mapping[str, str]) -> _Rankings:
    try:
        return {query: ids for query, ids in json.loads(path.read_bytes()).items() if all(i in texts for i in ids)}
    except (FileNotFoundError, ValueError, AttributeError, TypeError):
        return {}
