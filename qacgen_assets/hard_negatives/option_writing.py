"""The models' part in a multiple-choice item: writing wrong options, and checking a set without knowing its key."""

import re
from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel, Field, create_model

from qacgen_assets.hard_negatives.drafts import Draft, Subject, differing_words, mentions
from qacgen_assets.hard_negatives.flaws import LONGEST_NAME_WORDS
from qacgen_assets.hard_negatives.sameness import is_plainly_the_same
from qacgen_assets.hard_negatives.strategies.amounts import has_the_right_amount
from qacgen_assets.hard_negatives.strategies.misconception import can_write_falsehoods, styled_like
from qacgen_assets.hard_negatives.terms import without_article
from qacgen_assets.hard_negatives.wrong_answers import rated
from qacgen_resources.hashing import content_hash
from qacgen_resources.lake.rows.items import JudgedItem
from qacgen_resources.lake.rows.negatives import WrongAnswer
from qacgen_resources.language.codes import language_name

_DISTRACTORS = 5
_MOST_SIBLING_WORDS = 4
_ASKS_FOR_A_TERM = re.compile(r"\b(?:term|término)\b")
# For a pair it names single things, and for an abstract noun its synonyms.
_HAS_NO_PLAIN_SIBLINGS = re.compile(r",| (?:and|or|y|o) |(?:ness|[cl]idad)$")
_SIBLINGS = 'root ::= name (", " name){3}\nname ::= word (" " word){0,3}\nword ::= [^ ,.\\n]+'


class _Option(BaseModel):
    text: str
    reason: str


class _Options(BaseModel):
    options: list[_Option] = Field(max_length=2 * _DISTRACTORS)


def model_writes_options(subject: Subject) -> bool:
    """Whether a capable model is asked first, and a critic's model checks the set."""
    settings = subject.toolkit.settings
    return subject.may_ask_model and settings.profile == "thorough" and can_write_falsehoods(settings)


def written_distractors(subject: Subject, attempt: int, earlier: Sequence[WrongAnswer] = ()) -> list[WrongAnswer]:
    item, toolkit = subject.item, subject.toolkit
    inputs = {
        "text": "\n\n".join(subject.passages),
        "question": item.question,
        "answer": item.answer,
        "count": _DISTRACTORS,
        "earlier": [each.text for each in earlier],
        "language": language_name(item.language),
    }
    tokens = _DISTRACTORS * (len(item.answer) // 2 + 70)
    reply = toolkit.gateway.chat(
        toolkit.prompts.request(
            "assessment/options/distractors", "generator", inputs, max_tokens=tokens, schema=_Options, attempt=attempt
        )
    )
    subject.calls.append(reply.call)
    found = []
    for option in reply.parsed.options if isinstance(reply.parsed, _Options) else ():
        if answer := _as_wrong_answer(subject, option.text, "misconception"):
            found.append(answer.model_copy(update={"reason": " ".join(option.reason.split())}))
    return found


def written_siblings(subject: Subject) -> list[WrongAnswer]:
    """All that a small model is trusted with: naming things like a short answer. Only those in the book count."""
    item, toolkit = subject.item, subject.toolkit
    if len(item.answer.split()) > _MOST_SIBLING_WORDS or item.expression:
        return []
    if subject.vocabulary.definition_of(item.answer) or _ASKS_FOR_A_TERM.search(item.question):
        return []  # asked for terms, it makes them up
    key = without_article(item.answer).rstrip(".")
    if key in subject.vocabulary.people or _HAS_NO_PLAIN_SIBLINGS.search(key):
        return []
    inputs = {"question": item.question, "answer": item.answer.rstrip(".")}
    reply = toolkit.gateway.chat(
        toolkit.prompts.request("assessment/options/siblings", "generator", inputs, max_tokens=36, grammar=_SIBLINGS)
    )
    subject.calls.append(reply.call)
    names = [name.strip(" .") for name in reply.text.split(",")] if reply.failure in (None, "cut") else []
    answers = (
        _as_wrong_answer(subject, name, "entity_swap")
        for name in dict.fromkeys(names[:-1] if reply.failure else names)
        if subject.vocabulary.has_phrase(without_article(name))
        and not name.lower().startswith("and ")
        and not mentions(item.question, name)
        and not subject.vocabulary.equates(name, item.answer)
    )
    return [
        each for each in answers if each and each.plausibility >= toolkit.settings.agents.assessment.min_plausibility
    ]


def reviewed_by_critic(subject: Subject, candidates: Sequence[WrongAnswer]) -> list[WrongAnswer]:
    """Those that the critic finds wrong and tempting; none unless it also finds the key right."""
    item, toolkit = subject.item, subject.toolkit
    if not candidates:
        return []
    options = sorted({item.answer, *(each.text for each in candidates)}, key=content_hash)
    rating = Literal["right", "tempting", "implausible"]
    fields: dict[str, Any] = {f"option_{number}": (rating, ...) for number in range(1, len(options) + 1)}
    reply = toolkit.gateway.chat(
        toolkit.prompts.request(
            "assessment/options/review",
            "critic",
            {"text": "\n\n".join(subject.passages), "question": item.question, "options": options},
            max_tokens=20 * len(options),
            schema=create_model("OptionRatings", **fields),
        )
    )
    subject.calls.append(reply.call)
    ratings = dict(zip(options, reply.parsed.model_dump().values(), strict=True)) if reply.parsed else {}
    return [each for each in candidates if ratings.get(item.answer) == "right" and ratings[each.text] == "tempting"]


def _as_wrong_answer(subject: Subject, text: str, strategy: str) -> WrongAnswer | None:
    if not text.strip(" .\n"):
        return None
    key = subject.item.answer
    text = styled_like(key, " ".join(text.split()))
    if model_writes_options(subject) and _repeats_the_key(subject.item, text):
        return None
    # A capable model's option may differ from the key in one word, and the embedder would call the two the same.
    draft = Draft(text, *differing_words(key, text), text)
    return rated(subject, draft, strategy, may_paraphrase=not model_writes_options(subject))


def _repeats_the_key(item: JudgedItem, text: str) -> bool:
    """A statement may have the key's amount and be wrong in another way."""
    is_short = len(item.answer.split()) <= LONGEST_NAME_WORDS
    is_as_much = is_short and has_the_right_amount(item, text, may_paraphrase=True)
    return is_as_much or is_plainly_the_same(item.answer, text, item.language)
