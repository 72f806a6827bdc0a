"""An answer in the book's own sentences. The embedded writer would take longer to say them less faithfully."""

import math
from collections.abc import Iterator, Sequence

from qacgen_assets.asking.claims import Supported
from qacgen_assets.asking.cues import cue, folded
from qacgen_assets.asking.definitions import definitions_of, term_asked
from qacgen_assets.asking.sentence_runs import SentenceRun, closest_runs, passages_of, runs_of, with_what_follows
from qacgen_assets.concept_graph.graph import Graph
from qacgen_assets.concept_graph.widening import linked_hits
from qacgen_assets.judged_triplets.asked import Asked
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.toolkit import Toolkit

_PASSAGES, _RUNS_READ = 6, 4
# The log-odds that a run answers, fitted on model-labelled runs. Either model alone lets much by that is beside the
# point, and the verifier's `support` passes nearly any true sentence.
_PER_ANSWERABILITY, _PER_RELEVANCE, _BIAS, _IF_NOT_GENERAL = 0.94, 0.2, -2.35, -1.0
_ENOUGH, _SURE = 0.2, 1.5
_LEAST_FOR_A_CONTRAST = 0.9
# Outside English there is a cosine in place of the cross-encoder.
_LEAST_ANSWERABILITY, _LEAST_COSINE = 0.65, 0.8


class Extractor:
    def __init__(self, toolkit: Toolkit, book: str, graph: Graph) -> None:
        self._toolkit = toolkit
        self._book = book
        self._graph = graph

    def tries(self, question: str) -> Iterator[list[Supported]]:
        """From its terms' definitions, from the usual search, and then from what a wider search adds."""
        asked, retriever = Asked(question, self._toolkit.language), self._toolkit.retriever
        terms = [term for part in asked.parts or [asked] if (term := term_asked(part))]
        if len(terms) == (len(asked.parts) or 1):
            yield self._definitions(terms)
        read = passages_of(retriever.search(question, book=self._book, k=_PASSAGES))
        yield self._claims(asked, read)
        wider = linked_hits(self._graph, retriever, question, seen={each.id for each in read}, book=self._book)
        for search in (retriever.keyword_search, retriever.vector_search):
            wider += search(question, 2 * _PASSAGES, book=self._book)
        yield self._claims(asked, [passage for passage in passages_of(wider) if passage not in read])

    def _claims(self, asked: Asked, passages: Sequence[Chunk]) -> list[Supported]:
        run = self._best_run(asked, passages)
        is_whole = run and (run.passage.kind == "glossary" or asked.fit(run.evidence.quote))
        if run and not is_whole and cue("wants_an_account").search(folded(asked.text)):
            run = with_what_follows(run, asked.language)
        return [run.as_claim(asked.language)] if run else []

    def _best_run(self, asked: Asked, passages: Sequence[Chunk]) -> SentenceRun | None:
        best, best_odds = None, _ENOUGH
        explains = bool(cue("wants_an_account").search(folded(asked.text)))
        runs = (run for run in runs_of(passages, asked.language, explains=explains) if _is_to_the_point(asked, run))
        for run in closest_runs(asked, runs, _RUNS_READ, self._toolkit.retriever):
            if (odds := self._odds(asked, run)) >= best_odds:
                best, best_odds = run, odds
            if best_odds >= _SURE:
                break
        return best

    def _odds(self, asked: Asked, run: SentenceRun) -> float:
        # A contrast holds no one span that the reader could point to.
        if len(asked.parts) == 2 and asked.fit(run.evidence.quote) and run.closeness >= _LEAST_FOR_A_CONTRAST:
            return _SURE
        (answerability,) = self._toolkit.verifier.answerability([(asked.text, run.evidence.quote)])
        if asked.language != "en":
            passes = answerability >= _LEAST_ANSWERABILITY and run.closeness >= _LEAST_COSINE and run.is_general
            return answerability * run.closeness if passes else -math.inf
        odds = _PER_ANSWERABILITY * _log_odds(answerability) + _PER_RELEVANCE * _log_odds(run.closeness) + _BIAS
        return odds + _IF_NOT_GENERAL * (not run.is_general)

    def _definitions(self, terms: Sequence[str]) -> list[Supported]:
        found = [definitions_of(term, self._book, self._toolkit) for term in terms]
        return [claim for claims in found for claim in claims[: 2 // len(terms)]] if all(found) else []


def _log_odds(probability: float) -> float:
    bounded = min(max(probability, 1e-5), 1 - 1e-5)
    return math.log(bounded / (1 - bounded))


def _is_to_the_point(asked: Asked, run: SentenceRun) -> bool:
    """A comparison needs both its terms. And to the models, any remark on a thing says what it is.

    So a term that the book never defines is explained only by a sentence that opens with it and says what it does.
    """
    if not term_asked(asked):
        return asked.cover_of_each_part(run.evidence.quote) == 1
    verb = cue("says_what_it_does").search(folded(run.evidence.quote))
    subject = run.evidence.quote[: verb.start()] if verb else ""
    return asked.cover(subject) == 1 and len(subject.split()) <= len(asked.text.split()) + 1
