"""Divides items into train, dev and test so that no passage answers questions on two sides."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from qacgen_assets.exports.bundle import SPLITS, Entry
from qacgen_resources.errors import InputError
from qacgen_resources.hashing import content_hash
from qacgen_resources.lake.rows.dataset import DatasetItem

_SHARE = re.compile(r"(?:\d{1,6}(?:\.\d{1,6})?|\.\d{1,6})%?")


def read_shares(text: str) -> dict[str, Fraction]:
    """From `80/10/10` or `0.8,0.1,0.1`. Two figures are train and test."""
    figures = re.split(r"\s*[/,:-]\s*|\s+", text.strip())
    if len(figures) in (2, 3) and all(map(_SHARE.fullmatch, figures)):
        shares = [Fraction(figure.removesuffix("%")) for figure in figures]
        names = SPLITS if len(figures) == 3 else ("train", "test")
        if whole := sum(shares):
            return {name: share / whole for name, share in zip(names, shares, strict=True) if share}
    raise InputError(f"--split {text}: give the shares of train/dev/test, as in 80/10/10, or of train/test.")


def split_entries(entries: Sequence[Entry], shares: Mapping[str, Fraction], seed: int) -> list[Entry]:
    """Groups are taken in the order of their hashes, so that most keep their split when the dataset changes."""
    items = [entry.item for entry in entries]
    free = sorted(_groups(items), key=lambda group: min(content_hash("split", seed, items[at].id) for at in group))
    *smaller, largest = sorted(shares, key=lambda name: (shares[name], -SPLITS.index(name)))
    split_of = dict.fromkeys(range(len(items)), largest)
    for name in smaller:
        taken, free = _take(free, round(shares[name] * len(items)))
        split_of |= {at: name for group in taken for at in group}
    return _without_foreign_negatives([replace(entry, split=split_of[at]) for at, entry in enumerate(entries)])


def _take(groups: list[list[int]], room: int) -> tuple[list[list[int]], list[list[int]]]:
    """The first groups that fit, or else the smallest; and the others, of which there is always one."""
    taken, left = list[list[int]](), list[list[int]]()
    for group in groups:
        fits = len(group) <= room and len(taken) + 1 < len(groups)
        (taken if fits else left).append(group)
        room -= len(group) if fits else 0
    if not taken and len(left) > 1:
        taken.append(left.pop(left.index(min(left, key=len))))
    return taken, left


def _groups(items: Sequence[DatasetItem]) -> list[list[int]]:
    """The places of items that a chain of shared texts joins."""
    from scipy.cluster.hierarchy import DisjointSet

    joined, first_with = DisjointSet(range(len(items))), dict[str, int]()
    for at, item in enumerate(items):
        for text in (*_evidence(item), _key(item.question)):
            joined.merge(at, first_with.setdefault(text, at))
    return [sorted(group) for group in joined.subsets()]


def _without_foreign_negatives(entries: Sequence[Entry]) -> list[Entry]:
    """Training on a test item's evidence as a negative is a leak too."""
    splits_of = defaultdict(set)
    for entry in entries:
        for text in _evidence(entry.item):
            splits_of[text].add(entry.split)
    return [
        entry.with_fields(
            negative_contexts=tuple(p for p in entry.item.negative_contexts if splits_of[_key(p.text)] <= {entry.split})
        )
        for entry in entries
    ]


def _evidence(item: DatasetItem) -> Iterator[str]:
    """By text and not by id, since two books may hold one passage."""
    yield from (_key(passage.text) for passage in (*item.context, *item.pooled_positives))
    yield from (_key(citation.quote) for citation in item.citations)


def _key(text: str) -> str:
    return "".join(text.casefold().split())
