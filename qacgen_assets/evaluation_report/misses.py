"""The items on which a system did worst, each with the expected passages beside the retrieved ones."""

from collections.abc import Sequence
from dataclasses import dataclass

from qacgen_assets.evaluation_report.evidence import Target, targets_of
from qacgen_assets.evaluation_report.predictions import Prediction
from qacgen_assets.evaluation_report.result import Result
from qacgen_assets.evaluation_report.retrieval_scores import DEPTH
from qacgen_assets.evaluation_report.scoring import gives_contexts
from qacgen_assets.evaluation_report.spans import letters
from qacgen_assets.page_names import page_in_words
from qacgen_resources.errors import QacgenError
from qacgen_resources.lake.rows.dataset import Context, DatasetItem
from qacgen_resources.lake.rows.text import Chunk

_MISSES = 20
_UNANSWERABLE = 3
_PASSAGES = 3
_CHARACTERS = 400
_AROUND_QUOTE = 250
_READ_CHARACTERS = 20_000
_OPENING_LETTERS = 80
_POOR_F1 = 0.5


@dataclass(frozen=True)
class Expected:
    place: str
    pieces: list[tuple[str, bool]]
    """The passage in order, each piece with whether it is quoted."""


@dataclass(frozen=True)
class Retrieved:
    number: int
    place: str
    text: str
    holds_evidence: bool


@dataclass(frozen=True)
class Miss:
    item: DatasetItem
    verdict: str
    prediction: Prediction
    expected: list[Expected]
    retrieved: list[Retrieved]


def worst_misses(result: Result) -> tuple[list[Miss], int]:
    """With the number of all misses. Those without a usable prediction come after those that teach something."""
    retrieves = gives_contexts(result.scored.run)
    verdicts = {item.id: verdict for item in result.items if (verdict := _verdict(result, item, retrieves))}

    def standing(item: DatasetItem) -> tuple[float, ...]:
        own = result.scored.scores[item.id]
        found = own.get("ndcg@10") if retrieves else 0
        return not own["predicted"], found or 0, not item.answerable, own.get("correctness", own.get("token_f1")) or 0

    missed = sorted((item for item in result.items if item.id in verdicts), key=standing)
    # A system that never declines would otherwise fill the list with that one fault.
    repeats = {item.id for item in [item for item in missed if not item.answerable][_UNANSWERABLE:]}
    worst = [item for item in missed if item.id not in repeats][:_MISSES]
    passages = _passages(result) if worst and retrieves else []
    misses = []
    for item in worst:
        prediction = result.scored.run.predictions.get(item.id, Prediction())
        expected = [_expected(item, passage) for passage in item.context]
        retrieved = _retrieved(targets_of(item), prediction.contexts or (), passages)
        misses.append(Miss(item, verdicts[item.id], prediction, expected, retrieved))
    return misses, len(verdicts)


def _verdict(result: Result, item: DatasetItem, retrieves: bool) -> str | None:
    own, prediction = result.scored.scores[item.id], result.scored.run.predictions.get(item.id)
    if prediction is None:
        return "No prediction"
    if prediction.error:
        return f"Failed: {prediction.error}"
    if own.get("abstention") == 0:
        return "Answered, though the book has no answer"
    recall, mrr, f1 = own.get(f"recall@{DEPTH}"), own.get("mrr"), own.get("token_f1")
    if retrieves and recall is not None and recall < 1:
        return f"{recall:.0%} of the evidence retrieved" if recall else "Evidence not retrieved"
    if retrieves and mrr and mrr < 1:
        return f"Evidence at rank {1 / mrr:.0f}"
    if own.get("answer_rate") == 0:
        return "Declined, though the book has the answer"
    if (correctness := own.get("correctness")) is not None:
        return None if correctness == 1 else f"Answer judged {'partly right' if correctness else 'wrong'}"
    return f"Answer differs (token F1 {f1:.2f})" if f1 is not None and f1 < _POOR_F1 else None


def _expected(item: DatasetItem, passage: Context) -> Expected:
    text = passage.text
    cited = sorted((c for c in item.citations if c.quote in text), key=lambda citation: text.index(citation.quote))
    pieces, end = [], 0
    for citation in cited:
        start = max(text.index(citation.quote), end)
        before = text[end:start]
        pieces.append((f"…{before[-_AROUND_QUOTE:]}" if len(before) > _AROUND_QUOTE else before, False))
        end = max(text.index(citation.quote) + len(citation.quote), end)
        pieces.append((text[start:end], True))
    pieces.append((_shortened(text[end:], _AROUND_QUOTE), False))
    page, label = (cited[0].page, cited[0].page_label) if cited else (passage.page, None)
    return Expected(_place(page, label, passage.section), pieces)


def _retrieved(targets: Sequence[Target], texts: Sequence[str], passages: list[tuple[bytes, Chunk]]) -> list[Retrieved]:
    """The first few, and any later one that holds evidence."""
    shown = []
    for number, text in enumerate(texts[:DEPTH], 1):
        reduced = letters(text[:_READ_CHARACTERS])
        holds = any(target.share(target.held_by(reduced)) for target in targets)
        if holds or number <= _PASSAGES:
            shown.append(Retrieved(number, _found_at(reduced, passages), _shortened(text, _CHARACTERS), holds))
    return shown


def _found_at(text: bytes, passages: list[tuple[bytes, Chunk]]) -> str:
    """By its opening or, if that is a heading or runs across two passages, by its middle."""
    for start in (0, len(text) // 2):
        probe = text[start : start + _OPENING_LETTERS]
        for reduced, chunk in passages if len(probe) > _OPENING_LETTERS // 2 else ():
            if (offset := reduced.find(probe)) >= 0:
                page = chunk.page_at(offset * len(chunk.text) // len(reduced))
                return _place(page.page if page else None, page.label if page else None, chunk.section)
    return ""


def _passages(result: Result) -> list[tuple[bytes, Chunk]]:
    """Empty if the book has moved on to another edition, whose pages would mislead."""
    book = result.book
    try:
        is_same = book.source and book.source.sha256 == result.version.manifest.source.sha256
        return [(letters(c.text), c) for c in book.all_chunks() if c.level == "passage"] if is_same else []
    except QacgenError:
        return []


def _place(page: int | None, label: str | None, section: str | None) -> str:
    return ", ".join(filter(None, [page_in_words(page, label), f"section {section}" if section else ""]))


def _shortened(text: str, size: int) -> str:
    return f"{text[:size]}…" if len(text) > size else text
