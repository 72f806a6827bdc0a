"""Finds the texts that share most of a text's rare words, at a cost that does not grow with their number."""

import math
from array import array
from collections import defaultdict
from collections.abc import Set

import numpy as np

_READ_FOR_EACH = 20
"""How many uses of a word are read for each text that is wanted. The commonest words go unread."""


class WordIndex:
    def __init__(self) -> None:
        self._with_word: dict[str, array[int]] = defaultdict(lambda: array("i"))
        self._with_just: dict[str, list[int]] = defaultdict(list)
        self._count = 0

    def add(self, position: int, words: Set[str]) -> None:
        for word in words:
            self._with_word[word].append(position)
        self._with_just[" ".join(sorted(words))].append(position)
        self._count += 1

    def shortlist(self, words: Set[str], most: int) -> set[int]:
        """Texts with just the same words come on top, however common each of those is."""
        ordered, limit = sorted(words), _READ_FOR_EACH * most
        read, weights = array("i"), []
        for holders in sorted((self._with_word[word] for word in ordered if word in self._with_word), key=len):
            read += (taken := holders[: limit - len(read)])
            weights.append(np.full(len(taken), math.log(1 + self._count / len(holders))))
        best = np.asarray(read)
        if len(best) > most:
            positions, places = np.unique(best, return_inverse=True)
            best = positions[np.argsort(-np.bincount(places, np.concatenate(weights)), kind="stable")[:most]]
        return {*best.tolist(), *self._with_just.get(" ".join(ordered), [])[:most]}
