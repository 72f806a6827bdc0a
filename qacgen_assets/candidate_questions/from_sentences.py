"""The lean generator: a short prompt for each kind of question, on one to three chosen sentences."""

import json
import re
from collections.abc import Sequence

from qacgen_assets.candidate_questions.draft import Draft
from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_assets.candidate_questions.slots import Slot
from qacgen_resources.toolkit import Toolkit

# The grammars end the reply at the first question mark, so that no time goes on a second question or on chatter.
_QUESTION = r'[^?\n]+ "?"'
_GRAMMARS = {
    "factoid": rf'root ::= "Q: " {_QUESTION} "\nA: " [^\n]+',
    "calculation": rf'root ::= "Q: " {_QUESTION} "\nSum: " [-+*/^()., 0-9]+ "\nA: " [^\n]+',
}
_REPLY = re.compile(r"(?:Q: *)?(?P<question>[^\n]*)(?:\s*\nSum: *(?P<sum>[^\n]*))?(?:\s*\nA: *(?P<answer>[^\n]*))?")
_MAX_TOKENS = 110


def draft_from_sentences(slot: Slot, toolkit: Toolkit, feedback: Sequence[str], attempt: int) -> Draft:
    prompt = _prompt_for(slot)
    inputs = {
        "topic": slot.passage.heading_path[0] if slot.passage.heading_path else "",
        "text": " ".join(_plain_text(slot)),
        "terms": slot.terms,
        "focus": slot.focus,
        "feedback": feedback,
    }
    grammar = _GRAMMARS.get(prompt) or question_grammar(phrasing(toolkit.language).texts(f"opens_{prompt}"))
    reply = toolkit.gateway.chat(
        toolkit.prompts.request(
            f"generator/{prompt}", "generator", inputs, max_tokens=_MAX_TOKENS, grammar=grammar, attempt=attempt
        )
    )
    parts = None if reply.failure else _REPLY.match(reply.text)
    if parts is None:
        return Draft("", "", slot.evidence, (reply.call,))
    answer = (parts["answer"] or "").strip()
    return Draft(parts["question"].strip(), answer, slot.evidence, (reply.call,), parts["sum"])


def question_grammar(openings: Sequence[str] = ()) -> str:
    """One question; with `openings`, one that starts with one of them."""
    start = " | ".join(json.dumps(opening, ensure_ascii=False) for opening in openings)
    return f"root ::= ({start}) {_QUESTION}" if openings else f"root ::= {_QUESTION}"


def _prompt_for(slot: Slot) -> str:
    if len(slot.terms) == 2:
        return "two_terms"
    return {"evaluate": "evaluation", "create": "method"}.get(slot.level, slot.question_type)


def _plain_text(slot: Slot) -> list[str]:
    """Without the "However," that ties the first sentence to text which the model does not see."""
    sentences = [sentence for run in slot.runs for sentence in run]
    opening = sentences[0].statement
    return [opening[:1].upper() + opening[1:], *(sentence.text for sentence in sentences[1:])]
