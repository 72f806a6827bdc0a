"""Finds a book's names and terms, and the grammar that decides where one can stand for another.

There is no tagger: how the book itself uses a phrase (after which article, how often) says what it is.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.language.words import content_words, stop_words

LONGEST_TERM_WORDS = 3
WORD = re.compile(r"[^\W\d_][\w-]*")
ARTICLE = re.compile(r"(?:an?|the|any|el|la|los|las|una?) ", re.I)
AFTER_THE_CLASS = re.compile(r"(?<!type)(?<!kind)(?<!form) (?:that|which|of|in|on|to|with|for|by|between|que|de) ")
"""Ends the words with which a definition names its class: "an organelle" that…"""
_A_KIND_OF = re.compile(r"^.{0,20}\b(?:type|kind|form|one|series|group|any) of (?:the |two |several )?")
_AFTER_THE_HEAD = re.compile(
    r"(?<=\w{3}) (?:from|at|where|when|during|within|through|found|made|present|seen|unique|responsible|capable"
    r"|\w+(?:ed|ing)(?:$| (?:an?|the|from|at) ))"
)
_ABSTRACT = re.compile(r"(ion|sis|ism|ity|ing|[ae]nce|[gmp]y|phase)$")
_MOST_TERMS = 5000
_ARTICLES = {
    "en": {"the": "the", "a": "a", "an": "a", "each": "a"},
    "es": {"el": "el", "un": "el", "del": "el", "los": "los", "la": "la", "una": "la", "las": "las"},
}
_BEFORE_A_PLACE = frozenset({"in", "near", "throughout", "across", "en"})
_PLURAL = re.compile(
    r"(?<![sui])(?<!ic)(?<!bia)(?<!\bga)s$|(?<=[lr]i)a$|ae$|^(people|children|men|women|fungi|nuclei|data)$"
)
_BEFORE_A_NOUN = frozenset({"of", "in", "by", "for", "with", "from", "into", "through", "during"})
_NO_NOUN = re.compile(
    r"(ly|ed|est|[ae]ndo|mente)$|^(one|two|first|second|third|next|last|large|small|young|good|(any|some|every)(thing|one))$"
)


@dataclass(frozen=True)
class Term:
    text: str
    kind: str
    """Terms of one kind fit the same places: name or noun, number, gender, with or without an article."""
    is_technical: bool
    """A name, or something that the book sets in bold or italics or gives a heading."""
    stands_bare: bool
    """Whether it is also used without an article, as "velocity" is and "circle" is not."""
    uses: int
    chapter_key: str
    """Where it is used most."""


@dataclass
class _Uses:
    before: Counter[str] = field(default_factory=Counter)
    chapters: Counter[str] = field(default_factory=Counter)
    articles: Counter[str] = field(default_factory=Counter)

    @property
    def count(self) -> int:
        return self.before.total()

    @property
    def bare_share(self) -> float:
        return sum(self.before[word] for word in _BEFORE_A_NOUN) / self.count


def find_terms(chunks: Sequence[Chunk], language: str) -> dict[str, Term]:
    stops, articles = stop_words(language), _ARTICLES.get(language, {})
    uses: dict[str, _Uses] = defaultdict(_Uses)
    for chunk in chunks:
        for before, run in _content_runs(chunk.text, stops) if chunk.kind != "code" else ():
            uses[run].before[before] += 1
            uses[run].chapters[chunk.chapter_key] += 1
            if before in articles:
                uses[run].articles[articles[before]] += 1
    defined = {
        term: chunk.chapter_key
        for chunk in chunks
        for term, meaning in glossary_entries(chunk)
        if ARTICLE.match(meaning)
    }
    for text, chapter_key in defined.items():
        # The glossary vouches for a term that the text uses once, or only in the plural.
        uses[text].before[""] += 2
        uses[text].chapters[chapter_key] += 2
    marked = {text.lower() for chunk in chunks for text in (*chunk.terms, *chunk.heading_path[1:])}
    terms = {}
    for text in sorted(uses, key=lambda text: (text.lower() not in marked, -uses[text].count, text)):
        used, is_marked = uses[text], text.lower() in marked
        if text[0].isupper():
            in_lower_case = uses[text.lower()].count if text.lower() in uses else 0
            kind = _name_kind(text, used) if used.count >= 2 and in_lower_case < used.count else None
        else:
            is_noun = used.articles.total() >= 2 or (is_marked and used.count >= 2) or used.bare_share * used.count >= 5
            kind = _noun_kind(text, used, language) if is_noun else None
            if not kind and text in defined and language == "en":
                kind = "mass" if _ABSTRACT.search(text) else "singular"
        if kind:
            chapter = used.chapters.most_common(1)[0][0]
            terms[text] = Term(text, kind, is_marked or text[0].isupper(), used.bare_share > 0.05, used.count, chapter)
        if len(terms) == _MOST_TERMS:
            break
    return terms


def glossary_entries(chunk: Chunk) -> Iterator[tuple[str, str]]:
    """Each term with what follows it."""
    if chunk.kind == "glossary" and chunk.terms:
        terms = "|".join(map(re.escape, sorted(chunk.terms, key=len, reverse=True)))
        for term, rest in re.findall(rf"^({terms})(?:(?: \([^()]*\))?\n(?=.)|[: ])(.*)", chunk.text, re.MULTILINE):
            yield term, rest.lstrip(":—– ")


def class_of(definition: str, language: str) -> set[str]:
    """The stems with which a definition names its class."""
    return set(content_words(AFTER_THE_CLASS.split(definition)[0], language))


def head_of(definition: str) -> str:
    """The noun that names its class: "sac" in "a small sac found in cells"."""
    named = _AFTER_THE_HEAD.split(AFTER_THE_CLASS.split(_A_KIND_OF.sub("", definition))[0])[0]
    return (re.sub(r" (?:type )?(?:in|by|of)$", "", named).split() or [""])[-1].strip(",.")


def without_article(phrase: str) -> str:
    article = ARTICLE.match(phrase)
    return phrase[article.end() if article else 0 :].strip()


def is_plural_noun(word: str) -> bool:
    return bool(_PLURAL.search(word))


def _content_runs(text: str, stops: frozenset[str]) -> Iterator[tuple[str, str]]:
    """Each whole run of content words, with the word before it. A name at the start of a run counts by itself."""
    for clause in re.split(r"[^\w\s-]|\n", text):
        before = ""
        run: list[str] = []
        for word in [*clause.split(), ""]:
            if len(word) > 2 and word.lower() not in stops and WORD.fullmatch(word):
                run.append(word)
                continue
            capitalised = next((place for place, part in enumerate(run) if not part[0].isupper()), len(run))
            if capitalised == 1 and not before and run[0].istitle():  # any clause may start with a capital
                run[0], capitalised = run[0].lower(), 0
                run = run if len(run) > 1 else []
            run = run[:capitalised] or run
            if 0 < len(run) <= LONGEST_TERM_WORDS:
                yield before, " ".join(run)
            before, run = word.lower(), []


def _name_kind(text: str, used: _Uses) -> str:
    if not text.istitle():
        return "acronym"
    if sum(used.before[word] for word in _BEFORE_A_PLACE) > used.count / 3:
        return "place"
    article = "the " if used.articles.total() > used.count / 2 else ""
    ending = re.search(r"(ism|ists?|ians?|ans|Theory|Act|War)$", text)
    return f"{article}name {ending[0] if ending else ''}"


def _noun_kind(text: str, used: _Uses, language: str) -> str | None:
    head = text.split()[-1]
    if _NO_NOUN.search(head):
        return None
    if language == "es":
        return used.articles.most_common(1)[0][0] if used.articles else None
    if language != "en":  # without knowing how its nouns inflect, only names can be swapped
        return None
    if is_plural_noun(head):
        # After "a", a word that ends in -s is a verb: "a cell divides".
        return None if used.articles["a"] else "plural"
    if used.articles.total() > used.count / 4:
        return "singular"
    # Italics also mark stressed verbs and adjectives, which don't follow a preposition.
    return "mass" if used.bare_share > 0.2 else None
