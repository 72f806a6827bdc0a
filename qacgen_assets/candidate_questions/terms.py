"""Slots about the terms that a chapter defines: their meaning, name and siblings, and what the book leaves out."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_assets.candidate_questions.sentences import Sentence
from qacgen_assets.candidate_questions.slots import DOUBT, Slot, favoured
from qacgen_assets.candidate_questions.topics import Topics
from qacgen_resources.lake.rows.items import QuestionType
from qacgen_resources.language.sentences import is_in_brackets
from qacgen_resources.language.words import content_words

_MAX_TERM_WORDS = 4
_MIN_DEFINING_WORDS = 3
_GENUS_WORDS = 4
_SAME_PATTERN_WORDS = 4
_MIN_KINSHIP = 2
_ALIKE_DEFINITIONS = 0.25
_MAX_TERMS_PAIRED = 150
_WORTH_OF_NAMING = 0.95  # a term, against that of explaining it


def definition_slots(
    sentence: Sentence, term: str, run: tuple[Sentence, ...], merit: float, topics: Topics, language: str
) -> Iterator[Slot]:
    """`term` is what the sentence defines, if anything."""
    defining = {word for each in run for word in each.words} - set(content_words(term, language))
    if term and len(defining) >= _MIN_DEFINING_WORDS:
        term = topics.as_written_mid_sentence(term)
        if phrasing(language).find("restates", sentence.text):
            merit /= 2
        elif _may_be_a_remark(sentence, term, topics, language):
            merit *= DOUBT
        elif topics.is_term(term):
            merit = favoured(merit)
        yield Slot("definition", "remember", (run,), merit, (term,))


def _may_be_a_remark(sentence: Sentence, term: str, topics: Topics, language: str) -> bool:
    is_plain = sentence.chunk.kind in ("summary", "glossary", "definition")
    is_plain = is_plain or bool(phrasing(language).find("defines", sentence.statement))
    return not is_plain and topics.is_introduced_elsewhere(term, sentence.chunk)


def best_definitions(slots: Sequence[Slot], language: str) -> list[Slot]:
    """A book defines a term in its text, its summary and its glossary; the best of them will do."""
    by_merit = sorted((slot for slot in slots if slot.question_type == "definition"), key=lambda slot: slot.merit)
    return list({tuple(content_words(slot.terms[0], language)): slot for slot in by_merit}.values())


def slots_about_terms(definitions: Sequence[Slot], topics: Topics, language: str) -> Iterator[Slot]:
    yield from _sibling_comparisons(definitions, topics, language)
    for slot in (slot for slot in definitions if topics.is_term(slot.terms[0])):
        if len(slot.runs[0]) == 1:
            merit, openings = slot.merit * _WORTH_OF_NAMING, tuple(phrasing(language).texts("opens_factoid_on_a_term"))
            yield Slot("factoid", "remember", slot.runs, merit, hidden_term=slot.terms[0], openings=openings)
        if phrasing(language).find("is_technical", slot.terms[0]):
            yield Slot("unanswerable", "remember", slot.runs, slot.merit, slot.terms)


def is_a_name(term: str, language: str) -> bool:
    words = term.split()
    if phrasing(language).find("is_no_name", term):
        return False
    return 0 < len(words) <= _MAX_TERM_WORDS and all(content_words(word, language) for word in (words[0], words[-1]))


def only_remarks(match: re.Match[str], language: str) -> bool:
    """Whether "X is the…" goes on to praise X or to rank it, and not to say what it is."""
    return bool(phrasing(language).find("does_not_define", match.string[match.end("term") :]))


def defined_term(sentence: Sentence, topics: Topics, language: str) -> str:
    words = phrasing(language)
    if sentence.chunk.kind == "glossary":
        match = words.find("glossary_entry", sentence.text)
        return match["term"].strip() if match and _is_a_headword(match["term"].strip(), sentence, language) else ""
    match = words.find("defines", sentence.statement)
    # With the term in brackets, the sentence is about something else.
    if match and is_a_name(match["term"], language) and not is_in_brackets(match.string, match.start("term")):
        return match["term"].strip()
    match = words.find("may_define", sentence.statement)
    if not match or only_remarks(match, language) or topics.is_a_label(match["term"]):
        return ""
    return match["term"] if is_a_name(match["term"], language) and topics.is_term(match["term"]) else ""


def _is_a_headword(term: str, sentence: Sentence, language: str) -> bool:
    """A long entry has colons of its own, as in "The notation is: …"."""
    opens_a_line = not sentence.chunk.text[: sentence.start].rpartition("\n")[2].strip("-* ")
    is_stressed = any(each.startswith(term) for each in sentence.chunk.terms)
    return is_stressed or (opens_a_line and (not sentence.chunk.terms or is_a_name(term, language)))


def _sibling_comparisons(definitions: Sequence[Slot], topics: Topics, language: str) -> Iterator[Slot]:
    """Pairs such as "kinetic energy" and "potential energy". Each term is in one pair, with its closest kin."""
    best = sorted(definitions, key=lambda slot: -slot.merit)[:_MAX_TERMS_PAIRED]
    in_order = sorted(best, key=lambda slot: (slot.passage.position, slot.evidence[0].start))
    defining = {slot.id: set(defining_words(slot, language)) for slot in in_order}
    kin = [
        (_kinship(first, second, topics, language), first, second)
        for first, second in combinations(in_order, 2)
        if defining[first.id] & defining[second.id] or is_one_family(first.terms[0], second.terms[0], language)
    ]
    paired: set[str] = set()
    for kinship, first, second in sorted(kin, key=lambda pair: -pair[0]):
        if kinship >= _MIN_KINSHIP and not paired & {first.id, second.id}:
            paired |= {first.id, second.id}
            question_type: QuestionType = "comparison" if first.passage.id == second.passage.id else "multi_hop"
            merit, terms = min(first.merit, second.merit), first.terms + second.terms
            yield Slot(
                question_type, "analyze", first.runs + second.runs, merit, terms, prompt="two_terms", is_long=True
            )


def can_be_compared(first: Slot, second: Slot, language: str) -> bool:
    """Whether two defined terms are apart: neither is a kind or a part of the other."""
    names = [content_words(slot.terms[0], language) for slot in (first, second)]
    if not all(names) or set(names[0]) <= set(names[1]) or set(names[1]) <= set(names[0]):
        return False
    shorter, longer = sorted((first.terms[0].lower(), second.terms[0].lower()), key=len)
    if set(first.runs[0]) & set(second.runs[0]) or longer.startswith(shorter) or shorter in longer[len("non-") :]:
        return False
    reach = _GENUS_WORDS if is_one_family(first.terms[0], second.terms[0], language) else None
    mentions = zip(names, reversed(names), (second, first), strict=True)
    return not any(
        set(name) - set(other) <= set(defining_words(slot, language)[:reach]) for name, other, slot in mentions
    )


def defining_words(definition: Slot, language: str) -> list[str]:
    name = content_words(definition.terms[0], language)
    return [word for word in content_words(definition.evidence[0].quote, language) if word not in name]


def _kinship(first: Slot, second: Slot, topics: Topics, language: str) -> float:
    """A point for each sign: names of one family, definitions on one pattern, and a place side by side."""
    if not can_be_compared(first, second, language):
        return 0
    names = [content_words(slot.terms[0], language) for slot in (first, second)]
    own, other = (set(defining_words(slot, language)) for slot in (first, second))
    likeness = len(own & other) / max(len(own | other), 1)
    are_neighbours = first.passage.kind != "glossary" and second.passage.position - first.passage.position <= 1
    are_alike = (likeness >= _ALIKE_DEFINITIONS) + (
        likeness >= _ALIKE_DEFINITIONS and len(own & other) >= _SAME_PATTERN_WORDS
    )
    signs = is_one_family(first.terms[0], second.terms[0], language) + are_alike * (
        abs(len(names[0]) - len(names[1])) < 2
    )
    if not signs:
        return 0
    return signs + likeness + are_neighbours + 2 * topics.lists_together(*first.terms, *second.terms)


def is_one_family(first: str, second: str, language: str) -> bool:
    """They share their noun, or are single words with one ending, as "endocytosis" and "exocytosis" are."""
    head = 0 if phrasing(language).knows("noun_comes_first") else -1
    own, other = first.lower().split(), second.lower().split()
    if len(own) == len(other) == 1:
        return min(len(first), len(second)) > 7 and first[-6:] == second[-6:] and not first.endswith("ation")
    return len(own) == len(other) and content_words(own[head], language) == content_words(other[head], language)
