"""The thorough generator: it reads the section, and names the sentences that its question rests on."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pydantic import BaseModel, Field

from qacgen_assets.candidate_questions.draft import Draft
from qacgen_assets.candidate_questions.numbered_text import NumberedText, SentenceNumber
from qacgen_assets.candidate_questions.query_style import in_the_users_style
from qacgen_assets.candidate_questions.slots import Slot
from qacgen_resources.lake.rows.items import JudgedItem
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.language.codes import language_name
from qacgen_resources.language.markdown import without_bold
from qacgen_resources.toolkit import Toolkit


class WrittenQuestion(BaseModel):
    question: str
    answer: str
    sentences: list[SentenceNumber] = Field(max_length=8)
    expression: str | None


def draft_from_section(
    slot: Slot,
    chunks: Sequence[Chunk],
    toolkit: Toolkit,
    asked: Sequence[str],
    feedback: Sequence[str],
    attempt: int,
    other_parts: Sequence[JudgedItem] = (),
    aim: Mapping[str, str] | None = None,
) -> Draft:
    limit = toolkit.settings.agents.generator.section_characters
    text = NumberedText(_reading(slot, chunks, limit), toolkit.language)
    inputs = {
        "language": language_name(toolkit.language),
        "topic": " > ".join(slot.passage.heading_path),
        "text": str(text),
        "type": slot.question_type,
        "level": slot.level,
        "difficulty": slot.difficulty,
        "focus": ", ".join(str(text.number_of(run[0])) for run in slot.runs),
        "asked": asked,
        "feedback": feedback,
    }
    request = toolkit.prompts.request(
        "generator/from_section", "generator", inputs, max_tokens=450, schema=WrittenQuestion, attempt=attempt
    )
    if other_parts:
        request = toolkit.prompts.extended(request, "assessment/scenarios/other_parts", {"parts": other_parts})
    if aim:
        request = toolkit.prompts.extended(request, "rubric/skill", aim)
    reply = toolkit.gateway.chat(in_the_users_style(request, slot, toolkit))
    written = reply.parsed
    if not isinstance(written, WrittenQuestion):
        return Draft("", "", slot.evidence, (reply.call,))
    question, answer = without_bold(written.question).strip(), without_bold(written.answer).strip()
    if slot.question_type == "unanswerable":
        return Draft(question, "", slot.evidence, (reply.call,))
    evidence = text.proof_of(written.answer, written.sentences) or slot.evidence
    draft = Draft(question, answer, evidence, (reply.call,))
    # Models fill the field in for other questions too; only a result that has to be worked out makes a calculation.
    is_a_sum = slot.question_type == "calculation" or draft.states_a_result(toolkit.language)
    return replace(draft, expression=written.expression or None) if is_a_sum else draft


def _reading(slot: Slot, chunks: Sequence[Chunk], limit: int) -> list[Chunk]:
    """The slot's passages; of a single one, as much of the section around it as fits."""
    passages = {run[0].chunk.id: run[0].chunk for run in slot.runs}
    if len(passages) == 1:
        section = [each for each in chunks if each.parent_id == slot.passage.parent_id and each.level == "passage"]
        for passage in sorted(section, key=lambda each: abs(each.position - slot.passage.position)):
            if passage.id not in passages and passage.is_evidence:
                if len(passage.text) + sum(len(each.text) for each in passages.values()) > limit:
                    break
                passages[passage.id] = passage
    return sorted(passages.values(), key=lambda each: (each.chapter_key != slot.passage.chapter_key, each.position))
