"""Chooses evidence. A small model writes a good question from a good sentence and a bad one from any other."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from qacgen_assets.candidate_questions.explanations import explanation_slots
from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_assets.candidate_questions.sentences import (
    Sentence,
    evidence_passages,
    has_a_loose_symbol,
    has_displays,
    is_elaborated,
    is_in_a_scene,
    run_around,
    split_sentences,
)
from qacgen_assets.candidate_questions.slots import DOUBT, Slot, favoured
from qacgen_assets.candidate_questions.terms import (
    best_definitions,
    defined_term,
    definition_slots,
    is_a_name,
    slots_about_terms,
)
from qacgen_assets.candidate_questions.topics import Topics
from qacgen_assets.candidate_questions.worked_sums import worked_sums
from qacgen_assets.candidate_questions.worth import worth
from qacgen_resources.lake.rows.text import Chunk

MAX_RUN_CHARACTERS = 460
_MIN_CHARACTERS = 45
_MIN_CHARACTERS_OF_A_THEOREM = 30
_MAX_WORDS_OF_A_FACT = 35  # of a longer sentence, a small model asks what its main point is
_NAMES_THAT_FIX_AN_EVENT = 2
_EXPOSITORY = frozenset({"prose", "definition", "theorem", "equation", "code", "summary", "glossary"})
_NAME_OR_NUMBER = re.compile(r"(?<=[a-z,] )[A-ZÀ-Þ][a-zà-ÿ]+|\d")
_DATUM = re.compile(r"(?<![\w^.-])(?!(?:1[5-9]|20)\d\d\b)\d[\d.,]*\d\b(?![%.,]\d|%|-)")  # and no year
_WORTH_OF_A_GLOSSARY_ENTRY = 0.6


def find_slots(chunks: Sequence[Chunk], language: str) -> list[Slot]:
    """The slots that a chapter's own wording points to."""
    passages = evidence_passages(chunks)
    topics = Topics(passages, language)
    slots: list[Slot] = []
    for passage in passages:
        sentences = _before_any_proof(passage, language)
        # Where a book proves, a sum is a step of an argument, and solves no problem.
        slots += (replace(s, merit=s.merit * DOUBT ** (2 * topics.proves)) for s in worked_sums(sentences, language))
        if passage.kind in _EXPOSITORY:
            slots += [slot for at in range(len(sentences)) for slot in _slots_at(sentences, at, topics, language)]
    definitions = best_definitions(slots, language)
    slots = [slot for slot in slots if slot.question_type != "definition"]
    slots += [*definitions, *slots_about_terms(definitions, topics, language)]
    left_out = phrasing(language).texts("beyond_a_small_model")
    slots = [slot for slot in slots if slot.question_type not in left_out]
    return list({slot.id: slot for slot in slots}.values())


def find_definitions(passages: Sequence[Chunk], topics: Topics, language: str) -> list[Slot]:
    """Every definition of a term in a chapter's evidence, at a fraction of the cost of all its slots."""
    slots: list[Slot] = []
    for passage in passages:
        sentences = _before_any_proof(passage, language) if passage.kind in _EXPOSITORY else []
        for at, sentence in enumerate(sentences):
            if sentence.is_general and defined_term(sentence, topics, language):
                slots += [s for s in _slots_at(sentences, at, topics, language) if s.question_type == "definition"]
    return slots


def _before_any_proof(passage: Chunk, language: str) -> list[Sentence]:
    words = phrasing(language)
    return list(takewhile(lambda each: not words.find("opens_a_proof", each.text), split_sentences(passage, language)))


