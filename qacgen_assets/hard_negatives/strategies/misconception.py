"""Wrong answers that the generator's model writes: what a student who misunderstood would say."""

import re
from collections.abc import Iterator

from qacgen_assets.hard_negatives.drafts import Draft, Subject
from qacgen_resources.lake.rows.items import JudgedItem
from qacgen_resources.language.detection import language_name
from qacgen_resources.language.sentences import sentence_spans
from qacgen_resources.language.words import content_words, stop_words, words
from qacgen_resources.llm.usage import is_own_model

_LINE = re.compile(r"^\s*(?:[-*•]|\d[.)])\s+(\S.*?)\s*$", re.M)
_LINK = re.compile(r"\b(because|is|are|was|were|means|porque|es|son) ", re.I)
_TOKENS_PER_CHARACTER = 0.4
_MOST_WORDS_FOR_A_SMALL_MODEL = 8
_REWORDING_SIMILARITY = 0.4


def misconceptions(subject: Subject) -> Iterator[Draft]:
    item, toolkit = subject.item, subject.toolkit
    if not subject.may_ask_model:
        return
    count = toolkit.settings.agents.negatives.wrong_answers + 1
    opening, answer = "", " ".join(item.answer.split())
    is_small = is_own_model(toolkit.settings.endpoint("generator"))
    if is_small:
        # A small model copies most of a long answer, slowly, so it gets only the part that does the answering.
        opening, answer = _crux(answer, item)
        if len(answer.split()) > _MOST_WORDS_FOR_A_SMALL_MODEL:
            return  # for a longer one it writes something vaguer, which is often still true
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
        new = _styled_like(answer, line)
        if not (is_small and _rewords(subject, answer, new)):
            yield Draft(opening + new, answer, new, opening + new)


def _rewords(subject: Subject, answer: str, new: str) -> bool:
    """One term near another is its sibling, but a whole phrase near the answer is usually the answer again."""
    stops = stop_words(subject.item.language)
    old_words, new_words = ([word for word in words(text) if word not in stops] for text in (answer, new))
    dropped = [word for word in old_words if word not in new_words]
    added = [word for word in new_words if word not in old_words]
    if len(dropped) < 2 or len(added) < 2:
        return False
    one, other = subject.toolkit.embedder.embed([" ".join(dropped), " ".join(added)])
    return bool(one @ other >= _REWORDING_SIMILARITY)


def _crux(answer: str, item: JudgedItem) -> tuple[str, str]:
    """The sentence that adds most to the question: its opening, which only repeats the question, and the rest."""
    asked = set(content_words(item.question, item.language))

    def news(text: str) -> int:
        return len(set(content_words(text, item.language)) - asked)

    sentence = max(
        (answer[start:end] for start, end in sentence_spans(answer, item.language)), key=news, default=answer
    )
    cuts = [
        link for link in _LINK.finditer(sentence) if not news(sentence[: link.start()]) and news(sentence[link.end() :])
    ]
    # "Because" is the surest place; otherwise the first link after the question's own words have all been said.
    reasons = [link for link in cuts if link[1].lower() in ("because", "porque")]
    cut = next(iter(reasons or cuts[-1:]), None)
    return (sentence[: cut.end()], sentence[cut.end() :]) if cut else ("", sentence)


def _styled_like(answer: str, text: str) -> str:
    """A capital or a full stop must not tell the wrong answers from the right one."""
    if answer[:1].isupper():
        text = text[:1].upper() + text[1:]
    elif text.split()[0].lower() in {"a", "an", "the", "el", "la", "los", "las", "un", "una", answer.split()[0]}:
        text = text[:1].lower() + text[1:]
    return text.rstrip(".") + ("." if answer.endswith(".") else "")
