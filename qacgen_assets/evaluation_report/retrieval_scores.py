"""Scores a ranked list of texts by the evidence that they hold."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from qacgen_assets.evaluation_report.evidence import RELEVANT, Held, Target
from qacgen_assets.evaluation_report.spans import SEED, letters

DEPTHS = (1, 3, 5, 10)
DEPTH = max(DEPTHS)
RETRIEVAL_METRICS = (*(f"recall@{k}" for k in DEPTHS), *(f"precision@{k}" for k in DEPTHS), "mrr", f"ndcg@{DEPTH}")
_BYTES_PER_TOKEN = 4
# A text of fewer letters does not tell where in the book it comes from.
_TELLING = 16
# So that a whole book is not read to its end, only to be cut. Even a table has a letter in eight characters.
_CHARACTERS_PER_LETTER = 8


@dataclass
class _Rank:
    """One text, or several in a row that are pieces of one passage."""

    texts: list[bytes] = field(default_factory=list)
    held: Held = field(default_factory=dict)
    targets: set[Target] = field(default_factory=set)

    def add(self, held: Held) -> None:
        for span, ranges in held.items():
            self.held.setdefault(span, []).extend(ranges)


def retrieval_scores(targets: Sequence[Target], texts: Sequence[str], tokens: int) -> tuple[dict[str, float], int]:
    """The scores, and how many texts were longer than the `tokens` that count at each rank."""
    evidence = [target for target in targets if not target.pooled]
    # The book's own passages always fit, however long a proof or a table is.
    budget = max(tokens * _BYTES_PER_TOKEN, sum(len(t.passage) for t in evidence), *(len(t.passage) for t in targets))
    reach = budget * _CHARACTERS_PER_LETTER
    reduced = [letters(text[:reach]) for text in texts]
    cut = sum(len(kept) > budget or len(text) > reach for text, kept in zip(texts, reduced, strict=True))

    so_far, found, hits, first = _Rank(), [0.0], [], math.inf
    for number, rank in enumerate(_ranks(targets, [text[:budget] for text in reduced]), 1):
        hits.append(any(target.share(rank.held) >= RELEVANT for target in rank.targets))
        if not rank.held:
            found.append(found[-1])
            continue
        so_far.add(rank.held)
        shares = {target: target.share(so_far.held) for target in targets}
        alternative = max((shares[target] for target in targets if target.pooled), default=0)
        found.append(max(sum(shares[target] for target in evidence), alternative * len(evidence)))
        if max(shares.values()) >= RELEVANT:
            first = min(first, number)
    found += [found[-1]] * DEPTH
    values = [
        *(found[k] / len(evidence) for k in DEPTHS),
        *(sum(hits[:k]) / k for k in DEPTHS),
        1 / first,
        _discounted(found) / _discounted([0, *[len(evidence)] * DEPTH]),
    ]
    return dict(zip(RETRIEVAL_METRICS, values, strict=True)), cut


def _discounted(found: Sequence[float]) -> float:
    """DCG, of the evidence passages found up to each rank. A rank gains 1 at most, and passes the rest on."""
    total = credited = 0.0
    for rank in range(1, DEPTH + 1):
        gain = min(found[rank] - credited, 1)
        credited += gain
        total += gain / math.log2(rank + 1)
    return total


def _ranks(targets: Sequence[Target], texts: Sequence[bytes]) -> list[_Rank]:
    """Pieces of one passage share a rank until some other text comes between, so fine chunks lose nothing."""
    ranks: list[_Rank] = []
    open_ranks: dict[Target, _Rank] = {}
    stream, end = b"".join(texts), 0
    for text in texts:
        start, end = end, end + len(text)
        near = [target for target in targets if len(text) >= _TELLING or _is_in_place(target, stream, start, end)]
        held = {target: _closing(open_ranks.get(target), target, text) | target.held_by(text) for target in near}
        touched = [target for target in near if held[target] or text in target.passage]
        if not touched:
            open_ranks.clear()
        rank = _rank_to_join(touched, held, open_ranks)
        if rank is None and ranks and (opening := _opening_before(ranks[-1].texts[-1], held)):
            (rank := ranks[-1]).add(opening)
        if rank is None:
            ranks.append(rank := _Rank())
        rank.texts.append(text)
        rank.targets.update(touched)
        for target in touched:
            rank.add(held[target])
            open_ranks.setdefault(target, rank)
    for rank in ranks:
        # Single words can be placed only once they are put together again.
        for target in rank.targets if len(rank.texts) > 1 else ():
            rank.add(target.held_by(b"".join(rank.texts)))
    return ranks


def _is_in_place(target: Target, stream: bytes, start: int, end: int) -> bool:
    """A word or two may come from anywhere, unless the texts before or after them go on as the passage does."""
    sides = (stream[max(end - _TELLING, 0) : end], stream[start : start + _TELLING])
    is_whole = any(span.text in stream[start:end] for span in target.spans)
    return is_whole or any(len(side) >= min(_TELLING, len(target.passage)) and side in target.passage for side in sides)


def _rank_to_join(touched: list[Target], held: dict[Target, Held], open_ranks: dict[Target, _Rank]) -> _Rank | None:
    """A text that repeats a quote which its rank holds already is another passage, and no piece."""
    for target in touched:
        if rank := open_ranks.get(target):
            repeats = target.share(held[target]) == 1 and target.share(rank.held) == 1
            if not repeats:
                return rank
    return None


def _opening_before(previous: bytes, held: dict[Target, Held]) -> Held:
    """The first letters of a span, too few to be found by themselves, if the previous text ends with them."""
    return {
        span: [(0, start)]
        for of_target in held.values()
        for span, ranges in of_target.items()
        for start, _ in ranges
        if 0 < start < SEED and previous.endswith(span.text[:start])
    }


def _closing(rank: _Rank | None, target: Target, text: bytes) -> Held:
    """Likewise the last letters of a span that the rank has left unfinished, if the text starts with them."""
    if rank is None:
        return {}
    ends = {span: max(end for _, end in rank.held[span]) for span in target.spans if span in rank.held}
    return {
        span: [(end, len(span.text))]
        for span, end in ends.items()
        if 0 < len(span.text) - end < SEED and text.startswith(span.text[end:])
    }
