"""Slots for explanations. Each cue splits a sentence into what the question gives and what the answer must add."""

import re
from collections.abc import Iterator, Sequence

from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_assets.candidate_questions.sentences import Sentence, is_elaborated
from qacgen_assets.candidate_questions.slots import DOUBT, Slot
from qacgen_assets.candidate_questions.terms import is_a_name
from qacgen_assets.candidate_questions.topics import Topics
from qacgen_resources.lake.rows.items import CognitiveLevel, QuestionType
from qacgen_resources.language.words import content_words

# The wording that shows what a sentence can carry, and the generator's prompt for it.
_CUES: tuple[tuple[str, QuestionType, CognitiveLevel, str], ...] = (
    ("gives_reason", "reasoning", "understand", "reasoning"),
    ("contrasts", "comparison", "analyze", "comparison"),
    ("sets_condition", "application", "apply", "application"),
    ("gives_method", "application", "create", "method"),
    ("gives_means", "analysis", "analyze", "analysis"),
    ("has_role", "analysis", "understand", "role"),
    ("describes_a_stage", "analysis", "understand", "stage"),
    ("weighs", "analysis", "evaluate", "evaluation"),
)
_MIN_FOCUS_WORDS = 3
_MAX_FOCUS_CHARACTERS = 170
_MIN_POINT_WORDS = 2


def explanation_slots(
    sentence: Sentence, run: tuple[Sentence, ...], merit: float, topics: Topics, language: str
) -> Iterator[Slot]:
    words = phrasing(language)
    goes_on = is_elaborated(sentence, run) or sentence.opens_a_stage
    for cue, question_type, level, prompt in _CUES:
        is_a_link = cue in ("gives_reason", "contrasts")
        match = words.find(cue, sentence.statement) or (words.find(cue, sentence.text) if is_a_link else None)
        if match is None:
            continue
        # "Therefore…" and "In contrast…" carry nothing without the sentence before them.
        needs_the_one_before = is_a_link and bool(
            words.find("continues" if cue == "contrasts" else "follows_from", sentence.text)
        )
        if (needs_the_one_before and run[0] is sentence) or (cue == "describes_a_stage" and run[-1] is sentence):
            continue
        if term := match.groupdict().get("term"):
            is_known = topics.is_term(term) or (words.find("is_technical", term) and topics.names_a_subject(term))
            if is_a_name(term, language) and is_known and run[0] is sentence and not sentence.continues:
                point, term = sentence.statement[match.end("term") :], topics.as_written_mid_sentence(term)
                yield Slot(question_type, level, (run,), merit, (term,), point=point, prompt=prompt, is_long=goes_on)
            continue
        focus = _focus(match, sentence, run, language)
        points_back = (
            not sentence.statement.startswith(focus) and cue != "sets_condition" and words.find("pronoun", focus)
        )
        stands_alone = _stands_alone(focus, topics, language) and not (
            points_back or (needs_the_one_before and cue == "contrasts")
        )
        # A made-up case, or a step in an argument, is no rule to apply.
        if cue == "sets_condition" and (topics.has_a_strangers_name(focus) or topics.is_argued):
            continue
        if not stands_alone and cue in ("sets_condition", "gives_method", "gives_means"):
            continue
        doubts = (
            (not stands_alone and not (is_a_link and _stands_alone(run[0].statement, topics, language)))
            + (needs_the_one_before and cue == "gives_reason")  # the reason may be the whole paragraph
            + (focus != sentence.statement and len(focus) > _MAX_FOCUS_CHARACTERS)
        )
        point = _point(sentence, focus, run, language)
        sides = _sides(sentence, run, needs_the_one_before, language) if cue == "contrasts" else ()
        yield Slot(
            *(question_type, level, (run,), merit * DOUBT**doubts),
            focus=focus,
            focus_stands_alone=stands_alone,
            point=point,
            prompt=prompt,
            sides=sides,
            is_long=goes_on or bool(sides) or needs_the_one_before,
        )


def _focus(match: re.Match[str], sentence: Sentence, run: Sequence[Sentence], language: str) -> str:
    """The least text that the question can be written from."""
    if focus := match.groupdict().get("focus"):
        return phrasing(language).without("connective", focus).rstrip(".,")
    return run[0].statement.rstrip(".") if "claim_before" in match.groupdict() else sentence.statement


def _sides(sentence: Sentence, run: Sequence[Sentence], spans_two: bool, language: str) -> tuple[str, ...]:
    if spans_two:
        return run[run.index(sentence) - 1].text, sentence.text
    halves = phrasing(language).find("two_sides", sentence.statement)
    return (halves["first"], halves["second"]) if halves else ()


def _stands_alone(focus: str, topics: Topics, language: str) -> bool:
    words = phrasing(language)
    given = words.find("opens_with_a_given", focus)
    return (
        len(content_words(focus, language)) >= _MIN_FOCUS_WORDS
        and topics.names_a_subject(focus)
        and not any(
            words.find(fault, focus) for fault in ("leans_back", "demonstrative", "names_a_symbol", "speaks_as_we")
        )
        and not (given and not topics.is_term(given["noun"]))
    )


def _point(sentence: Sentence, focus: str, run: Sequence[Sentence], language: str) -> str:
    """The sentence without its focus; after a bare "Therefore", the sentence before."""
    rest = sentence.statement if focus == sentence.statement else sentence.statement.replace(focus, "")
    if len(content_words(rest, language)) >= _MIN_POINT_WORDS:
        return rest
    return run[max(run.index(sentence) - 1, 0)].text
