"""Wrong answers that the generator's model writes: what a student who misunderstood would say."""

import re
from collections.abc import Iterator

from qacgen_assets.hard_negatives.drafts import Draft, Subject
from qacgen_resources.language.detection import language_name
from qacgen_resources.language.sentences import sentence_spans
from qacgen_resources.llm.usage import is_own_model

_LINE = re.compile(r"^\s*(?:[-*•]|\d[.)])\s+(\S.*?)\s*$", re.M)
_TOKENS_PER_CHARACTER = 0.5


def misconceptions(subject: Subject) -> Iterator[Draft]:
    item, toolkit = subject.item, subject.toolkit
    answer, count = " ".join(item.answer.split()), toolkit.settings.agents.negatives.wrong_answers + 1
    if is_own_model(toolkit.settings.endpoint("generator")):
        # Given several sentences, a small model copies most of them, slowly.
        answer = answer[: sentence_spans(answer, item.language)[0][1]]
    request = toolkit.prompts.request(
        "negatives/misconceptions",
        "generator",
        {"question": item.question, "answer": answer, "count": count, "language": language_name(item.language)},
        max_tokens=count * (int(len(answer) * _TOKENS_PER_CHARACTER) + 12),
        grammar=rf'root ::= line ("\n" line){{{count - 1}}}' + '\nline ::= "- " [^\\n]+',
    )
    reply = toolkit.gateway.chat(request)
    subject.calls.append(reply.call)
    lines = _LINE.findall(reply.text) if reply.failure in (None, "cut") else []
    for line in lines[:-1] if reply.failure else lines:
        text = _styled_like(item.answer, line)
        yield Draft(text, answer, text, text)


def _styled_like(answer: str, text: str) -> str:
    """A capital or a full stop must not tell the wrong answers from the right one."""
    if answer[:1].isupper():
        text = text[:1].upper() + text[1:]
    elif text.split()[0].lower() in {"a", "an", "the", "el", "la", "los", "las", "un", "una", answer.split()[0]}:
        text = text[:1].lower() + text[1:]
    return text.rstrip(".") + ("." if answer.endswith(".") else "")
