"""The answerer. It sees only the question, retrieves for itself, and checks its own work (Self-RAG)."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import count

from qacgen_assets.candidate_questions.draft import Draft
from qacgen_assets.concept_graph.graph import Graph
from qacgen_assets.concept_graph.widening import linked_hits
from qacgen_assets.judged_triplets.by_parts import parts_of
from qacgen_assets.judged_triplets.lean_reader import LeanReader
from qacgen_assets.judged_triplets.reading import Excerpt, Reader
from qacgen_assets.judged_triplets.thorough_reader import ThoroughReader
from qacgen_resources.index.hit import Hit
from qacgen_resources.lake.rows.items import ModelCall
from qacgen_resources.toolkit import Toolkit

_REWRITE_NOTE = "Keep to what the text says, and answer exactly what is asked."
_REWRITE_OFFSET = 100  # keeps a rewrite's attempt number apart from those of the repair loop


@dataclass
class Trail:
    """What the answerer did, for the item's lineage."""

    retrieved: list[str] = field(default_factory=list)
    calls: list[ModelCall] = field(default_factory=list)


class Answerer:
    def __init__(self, toolkit: Toolkit, book: str | None, graph: Graph | None = None) -> None:
        """Without a book, it searches the whole course. With a graph, a wider search follows its links too."""
        self._graph = graph
        self._toolkit = toolkit
        self._book = book
        self._settings = toolkit.settings.profile_settings.answerer
        self._reader: Reader = LeanReader(toolkit) if toolkit.settings.profile == "lean" else ThoroughReader(toolkit)

    def find(self, question: str, trail: Trail, *, hyde: bool = False, chapters: Collection[str] = ()) -> list[Excerpt]:
        """The relevant excerpts of the book, best first. With `chapters`, only their share of what the search finds."""
        excerpts = self.search(question, trail, hyde=hyde, chapters=chapters)
        if not self._settings.self_rag:
            return excerpts
        excerpts = self._relevant(excerpts)
        if len(excerpts) < self._settings.min_passages:
            excerpts += self._relevant(self.search(question, trail, wider=True, chapters=chapters))
        return excerpts

    def search(
        self, question: str, trail: Trail, *, hyde: bool = False, wider: bool = False, chapters: Collection[str] = ()
    ) -> list[Excerpt]:
        """Rates the passages that the trail does not have yet, relevant or not."""
        retriever, settings = self._toolkit.retriever, self._toolkit.settings.agents.retrieval
        size, is_lean = settings.pack_passages, self._toolkit.settings.profile == "lean"
        # Other chapters often say the same, and would crowd this one's passages out of a pack.
        depth = max(settings.candidates, size) if chapters else size
        if wider:
            searches = [
                way(question, depth, book=self._book) for way in (retriever.keyword_search, retriever.vector_search)
            ]
        else:
            hypothesis = self._guess(question, trail) if hyde or self._settings.hyde == "always" else None
            searches = [retriever.search(question, book=self._book, hypothesis=hypothesis, k=depth)]
            if is_lean:
                parts = parts_of(question, self._toolkit.language)
                searches += [retriever.search(part, book=self._book, k=2 * depth) for part in parts]
        most = 2 * size if is_lean or wider else size  # under `lean`, more passages cost the writer nothing
        hits = [hit for each in searches for hit in _best_of(each, chapters, most)]
        found = [passage for hit in hits for passage in hit.passages]
        new = {passage.id: passage for passage in found if passage.is_evidence and passage.id not in trail.retrieved}
        passages = list(new.values())[: size if wider else None]
        if wider and self._graph:
            seen = {*trail.retrieved, *(passage.id for passage in passages)}
            passages += [hit.chunk for hit in linked_hits(self._graph, retriever, question, seen=seen, book=self._book)]
        trail.retrieved += [passage.id for passage in passages]
        return self._reader.rate_passages(question, passages, trail.calls) if passages else []

    def answer(
        self, question: str, excerpts: Sequence[Excerpt], trail: Trail, feedback: Sequence[str], attempt: int
    ) -> Draft:
        """The answer is empty if the answerer abstains."""
        return self.rated_answer(question, excerpts, trail, feedback, attempt)[0]

    def rated_answer(
        self, question: str, excerpts: Sequence[Excerpt], trail: Trail, feedback: Sequence[str], attempt: int
    ) -> tuple[Draft, float | None]:
        """With its own rating of the answer, if it made one."""
        draft = self._reader.write(question, excerpts, feedback, attempt)
        trail.calls += draft.calls
        if not (self._settings.self_rag and draft.answer):
            return draft, None
        draft, rating = self._reader.self_check(draft, trail.calls)
        if rating >= self._settings.min_self_rating:
            return draft, rating
        rewrite = self._reader.write(question, excerpts, [*feedback, _REWRITE_NOTE], attempt + _REWRITE_OFFSET)
        trail.calls += rewrite.calls
        if not rewrite.answer:
            return rewrite, None
        rewrite, new_rating = self._reader.self_check(rewrite, trail.calls)
        return (rewrite, new_rating) if new_rating >= rating else (draft, rating)

    def _relevant(self, excerpts: Sequence[Excerpt]) -> list[Excerpt]:
        return [excerpt for excerpt in excerpts if excerpt.relevance >= self._settings.min_relevance]

    def _guess(self, question: str, trail: Trail) -> str:
        request = self._toolkit.prompts.request(
            "answerer/hypothesis", "answerer", {"question": question}, max_tokens=60
        )
        reply = self._toolkit.gateway.chat(request)
        trail.calls.append(reply.call)
        return reply.text


def _best_of(hits: Sequence[Hit], chapters: Collection[str], most: int) -> list[Hit]:
    """Each chapter has its share, since a question that joins two is mostly worded like one of them."""
    if not chapters:
        return list(hits[:most])
    ranks = {key: count() for key in chapters}
    share = math.ceil(most / len(chapters))
    return [hit for hit in hits if hit.chunk.chapter_key in ranks and next(ranks[hit.chunk.chapter_key]) < share]
