"""Grammars (GBNF) that hold the embedded model to one question of the kind asked for, with no chatter around it."""

import json
import re

from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_assets.candidate_questions.slots import Slot
from qacgen_resources.language.words import content_words

_QUESTION = r'[^?\n]+ "?"'
ONE_QUESTION = f"root ::= {_QUESTION}"
# The question comes first. A small model that names an answer first goes on to ask about that answer.
_WITH_ANSWER = {
    "factoid": r'root ::= "Q: " {question} "\nA: " [^\n]+',
    "calculation": r'root ::= "Q: " {question} "\nSum: " [-+*/^()., 0-9]+ "\nA: " [^\n]+',
}
_PLACEHOLDER = re.compile(r"(TERM|NAMED)(\d)|FIELD")


def grammar_for(prompt: str, slot: Slot, language: str) -> str:
    words = phrasing(language)
    if frames := _frames(prompt, slot, language):
        filled = (_PLACEHOLDER.sub(lambda found: _filling(found, slot, language), frame) for frame in frames)
        return "root ::= " + " | ".join(each for each in filled if not words.find("mixes_numbers", each))
    openings = " | ".join(map(_literal, _openings(prompt, slot, language)))
    question = f"({openings}) {_QUESTION}" if openings else _QUESTION
    return _WITH_ANSWER.get(prompt, "root ::= {question}").format(question=question)


def _openings(prompt: str, slot: Slot, language: str) -> list[str]:
    """Offered "How many", a small model asks it of a sentence that counts nothing."""
    words = phrasing(language)
    if slot.openings:
        return list(slot.openings)
    has_a_figure = any(words.find("has_a_figure", quote.quote) for quote in slot.evidence)
    return words.texts(f"opens_{prompt}") + words.texts(f"opens_{prompt}_on_a_figure") * has_a_figure


def _frames(prompt: str, slot: Slot, language: str) -> list[str]:
    if not slot.terms:
        return []
    words, subject = phrasing(language), chapter_subject(slot, language)
    is_everyday_word = (
        len(slot.terms) == 1
        and not words.find("is_technical", slot.terms[0])
        and slot.terms[0].islower()
        and bool(set(content_words(subject, language)) - set(content_words(slot.terms[0], language)))
    )
    frames = words.texts(f"frames_{prompt}{'_in_field' * is_everyday_word}")
    if frames and prompt in ("unanswerable", "two_terms"):  # the model would take the same one each time
        return [frames[int(slot.id, 16) % len(frames)]]
    if slot.passage.kind == "glossary":  # an entry does not show which article its term takes
        return [frame for frame in frames if "NAMED" not in frame] or frames
    return frames


def _filling(placeholder: re.Match[str], slot: Slot, language: str) -> str:
    if placeholder[0] == "FIELD":
        return _literal(chapter_subject(slot, language))
    words = phrasing(language)
    articles = words.texts("articles")
    position = int(placeholder[2]) - 1
    term = slot.terms[position]
    if placeholder[1] == "TERM":
        return _literal(term)
    if slot.runs[position][0].chunk.kind == "glossary":
        entry = words.find("glossary_entry", slot.evidence[position].quote)
        is_a_noun = entry is not None and entry["meaning"].lower().startswith(tuple(articles))
        may_take_one = is_a_noun and not words.find("takes_no_article", slot.evidence[position].quote)
        return f"({' | '.join(map(_literal, articles))})? " * may_take_one + _literal(term)
    before = f" {slot.evidence[position].quote.lower()}".partition(term.lower())[0]
    return _literal(next((article for article in articles if before.endswith(f" {article}")), "") + term)


def chapter_subject(slot: Slot, language: str) -> str:
    """The chapter's title, if that names a subject."""
    title = slot.passage.heading_path[0].strip(" .?") if slot.passage.heading_path else ""
    return "" if phrasing(language).find("is_no_subject", title) else title


def _literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
