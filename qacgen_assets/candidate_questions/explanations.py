"""Slots for explanations. Each cue splits a sentence into what the question gives and what the answer must add."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_assets.candidate_questions.sentences import Sentence, is_elaborated
from qacgen_assets.candidate_questions.slots import DOUBT, Slot
from qacgen_assets.candidate_questions.terms import is_a_name
from qacgen_assets.candidate_questions.topics import Topics
from qacgen_resources.lake.rows.items import CognitiveLevel, QuestionType
from qacgen_resources.language.words import content_words


@dataclass(frozen=True)
class _Cue:
    """Wording that shows what a sentence can carry."""

    pattern: str
    question_type: QuestionType
    level: CognitiveLevel
    prompt: str
    link: str = ""
    """Of a cue that links two statements: the opening, such as "Therefore", that puts one in the sentence before."""
    has_sides: bool = False
    needs_the_next: bool = False
    needs_a_clear_focus: bool = False
    is_a_rule: bool = False


_CUES = (
    _Cue("gives_reason", "reasoning", "understand", "reasoning", link="follows_from"),
    _Cue("contrasts", "comparison", "analyze", "comparison", link="continues", has_sides=True),
    _Cue("sets_condition", "application", "apply", "application", needs_a_clear_focus=True, is_a_rule=True),
    _Cue("gives_method", "application", "create", "method", needs_a_clear_focus=True),
    _Cue("gives_means", "analysis", "analyze", "analysis", needs_a_clear_focus=True),
    _Cue("has_role", "analysis", "understand", "role"),
    _Cue("describes_a_stage", "analysis", "understand", "stage", needs_the_next=True),
    _Cue("weighs", "analysis", "evaluate", "evaluation"),
)
_MIN_FOCUS_WORDS = 3
_MAX_FOCUS_CHARACTERS = 170
_MIN_POINT_WORDS = 2


def explanation_slots(
    sentence: Sentence, run: tuple[Sentence, ...], merit: float, topics: Topics, language: str
) -> Iterator[Slot]:
    words = phrasing(language)
    goes_on = is_elaborated(sentence, run) or sentence.opens_a_stage
    for cue in _CUES:
        match = words.find(cue.pattern, sentence.statement) or (cue.link and words.find(cue.pattern, sentence.text))
        if not match:
            continue
        spans_two = bool(cue.link and words.find(cue.link, sentence.text))
        if (spans_two and run[0] is sentence) or (cue.needs_the_next and run[-1] is sentence):
            continue
        slot = Slot(cue.question_type, cue.level, (run,), merit, prompt=cue.prompt, is_long=goes_on or spans_two)
        if topics.is_told(sentence.statement):
            slot = replace(slot, openings=tuple(words.texts(f"opens_{cue.prompt}_of_the_past")))
        if match.groupdict().get("term"):
            yield from _about_the_term(slot, match, sentence, topics, language)
        else:
            focused = replace(slot, focus=_focus(match, sentence, run, language))
            yield from _about_the_focus(focused, cue, sentence, spans_two, topics, language)


def _about_the_term(
    slot: Slot, match: re.Match[str], sentence: Sentence, topics: Topics, language: str
) -> Iterator[Slot]:
    term = match["term"]
    is_known = topics.is_term(term) or (phrasing(language).find("is_technical", term) and topics.names_a_subject(term))
    if is_a_name(term, language) and is_known and slot.runs[0][0] is sentence and not sentence.continues:
        point = sentence.statement[match.end("term") :]
        # A stage that the passage is not about, as in "during development", only dates one of many things that happen.
        own_subjects = " ".join([*sentence.chunk.terms, *sentence.chunk.heading_path[-1:]]).lower()
        merit = slot.merit * DOUBT ** (slot.prompt == "stage" and term.lower() not in own_subjects)
        merit *= DOUBT ** (
            phrasing(language).count("says_little", point) + phrasing(language).count("speaks_as_we", point) > 1
        )
        yield replace(slot, merit=merit, terms=(topics.as_written_mid_sentence(term),), point=point)


def _about_the_focus(
    slot: Slot, cue: _Cue, sentence: Sentence, spans_two: bool, topics: Topics, language: str
) -> Iterator[Slot]:
    focus, run = slot.focus, slot.runs[0]
    if cue.is_a_rule and _is_no_rule(focus, sentence, topics, language):
        return
    is_from_the_start = cue.is_a_rule or sentence.statement.startswith(focus)
    points_back = (not is_from_the_start and phrasing(language).find("pronoun", focus)) or (spans_two and cue.has_sides)
    stands_alone = not points_back and _stands_alone(focus, topics, language)
    if cue.needs_a_clear_focus and not stands_alone:
        return
    doubts = (
        (not stands_alone and not (cue.link and _stands_alone(run[0].statement, topics, language)))
        + (spans_two and not cue.has_sides)  # the reason may be the whole paragraph
        + (focus != sentence.statement and len(focus) > _MAX_FOCUS_CHARACTERS)
    )
    sides = _sides(sentence, run, spans_two, language) if cue.has_sides else ()
    yield replace(
        slot,
        merit=slot.merit * DOUBT**doubts,
        focus_stands_alone=stands_alone,
        point=_point(sentence, focus, run, language),
        sides=sides,
        is_long=slot.is_long or bool(sides),
    )


def _is_no_rule(focus: str, sentence: Sentence, topics: Topics, language: str) -> bool:
    """A made-up case, a step in an argument, an event or a lead into the next topic."""
    return (
        topics.has_a_strangers_name(focus)
        or topics.is_argued
        or topics.is_told(sentence.statement)
        or (topics.is_narrative and bool(phrasing(language).find("gives_a_year", sentence.statement)))
        or bool(phrasing(language).find("leads_in", sentence.statement))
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
