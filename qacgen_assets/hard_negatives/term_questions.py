"""A definition the other way round: the question gives the meaning, and the answer is the term."""

import re
from collections.abc import Iterator

from qacgen_assets.hard_negatives.drafts import Subject, capitalised, mentions
from qacgen_assets.hard_negatives.frames import frames_of
from qacgen_assets.hard_negatives.terms import ARTICLE, without_article
from qacgen_assets.judged_triplets.wording import claims_of
from qacgen_resources.lake.rows.items import Evidence, JudgedItem

_ASKS_FOR_THE_TERM = {"en": "What is the term for {}?", "es": "¿Qué término designa {}?"}
_ASKS_WHAT_MEANS = "What term means {}?"
_TERM_ASKED_ABOUT = re.compile(
    r'["“«]([^"”»]+)["”»]'
    r"|^(?:What (?:is|are)(?: meant by)?|¿Qué (?:es|son|se entiende por)) ([\w’\' -]{1,50}?)(?: in .*)?\?$"
)
_ASIDE = re.compile(r",? \([^()]*\)")
_DESCRIBING = re.compile(r"^(?:\([^()]*\),? )?(?:describ(?:es|ing) |refers to )?")
_AFTERTHOUGHT = re.compile(
    r"[;—]|\. |, (?:which|that is|meaning) |, and (?:it|they|their|is|are|the|\w+s (?:are|form|have|make))\b"
    r"| and does\b"
)
# What these say is a word's history, or holds for many things.
_DEFINES_NOTHING = re.compile(
    r"^[“\"]|^(?:an? (?:member|kind|type|example|variation) of \S+)$|\b(?:this|these)\b", re.I
)
_PLURAL_CLASS = r"(?:[\w,-]+ ){0,4}\w+s (?:that|which|whose|with) "
_LEAST_DEFINING_WORDS = 5


def turned_round(subject: Subject) -> JudgedItem | None:
    """For an item that defines one term. The chapter's glossary goes first, since its entries tell terms apart."""
    item, asked = subject.item, _TERM_ASKED_ABOUT.search(subject.item.question)
    if item.question_type != "definition" or not asked or item.language not in _ASKS_FOR_THE_TERM:
        return None
    term = without_article(asked[1] or asked[2])
    for name, said, evidence in (*_entries(subject, term), (term, _meaning(subject, term), item.evidence)):
        meaning = _AFTERTHOUGHT.split(_ASIDE.sub("", said))[0].strip(",. ")
        if _can_be_asked(name, meaning):
            if not subject.vocabulary.verbs.is_a_name(meaning.split()[0]):
                meaning = meaning[0].lower() + meaning[1:]
            asking = _ASKS_WHAT_MEANS if meaning.startswith(("that ", "to ")) else _ASKS_FOR_THE_TERM[item.language]
            changes = {"question": asking.format(meaning), "answer": capitalised(name), "evidence": evidence}
            return item.model_copy(update=changes | {"cognitive_level": "remember", "difficulty": "beginner"})
    return None


def meaning_asked(question: str) -> str:
    """Empty for a question that was not turned round."""
    for template in (*_ASKS_FOR_THE_TERM.values(), _ASKS_WHAT_MEANS):
        opening, _, ending = template.partition("{}")
        if question.startswith(opening):
            return question.removeprefix(opening).removesuffix(ending)
    return ""


def _can_be_asked(term: str, meaning: str) -> bool:
    is_whole = len(meaning.split()) >= _LEAST_DEFINING_WORDS and not _DEFINES_NOTHING.search(meaning)
    return is_whole and not (mentions(meaning, term) or re.search(r" (and|y) ", term))


def _entries(subject: Subject, term: str) -> Iterator[tuple[str, str, tuple[Evidence, ...]]]:
    """The glossary's name for the term, its meaning and their place."""
    entry = subject.vocabulary.definition_of(term)
    if entry and entry.chunk.kind == "glossary" and entry.chunk.chapter_key == subject.item.chapter_key:
        said = _DESCRIBING.sub("", entry.sentence.partition(": ")[2])
        start, chunk = entry.chunk.text.find(entry.sentence), entry.chunk
        if start >= 0 and ARTICLE.match(said):
            evidence = Evidence(chunk_id=chunk.id, chapter_key=chunk.chapter_key, start=start, quote=entry.sentence)
            yield _ASIDE.sub("", entry.about), said, (evidence,)


def _meaning(subject: Subject, term: str) -> str:
    item = subject.item
    first, name = _ASIDE.sub("", claims_of(item.answer, item.language)[0]), re.escape(term)
    wordings = (
        rf"(?:{ARTICLE.pattern})?{name} (?:is|are) (?P<meaning>(?:{ARTICLE.pattern}|{_PLURAL_CLASS}).+)",
        rf"(?P<meaning>[^,]+) (?:is|are) (?:called|known as|termed) (?:{ARTICLE.pattern})?{name}(?:[,.].*)?",
    )
    for wording in wordings if item.language == "en" else ():
        if found := re.fullmatch(wording, first, re.I):
            return found["meaning"].removeprefix("defined as ")
    frames = frames_of(subject)
    return frames[0].said if len(frames) == 1 and "definition" in frames[0].kind else ""
