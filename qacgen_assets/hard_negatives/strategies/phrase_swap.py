"""An answer that is only a noun phrase gives way to another thing that the book speaks of."""

import re
from collections.abc import Iterator

from qacgen_assets.hard_negatives.drafts import Draft, Subject, edited, mentions
from qacgen_assets.hard_negatives.terms import Term, is_plural_noun
from qacgen_resources.language.words import content_words, stop_words

_PHRASE = re.compile(
    r"(?:(?:in|on|at|by|from|through|during|into|within|inside|en|por) )?(?P<article>(?:an?|the|el|la|los|las|una?) )?"
    r"(?P<thing>[^\W\d][\w’'-]*(?: [\w’'-]+){0,3})\.?",
    re.I,
)
_LEAST_SIMILARITY, _MOST_SIMILARITY = 0.35, 0.8
_MOST_USE_RATIO = 3
_TECHNICAL_BONUS, _SAME_CHAPTER_BONUS, _SAME_HEAD_BONUS, _LENGTH_PENALTY = 0.05, 0.12, 0.1, 0.05


def phrase_swaps(subject: Subject) -> Iterator[Draft]:
    item = subject.item
    phrase = _PHRASE.fullmatch(item.answer)
    if item.expression or not phrase or item.language != "en":
        return
    thing = phrase["thing"]
    words = thing.lower().split()
    is_action = words[0].endswith("ing") and len(words) > 1
    if is_action or not stop_words("en").isdisjoint(words):
        return
    vocabulary, known = subject.vocabulary, set(content_words(f"{item.question} {thing}", "en"))
    own = next((term for start, end, term in vocabulary.terms_in(thing) if end - start == len(thing)), None)
    article = (phrase["article"] or "").lower()
    scores = {
        term.text: likeness
        + _TECHNICAL_BONUS * term.is_technical
        + _SAME_CHAPTER_BONUS * (term.chapter_key == item.chapter_key)
        + _SAME_HEAD_BONUS * (len(words) > 1 and term.text.split()[-1] == words[-1])
        - _LENGTH_PENALTY * abs(len(term.text.split()) - len(words))
        for kind in _kinds(own, article, words[-1])
        for term, likeness in vocabulary.likeness(own.text if own else thing.lower(), kind).items()
        if _LEAST_SIMILARITY <= likeness <= _MOST_SIMILARITY
        and (article or kind != "singular" or _is_label(own, term))
        # A far commoner term is usually the answer's class, and so no wrong answer.
        and not (own and term.uses > _MOST_USE_RATIO * own.uses)
    }
    for new in sorted(scores, key=lambda text: (-scores[text], text)):
        is_new = set(content_words(new, "en")) - known and not mentions(subject.quotes, new)
        if is_new and not vocabulary.equates(new, thing):
            yield edited(item, *phrase.span("thing"), new)


def _kinds(own: Term | None, article: str, head: str) -> list[str]:
    """Those that fit where the answer stands."""
    if own and own.text[0].isupper():
        return [own.kind]
    if is_plural_noun(head):
        return ["plural"]
    return ["singular"] if article else ["mass", "singular"]


def _is_label(own: Term | None, other: Term) -> bool:
    """Whether a countable noun can stand without its article: where the answer does so too."""
    return other.stands_bare if own is None else own.kind == "singular"
