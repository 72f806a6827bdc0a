"""Finds the words of an answer that do the answering, as against those that only repeat the question."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from qacgen_assets.hard_negatives.drafts import Subject
from qacgen_assets.hard_negatives.statements import (
    BECAUSE,
    DEFINES,
    Kind,
    kind_of_definition,
    kind_of_entry,
    split_clause,
)
from qacgen_assets.hard_negatives.terms import AFTER_THE_CLASS, ARTICLE
from qacgen_assets.hard_negatives.verbs import MODALS, Form
from qacgen_assets.judged_triplets.wording import share_found
from qacgen_resources.language.sentences import sentence_spans

_WHY = {"en": (re.compile(r"\bwhy\b", re.I), "Because "), "es": (re.compile(r"\bpor qué\b", re.I), "Porque ")}
_CONTRAST = re.compile(r",? (?:while|whereas|mientras que) |; ")
_MEANS = re.compile(r"\b(?:by|through) (?=\w+ing\b)")
_GLOSSARY_ENTRY = re.compile(r"([\w’' -]{2,50}): (?=\w)")
_PRONOUN = re.compile(r"(it|they) ", re.I)
_ASIDE = re.compile(r", (?:on the other hand|however|in contrast),")
_WILL = re.compile(r"(?<!there) (?:will|would) ")
_ASKS_FOR_AN_ACTION = re.compile(r"\b(do\?|function|role|purpose)")
_QUOTED = re.compile(r'["“«]([^"”»]+)["”»]')
_LONGEST_NAME_WORDS = 4
_MOSTLY = 0.6


@dataclass(frozen=True)
class Frame:
    """`before + said + after` is a right answer. Another statement of the same kind fits in place of `said`."""

    kind: Kind
    before: str
    said: str
    after: str
    topic: str
    """What it is said of."""
    form: Form = "base"
    """Of an action's verb."""


def frames_of(subject: Subject) -> list[Frame]:
    """One for each thing that a comparison describes, and else at most one."""
    item = subject.item
    if item.expression or item.language not in _WHY:
        return []
    answer = item.answer
    spans = list(sentence_spans(answer, item.language))
    if not spans:
        return []
    stop = "." if answer.endswith(".") else ""
    why, because = _WHY[item.language]
    if why.search(item.question):
        for start, end in spans:
            sentence = answer[start:end].rstrip(".")
            if (link := BECAUSE.search(sentence)) and _repeats_question(subject, sentence[: link.start()]):
                return [Frame("reason", sentence[: link.end()], sentence[link.end() :], stop, item.question)]
        return [Frame("reason", because, answer.rstrip("."), stop, item.question)]
    if item.question_type == "definition" and _is_bare(subject):
        return _of_phrase(subject, answer.rstrip("."), stop)
    sides = [frame for start, end in _clauses(answer, spans) if (frame := _described(subject, start, end))]
    if (
        item.question_type in ("comparison", "multi_hop")
        and len({frame.topic.lower() for frame in sides} - {item.question.lower()}) == len(sides) == 2
    ):
        return sides
    start, end = spans[0]
    first = answer[start:end].rstrip(".")
    means = _MEANS.search(first) if item.language == "en" else None
    if means and _repeats_question(subject, first[: means.start()]):
        return [Frame("action", first[: means.end()], first[means.end() :], stop, first[: means.start()], "ing")]
    for start, end in spans:
        # Alone, since the true sentences after it would give the answer.
        if frame := _described(subject, start, end):
            return [Frame(frame.kind, frame.before[start:], frame.said, stop, frame.topic, frame.form)]
    if item.language == "en" and (will := _WILL.search(first)) and _repeats_question(subject, first[: will.start()]):
        return [Frame("action", first[: will.end()], first[will.end() :], stop, first[: will.start()])]
    return _of_phrase(subject, first, stop)


def _is_bare(subject: Subject) -> bool:
    """Whether a definition leaves out its term, as in "A cell that divides" for "What is a stem cell?"."""
    item = subject.item
    opening = AFTER_THE_CLASS.split(item.answer)[0]
    link = DEFINES.search(item.answer)
    has_verb = (link and link.start() <= len(opening)) or split_clause(opening, item.language, subject.vocabulary.verbs)
    is_a_sentence = has_verb or ":" in opening
    return opening != item.answer and not is_a_sentence and not _repeats_question(subject, opening)


def _of_phrase(subject: Subject, text: str, stop: str) -> list[Frame]:
    """Of an answer that has no subject of its own."""
    item, (word, _, rest) = subject.item, text.partition(" ")
    opening = f"{word} " if word.lower() in ("by", "to") else ""
    verb = subject.vocabulary.verbs.read(text[len(opening) :].partition(" ")[0].lower())
    if verb and rest and (opening or (verb[1] == "ing" and not stop) or _ASKS_FOR_AN_ACTION.search(item.question)):
        return [Frame("action", opening, text[len(opening) :], stop, item.question, verb[1])]
    is_a_description = ARTICLE.match(text) and not stop
    is_a_definition = len(text.split()) > _LONGEST_NAME_WORDS and (
        item.question_type == "definition" or is_a_description
    )
    kind = kind_of_definition(text)
    term = next(iter(_QUOTED.findall(item.question)), item.question)
    return [Frame(kind, "", text, stop, term)] if is_a_definition else []


def defines_two_things(frames: Sequence[Frame]) -> bool:
    return len(frames) == 2 and frames[0].kind == frames[1].kind != "action"


def _clauses(answer: str, spans: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    for start, end in spans:
        for link in _CONTRAST.finditer(answer, start, end):
            yield start, link.start()
            start = link.end()
        yield start, end


def _described(subject: Subject, start: int, end: int) -> Frame | None:
    """Of a clause whose subject the question names."""
    item = subject.item
    clause = item.answer[start:end].rstrip(".")

    def frame(kind: Kind, cut: int, topic: str, form: Form = "base") -> Frame:
        return Frame(kind, item.answer[: start + cut], clause[cut:], item.answer[start + len(clause) :], topic, form)

    if (entry := _GLOSSARY_ENTRY.match(clause)) and _repeats_question(subject, entry[1]):
        return frame(kind_of_entry(clause[entry.end() :]), entry.end(), entry[1])
    # Blanked, not cut, so that offsets hold.
    split = split_clause(_ASIDE.sub(lambda aside: " " * len(aside[0]), clause), item.language, subject.vocabulary.verbs)
    if split is None or not (_repeats_question(subject, split.subject) or item.question_type == "application"):
        return None
    if split.subject.lower() in ("this ", "these ", "we ", "you "):
        return None
    topic = item.question if _PRONOUN.fullmatch(split.subject) else split.subject
    cut, verb = len(clause) - len(split.predicate), split.predicate.split()[0]
    if link := DEFINES.match(split.predicate):
        return frame(
            "plural definition" if link[0].startswith(("are", "son")) else "definition", cut + link.end(), topic
        )
    if verb in MODALS - {"cannot"}:
        return frame("action", cut + len(verb) + 1, topic)
    if split.is_plural is None or (split.is_plural and item.language != "en"):
        return None
    return frame("action", cut, topic, "base" if split.is_plural else "singular")


def _repeats_question(subject: Subject, text: str) -> bool:
    return share_found(text, subject.item.question, subject.item.language) >= _MOSTLY
