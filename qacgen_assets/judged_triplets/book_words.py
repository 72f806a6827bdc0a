"""An answer in the book's own words, for where they are an answer already, or the writer's have strayed."""

import re
from collections.abc import Sequence

from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_assets.judged_triplets.asked import Asked
from qacgen_assets.judged_triplets.wording import sentences_of, share_found
from qacgen_resources.language.sentences import ends_as_a_statement

_OPENING_WORDS = 6


def is_ready_answer(asked: Asked, quotes: Sequence[str]) -> bool:
    """Whether the quotes are a rule, or define what is asked about. A small model copies a rule, and mixes up terms."""
    words = phrasing(asked.language)
    if any(words.find("tells_of_self", quote) for quote in quotes):
        return False
    if asked.type == "application":
        return bool(words.find("sets_condition", words.without("connective", quotes[0])))
    parts = asked.parts or [asked] * (asked.type == "definition")
    if len(parts) != len(quotes):
        return False
    openings = [" ".join(quote.split()[:_OPENING_WORDS]) for quote in quotes]
    is_named_first = all(any(part.cover(opening) == 1 for opening in openings) for part in parts)
    return is_named_first or (len(parts) == 2 and all(any(map(part.fit, quotes)) for part in parts))


def in_the_books_words(asked: Asked, quotes: Sequence[str], nearby: str = "") -> str:
    """`nearby` is more of the book's text, which may show the article that a glossary's term takes."""
    statements = [_as_a_sentence(_from_the_point(asked, quote), asked, nearby) for quote in quotes]
    return " ".join(f"{text[:1].upper()}{text[1:]}{'.' * (not ends_as_a_statement(text))}" for text in statements)


def _from_the_point(asked: Asked, quote: str) -> str:
    """Without a first sentence that only leads up to the one which answers, or a last one on another matter."""
    words = phrasing(asked.language)
    first, *rest = sentences_of(quote, asked.language)
    if rest and asked.cover(rest[0]) > asked.cover(first):
        second = words.without("connective", rest[0])
        if not (words.find("leans_back", second) or words.find("follows_from", rest[0])):
            first, *rest = rest
    while rest and asked.is_beside(rest[-1]):
        rest.pop()
    return " ".join([words.without("connective", first), *rest])


def _as_a_sentence(statement: str, asked: Asked, nearby: str) -> str:
    """Makes "barometer: an instrument…" into "a barometer is an instrument…"."""
    words = phrasing(asked.language)
    entry = words.find("glossary_entry", statement)
    if not entry or share_found(entry["term"], asked.text, asked.language) < 1:
        return statement
    term, meaning = entry["term"].strip(), statement[entry.start("meaning") :]
    article = next((each for each in words.texts("articles") if f" {each}{term}".lower() in asked.text.lower()), "")
    if not article and (counted := words.find("counts_the_term", re.sub(rf"(?i){re.escape(term)}", "TERM", nearby))):
        article = counted["article"].lower()
    stands_alone = term.lower() in meaning.lower() or words.find("is_a_clause", meaning)
    for opening, link in zip(words.texts("entry_openings"), words.texts("entry_links"), strict=True):
        if re.match(opening, meaning, re.IGNORECASE) and not stands_alone:
            if link == words.texts("entry_links")[0] and words.find("is_plural", term):
                link = words.texts("plural_link")[0]
            return f"{article}{term}{link}{meaning[:1].lower()}{meaning[1:]}"
    return f"{term}: {meaning}"
