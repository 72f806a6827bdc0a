"""Makes a bounded evidence pack of ranked hits."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from qacgen_resources.index.hit import Hit
from qacgen_resources.index.parts import is_searchable
from qacgen_resources.lake.rows.text import Chunk

_SMALLEST_MIXED_PACK = 3
_SHARE_OF_DISPLACED_SCORE = 0.8
_SHORT_CHARACTERS = 250
_SHOWN_KINDS = frozenset({"equation", "table", "code", "caption"})
_POINTS_BACK = re.compile(
    r"(?:This|These|Those|That|Such|It|Its|They|Their|He|His|She|Her|However|But|Thus|Therefore|Hence|So|Also|Another"
    r"|Similarly|Likewise|Finally|For (?:example|instance)|In (?:contrast|addition|other words)|As a result"
    r"|Est[aeo]s?|Es[aeo]s?|Ell[ao]s?|Pero|Sin embargo|Por (?:ejemplo|lo tanto|tanto)|Así|Además)\b"
)


def choose(ranked: Sequence[Hit], k: int, characters: int) -> list[Hit]:
    """At most k hits that fit in `characters`. The best one is kept whole even if it alone is longer."""
    pack: list[Hit] = []
    for hit in ranked:
        if len(pack) < k and (not pack or _size([*pack, hit]) <= characters):
            pack.append(hit)
    if len(pack) >= _SMALLEST_MIXED_PACK and len({hit.chunk.book for hit in pack}) == 1:
        *kept, last = pack
        for hit in ranked:
            is_close = last.score >= hit.score >= _SHARE_OF_DISPLACED_SCORE * last.score
            if hit.chunk.book != last.chunk.book and is_close and _size([*kept, hit]) <= characters:
                return [*kept, hit]
    return pack


def restore(pack: Sequence[Hit], characters: int, find: Callable[[str, str], Chunk | None]) -> list[Hit]:
    """Spends what is left of `characters` on the neighbours that hits lean on, best hit first."""
    room = characters - _size(pack)
    present = {(hit.chunk.book, hit.chunk.id) for hit in pack}

    def take(chunk: Chunk, neighbour_id: str | None) -> Chunk | None:
        nonlocal room
        if neighbour_id is None or (chunk.book, neighbour_id) in present:
            return None
        found = find(chunk.book, neighbour_id)
        if not found or not is_searchable(found) or found.parent_id != chunk.parent_id or len(found.text) > room:
            return None
        room -= len(found.text)
        present.add((chunk.book, neighbour_id))
        return found

    return [
        replace(
            hit,
            before=take(hit.chunk, hit.chunk.previous_id) if _leans_back(hit.chunk) else None,
            after=take(hit.chunk, hit.chunk.next_id) if _leans_forward(hit.chunk) else None,
        )
        for hit in pack
    ]


def _leans_back(chunk: Chunk) -> bool:
    text = chunk.text
    is_fragment = chunk.kind in _SHOWN_KINDS or len(text) < _SHORT_CHARACTERS
    return is_fragment or text[:1].islower() or bool(_POINTS_BACK.match(text))


def _leans_forward(chunk: Chunk) -> bool:
    return len(chunk.text) < _SHORT_CHARACTERS or chunk.text.rstrip().endswith((":", "：", ",", ";"))


def _size(pack: Sequence[Hit]) -> int:
    return sum(len(hit.chunk.text) for hit in pack)
