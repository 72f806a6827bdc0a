"""What the book says of a neighbouring thing, said of the thing asked about: its definition, or its reason."""

import re
from collections.abc import Iterator

from qacgen_assets.hard_negatives.drafts import Draft, Subject
from qacgen_assets.hard_negatives.statements import BECAUSE, Statement, definition_in, is_plural, split_clause
from qacgen_resources.language.sentences import sentence_spans
from qacgen_resources.language.words import content_words

_SHORTLIST = 16
_LEAST_SIMILARITY = 0.25
_SAME_CHAPTER_WORTH = 2
_WHY = {"en": (re.compile(r"\bwhy\b", re.I), "Because "), "es": (re.compile(r"\bpor qué\b", re.I), "Porque ")}


def misattributions(subject: Subject) -> Iterator[Draft]:
    item = subject.item
    if item.expression or item.language not in _WHY:
        return
    first = item.answer[: next(iter(sentence_spans(item.answer, item.language)), (0, 0))[1]]
    opening, endings = _reasons(subject, first) or _descriptions(subject, first) or ("", {})
    nearest = _nearest(subject, endings)
    stop = "." if item.answer.endswith(".") else ""
    for ending in nearest:
        text = opening + (ending[0].upper() + ending[1:] if not opening and item.answer[0].isupper() else ending) + stop
        yield Draft(text, first.removeprefix(opening), ending, text)


def _reasons(subject: Subject, first: str) -> tuple[str, dict[str, Statement]] | None:
    item = subject.item
    why, because = _WHY[item.language]
    if not why.search(item.question):
        return None
    link, asked = BECAUSE.search(first), _stems(subject, item.question)
    # A reason for much the same fact may be a second right answer.
    others = [
        statement
        for statement in subject.vocabulary.statements
        if statement.is_reason and len(asked & statement.stems) <= len(asked) / 3
    ]
    return first[: link.end()] if link else because, {statement.text: statement for statement in others}


def _descriptions(subject: Subject, first: str) -> tuple[str, dict[str, Statement]] | None:
    item = subject.item
    asked, said = _stems(subject, item.question), _stems(subject, item.answer)
    opening, predicate = split_clause(first, item.language) or ("", "")
    topic = _stems(subject, opening)
    is_about_the_question = bool(topic and topic <= asked) or opening in ("It ", "They ")
    if not is_about_the_question and item.question_type != "definition":
        return None
    topic = topic if topic and is_about_the_question else asked
    endings = {}
    for statement in subject.vocabulary.statements:
        # What holds for the thing's class, or for a kind of it, holds for it too.
        if statement.is_reason or statement.about_stems <= asked | said or topic <= statement.stems:
            continue
        definition = definition_in(statement.text)
        if not is_about_the_question:
            ending = definition
        elif is_plural(statement.text) == is_plural(predicate) and bool(definition) == bool(definition_in(predicate)):
            ending = statement.text
        else:
            continue
        if ending and not subject.vocabulary.equates(statement.about, f"{item.question} {opening}"):
            endings[ending] = statement
    return opening if is_about_the_question else "", endings


def _nearest(subject: Subject, endings: dict[str, Statement]) -> list[str]:
    """Shared words make a shortlist, and the embedder orders it. One ending for each thing described."""
    item = subject.item
    stems, chapter = _stems(subject, f"{item.question} {item.answer}"), item.chapter_key

    def closeness(ending: str) -> int:
        statement = endings[ending]
        return len(stems & statement.stems) + _SAME_CHAPTER_WORTH * (statement.chunk.chapter_key == chapter)

    fresh = [ending for ending in endings if closeness(ending) and ending not in subject.quotes + item.answer]
    shortlist = sorted(fresh, key=closeness, reverse=True)[:_SHORTLIST]
    if not shortlist:
        return []
    answer, *vectors = subject.toolkit.embedder.embed([f"{item.question} {item.answer}", *shortlist])
    ranked = sorted(zip(shortlist, vectors, strict=True), key=lambda pair: -float(pair[1] @ answer))
    best: dict[str, str] = {}
    for ending, vector in ranked:
        if vector @ answer >= _LEAST_SIMILARITY:  # a statement from another subject would tempt nobody
            best.setdefault(endings[ending].about.lower(), ending)
    return list(best.values())


def _stems(subject: Subject, text: str) -> set[str]:
    return set(content_words(text, subject.item.language))
