"""What the book says, cut so that it can be said of something else: definitions, reasons and what things do."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from qacgen_assets.hard_negatives.terms import ARTICLE, LONGEST_TERM_WORDS, glossary_entries, without_article
from qacgen_assets.hard_negatives.verbs import MODALS, Verbs
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.language.sentences import sentence_spans
from qacgen_resources.language.words import content_words, stop_words

Kind = Literal["definition", "plural definition", "quality", "reason", "action"]
_Reading = tuple[Kind, str, str]

BECAUSE = re.compile(r"\b(?:because|porque|ya que|debido a que) (?!of\b)", re.I)
DEFINES = re.compile(
    r"(?:(?:is|are|es|son) (?:defined as )?(?=(?:an?|the|any|el|la|los|las|un[ao]?s?) )"
    r"|are (?=(?:[\w-]+ ){0,2}\w+[^su]s (?:that|of|for|in) )|means |refers? to |se refiere a )"
)
_SUBJECT = r"(?!(?:Si|Cuando|En|Para) )((?:[\w’'-]+ ){1,5}?)"
_SPANISH_CLAUSE = re.compile(
    rf"{_SUBJECT}(?=(?:(?:es|son) (?:el|la|los|las|un\w*)|(?:tiene|permite|devuelve|sirve|contiene)n?) )"
)
_SPANISH_PLURAL = re.compile(r"(son|\w+en) ")
_NAMING = re.compile(
    r"(?P<meaning>(?:The|An?) [^,]{15,}?) (?P<verb>is|are) (?:called|known as|termed) "
    r"(?:an? |the )?(?!its)(?P<term>[\w -]+)"
)
_PLURAL_MEANING = re.compile(
    r"(?!an? )((?!of |in )[\w-]+ ){0,3}?[\w-]+[^sui]s (that|of|in|on|for|with|between)\b|l[ao]s ", re.I
)
_DESCRIBES = re.compile(r"(describes?|refers to|of|with|without|\w+ing) (?!of )")
_NO_DEFINITION = re.compile(
    r"\w+ (same|better|good|more|most|very|bit|little|only|important|common|useful|great"
    r"|major|chief|key|serious|significant|interesting|extra\w+)\b"
)
_CUT_SHORT = re.compile(r"\b(whereby|(by|in|during|through) which)( \S+){0,2}$|^not only ", re.I)
_OPENING_ASIDE = re.compile(r"^\([^()]*\),? ")
_ASIDE = re.compile(r" \([^()]*\)|, (?:on the other hand|however|for example|in contrast|then),")
# These lean on the words round them, and make no sense elsewhere.
_LEANS = re.compile(
    r"\b(this|these|those|such|also|too|another|others|former|latter|above|below|here|however|therefore|thus|then"
    r"|figure|table|chapter|section|example|I|you|your|my|me|he|she|his|her|him|called|known|just|again|second|third"
    r"|whereas|while|both|like|but|instead|further|similarly|additional\w*|so|now|later|earlier|even|still|one way"
    r"|mientras|pero|est[aeo]s?|es[aeo]s?|también|otr[oa]s?|mism[oa]s?|anterior|ejemplo|capítulo|figura|\w+mos"
    r"|nuestr\w+)\b|[\[\]:;?!\n`“”\"$=()]|\. |^\W|^(as|for|in|if|when|with|by|to|and|or|its|their|si|en|al) ",
    re.I,
)
_PRONOUN = re.compile(r"\b(it|its|itself|they|them|their|there|we|our|us|that is|su|sus)\b", re.I)
# What says this little is true of almost anything.
_VAGUE = re.compile(r"\b(various|variety|numerous|many|several|important|roles?|ways|referred|classified)\b", re.I)
_PEOPLE = re.compile(r"\b(\w+ists?|researchers?|students?|people|one|we|you|I)$", re.I)
_TAIL = re.compile(
    r"[;:—]| [-–] |\. | and (?:is|they|it) |, (?:\w+ )?which\b"
    r"|,? (?:such as|because|although|whereas|while|but|so that|as well as)\b"
    r"|, (?:and (?:is|are|the|it|they|thus|so|an?)\b|\w+ing\b|as|so|called|like|where|with|especially|often)\b"
)
_BEFORE_THE_VERB = re.compile(rf"^(?:(?:{'|'.join(sorted(MODALS - {'cannot'}))}|also|often|then) )+")
_AUXILIARY = re.compile(rf"\b({'|'.join(sorted(MODALS))}|is|are|was|were|has|have|do|does|be)\b")
# What follows these verbs depends on what stood before them.
_EMPTY_VERBS = frozenset(
    """mean say see think call consider note refer describe include occur seem appear tend happen know go show follow
    begin start continue come range vary differ play""".split()  # noqa: SIM905
)
_LEAST_WORDS, _MOST_WORDS = 4, 30


@dataclass(frozen=True)
class Statement:
    kind: Kind
    about: str
    """The term that it defines, the fact that it explains, or whatever does the action."""
    text: str
    """From after "is" or "because", or from an English action's verb, uninflected; without a full stop."""
    sentence: str
    chunk: Chunk
    about_stems: frozenset[str]
    stems: frozenset[str]
    can_be_lent: bool
    """False for a glossary entry whose wording would not fit another term."""


@dataclass(frozen=True)
class Split:
    subject: str
    """With its trailing space."""
    predicate: str
    is_plural: bool | None
    start: int = 0
    """Of the subject in its sentence."""


