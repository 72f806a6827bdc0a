"""Which texts of any chunking hold an item's targets."""

from collections import ChainMap, Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from statistics import median_high

import numpy as np

from qacgen_assets.evaluation_report.evidence import Target
from qacgen_assets.evaluation_report.spans import SEED, Range, Span, letters

_MOST_SPANS_OF_A_SEED = 2
_MOST_TEXTS_OF_A_SEED = 4
_WEIGHTS = np.random.default_rng(0).integers(2**64, size=SEED, dtype=np.uint64)


@dataclass(frozen=True)
class Label:
    """A text that holds evidence of an item."""

    text: int
    """Its place among the texts."""
    share: float
    """Of the quotes in one evidence passage, or of a pooled positive's answering sentence."""


def label_texts(targets: Mapping[str, Sequence[Target]], texts: Sequence[str]) -> dict[str, list[Label]]:
    """For each key, the texts that hold any of its targets, in their order."""
    reduced = [letters(text) for text in texts]
    spans = {span.text: span for own in targets.values() for target in own for span in target.spans}
    near = _texts_near(spans.values(), reduced)

    @cache
    def held(sentence: bytes, place: int) -> list[Range]:
        return spans[sentence].held_by(reduced[place])

    def shares(target: Target) -> dict[int, float]:
        places = {place for span in target.spans for place in near[span.text] if held(span.text, place)}
        found = {place: target.share({span: held(span.text, place) for span in target.spans}) for place in places}
        return {place: share for place, share in found.items() if share}

    return {key: _labels(map(shares, own)) for key, own in targets.items()}


def _texts_near(spans: Iterable[Span], texts: Sequence[bytes]) -> dict[bytes, set[int]]:
    """By a span's text, the places of the texts that share a telling seed with it.

    A seed that many spans or many texts have, such as a long word, would pair each of those with all of these.
    """
    seeds = {span.text: {seed for _, seed in span.seeds} for span in spans}
    uses = Counter(seed for own in seeds.values() for seed in own)
    for sentence, own in seeds.items():
        most = max(_MOST_SPANS_OF_A_SEED, min(uses[seed] for seed in own))
        seeds[sentence] = {seed for seed in own if uses[seed] <= most}
    holders = _holders(set().union(*seeds.values()), texts)
    near = {}
    for sentence, own in seeds.items():
        # Overlapping or repeated texts raise the count of all of a span's seeds alike.
        most = max(_MOST_TEXTS_OF_A_SEED, 2 * median_high(len(holders[seed]) for seed in own))
        places = {place for seed in own if len(holders[seed]) <= most for place in holders[seed]}
        # The other end of a cut span may have only a common seed.
        beside = {place + step for place in places for step in (-1, 1)}
        near[sentence] = places.union(*(beside & holders[seed] for seed in own))
    return near


def _holders(seeds: set[bytes], texts: Sequence[bytes]) -> dict[bytes, set[int]]:
    """Every window of every text is looked up, so this is done on numbers and not on slices."""
    holders: dict[bytes, set[int]] = {}
    for size in set(map(len, seeds)):
        sized = [seed for seed in seeds if len(seed) == size]
        wanted, slots = np.unique(_window_hashes(b"".join(sized), size, step=size), return_inverse=True)
        places: list[set[int]] = [set() for _ in wanted]
        for place, text in enumerate(texts):
            windows = np.sort(_window_hashes(text, size))
            nearest = wanted.searchsorted(windows).clip(max=len(wanted) - 1)
            for slot in nearest[wanted[nearest] == windows].tolist():
                places[slot].add(place)
        holders |= {seed: places[slot] for seed, slot in zip(sized, slots.tolist(), strict=True)}
    return holders


def _window_hashes(text: bytes, size: int, step: int = 1) -> np.ndarray:
    count = max((len(text) - size) // step + 1, 0)
    return np.ndarray((count, size), np.uint8, text, strides=(step, 1)) @ _WEIGHTS[:size]


def _labels(shares_of_targets: Iterable[dict[int, float]]) -> list[Label]:
    """A text that holds several targets has the share of the first."""
    shares = ChainMap(*shares_of_targets)
    return [Label(place, shares[place]) for place in sorted(shares)]
