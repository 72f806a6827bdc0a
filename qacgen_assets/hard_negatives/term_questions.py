"""The two ways to ask about a defined term: for the term, given its meaning, and for its meaning in the glossary."""

import re

from qacgen_assets.hard_negatives.drafts import Subject, capitalised, mentions
from qacgen_assets.hard_negatives.frames import frames_of
from qacgen_assets.hard_negatives.statements import Statement
from qacgen_assets.hard_negatives.terms import ARTICLE, without_article
from qacgen_assets.judged_triplets.wording import sentences_of
from qacgen_assets.semantic_chunks.glossary import with_a_colon
from qacgen_resources.lake.rows.items import Evidence, JudgedItem

_ASKS_FOR_THE_TERM = {"en": "What is the term for {}?", "es": "¿Qué término designa {}?"}
_ASKS_FOR_THE_MEANING = {"en": 'What is meant by "{}"?', "es": '¿Qué se entiende por "{}"?'}
_IS = {"en": "is", "es": "es"}
_ASKS_WHAT_MEANS = "What term means {}?"
_TERM_ASKED_ABOUT = re.compile(
    r'["“«]([^"”»]+)["”»]'
    r"|^(?:What (?:is|are)(?: meant by)?|¿Qué (?:es|son|se entiende por)) ([\w’\' -]{1,50}?)(?: in .*)?\?$"
)
_ASIDE = re.compile(r",? \([^()]*\)")
_DESCRIBING = re.compile(r"^(?:\([^()]*\),? )?(?:describ(?:es|ing) |refers to )?")
_AFTERTHOUGHT = re.compile(
    r"[;—]|\. |, \w+: |, (?:which|that is|meaning) |, and (?:it|they|their|is|are|the|\w+s (?:are|form|have|make))\b"
    r"| and does\b"
)
_LAST_OF_A_LIST = re.compile(r", \w+(?: \w+)?, and (?:the|their)$")
# What these say is a word's history, or holds for many things.
_DEFINES_NOTHING = re.compile(
    r"^[“\"]|^(?:an )?(?:abbreviation|acronym) |^(?:an? (?:member|kind|type|example|variation) of \S+)$"
    r"|\b(?:this|these)\b| (?:in|within|of) it$",
    re.I,
)
_PLURAL_CLASS = r"(?:[\w,-]+ ){0,4}\w+s (?:that|which|whose|with) "
_LEAST_DEFINING_WORDS = 5


def asking_for_the_term(subject: Subject) -> JudgedItem | None:
    """The chapter's glossary goes first, since its entries tell terms apart."""
    item, term = subject.item, term_asked_about(subject.item)
    if not term:
        return None
    wordings = [(term, _cut(_meaning(subject, term)), item.evidence)]
    if entry := _own_entry(subject, term):
        wordings.insert(0, (_name(entry), glossary_meaning(entry), _place(entry)))
    for name, meaning, evidence in wordings:
        if _can_be_asked(name, meaning):
            if not subject.vocabulary.verbs.is_a_name(meaning.split()[0]):
                meaning = meaning[0].lower() + meaning[1:]
            asking = _ASKS_WHAT_MEANS if meaning.startswith(("that ", "to ")) else _ASKS_FOR_THE_TERM[item.language]
            return _reworded(item, asking.format(meaning), capitalised(name), evidence)
    return None


def asking_for_the_meaning(subject: Subject) -> JudgedItem | None:
    """With the glossary's words for its answer, so that other entries read like it."""
    item, term = subject.item, term_asked_about(subject.item)
    entry = _own_entry(subject, term) if term else None
    if not entry or not _can_be_asked(_name(entry), glossary_meaning(entry)):
        return None
    question = _ASKS_FOR_THE_MEANING[item.language].format(_name(entry))
    question = item.question if f'"{_name(entry)}"' in item.question else question
    return _reworded(item, question, f"{capitalised(glossary_meaning(entry))}.", _place(entry))


def as_a_statement(item: JudgedItem) -> str:
    """The answer with the term that it defines, since the verifier can't judge a long phrase with no subject."""
    term = term_asked_about(item)
    return (
        f"{capitalised(term)} {_IS[item.language]} {item.answer[0].lower()}{item.answer[1:]}" if term else item.answer
    )


def term_asked_about(item: JudgedItem) -> str:
    asked = _TERM_ASKED_ABOUT.search(item.question)
    is_a_definition = item.question_type == "definition" and item.language in _ASKS_FOR_THE_TERM
    return (
        without_article(asked[1] or asked[2]) if asked and is_a_definition and not meaning_asked(item.question) else ""
    )


def glossary_meaning(entry: Statement) -> str:
    """Empty unless it is a glossary's entry that opens with the thing's class."""
    said = _DESCRIBING.sub("", with_a_colon(entry.sentence).partition(": ")[2])
    return _cut(said) if entry.chunk.kind == "glossary" and ARTICLE.match(said) else ""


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


def _own_entry(subject: Subject, term: str) -> Statement | None:
    entry = subject.vocabulary.definition_of(term)
    is_here = entry and entry.chunk.chapter_key == subject.item.chapter_key and entry.sentence in entry.chunk.text
    return entry if is_here else None


def _name(entry: Statement) -> str:
    return _ASIDE.sub("", entry.about)


def _place(entry: Statement) -> tuple[Evidence, ...]:
    chunk, quote = entry.chunk, entry.sentence
    return (Evidence(chunk_id=chunk.id, chapter_key=chunk.chapter_key, start=chunk.text.index(quote), quote=quote),)


def _cut(meaning: str) -> str:
    meaning = _ASIDE.sub("", meaning)
    ends = (
        each.start() for each in _AFTERTHOUGHT.finditer(meaning) if not _LAST_OF_A_LIST.search(meaning, 0, each.end())
    )
    return meaning[: next(ends, None)].strip(",. ")


def _reworded(item: JudgedItem, question: str, answer: str, evidence: tuple[Evidence, ...]) -> JudgedItem:
    labels = {"cognitive_level": "remember", "difficulty": "beginner"}
    return item.model_copy(update={"question": question, "answer": answer, "evidence": evidence, **labels})


def _meaning(subject: Subject, term: str) -> str:
    item = subject.item
    first, name = _ASIDE.sub("", sentences_of(item.answer, item.language)[0]), re.escape(term)
    wordings = (
        rf"(?:{ARTICLE.pattern})?{name} (?:is|are) (?P<meaning>(?:{ARTICLE.pattern}|{_PLURAL_CLASS}).+)",
        rf"(?P<meaning>[^,]+) (?:is|are) (?:called|known as|termed) (?:{ARTICLE.pattern})?{name}(?:[,.].*)?",
    )
    for wording in wordings if item.language == "en" else ():
        if found := re.fullmatch(wording, first, re.I):
            return found["meaning"].removeprefix("defined as ")
    frames = frames_of(subject)
    said = frames[0].said if len(frames) == 1 and "definition" in frames[0].kind else ""
    # A verb may follow "are" or an entry's colon: "fats are broken down", "polygon: looks like a graph".
    verb = subject.vocabulary.verbs.read(said.partition(" ")[0].lower())
    is_inflected = verb and verb[1] == "singular" and not re.match(r"\w+ (?:that|which|of|in|with|for) ", said)
    return "" if is_inflected or re.match(r"\w+(ed|en) ", said) else said
