"""The generator: it drafts a question for a slot, and drafts again when told what was wrong."""

from collections.abc import Mapping, Sequence

from qacgen_assets.candidate_questions.draft import Draft
from qacgen_assets.candidate_questions.from_section import draft_from_section
from qacgen_assets.candidate_questions.from_sentences import draft_from_sentences
from qacgen_assets.candidate_questions.plan import Plan
from qacgen_assets.candidate_questions.slots import Slot
from qacgen_resources.hashing import content_hash
from qacgen_resources.lake.rows.items import Candidate, JudgedItem
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.llm.concurrently import concurrently
from qacgen_resources.toolkit import Toolkit

_REMEMBERED_QUESTIONS = 8


class Generator:
    def __init__(
        self,
        chunks: Sequence[Chunk],
        toolkit: Toolkit,
        judged: Sequence[JudgedItem],
        *,
        has_spare_slots: bool = False,
        other_parts: Sequence[JudgedItem] = (),
        aim: Mapping[str, str] | None = None,
    ) -> None:
        """`other_parts` are those of the structured item that the drafts are for.

        `aim` is the skill and difficulty that a rubric study asks for. Only the thorough generator can follow either.
        """
        self._aim = aim
        self._other_parts = other_parts
        self._has_spare_slots = has_spare_slots
        self._chunks = chunks
        self._toolkit = toolkit
        self._accepted = [item for item in judged if item.status == "accepted"]

    def draft(self, slot: Slot, feedback: Sequence[str] = (), attempt: int = 0) -> Draft:
        if self._toolkit.settings.profile == "lean":
            return draft_from_sentences(slot, self._toolkit, feedback, attempt)
        asked = self._asked_near(slot)
        return draft_from_section(
            slot, self._chunks, self._toolkit, asked, feedback, attempt, self._other_parts, self._aim
        )

    def can_redraft(self, slot: Slot) -> bool:
        """A frame would come out the same again, and a small model's second draft passes far less than a new slot's."""
        return not (self._toolkit.settings.profile == "lean" and (slot.terms or self._has_spare_slots))

    def _asked_near(self, slot: Slot) -> list[str]:
        section = {chunk.id for chunk in self._chunks if chunk.parent_id == slot.passage.parent_id}
        asked = [item.question for item in self._accepted if any(quote.chunk_id in section for quote in item.evidence)]
        return asked[-_REMEMBERED_QUESTIONS:]


def write_candidates(
    chunks: Sequence[Chunk], count: int, kept: Sequence[JudgedItem], toolkit: Toolkit
) -> list[Candidate]:
    """First drafts for as many items as the kept ones fall short of `count`."""
    wanted = count - sum(item.status == "accepted" for item in kept)
    if wanted <= 0:
        return []
    slots = Plan(chunks, count, toolkit.language, toolkit.settings, toolkit.steering).next_slots(wanted, kept)
    drafts = concurrently(Generator(chunks, toolkit, kept).draft, slots, toolkit.gateway.concurrency("generator"))
    return [_candidate(slot, draft) for slot, draft in zip(slots, drafts, strict=True)]


def _candidate(slot: Slot, draft: Draft) -> Candidate:
    return Candidate(
        id=content_hash(slot.passage.chapter_key, slot.id, draft.question),
        book=slot.passage.book,
        chapter_key=slot.passage.chapter_key,
        slot=slot.id,
        target_type=slot.question_type,
        evidence=draft.evidence,
        question=draft.question,
        answer=draft.answer,
        expression=draft.expression,
        calls=draft.calls,
    )
