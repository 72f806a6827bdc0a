"""Chooses where running text is cut into passages.

Filling passages one after another would let one added sentence move every later boundary, and so retire every later
item. Here each possible cut is ranked by a hash of the words that follow it, and a stretch that is too long is cut at
its best-ranked place. An edit then moves only the boundaries beside it.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from zlib import crc32

from qacgen_assets.semantic_chunks.joined_text import JoinedText
from qacgen_assets.semantic_chunks.units import Unit
from qacgen_resources.language.sentences import sentence_spans
from qacgen_resources.settings.orchestrator import ChunkingSettings

# A unit this many times `max_characters` would fit no model's prompt beside other evidence, and is cut after all.
WHOLE_UNIT_FACTOR = 8
_RANKED_CHARACTERS = 24
_NUMBERING = re.compile(r"[\d.]+")


def cut_units(
    joined: JoinedText, units: Sequence[Unit], is_whole: Sequence[bool], language: str, settings: ChunkingSettings
) -> Iterator[tuple[int, int]]:
    """Ranges that cover the joined text of the units, in order."""
    text = joined.text
    starts, first_block = [], 0
    for unit in units:
        starts.append(joined.starts[first_block])
        first_block += len(unit.blocks)
    for start, end in _split(text, 0, len(text), starts, settings):
        limit = settings.max_characters * (WHOLE_UNIT_FACTOR if is_whole[bisect_right(starts, start) - 1] else 1)
        if end - start <= limit:
            yield start, end
        else:
            yield from _cut_within(joined, start, end, language, settings)


def _cut_within(
    joined: JoinedText, start: int, end: int, language: str, settings: ChunkingSettings
) -> list[tuple[int, int]]:
    """Cuts one long unit between sentences; failing that between lines, words or characters."""
    text = joined.text
    # A display stays with the words that lead up to it.
    displays = {
        joined.starts[i] for i in joined.block_range(start, end) if joined.blocks[i].kind in ("equation", "code")
    }
    sentences = [start + at for at, _ in sentence_spans(text[start:end], language) if start + at not in displays]
    ranges = list(_split(text, start, end, sentences, settings))
    for gap in (r"\n+", r"\s+", rf"(?s).{{1,{max(settings.max_characters // 8, 1)}}}"):
        pattern, finer = re.compile(gap), []
        for first, last in ranges:
            if last - first <= settings.max_characters:
                finer.append((first, last))
            else:
                finer += _split(
                    text, first, last, [found.end() for found in pattern.finditer(text, first, last)], settings
                )
        ranges = finer
    return ranges


def _split(
    text: str, start: int, end: int, places: Sequence[int], settings: ChunkingSettings
) -> Iterator[tuple[int, int]]:
    # Numbers are left out of the rank, since a new edition renumbers its examples and exercises.
    ranks = [crc32(_NUMBERING.sub("", text[place : place + 60])[:_RANKED_CHARACTERS].encode()) for place in places]
    shortest = max(settings.target_characters * 2 // 5, 1)
    comfortable = min(settings.target_characters * 5 // 4, settings.max_characters)
    pending = [(start, end)]
    while pending:
        first, last = pending.pop()
        choices = range(0)
        if last - first > comfortable:
            choices = range(bisect_left(places, first + shortest), bisect_right(places, last - shortest))
        if not choices and last - first > settings.max_characters:
            choices = range(bisect_right(places, first), bisect_left(places, last))
        if not choices:
            yield first, last
            continue
        # Among equal ranks the middle wins, so that repeated text is halved rather than peeled.
        cut = places[min(choices, key=lambda index: (ranks[index], abs(2 * places[index] - first - last)))]
        pending += [(cut, last), (first, cut)]
