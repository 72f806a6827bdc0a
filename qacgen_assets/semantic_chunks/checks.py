"""What must hold of a chapter's chunks."""

import re
from collections import Counter
from collections.abc import Sequence

from qacgen_assets.checking import ROWS, Check, Frames, between, frame, is_true, unique
from qacgen_resources.lake.rows.text import Chapter, Chunk
from qacgen_resources.settings.orchestrator import ChunkingSettings

CHECKS = (
    Check("unique_ids", "Ids are unique, and every link leads to a chunk.", [unique("id"), is_true("links_resolve")]),
    Check(
        "sizes",
        "No passage is empty, and prose keeps near the size limit.",
        [between("characters", 1), between("prose_share_of_limit", 0, 1.5, mostly=0.95)],
        blocking=False,
        frame="passages",
    ),
    Check("text_covered", "The chunks hold the chapter's words.", [between("covered", 0.95)], frame="chapter"),
)


def frames(chapter: Chapter, chunks: Sequence[Chunk], settings: ChunkingSettings) -> Frames:
    ids = {None, *(chunk.id for chunk in chunks)}
    links = [{"id": c.id, "links_resolve": {c.parent_id, c.previous_id, c.next_id} <= ids} for c in chunks]
    passages = [
        {
            "id": chunk.id,
            "characters": len(chunk.text.strip()),
            "prose_share_of_limit": len(chunk.text) / settings.max_characters if chunk.kind == "prose" else 0.0,
        }
        for chunk in chunks
        if chunk.level == "passage"
    ]
    # Counted by character, since a splitter may cut inside a word of a script that has no spaces.
    in_book = _characters(" ".join(block.text for block in chapter.blocks if block.kind != "heading"))
    lost = in_book - _characters(" ".join(chunk.text for chunk in chunks))
    covered = 1 - lost.total() / (in_book.total() or 1)
    return {ROWS: frame(links), "passages": frame(passages), "chapter": frame([{"covered": covered}])}


def _characters(text: str) -> Counter[str]:
    return Counter(re.sub(r"\W", "", text))
