"""Finds the few sentences of the retrieved passages that answer a question, so that the writer reads only those."""

from collections.abc import Sequence

from qacgen_assets.candidate_questions.evidence import MAX_RUN_CHARACTERS
from qacgen_assets.candidate_questions.sentences import is_elaborated, overlap, quote_of, run_around, split_sentences
from qacgen_assets.judged_triplets.asked import Asked
from qacgen_assets.judged_triplets.reading import Excerpt
from qacgen_assets.judged_triplets.wording import subject_words, words_missing
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.toolkit import Toolkit

_RUNS_RANKED = 8
_RUNS_VERIFIED = 3
_RUNS_VERIFIED_FOR_A_PART = 2
_SURE = 0.8


def rated_excerpts(asked: Asked, passages: Sequence[Chunk], toolkit: Toolkit) -> list[Excerpt]:
    excerpts = _best_runs(asked, passages, _RUNS_VERIFIED, toolkit)
    if excerpts and excerpts[0].relevance >= _SURE and asked.is_met_by(excerpts[0].quote):
        return excerpts
    by_part = [run for part in asked.parts for run in _best_runs(part, passages, _RUNS_VERIFIED_FOR_A_PART, toolkit)]
    return by_part or excerpts


def excerpts_to_read(asked: Asked, excerpts: Sequence[Excerpt]) -> list[Excerpt]:
    """The best one; for a comparison that it does not answer alone, one on each of the things compared."""
    first, *others = excerpts
    if asked.type != "comparison":
        return [first]
    if asked.parts and not asked.is_met_by(first.quote):
        pair = [max(excerpts, key=lambda run: part.promise(run.quote)) for part in asked.parts]
        if not overlap(pair[0].evidence, pair[-1].evidence):
            return pair
    lacking = words_missing(subject_words(asked.text, asked.language), first.quote, asked.language)
    partners = [
        other
        for other in others
        if words_missing(lacking, other.quote, asked.language) != lacking
        and not overlap(other.evidence, first.evidence)
    ]
    return [first, *partners[:1]]


def _best_runs(asked: Asked, passages: Sequence[Chunk], most: int, toolkit: Toolkit) -> list[Excerpt]:
    """Words narrow the sentences down, the cross-encoder orders them, and the verifier stops at a sure one."""
    runs = sorted(_runs(asked, passages), key=lambda run: -asked.promise(run.quote))[:_RUNS_RANKED]
    closeness = toolkit.retriever.rank_texts(asked.text, [run.quote for run in runs]) if runs else []
    best: list[Excerpt] = []
    for _, run in sorted(zip(closeness, runs, strict=True), key=lambda pair: -pair[0] - asked.fit(pair[1].quote)):
        if len(best) == most or (best and best[-1].relevance >= _SURE and _is_of_the_right_kind(asked, best[-1])):
            break
        if not any(overlap(run.evidence, each.evidence) for each in best):
            rated = run.evidence.model_copy(update={"relevance": _relevance(asked, run.quote, toolkit)})
            best.append(Excerpt(run.passage, rated))
    return sorted(best, key=lambda excerpt: -excerpt.relevance)


def _is_of_the_right_kind(asked: Asked, run: Excerpt) -> bool:
    return asked.type in ("factoid", "calculation") or asked.fit(run.quote) > 0


def _runs(asked: Asked, passages: Sequence[Chunk]) -> list[Excerpt]:
    explains = asked.type != "factoid" and not asked.is_one_of_two
    runs = {}
    for passage in passages:
        sentences = split_sentences(passage, asked.language)
        for position, sentence in enumerate(sentences):
            if sentence.is_general or (sentence.is_readable and asked.type == "calculation"):
                goes_on = explains and passage.kind != "glossary"
                run = run_around(sentences, position, explains=goes_on, max_characters=MAX_RUN_CHARACTERS)
                if asked.type == "definition" and run and not is_elaborated(sentence, run):
                    run = run[: run.index(sentence) + 1]
                evidence = quote_of(run or [sentence])
                runs[evidence] = Excerpt(passage, evidence)
    return list(runs.values())


def _relevance(asked: Asked, quote: str, toolkit: Toolkit) -> float:
    if asked.type == "calculation":
        # What it needs from the book is a method, which the verifier would not take for an answer.
        return asked.cover(quote)
    score = toolkit.verifier.answerability([(asked.text, quote)])[0]
    # To the verifier, any statement about a thing says what it is.
    return score / 2 if asked.type == "definition" and not asked.fit(quote) else score
