"""The runs of the book's sentences that might answer a question as they stand."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from qacgen_assets.asking.claims import Supported
from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_assets.candidate_questions.sentences import Sentence, overlap, quote_of, run_around, split_sentences
from qacgen_assets.judged_triplets.asked import Asked
from qacgen_assets.semantic_chunks.glossary import with_a_colon
from qacgen_resources.index.retriever import Hit, Retriever
from qacgen_resources.lake.rows.items import Evidence
from qacgen_resources.lake.rows.text import Chunk

_MOST_CHARACTERS = 600
_RANKED = 14
_STATEMENT = re.compile(r"(?s)[^a-z`|#].{25,}[.][\"”’)]*")


@dataclass(frozen=True)
class SentenceRun:
    evidence: Evidence
    passage: Chunk
    is_general: bool
    """Else it also speaks of a figure, an example or the book itself."""
    closeness: float = 0.0
    """The cross-encoder's relevance in English, and otherwise the cosine."""

    def as_claim(self, language: str) -> Supported:
        """The claim is the quote, less an opening such as "However,", so no model is needed to tell that it holds."""
        is_an_entry = self.passage.kind == "glossary"
        quote = with_a_colon(self.evidence.quote) if is_an_entry else self.evidence.quote
        text = phrasing(language).without("connective", " ".join(quote.split()))
        if is_an_entry:
            return Supported(text if text.endswith(".") else f"{text}.", (self.evidence,), 1.0)
        return Supported(text[:1].upper() + text[1:] if text.split()[0].islower() else text, (self.evidence,), 1.0)


def passages_of(hits: Sequence[Hit]) -> list[Chunk]:
    return list({passage.id: passage for hit in hits for passage in hit.passages if passage.is_evidence}.values())


def runs_of(passages: Sequence[Chunk], language: str, *, explains: bool) -> Iterator[SentenceRun]:
    """A run that `explains` takes in the sentences that carry its thought on."""
    for passage in passages:
        sentences, goes_on = split_sentences(passage, language), explains and passage.kind != "glossary"
        for position in range(len(sentences)):
            if run := run_around(sentences, position, explains=goes_on, max_characters=_MOST_CHARACTERS):
                yield SentenceRun(quote_of(run), passage, True)
            elif other := _any_run(sentences, position):
                yield SentenceRun(quote_of(other), passage, False)


def closest_runs(asked: Asked, runs: Iterable[SentenceRun], most: int, retriever: Retriever) -> list[SentenceRun]:
    """Words narrow them down, and the cross-encoder orders them. No two share a sentence."""

    def promise(run: SentenceRun) -> float:
        return asked.promise(run.evidence.quote) + asked.cover(f"{run.passage.heading_path[-1:]} {run.evidence.quote}")

    likely = sorted({run.evidence.quote: run for run in runs}.values(), key=promise, reverse=True)[:_RANKED]
    scores = retriever.rank_texts(asked.text, [run.evidence.quote for run in likely]) if likely else []
    ranked = [replace(run, closeness=score) for run, score in zip(likely, scores, strict=True)]
    chosen: list[SentenceRun] = []
    for run in sorted(ranked, key=lambda run: -run.closeness):
        if len(chosen) < most and not any(overlap(run.evidence, each.evidence) for each in chosen):
            chosen.append(run)
    return chosen


def with_what_follows(run: SentenceRun, language: str) -> SentenceRun:
    """The closest sentence often only announces the account that the rest of its paragraph gives."""
    first, *later = (each for each in split_sentences(run.passage, language) if each.start >= run.evidence.start)
    last = first
    for each in later:
        goes_on = each.is_general and each.paragraph == first.paragraph and each.end - first.start <= _MOST_CHARACTERS
        if not (each.end <= run.evidence.end or goes_on):
            break
        last = each
    return replace(run, evidence=quote_of([first, last]))


def _any_run(sentences: Sequence[Sentence], position: int) -> Sequence[Sentence]:
    """A sentence that is unfit to carry an item, for naming a figure, say, may still be the answer."""
    run = sentences[max(position - sentences[position].leans_back, 0) : position + 1]
    is_whole = all(each.is_readable and _STATEMENT.fullmatch(each.text) for each in run)
    is_short = run[-1].end - run[0].start <= _MOST_CHARACTERS
    return run if is_whole and is_short and not run[0].leans_back and run[0].paragraph == run[-1].paragraph else ()
