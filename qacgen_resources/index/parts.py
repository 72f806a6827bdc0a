"""What is indexed of a chunk. One too long for an embedder is cut into parts, and any of them finds it whole."""

import math
import re
from bisect import bisect_left

from qacgen_resources.lake.rows.text import Chunk, Span

PART_TOKENS = 256
_HEADINGS = 2
_HEADING_CHARACTERS = 160
# About one token of a BERT vocabulary each. Being an estimate, it cuts alike for every embedder and loads none.
_TOKEN = re.compile(r"[A-Za-z]{1,8}|\d{1,3}|[\u00c0-\u1fff]{1,3}|\S")
_SENTENCE_BREAK = re.compile(r"[.!?।؟][\"'”’)]*\s+|[。！？]|\n\s*")
_WORD_BREAK = re.compile(r"\s+")


def is_searchable(chunk: Chunk) -> bool:
    """Only these chunks get vectors. The others are stored to be read."""
    return chunk.level == "passage" and chunk.is_evidence


def under_heading(chunk: Chunk, text: str) -> str:
    """A passage often leaves its subject to the headings above it."""
    heading = " > ".join(chunk.heading_path[-_HEADINGS:])[-_HEADING_CHARACTERS:]
    return f"{heading}\n{text}" if heading else text


def part_spans(text: str) -> list[Span]:
    """Parts of like size that cover the text, cut between sentences where there are any."""
    tokens = [token.start() for token in _TOKEN.finditer(text)]
    spans, start, used = [], 0, 0
    while (left := len(tokens) - used) > PART_TOKENS:
        share = left // math.ceil(left / PART_TOKENS)
        earliest, ideal, latest = (tokens[used + count] for count in (share // 2, share, PART_TOKENS))
        end = _nearest_break(text, earliest, ideal, latest)
        spans.append(Span(start=start, end=end))
        start, used = end, bisect_left(tokens, end)
    return [*spans, Span(start=start, end=len(text))]


def _nearest_break(text: str, earliest: int, ideal: int, latest: int) -> int:
    for pattern in (_SENTENCE_BREAK, _WORD_BREAK):
        if breaks := [match.end() for match in pattern.finditer(text, earliest, latest)]:
            return min(breaks, key=lambda offset: abs(offset - ideal))
    return ideal
