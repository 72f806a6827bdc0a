"""Finds where a book defines a term, which is what most short questions ask."""

import re

from qacgen_assets.asking.candidates import Candidate, closest_runs, passages_of
from qacgen_assets.asking.claims import Supported, supported_claim
from qacgen_assets.asking.cues import LANGUAGES, cue, entry, folded
from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_assets.judged_triplets.asked import Asked
from qacgen_assets.judged_triplets.book_words import in_the_books_words
from qacgen_resources.index.parts import is_searchable
from qacgen_resources.language.words import content_words
from qacgen_resources.toolkit import Toolkit

_PASSAGES, _RUNS_READ = 8, 4
# Where the book does not mark a definition as one, the reader must be sure.
_LEAST_IF_MARKED, _LEAST_IF_UNMARKED = 0.3, 0.8


def definition_of(term: str, book: str, toolkit: Toolkit) -> Supported | None:
    language, retriever = toolkit.language, toolkit.retriever
    asked = Asked(phrasing(language).texts("asks_for_term")[0].format(term), language)
    found = passages_of(retriever.search(asked.text, book=book, k=_PASSAGES))
    # A search seldom finds a glossary, in which each term is one of many.
    glossaries = [chunk for chunk in retriever.chunks(book) if chunk.kind == "glossary" and is_searchable(chunk)]
    stems = content_words(term, language)
    glossaries = [chunk for chunk in glossaries if all(stem[:-1] in chunk.text.lower() for stem in stems)]

    def defines(run: Candidate) -> bool:
        return _defines(run, term, language)

    runs = closest_runs(asked, [chunk for chunk in found if chunk.kind != "glossary"], _RUNS_READ, retriever, defines)
    runs += closest_runs(asked, glossaries, 1, retriever, defines)
    scores = toolkit.verifier.answerability([(asked.text, run.evidence.quote) for run in runs])
    ranked = [
        (is_marked, score + run.closeness, place)
        for place, (run, score) in enumerate(zip(runs, scores, strict=True))
        if score >= (_LEAST_IF_MARKED if (is_marked := _is_marked(run, asked)) else _LEAST_IF_UNMARKED)
    ]
    if not ranked:
        return None
    run = runs[max(ranked)[-1]]
    as_it_stands = run.as_claim(language)
    if run.passage.kind != "glossary" or not run.evidence.quote.split(": ")[-1][:1].islower():
        return as_it_stands
    return supported_claim(in_the_books_words(asked, [run.evidence.quote]), [run.evidence], toolkit) or as_it_stands


def term_asked(asked: Asked) -> str | None:
    match = (
        re.fullmatch(entry(asked.language, "asks_what_it_is"), folded(asked.text))
        if asked.language in LANGUAGES
        else None
    )
    if not match or cue("names_an_aspect").search(match["term"]):
        return None
    return asked.text[match.start("term") : match.end("term")]


def _defines(run: Candidate, term: str, language: str) -> bool:
    """Whether the very term, and no longer one, is what the run says something is, or is called."""
    wanted, quote = content_words(folded(term), language), run.evidence.quote
    frames = entry(language, "entry" if run.passage.kind == "glossary" else "defining")
    named = (name for frame in frames for match in re.finditer(frame, quote) for name in match.groups() if name)
    return any(content_words(folded(name), language) == wanted for name in named)


def _is_marked(run: Candidate, asked: Asked) -> bool:
    """It is a glossary's entry, or is worded as a definition in a passage that stresses the term or is headed by it."""
    is_stressed = any(asked.cover(name) == 1 for name in (*run.passage.terms, *run.passage.heading_path[-1:]))
    return run.passage.kind == "glossary" or (is_stressed and asked.fit(run.evidence.quote) > 0)