def split_clause(sentence: str, language: str, verbs: Verbs) -> Split | None:
    if language == "en" and (clause := verbs.clause(sentence)):
        return Split(
            sentence[clause.start : clause.verb_start], sentence[clause.verb_start :], clause.is_plural, clause.start
        )
    if language == "es" and (subject := _SPANISH_CLAUSE.match(sentence)):
        return Split(subject[1], sentence[subject.end() :], bool(_SPANISH_PLURAL.match(sentence, subject.end())))
    return None


def statements_in(chunk: Chunk, language: str, terms: set[str], verbs: Verbs) -> Iterator[Statement]:
    """`terms` are the book's technical terms, in lower case."""
    readings: list[tuple[str, _Reading]] = [
        (_as_printed(term, entry, chunk), (kind_of_entry(meaning), term, meaning[0].lower() + meaning[1:]))
        for term, entry in glossary_entries(chunk)
        if (meaning := _OPENING_ASIDE.sub("", entry)) and not chunk.unreadable
    ]
    for start, end in sentence_spans(chunk.text, language) if chunk.kind in ("prose", "definition", "summary") else ():
        if not any(span.start < end and start < span.end for span in chunk.unreadable):
            sentence = chunk.text[start:end]
            readings += [(sentence, each) for each in dict.fromkeys(_prose(_bare(sentence), language, terms, verbs))]
    for sentence, (kind, about, whole) in readings:
        text = without_tail(whole)
        fits = _LEAST_WORDS <= len(text.split()) <= _MOST_WORDS and stands_alone(kind, text, language)
        if fits or (text and chunk.kind == "glossary"):
            stems = [frozenset(content_words(each, language)) for each in (_bare(about), text)]
            can_be_lent = fits and (chunk.kind != "glossary" or bool(ARTICLE.match(text)))
            yield Statement(kind, about, text, sentence, chunk, stems[0], stems[1], can_be_lent)


def _as_printed(term: str, meaning: str, chunk: Chunk) -> str:
    return on_two_lines if (on_two_lines := f"{term}\n{meaning}") in chunk.text else f"{term}: {meaning}"


def without_tail(text: str) -> str:
    """Up to the first clause that only adds to it."""
    return _TAIL.split(_bare(text))[0].rstrip(",. ")


def kind_of_entry(meaning: str) -> Kind:
    return "quality" if _DESCRIBES.match(meaning) else kind_of_definition(meaning)


def _bare(sentence: str) -> str:
    return _ASIDE.sub("", sentence).rstrip("., ")


def stands_alone(kind: Kind, text: str, language: str) -> bool:
    last = text.split()[-1]
    if _LEANS.search(text) or (last in stop_words(language) and last not in ("it", "them")) or last.endswith("ly"):
        return False
    if _CUT_SHORT.search(text):
        return False
    if kind not in ("reason", "action"):
        return not _NO_DEFINITION.match(text)
    return not (_PRONOUN.search(text) or _VAGUE.search(text) or "," in text)


def kind_of_definition(meaning: str) -> Kind:
    return "plural definition" if _PLURAL_MEANING.match(meaning) else "definition"


def _prose(sentence: str, language: str, terms: set[str], verbs: Verbs) -> Iterator[_Reading]:
    if (link := BECAUSE.search(sentence)) and link.start():
        yield "reason", sentence[: link.start()], sentence[link.end() :]
    if (naming := _NAMING.fullmatch(sentence)) and len(naming["term"].split()) <= LONGEST_TERM_WORDS:
        meaning = naming["meaning"][0].lower() + naming["meaning"][1:]
        yield "plural definition" if naming["verb"] == "are" else "definition", naming["term"], meaning
        return
    if (split := split_clause(sentence, language, verbs)) is None:
        return
    about = without_article(split.subject)
    is_a_term = about.lower() in terms
    leans = _LEANS.search(split.subject) or _PRONOUN.search(split.subject)
    if link := DEFINES.match(split.predicate):
        # "The result is a list" defines nothing, but "Hedonism is a view" does, in bold or not.
        is_general = (
            not (leans or split.subject.lower().startswith("the ")) and len(about.split()) <= LONGEST_TERM_WORDS
        )
        if is_a_term or (is_general and language == "en"):
            yield "plural definition" if split.is_plural else "definition", about, split.predicate[link.end() :]
    elif language != "en":
        if is_a_term and not split.is_plural:
            yield "action", about, split.predicate
    elif not (leans or _PEOPLE.search(about)):
        if not split.start:
            # Any plain fact can be offered as the reason for another.
            yield "reason", "", sentence if verbs.is_a_name(sentence.split()[0]) else sentence[0].lower() + sentence[1:]
        if is_a_term or about.lower().rpartition(" ")[2] in terms:
            yield from _action(about, split.predicate, verbs)


def _action(about: str, predicate: str, verbs: Verbs) -> Iterator[_Reading]:
    word, _, rest = _BEFORE_THE_VERB.sub("", predicate).partition(" ")
    rest = _TAIL.split(rest)[0]
    # A second verb would keep its old form, and an auxiliary shows that the first was really a noun.
    has_second = any(map(verbs.read, re.findall(r"\b(?:and|or) (?:\w+ly |then )?(\w+)", rest)))
    has_auxiliary = _AUXILIARY.search(re.split(r"\b(?:that|when|if)\b", rest)[0])
    verb, form = verbs.read(word) or ("", "ing")
    if form != "ing" and verb not in _EMPTY_VERBS and not (has_second or has_auxiliary):
        yield "action", about, f"{verb} {rest}"