def _slots_at(passage: Sequence[Sentence], position: int, topics: Topics, language: str) -> Iterator[Slot]:
    sentence, words = passage[position], phrasing(language)
    short = tuple(run_around(passage, position, explains=False, max_characters=MAX_RUN_CHARACTERS))
    least = _MIN_CHARACTERS_OF_A_THEOREM if sentence.chunk.kind == "theorem" else _MIN_CHARACTERS
    if not short or short[-1].end - short[0].start < least:
        return
    term = defined_term(sentence, topics, language)
    if sentence.chunk.kind == "glossary":
        yield from definition_slots(sentence, term, short, _WORTH_OF_A_GLOSSARY_ENTRY, topics, language)
        return
    merit = min(worth(each, passage, topics, language) for each in {short[0], sentence})
    if sentence.leans_back:
        merit *= 0.9 if len(short) == 2 and words.find("opens_with_a_pronoun", sentence.statement) else DOUBT
    merit *= DOUBT ** _doubts_about(short, topics, language)
    long = tuple(run_around(passage, position, explains=True, max_characters=MAX_RUN_CHARACTERS))
    for slot in definition_slots(sentence, term, short, merit, topics, language):
        yield replace(slot, is_long=is_elaborated(sentence, long))
    is_beside_a_listing = has_displays(passage) and is_in_a_scene(sentence, passage, language)
    if sentence.tells_of_self or (is_beside_a_listing and words.find("is_particular", sentence.text)):
        return
    lacks_holder = topics.is_argued and not any(words.find("names_a_holder", each.text) for each in short)
    for slot in (
        *_fact_slots(sentence, term, short, merit, topics, language),
        *explanation_slots(sentence, long, merit, topics, language),
    ):
        setting = topics.field_of(sentence.chunk) if topics.is_argued and not slot.terms else ""
        doubts = lacks_holder * (1 if setting else 2)
        needs_a_name = topics.is_told(sentence.statement) and not slot.terms
        if needs_a_name:
            given = slot.focus or short[0].statement
            doubts += 2 * (not words.find("names_or_dates", given)) + bool(words.find("stands_for_someone", given))
        yield replace(slot, merit=slot.merit * DOUBT**doubts, setting=setting, needs_a_name=needs_a_name)


def _doubts_about(run: Sequence[Sentence], topics: Topics, language: str) -> int:
    """What counts against any question on the run's last sentence."""
    words, sentence = phrasing(language), run[-1]
    is_an_aside = any(words.find("titles_an_aside", title) for title in sentence.chunk.heading_path[1:])
    is_loose = topics.proves and has_a_loose_symbol(" ".join(each.statement for each in run), language)
    # An example's data spill into the prose around it.
    has_data = (
        topics.works_examples and _DATUM.search(sentence.statement) and not words.find("defines", sentence.statement)
    )
    return topics.has_private_abbreviation(sentence.text) + is_an_aside + 2 * is_loose + 2 * bool(has_data)


def _fact_slots(
    sentence: Sentence, term: str, run: tuple[Sentence, ...], merit: float, topics: Topics, language: str
) -> Iterator[Slot]:
    """A sentence that explains is kept for a question that asks for the explanation."""
    words = phrasing(language)
    if len(run) > 2 or not topics.names_a_subject(run[0].statement):
        return
    for cue in ("gives_a_name", "names_in_passing", "tells_a_deed"):
        if len(run) == 1 and (match := words.find(cue, sentence.statement)) and is_a_name(match["name"], language):
            openings = tuple(words.texts(f"opens_{cue}"))
            yield Slot("factoid", "remember", (run,), favoured(merit), hidden_term=match["name"], openings=openings)
            break
    has_an_answer_to_name = bool(_NAME_OR_NUMBER.search(sentence.text)) or sentence.has_stressed_term
    explains = any(words.find(cue, sentence.statement) for cue in ("gives_reason", "contrasts", "sets_condition"))
    doubts = explains + any(words.find(cue, sentence.statement) for cue in ("says_little", "defines", "may_define"))
    doubts += (len(sentence.statement.split()) > _MAX_WORDS_OF_A_FACT) + sentence.continues
    if topics.is_told(sentence.statement) and not any(words.find("gives_a_year", each.text) for each in run):
        doubts += 1 + (sum(words.count("holds_a_name", each.text) for each in run) < _NAMES_THAT_FIX_AN_EVENT)
    # Left free, a small model asks what the impact of an event was, or its main point.
    openings = tuple(words.texts("opens_factoid_of_the_past")) * topics.is_told(sentence.statement)
    merit *= (1 if has_an_answer_to_name else 0.8) * DOUBT**doubts
    yield Slot("factoid", "remember", (run,), merit, openings=openings, defined_term=term)
