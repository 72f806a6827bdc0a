"""One name or term of the answer gives way to another of its kind from the book."""

from collections.abc import Iterator

from qacgen_assets.hard_negatives.drafts import Draft, Subject, edited
from qacgen_assets.hard_negatives.strategies.turns import in_turn
from qacgen_assets.hard_negatives.terms import Term
from qacgen_resources.language.words import content_words

_MOST_RIVALS = 6


def entity_swaps(subject: Subject) -> Iterator[Draft]:
    item = subject.item
    asked = set(content_words(item.question, item.language))
    quoted = set(content_words(subject.quotes, item.language))
    # Only a term that the evidence vouches for, and that the question does not give, carries the answer.
    targets = [
        (start, end, term)
        for start, end, term in subject.vocabulary.terms_in(item.answer)
        if (set(content_words(term.text, item.language)) - asked) & quoted
    ]
    yield from in_turn(_swaps(subject, *target) for target in targets)


def _swaps(subject: Subject, start: int, end: int, term: Term) -> Iterator[Draft]:
    item = subject.item
    taken = set(content_words(f"{item.question} {item.answer} {subject.quotes}", item.language))
    for other in subject.vocabulary.rivals(term)[:_MOST_RIVALS]:
        if set(content_words(other.text, item.language)) - taken:
            yield edited(item, start, end, other.text)
