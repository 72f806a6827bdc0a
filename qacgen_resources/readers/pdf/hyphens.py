"""Decides whether a hyphen at the end of a line belongs to the word, by how the book spells it elsewhere."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from qacgen_resources.readers.pdf.model import SOFT_HYPHEN

_PUNCTUATION = ".,;:!?()[]“”‘’\"'«»¿¡"
_HEAD = re.compile(r"[^\s\-—–/(“\"]*$")
_TAIL = re.compile(r"[^\s\-—–/’']*")
_UNSPACED_SCRIPT = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")
_SUSPENDED_BEFORE = frozenset(("and", "or", "und", "oder", "bzw", "og", "och", "eller"))


class LineJoiner:
    def __init__(self, lines: Iterable[str]) -> None:
        texts = list(lines)
        tokens: Counter[str] = Counter()
        breaks = []
        for previous, text in zip(["", *texts], texts, strict=False):
            words = text.lower().split()
            if previous.endswith("-"):
                breaks.append(_halves(previous, text))
                del words[:1]
            tokens.update(words)
        self._words: Counter[str] = Counter()
        for token, count in tokens.items():
            self._words[token.strip(_PUNCTUATION)] += count
        closed = sum(head + tail in self._words for head, tail in breaks)
        hyphenated = sum(f"{head}-{tail}" in self._words for head, tail in breaks)
        # Word processors and browsers mostly break lines only at hyphens that were typed.
        self._breaks_words = closed >= hyphenated

    def join(self, lines: Sequence[str]) -> str:
        text = lines[0]
        for line, following in pairwise(lines):
            dropped, joint = self.joint(line, following)
            text = text[: -dropped or None] + joint + following
        return text

    def joint(self, line: str, following: str) -> tuple[int, str]:
        """How many characters to drop from the end of the line, and what to put before the next."""
        last = line[-1]
        if last == SOFT_HYPHEN:
            return 1, ""
        if last == "-" and len(line) > 1 and line[-2] != " ":
            return self._at_hyphen(line, following)
        if last in "—–" and line[-2:-1] != " ":
            return 0, ""
        if last in "/._=:" and self._continues_address(line, following):
            return 0, ""
        return 0, "" if _UNSPACED_SCRIPT.match(last) and _UNSPACED_SCRIPT.match(following) else " "

    def _continues_address(self, line: str, following: str) -> bool:
        word, rest = line.rpartition(" ")[2], following.partition(" ")[0]
        if not ("://" in word + rest[:2] or word.startswith("www.")):
            return False
        is_a_word = rest[0].isupper() or (line[-1] == "/" and self._words[rest.strip(_PUNCTUATION)] > 5)
        return "/" in rest or not is_a_word

    def _at_hyphen(self, line: str, following: str) -> tuple[int, str]:
        head, tail = _halves(line, following)
        closed, hyphenated = self._words[head + tail], self._words[f"{head}-{tail}"]
        if closed or hyphenated:
            return int(closed >= hyphenated), ""
        if tail in _SUSPENDED_BEFORE:
            return 0, " "
        if len(head) < 2 or not head[-1].isalpha() or not following[0].isalpha() or "://" in line.rpartition(" ")[2]:
            return 0, ""
        if following[0].isupper() and line[-2].islower():
            return 0, ""
        both_words = min(len(head), len(tail)) > 3 and head in self._words and tail in self._words
        return int(not both_words and (self._breaks_words or head not in self._words)), ""


def _halves(line: str, following: str) -> tuple[str, str]:
    head, tail = _HEAD.search(line[-40:-1]), _TAIL.match(following)
    return (head[0] if head else "").lower().strip(_PUNCTUATION), (tail[0] if tail else "").lower().strip(_PUNCTUATION)
