"""One name or term of the answer gives way to another of its kind from the book."""

import re
from collections.abc import Iterator

from qacgen_assets.hard_negatives.drafts import Draft, Subject, edited, is_an_example
from qacgen_assets.hard_negatives.sameness import DENIAL
from qacgen_assets.hard_negatives.terms import Term
from qacgen_resources.language.words import stop_words

_MOST_RIVALS = 4
_REPEAT_PENALTY = 0.1
_OPENING = re.compile(r"(^|[.] )((The|An?) )?$")
_DENIED = re.compile(rf"(?:{DENIAL.pattern})[^.,;]*$", re.I)
_AFTER_DETERMINER = re.compile(r"\b(the|an?|its|their|each|every|any|one) ([\w-]+ )?\W?$", re.I)
_LIKE_A_VERB = re.compile(r"(?<!ou)s$|ed$|ing$")


def entity_swaps(subject: Subject) -> Iterator[Draft]:
    item, stems = subject.item, subject.vocabulary.stems
    asked, quoted, said = stems(item.question), stems(subject.quotes), stems(item.answer)
    swaps = []
    for start, end, term in subject.vocabulary.terms_in(item.answer):
        # Only a term that the evidence vouches for, and that the question does not give, carries the answer.
        if (
            (stems(term.text) - asked) & quoted
            and (term.is_technical or not subject.is_explanation)
            and _stands_alone(subject, start, end, term)
        ):
            rivals = [
                rival for rival in subject.vocabulary.rivals(term) if stems(rival[0].text) - asked - quoted - said
            ]
            if term.kind == "singular" and not _AFTER_DETERMINER.search(item.answer[:start]):
                rivals = [rival for rival in rivals if rival[0].stands_bare]
            for place, (rival, score) in enumerate(rivals[:_MOST_RIVALS]):
                swaps.append((_REPEAT_PENALTY * place - score, start, end, rival.text))
    for _, start, end, new in sorted(swaps):
        yield edited(item, start, end, new)


def _stands_alone(subject: Subject, start: int, end: int, term: Term) -> bool:
    """Not a part of a longer name, as "water" is of "irrigation water", nor said twice."""
    item, verbs = subject.item, subject.vocabulary.verbs
    stops = stop_words(item.language)
    before, after = re.search(r"(\w+) $", item.answer[:start]), re.match(r" (\w+)|[(’']", item.answer[end:])
    is_english = item.language == "en"
    opens = (
        not before
        or before[1].lower() in stops
        or not is_english
        or _LIKE_A_VERB.search(before[1])
        or verbs.read(before[1])
    )
    # Only after a sentence's subject is a further content word likely to be the verb.
    is_subject = is_english and bool(_OPENING.search(item.answer[:start]))
    closes = not after or (
        after[1] and (after[1].lower() in stops or is_subject or (term.kind == "plural" and verbs.read(after[1])))
    )
    is_single = item.answer.lower().count(term.text.lower()) == 1
    # What is not so of one thing is not so of most others either.
    is_denied = _DENIED.search(item.answer[:start])
    return bool(
        opens
        and closes
        and is_single
        and not (is_denied or item.answer[:start].endswith("("))
        and not is_an_example(item, start)
    )
