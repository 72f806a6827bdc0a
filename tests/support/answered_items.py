"""Accepted items, written out by a test."""

from qacgen_resources.hashing import content_hash
from qacgen_resources.lake.rows.items import Evidence, JudgedItem, Scores


def accepted_item(question, answer, chunk=None, *, quote=None, **fields):
    """Its evidence is `quote`, or all of `chunk`, or else the answer itself."""
    quote = quote or (chunk.text if chunk else answer)
    evidence = Evidence(
        chunk_id=chunk.id if chunk else "chunk",
        chapter_key=chunk.chapter_key if chunk else "chapter",
        start=chunk.text.index(quote) if chunk else 0,
        quote=quote,
    )
    usual = {
        "id": content_hash(question), "book": chunk.book if chunk else "book", "chapter_key": evidence.chapter_key,
        "slot": "slot", "language": "en", "status": "accepted", "reasons": (), "answerable": True,
        "question_type": "factoid", "difficulty": "beginner", "cognitive_level": "remember", "scores": Scores(),
        "attempts": (), "model": "scripted", "profile": "lean", "scored_by": "test", "generated_at": "2026-01-01",
        "generation_time_seconds": 0.0,
    }  # fmt: skip
    return JudgedItem(question=question, answer=answer, evidence=(evidence,), **usual | fields)
