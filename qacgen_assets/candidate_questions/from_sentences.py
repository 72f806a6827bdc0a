"""The lean generator: a short prompt for each kind of question, on as little text as the question needs."""

import re
from collections.abc import Sequence
from dataclasses import replace

from qacgen_assets.candidate_questions.draft import Draft
from qacgen_assets.candidate_questions.grammars import chapter_subject, grammar_for
from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_assets.candidate_questions.slots import Slot
from qacgen_resources.language.markdown import without_bold
from qacgen_resources.toolkit import Toolkit

_REPLY = re.compile(r"(?:Q: *)?(?P<question>[^\n]*)(?:\s*\nSum: *(?P<sum>[^\n]*))?(?:\s*\nA: *(?P<answer>[^\n]*))?")
_MAX_TOKENS = 110


def draft_from_sentences(slot: Slot, toolkit: Toolkit, feedback: Sequence[str], attempt: int) -> Draft:
    prompt = slot.prompt or slot.question_type
    inputs = {
        # A small model takes the years and the names in a story's title for a part of the text.
        "topic": "" if slot.needs_a_name else chapter_subject(slot, toolkit.language),
        "text": _text_for(slot, prompt, is_retry=attempt > 0),
        "terms": slot.terms,
        "focus": slot.focus,
        "feedback": feedback,
    }
    grammar = grammar_for(prompt, slot, toolkit.language)
    reply = toolkit.gateway.chat(
        toolkit.prompts.request(
            f"generator/{prompt}", "generator", inputs, max_tokens=_MAX_TOKENS, grammar=grammar, attempt=attempt
        )
    )
    parts = None if reply.failure else _REPLY.match(without_bold(reply.text))
    if parts is None:
        return Draft("", "", slot.evidence, (reply.call,))
    question = phrasing(toolkit.language).without("source_tag", parts["question"].strip())
    if prompt == "application" and slot.focus and (supposing := phrasing(toolkit.language).texts("supposes")):
        question = f"{supposing[0].format(slot.focus)} {question}"
    question = _in_its_setting(question, slot, toolkit.language)
    draft = Draft(question, (parts["answer"] or "").strip(), slot.evidence, (reply.call,), parts["sum"])
    spelling, marked = draft.answer_in_its_quotes
    # The model opens each answer with a capital, which makes another name of one in a program.
    is_code = " " not in spelling and phrasing(toolkit.language).find("names_code", marked)
    return replace(draft, answer=spelling) if is_code else draft


def _in_its_setting(question: str, slot: Slot, language: str) -> str:
    """Where a book weighs views, a question that names none would ask for one of them as if it were a fact."""
    words = phrasing(language)
    is_named = slot.setting.lower() in question.lower() or words.find("names_a_holder", question)
    if is_named or not (openings := words.texts("sets_in_context")):
        return question
    return f"{openings[0].format(slot.setting)}{question[:1].lower()}{question[1:]}"


def _text_for(slot: Slot, prompt: str, *, is_retry: bool) -> str:
    """A first try reads only the part to ask about. Feedback seldom moves a small model, so a retry reads more."""
    text = slot.focus if slot.focus_stands_alone and prompt != "application" and not is_retry else ""
    if not text:
        sentences = [sentence for run in slot.runs for sentence in run]
        text = " ".join([sentences[0].statement, *(sentence.text for sentence in sentences[1:])])
    return text[:1].upper() + text[1:]
