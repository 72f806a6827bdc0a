"""Denies a claim of the answer, or asserts one that it denies."""

import re
from collections.abc import Iterator

from qacgen_assets.hard_negatives.drafts import Draft, Subject, edited
from qacgen_assets.hard_negatives.sameness import DENIAL
from qacgen_assets.hard_negatives.statements import BECAUSE
from qacgen_assets.hard_negatives.strategies.opposites import OPPOSITES
from qacgen_resources.language.sentences import sentence_spans

_AUXILIARIES = "is|are|was|were|must|should|will|would|could"
_SPANISH_VERBS = "es|son|pueden?|permiten?|deben?|tienen?|están?|devuelven?"
_PRONOUN = r"(?i:se|me|te|nos|l[oae]s?) "
_AFTER_NO_PRONOUN = r"(?<!\b(?i:se|me|te|l[oae]) )(?<!\b(?i:nos|l[oae]s) )"
# Per language: what to look for, and what takes its place.
_ASSERTIONS = {
    "en": [
        (
            re.compile(rf"\b({_AUXILIARIES}|do|does|did|has|have) not\b(?! only| just| necessarily| always| merely)"),
            r"\1",
        ),
        (re.compile(r"\b(?:cannot|can['’]t)\b"), "can"),
        (re.compile(r"\b(there (?:is|will be)) no\b"), r"\1 some"),
        (re.compile(r"\b(is|are|was|were|do|does|did|should)n['’]t\b"), r"\1"),
    ],
    "es": [(re.compile(r"(?<=\w )no (?!s[oó]lo|siempre)(\w+)"), r"\1")],
}
_DENIALS = {
    "en": [
        (
            re.compile(rf"(?<!there )(?<!that )\b({_AUXILIARIES})\b(?= \w)(?! (also|both|often|either)\b)", re.I),
            r"\1 not",
        ),
        (re.compile(r"\bcan\b(?= \w)(?! also\b)"), "cannot"),
    ],
    "es": [
        (
            re.compile(rf"{_AFTER_NO_PRONOUN}(?<!que )\b((?:{_PRONOUN}){{0,2}}(?:{_SPANISH_VERBS}))\b"),
            r"no \1",
        )
    ],
}
# With these, denying one verb leaves a sentence that is broken, or that says something else and may be true.
_ENTANGLED = re.compile(
    r"\b(any\w*|either|neither|nor|but|rather|instead|unless|until|some|may|might|ni|sino|tampoco|ning\w+|nada|algun\w+)\b",
    re.I,
)
_NEGATIVE = re.compile(rf"{DENIAL.pattern}|\b(none|nothing|only|s[oó]lo)\b", re.I)
_CONDITION = re.compile(r"\b(if|when|whether|what|how|which|who|si|cuando)\b[^,]*$", re.I)


def _is_taken(sentence: str, verb: re.Match[str], language: str) -> bool:
    """Before "because" stands the question's own premise; and "not mutable" would repeat "immutable"."""
    after = sentence[verb.end() :]
    has_an_opposite = "".join(after.split()[:1]).strip(".,") in OPPOSITES[language]
    return bool(BECAUSE.search(after)) or (has_an_opposite and not DENIAL.search(verb[0]))


def negations(subject: Subject) -> Iterator[Draft]:
    item = subject.item
    for start, end in sentence_spans(item.answer, item.language):
        sentence = item.answer[start:end]
        if _ENTANGLED.search(sentence):
            continue
        rules = _ASSERTIONS if _NEGATIVE.search(sentence) else _DENIALS
        found = [
            (verb, template)
            for pattern, template in rules.get(item.language, [])
            for verb in pattern.finditer(sentence)
            if not _CONDITION.search(sentence[: verb.start()]) and not _is_taken(sentence, verb, item.language)
        ]
        if found:
            # The last clause holds the reason; the first often only repeats the question.
            verb, template = max(found, key=lambda pair: pair[0].start())
            new = verb.expand(template)
            yield edited(item, start + verb.start(), start + verb.end(), new.lower())
        elif rules is _DENIALS and item.language == "en" and sentence.endswith("."):
            yield from _with_do(subject, start, sentence)


def _with_do(subject: Subject, start: int, sentence: str) -> Iterator[Draft]:
    """Denies a verb that has no auxiliary: "allows" becomes "does not allow"."""
    verbs = subject.vocabulary.verbs
    link = BECAUSE.search(sentence)
    offset = link.end() if link else 0
    clause = verbs.clause(sentence[offset:])
    if clause and (verb := verbs.read(clause.verb)) and sentence.startswith(clause.verb, offset + clause.verb_start):
        first = start + offset + clause.verb_start
        denial = f"{'do' if clause.is_plural else 'does'} not {verb[0]}"
        yield edited(subject.item, first, first + len(clause.verb), denial)
