"""Finds the texts that share a text's rarest words, at a cost that does not grow with their number."""

from collections import defaultdict
from collections.abc import Set


class WordIndex:
    def __init__(self) -> None:
        self._holders: dict[str, list[int]] = defaultdict(list)

    def add(self, position: int, words: Set[str]) -> None:
        for key in _keys(words):
            self._holders[key].append(position)

    def shortlist(self, words: Set[str], most: int) -> list[int]:
        """A position comes once for each word that it shares."""
        found: list[int] = []
        for holders in sorted((self._holders.get(key, []) for key in _keys(words)), key=len):
            found += holders[: most - len(found)]
        return found


def _keys(words: Set[str]) -> list[str]:
    """All the words together are one too, so that a text with just the same ones is found however common each is."""
    ordered = sorted(words)
    return [f"={' '.join(ordered)}", *ordered]
