"""Wrong answers that the generator's model writes: what a student who misunderstood would say."""

import re
from collections.abc import Iterator

from qacgen_assets.hard_negatives.drafts import NOTATION, Draft, Subject, capitalised
from qacgen_assets.hard_negatives.sameness import SYMBOL
from qacgen_resources.language.codes import language_name
from qacgen_resources.language.sentences import FULL_STOPS
from qacgen_resources.language.words import ARTICLES
from qacgen_resources.settings import Settings
from qacgen_resources.settings.agents import EMBEDDED

_LINE = re.compile(r"^\s*(?:[-*•]|\d[.)])\s+(\S.*?)\s*$", re.M)
_TOKENS_PER_CHARACTER = 0.4


def can_write_falsehoods(settings: Settings) -> bool:
    """Asked for a wrong answer, a small model often gives the right one in other words, and no verifier can tell."""
    endpoint = settings.endpoint("generator")
    return endpoint.model != EMBEDDED and not (settings.profile == "lean" and endpoint.is_own_model)


def misconceptions(subject: Subject) -> Iterator[Draft]:
    item, toolkit = subject.item, subject.toolkit
    if not (subject.may_ask_model and can_write_falsehoods(toolkit.settings)):
        return
    count, answer = toolkit.settings.agents.negatives.wrong_answers + 1, " ".join(item.answer.split())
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
        new = styled_like(answer, line)
        yield Draft(new, answer, new, new)


def styled_like(answer: str, text: str) -> str:
    """A capital or a full stop must not tell the wrong answers from the right one."""
    return _cased_like(answer, text).rstrip(FULL_STOPS) + (answer[-1] if answer.endswith(tuple(FULL_STOPS)) else "")


def _cased_like(answer: str, text: str) -> str:
    bare = text.rstrip(FULL_STOPS)
    is_another_symbol = SYMBOL.fullmatch(bare) and bare.lower() == answer.rstrip(FULL_STOPS).lower()  # ab beside AB
    if is_another_symbol or NOTATION.match(text):
        return text
    if answer[:1].isupper():
        return capitalised(text)
    is_a_common_word = text.split()[0].lower() in {*ARTICLES["en"], *ARTICLES["es"], answer.split()[0]}
    return text[:1].lower() + text[1:] if is_a_common_word else text
