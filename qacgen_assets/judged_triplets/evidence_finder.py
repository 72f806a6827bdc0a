"""Finds an earlier edition's quote in today's chunks, wherever it has moved."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate

from qacgen_assets.assessment.parts import with_parts
from qacgen_resources.lake.rows.items import Candidate, Evidence, JudgedItem
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.language.sentences import sentence_spans

_BETWEEN_PASSAGES = "\n\n"
# Stands for a passage that is no evidence, so that no quote is found in it or across it.
_NO_EVIDENCE = "\0"
_INSIDE_A_NUMBER = re.compile(r"(?:(?<=[-−–\d])|(?<=\d[.,]))\d|(?<=\d)[.,]\d")


class EvidenceFinder:
    def __init__(self, chapter_keys: Sequence[str], chunks_of: Callable[[str], Sequence[Chunk]], language: str) -> None:
        self._chapter_keys = chapter_keys
        self._chunks_of = chunks_of
        self._language = language
        self._chapters: dict[str, _ChapterText] = {}

    def find_all(self, evidence: Sequence[Evidence]) -> tuple[Evidence, ...] | None:
        """None unless every quote still stands."""
        found = [self.find(quote) for quote in evidence]
        return tuple(piece for pieces in found for piece in pieces) if all(found) else None

    def find(self, evidence: Evidence) -> list[Evidence]:
        """In its own chapter if it is there. A quote that a new chunk boundary cuts comes back in pieces."""
        for key in sorted(self._chapter_keys, key=lambda key: key != evidence.chapter_key):
            if pieces := self._chapter(key).find(evidence):
                return pieces
        return []

    def may_place_in(self, chapter_key: str, item: JudgedItem) -> bool:
        """Whether that chapter has the item's first quote. It reads no other chapter."""
        is_known = chapter_key in self._chapter_keys
        return bool(is_known and item.evidence and self._chapter(chapter_key).find(item.evidence[0]))

    def placed(self, candidates: Iterable[Candidate]) -> list[Candidate]:
        """Those whose quotes all stand, with the quotes in today's chunks."""
        found = ((candidate, self.find_all(candidate.evidence)) for candidate in candidates)
        return [candidate.model_copy(update={"evidence": evidence}) for candidate, evidence in found if evidence]

    def _chapter(self, key: str) -> "_ChapterText":
        if key not in self._chapters:
            self._chapters[key] = _ChapterText(self._chunks_of(key), self._language)
        return self._chapters[key]


def with_evidence(item: JudgedItem, find: Callable[[Evidence], list[Evidence]]) -> JudgedItem | None:
    """The item with each quote replaced by its pieces in today's chunks; None if a quote has none."""
    quotes = [*item.evidence, *(quote for part in item.parts for quote in part.evidence)]
    found = {quote: find(quote) for quote in quotes}
    if not (found and all(found.values())):
        return None

    def pieces(evidence: Sequence[Evidence]) -> tuple[Evidence, ...]:
        return tuple(piece for quote in evidence for piece in found[quote])

    evidence = pieces(item.evidence)
    # An item belongs to the chapter that holds its first quote.
    item = item.model_copy(update={"chapter_key": evidence[0].chapter_key, "evidence": evidence})
    parts = [part.model_copy(update={"evidence": pieces(part.evidence)}) for part in item.parts]
    return with_parts(item, parts) if parts else item


class _ChapterText:
    def __init__(self, chunks: Sequence[Chunk], language: str) -> None:
        self._language = language
        self._passages = sorted((chunk for chunk in chunks if chunk.level == "passage"), key=lambda c: c.position)
        self._by_id = {passage.id: passage for passage in self._passages if passage.is_evidence}
        texts = [passage.text if passage.is_evidence else _NO_EVIDENCE for passage in self._passages]
        self._text = _BETWEEN_PASSAGES.join(texts)
        self._starts = [0, *accumulate(len(text) + len(_BETWEEN_PASSAGES) for text in texts)]

    def find(self, evidence: Evidence) -> list[Evidence]:
        same = self._by_id.get(evidence.chunk_id)
        if same and same.text[evidence.start : evidence.end] == evidence.quote:
            return [evidence]
        words = evidence.quote.split()
        # Most quotes are from other chapters, and this is far quicker than compiling a pattern.
        if not (words and all(word in self._text for word in words)):
            return []
        for match in re.finditer(r"\s+".join(map(re.escape, words)), self._text):
            first, last = (bisect_right(self._starts, offset) - 1 for offset in (match.start(), match.end() - 1))
            # "5 percent is salt" does not stand in "25 percent is salt".
            cuts_a_number = any(_INSIDE_A_NUMBER.match(self._text, edge) for edge in match.span())
            if not cuts_a_number and self._is_whole(first, match.start(), last, match.end()):
                return [self._piece(evidence, place, *match.span()) for place in range(first, last + 1)]
        return []

    def _is_whole(self, first: int, start: int, last: int, end: int) -> bool:
        """Whether no words were added to its first or last sentence, which could reverse what it says."""
        head, tail = self._passages[first].text, self._passages[last].text
        start, end = start - self._starts[first], end - self._starts[last]
        before = next((head[a:start] for a, b in sentence_spans(head, self._language) if a <= start < b), "")
        after = next((tail[end:b] for a, b in sentence_spans(tail, self._language) if a < end <= b), "")
        return not any(character.isalpha() for character in before + after)

    def _piece(self, evidence: Evidence, place: int, start: int, end: int) -> Evidence:
        passage, offset = self._passages[place], self._starts[place]
        start = max(start - offset, 0)
        moved = {"chunk_id": passage.id, "chapter_key": passage.chapter_key, "start": start}
        return evidence.model_copy(update={**moved, "quote": passage.text[start : end - offset]})
