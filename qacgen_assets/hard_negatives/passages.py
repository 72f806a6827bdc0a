"""Judges the passages that search finds near a question: some are hard negatives, and some answer it too."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from qacgen_assets.hard_negatives.drafts import Subject
from qacgen_assets.hard_negatives.verdicts import judged
from qacgen_resources.lake.rows.negatives import JudgedPassage
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.language.words import content_words
from qacgen_resources.verifier import ACCEPTANCE_POINT

if TYPE_CHECKING:
    from qacgen_resources.index.retriever import Hit

_SOME_OF_THE_ANSWER, _MOST_OF_THE_ANSWER = 0.4, 0.6


@dataclass(frozen=True)
class Pool:
    """Every passage judged for a question, by verdict. Each list is nearest first."""

    answering: list[JudgedPassage]
    non_answering: list[JudgedPassage]
    undecided: list[JudgedPassage]


def judge_pool(
    subject: Subject, lexical: Sequence["Hit"], dense: Sequence["Hit"], known: Pool, passages: Mapping[str, Chunk]
) -> tuple[Pool, list[JudgedPassage]]:
    """Adds the passages that `known` lacks. Gives the pool, and the hard negatives among it.

    A passage is not judged if it has too little of the answer to be a positive, and could not be among the negatives.
    """
    item, settings = subject.item, subject.toolkit.settings.agents.negatives
    evidence = {evidence.chunk_id for evidence in item.evidence}

    def standing(verdicts: list[JudgedPassage]) -> list[JudgedPassage]:
        return [verdict for verdict in verdicts if verdict.chunk_id in passages and verdict.chunk_id not in evidence]

    pool = Pool(standing(known.answering), standing(known.non_answering), standing(known.undecided))
    seen = {verdict.chunk_id for verdict in pool.answering + pool.non_answering + pool.undecided} | evidence
    ceiling = settings.max_share_of_positive * _positive_similarity(subject, dense) if item.answerable else 1.0

    def negatives() -> list[JudgedPassage]:
        below = [v for v in pool.non_answering if v.similarity < ceiling and _can_be_negative(passages[v.chunk_id])]
        return _nearest_first(below)[: settings.passages]

    def add(hit: "Hit") -> None:
        if hit.chunk.id not in seen and hit.chunk.id in passages:
            seen.add(hit.chunk.id)
            _file(subject, hit, pool)

    def could_be_chosen(hit: "Hit") -> bool:
        unjudged = _verdict(hit, None)
        is_fit = unjudged.similarity < ceiling and _can_be_negative(hit.chunk)
        return is_fit and unjudged in _nearest_first([*negatives(), unjudged])[: settings.passages]

    for hit in sorted([*lexical[: settings.pool_depth], *dense[: settings.pool_depth]], key=lambda h: -h.similarity):
        if could_be_chosen(hit) or _share_of_answer(subject, hit.chunk.text) >= _SOME_OF_THE_ANSWER:
            add(hit)
    deeper = [hit for hit in dense[settings.pool_depth :] if hit.similarity < ceiling and _can_be_negative(hit.chunk)]
    for hit in deeper[: settings.passages]:
        if len(negatives()) < settings.passages:
            add(hit)
    return Pool(*map(_nearest_first, (pool.answering, pool.non_answering, pool.undecided))), negatives()


def _file(subject: Subject, hit: "Hit", pool: Pool) -> None:
    item, verifier, text = subject.item, subject.toolkit.verifier, hit.chunk.text
    settings = subject.toolkit.settings.agents.negatives
    score = judged(verifier.answerability, (item.question, text))
    share = _share_of_answer(subject, text)
    verdict = _verdict(hit, score)
    if score is not None and score <= settings.max_negative_answerability and share < _MOST_OF_THE_ANSWER:
        pool.non_answering.append(verdict)
    elif (
        score is not None
        and score >= settings.min_positive_answerability
        and share >= _SOME_OF_THE_ANSWER
        # A false positive rewards a retriever for a wrong passage, so it has to give this very answer.
        and (judged(verifier.support, (item.question, item.answer, text)) or 0) >= ACCEPTANCE_POINT
    ):
        pool.answering.append(verdict)
    else:
        pool.undecided.append(verdict)


def _verdict(hit: "Hit", answerability: float | None) -> JudgedPassage:
    return JudgedPassage(chunk_id=hit.chunk.id, similarity=round(hit.similarity, 4), answerability=answerability)


def _share_of_answer(subject: Subject, text: str) -> float:
    """How many of the words that the answer adds to the question the passage has: a second opinion on the verifier."""
    item = subject.item
    if not item.answerable:
        return 0.0
    if any(evidence.quote in text for evidence in item.evidence):
        return 1.0
    said = set(content_words(item.answer, item.language))
    told = said - set(content_words(item.question, item.language)) or said
    found = told & set(content_words(text, item.language))
    figures = {word for word in told if word[0].isdigit() and len(word) > 1}
    # A table gives the figure under an abbreviation, and the verifier reads tables badly.
    return 1.0 if figures and figures <= found else len(found) / max(len(told), 1)


def _can_be_negative(chunk: Chunk) -> bool:
    """A footnote or a caption is near many questions, and hard for no retriever."""
    return chunk.is_evidence and chunk.kind not in ("note", "caption")


def _positive_similarity(subject: Subject, dense: Sequence["Hit"]) -> float:
    evidence = {evidence.chunk_id for evidence in subject.item.evidence}
    if found := [hit.similarity for hit in dense if hit.chunk.id in evidence]:
        return max(found)
    question, *passages = subject.toolkit.embedder.embed([subject.item.question, *subject.passages])
    return max(float(question @ passage) for passage in passages)


def _nearest_first(verdicts: list[JudgedPassage]) -> list[JudgedPassage]:
    return sorted(verdicts, key=lambda verdict: (-verdict.similarity, verdict.chunk_id))
