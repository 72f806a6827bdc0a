"""Finds where a book defines a term, which is what most short questions ask."""

import re

from qacgen_assets.asking.claims import Supported
from qacgen_assets.asking.cues import LANGUAGES, cue, entry, folded
from qacgen_assets.asking.sentence_runs import SentenceRun, closest_runs, passages_of, runs_of
from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_assets.candidate_questions.sentences import quote_of, split_sentences
from qacgen_assets.judged_triplets.asked import Asked
from qacgen_resources.index.parts import is_searchable
from qacgen_resources.language.words import content_words
from qacgen_resources.toolkit import Toolkit

_PASSAGES, _RUNS_READ = 10, 4
# Unless the wording is that of a definition, the reader must be sure.
_LEAST_IF_WORDED, _LEAST = 0.5, 0.8


def term_asked(asked: Asked) -> str | None:
    """Of a question that asks only what something is."""
    match = asked.language in LANGUAGES and re.fullmatch(entry(asked.language, "asks_what_it_is"), folded(asked.text))
    if not match or cue("names_an_aspect").search(match["term"]):
        return None
    return asked.text[match.start("term") : match.end("term")]


def definitions_of(term: str, book: str, toolkit: Toolkit) -> list[Supported]:
    """The glossary's entry, or else the text's best two statements of what it is, since one often only praises it."""
    language = toolkit.language
    asked = Asked(phrasing(language).texts("asks_for_term")[0].format(term), language)
    entries = closest_runs(asked, _glossary_entries(term, book, toolkit), 1, toolkit.retriever)
    return [run.as_claim(language) for run in entries or _in_the_text(asked, term, book, toolkit)[:2]]


def _glossary_entries(term: str, book: str, toolkit: Toolkit) -> list[SentenceRun]:
    """All glossaries are read, since a search seldom finds one: each term is one of many there."""
    stems = [folded(stem)[:-1] for stem in content_words(term, toolkit.language)]
    glossaries = (
        chunk for chunk in toolkit.retriever.chunks(book) if chunk.kind == "glossary" and is_searchable(chunk)
    )
    return [
        SentenceRun(quote_of([sentence]), chunk, True)
        for chunk in glossaries
        if all(stem in folded(chunk.text) for stem in stems)
        for sentence in split_sentences(chunk, toolkit.language)
        if sentence.is_readable and _names(sentence.text, "entry", term, toolkit.language)
    ]


def _in_the_text(asked: Asked, term: str, book: str, toolkit: Toolkit) -> list[SentenceRun]:
    retriever = toolkit.retriever
    hits = [
        *retriever.search(asked.text, book=book, k=_PASSAGES),
        *retriever.keyword_search(term, _PASSAGES, book=book),
    ]
    runs = [
        run
        for run in runs_of(passages_of(hits), asked.language, explains=True)
        if _names(run.evidence.quote, "defining", term, asked.language)
    ]
    runs = closest_runs(asked, runs, _RUNS_READ, retriever)
    scores = toolkit.verifier.answerability([(asked.text, run.evidence.quote) for run in runs])
    ranked = [
        (is_worded + score + run.closeness, place)
        for place, (run, score) in enumerate(zip(runs, scores, strict=True))
        if score >= (_LEAST_IF_WORDED if (is_worded := asked.fit(run.evidence.quote) > 0) else _LEAST)
    ]
    return [runs[place] for _, place in sorted(ranked, reverse=True)]


def _names(text: str, frames: str, term: str, language: str) -> bool:
    """Whether the very term, and no longer one, stands where one of the frames has what is defined."""
    wanted = content_words(folded(term), language)
    matches = (match for frame in entry(language, frames) for match in re.finditer(frame, text))
    named = (name for match in matches for name in match.groups() if name)
    return any(content_words(folded(name), language) == wanted if wanted else name.strip() == term for name in named)
