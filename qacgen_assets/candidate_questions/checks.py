"""What must hold of a chapter's first drafts. A poor draft is the critic's business, so those checks only warn."""

from collections.abc import Sequence

from qacgen_assets.checking import ROWS, Check, Frames, between, frame, is_true, unique
from qacgen_resources.index.parts import is_searchable
from qacgen_resources.lake.rows.items import Candidate
from qacgen_resources.lake.rows.text import Chunk

CHECKS = (
    Check("well_formed", "Each draft has a slot of its own, and evidence.", [unique("slot"), between("quotes", 1)]),
    Check("questions_written", "Four in five replies held a question.", [is_true("has_question", 0.8)], blocking=False),
    Check("no_duplicates", "No two drafts ask the same in the same words.", [unique("question")], blocking=False),
    Check(
        "sections_covered",
        "The drafts reach at least half of the sections that so many could.",
        [between("reached", 0.5)],
        blocking=False,
        frame="chapter",
    ),
)


def frames(candidates: Sequence[Candidate], chunks: Sequence[Chunk]) -> Frames:
    section_of = {chunk.id: chunk.section for chunk in chunks if is_searchable(chunk)}
    reached = {section_of.get(quote.chunk_id) for candidate in candidates for quote in candidate.evidence}
    reachable = min(len(set(section_of.values())), len(candidates))
    rows = [
        {
            "id": candidate.id,
            "slot": candidate.slot,
            "quotes": len(candidate.evidence),
            "has_question": bool(candidate.question),
            "question": candidate.question.casefold() or None,
        }
        for candidate in candidates
    ]
    return {ROWS: frame(rows), "chapter": frame([{"reached": len(reached) / reachable}] if reachable else [])}
