"""`ask`: routes a question, gates it, and answers it with citations or not at all."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from qacgen_assets.asking.allowance import Allowance
from qacgen_assets.asking.claims import Supported, supported_claims
from qacgen_assets.asking.coverage import Coverage, Gate
from qacgen_assets.asking.cues import cue, folded, reply
from qacgen_assets.asking.extraction import Extractor
from qacgen_assets.asking.opening import open_course, settings_with
from qacgen_assets.asking.replies import Answer, Claim, CourseCitation, Declined
from qacgen_assets.asking.routing import as_question, require_clear, routed
from qacgen_assets.book import Book
from qacgen_assets.concept_graph.graph import Graph
from qacgen_assets.concept_graph.reader import graph_of
from qacgen_assets.course import Course
from qacgen_assets.exported_dataset.pages import Pages
from qacgen_assets.judged_triplets.answerer import Answerer, Trail
from qacgen_assets.judged_triplets.reading import Excerpt
from qacgen_assets.stages import Stage
from qacgen_assets.toolkit_for_run import check_endpoints, new_launch_id, open_ledger
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.rows.books import ChapterBlock
from qacgen_resources.lake.rows.items import Evidence
from qacgen_resources.toolkit import Toolkit
from qacgen_resources.verifier.by_critic import UnreadableVerdict

THE_BOOK = "book"
_MOST_CALLS, _MOST_TOKENS, _MOST_SECONDS = 80, 80_000, 300
_MOST_BOOKS = 2
_AFTER_A_FAILURE = "Say only what the cited sentences say, in words close to theirs."


def ask(lake: Lake, course: str, text: str, *, options: Mapping[str, str | None] | None = None) -> Answer:
    """`options` are `model`, `base_url` and `profile`. A refusal or a question back is a reply, and no error."""
    return Tutor(open_course(lake, course), options or {}).answer(text)


class Tutor:
    """Answers from one corpus version of one course."""

    def __init__(self, course: Course, options: Mapping[str, str | None]) -> None:
        self._course = course
        self._books = {book.id.book: book for book in course.books}
        self._settings = {name: settings_with(book, options) for name, book in self._books.items()}
        self._gate = Gate(course.retriever())

    @cached_property
    def _graph(self) -> Graph:
        return graph_of(self._course)

    def answer(self, text: str) -> Answer:
        request = routed(text)
        fields: dict[str, Any] = {"course": self._course.name, "request": request.text}
        try:
            require_clear(request)
            if cue("asks_for_a_quiz").search(folded(request.text)):
                raise Declined("wants_a_quiz", reply("wants_a_quiz", request.language))
            coverage = self._gate.coverage(as_question(request))
            fields |= {"covered": coverage.is_covered, "coverage": coverage.score, "corrected": coverage.corrected}
            if not coverage.is_covered:
                raise Declined("not_covered", reply("not_covered", request.language), coverage.nearest_topics())
            fields |= self._attempted(coverage)
            if "answer" not in fields:
                message = reply("no_verified_answer", request.language)
                raise Declined("no_verified_answer", message, coverage.nearest_topics())
        except Declined as declined:
            return Answer.model_validate(fields | declined.fields)
        return Answer(status="answered", **fields)

    def _attempted(self, coverage: Coverage) -> dict[str, Any]:
        """Each book goes only to its own model, so an answer rests on one book."""
        allowance = Allowance(_MOST_CALLS, _MOST_TOKENS, _MOST_SECONDS)
        launch_id = new_launch_id()
        usage = open_ledger(self._course.lake.settings, launch_id).total
        for name in coverage.books[:_MOST_BOOKS]:
            book = self._books[name]
            toolkit = self._course.toolkit(book, allowance.capped(self._settings[name]), launch_id)
            toolkit.check_language()
            endpoint = toolkit.settings.endpoint("answerer")
            is_extracted = endpoint.is_own_model and toolkit.settings.profile == "lean"
            # The book's own sentences take no chat call, unless the critic verifies them.
            if not is_extracted or toolkit.settings.agents.models.verifier == "critic":
                check_endpoints(toolkit.settings)
            tries = (Extractor if is_extracted else _Writer)(toolkit, name, self._graph).tries
            with suppress(UnreadableVerdict):
                for claims in tries(coverage.question):
                    if claims and (cited := _cited(claims, book)):
                        return {**cited, "usage": usage(), "written_by": THE_BOOK if is_extracted else endpoint.model}
                    if allowance.is_spent(usage()):
                        return {"usage": usage()}
        return {"usage": usage()}


class _Writer:
    """The answerer that checks a dataset's items, with each of its claims verified."""

    def __init__(self, toolkit: Toolkit, book: str, graph: Graph) -> None:
        self._toolkit = toolkit
        self._answerer = Answerer(toolkit, book, graph)

    def tries(self, question: str) -> Iterator[list[Supported]]:
        trail, least = Trail(), self._toolkit.settings.profile_settings.answerer.min_relevance
        excerpts = self._answerer.find(question, trail)
        yield self._claims(question, excerpts, trail, ())
        excerpts += [each for each in self._answerer.search(question, trail, wider=True) if each.relevance >= least]
        yield self._claims(question, excerpts, trail, [_AFTER_A_FAILURE])

    def _claims(
        self, question: str, excerpts: Sequence[Excerpt], trail: Trail, feedback: Sequence[str]
    ) -> list[Supported]:
        if not excerpts:
            return []
        draft, rating = self._answerer.rated_answer(question, excerpts, trail, feedback, len(feedback))
        is_useful = rating is None or rating >= self._toolkit.settings.profile_settings.answerer.min_self_rating
        return supported_claims(draft, self._toolkit) if is_useful else []


def _cited(claims: Sequence[Supported], book: Book) -> dict[str, Any] | None:
    """None if a quote is not found again on its page."""
    quotes = list(dict.fromkeys(quote for claim in claims for quote in claim.quotes))
    citations = [_citation(quote, book) for quote in quotes]
    if not all(citation.verified for citation in citations):
        return None
    return {
        "answer": " ".join(claim.claim for claim in claims),
        "claims": [
            Claim(text=c.claim, citations=tuple(map(quotes.index, c.quotes)), support=c.support) for c in claims
        ],
        "citations": citations,
    }


def _citation(quote: Evidence, book: Book) -> CourseCitation:
    chunk = next(chunk for chunk in book.chunks(quote.chapter_key) if chunk.id == quote.chunk_id)
    citation = Pages(book.rows(Stage.PARSED, ChapterBlock, chapter_key=quote.chapter_key)).citation(quote, chunk)
    return CourseCitation(
        **citation.model_dump(),
        **quote.model_dump(include={"chapter_key", "chunk_id", "start"}),
        book=book.id.book,
        section=chunk.section,
        heading=" > ".join(chunk.heading_path),
    )
