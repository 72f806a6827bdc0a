"""Many sets of words, all compared with one more at once."""

from array import array
from collections import defaultdict
from collections.abc import Set

import numpy as np


class WordSets:
    """Each comparison gives an array with a place for each set, in the order of adding."""

    def __init__(self) -> None:
        self._holders: dict[str, array[int]] = defaultdict(lambda: array("i"))
        self._sizes = array("i")

    def add(self, words: Set[str]) -> None:
        for word in words:
            self._holders[word].append(len(self._sizes))
        self._sizes.append(len(words))

    def hold(self, words: Set[str]) -> np.ndarray:
        return np.equal(self._shared(words), len(words))

    def are_within(self, words: Set[str]) -> np.ndarray:
        return np.equal(self._shared(words), np.array(self._sizes))

    def overlap(self, words: Set[str]) -> np.ndarray:
        """The share of the words in either that are in both."""
        shared = self._shared(words)
        return np.divide(shared, np.maximum(np.array(self._sizes) + len(words) - shared, 1))

    def _shared(self, words: Set[str]) -> np.ndarray:
        shared = np.zeros(len(self._sizes), np.int32)
        for word in filter(self._holders.__contains__, words):
            shared[np.array(self._holders[word])] += 1
        return shared
