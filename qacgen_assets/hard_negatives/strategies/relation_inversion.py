"""The answer turned round: a word gives way to its opposite, two things change places, or a claim is denied."""

import re
from collections.abc import Iterator

from qacgen_assets.hard_negatives.drafts import Draft, Subject, edited, is_an_example, mentions
from qacgen_assets.hard_negatives.frames import defines_two_things, frames_of
from qacgen_assets.hard_negatives.sameness import is_under_denial
from qacgen_assets.hard_negatives.statements import split_clause
from qacgen_assets.hard_negatives.strategies.opposites import OPPOSITES
from qacgen_assets.hard_negatives.strategies.turns import in_turn
from qacgen_resources.lake.rows.items import JudgedItem
from qacgen_resources.language.words import content_words

_WORD = re.compile(r"(?<![\w'’`-])[^\W\d_]+(?![\w'’`(-])")
# In these the word has another sense, or its opposite would not fit.
_SET_PHRASES = re.compile(
    r"\b(no longer|more or less|at (first|last|least|most)|first (of|and)|(a|the|how|as|so) (few|many)|most of"
    r"|(the|a|an) (end|good|objective|relative|abstract|public|local|rich|poor|quantity)(?! [a-z]+(?<!of)\b)"
    r"|an end|end (up|in)|different (from|than)|identical to|true (of|for)|(in)?dependent (on|of|from)|parallel to"
    r"|relative to|one or more|(over|under)estimate of|after all|how \w+|appears? to|the (quality|quantity) of"
    r"|quantity (demanded|supplied)|(give[sn]?|gave|giving) rise|poco a poco"
    r"|m[aá]s o menos|(al|a lo|por lo) (menos|más)|sin embargo|al (principio|final) y|uno o más|una o más)\b",
    re.I,
)
# These fit only where the words round them say so.
_NEEDS = {
    "with": re.compile(r"(?!)"),
    "con": re.compile(r"(?!)"),
    "without": re.compile(r"without (?!\w+ing\b|any\b|its\b|their\b)", re.I),
    "sin": re.compile(r"sin (?!\w+[aei]r(se|l[oae]s?)?\b|que\b|ning)", re.I),
    "most": re.compile(r"(?<=the )most", re.I),
    "more": re.compile(r"more (?!\w+[^s]s\b)", re.I),
    "end": re.compile(r"(?<=the )end of", re.I),
    "last": re.compile(r"(?<=the )last", re.I),
    "first": re.compile(r"(?<=the )first", re.I),
    **dict.fromkeys(("learned", "including", "excluding", "relative", "produced"), re.compile(r"(?!)")),
    **dict.fromkeys(("contracted", "prohibited"), re.compile(r"(?!)")),
    **dict.fromkeys(("complex", "simple", "public", "local"), re.compile(r"(?:(?<=is )|(?<=are )|(?<=more ))\w")),
    **dict.fromkeys(("best", "better"), re.compile(r"\w+ (?!\w+(ed|wn|od)\b)")),
    **dict.fromkeys(("appear", "appears"), re.compile(r"\w+([.,]| (when|after|once)\b)")),
    "different": re.compile(r"(?:(?<=is )|(?<=are ))different", re.I),
    "lower": re.compile(r"(?<!to )lower(?! the\b)", re.I),
    "possible": re.compile(r"(?:(?<=is )|(?<=be )|(?<=it )|(?<=are ))possible", re.I),
    "same": re.compile(r"same (direction|sign|side|charge)", re.I),
    "opposite": re.compile(r"opposite (direction|sign|side|charge)\b", re.I),
    **dict.fromkeys(("allow", "allows", "allowed", "allowing"), re.compile(r"\w+ the \w+ of ", re.I)),
    **dict.fromkeys(("block", "blocks", "blocked", "blocking"), re.compile(r"\w+ the \w+ of ", re.I)),
    **dict.fromkeys(
        ("produce", "produces", "producing"),
        re.compile(r"\w+ (\w+ )?(energy|heat|oxygen|carbon|food|water|ATP)\b", re.I),
    ),
    "after": re.compile(r"after (?!and\b|or\b)\w", re.I),
    **dict.fromkeys(
        ("release", "releases", "released", "releasing"),
        re.compile(r"\w+ (\w+ ){0,2}(heat|energy|light|water|oxygen|carbon)\b", re.I),
    ),
    "bajo": re.compile(r"(?:(?<=más )|(?<=muy )|(?<=\bun ))bajo|bajo(?! (?!(?:y|en|de|que)\b)\w)", re.I),
    "fuera": re.compile(r"fuera de", re.I),
}
_BESIDE_NEGATIVE = re.compile(r" (not|no)\b")
_SOURCE_AND_TARGET = re.compile(
    r"\b(?:from|converts?|converting|turns?|transforms?) ((?:an? |the )?[\w-]+(?: [\w-]+)?) (?:to|into) "
    r"((?:an? |the )?[\w-]+(?: [\w-]+)?)(?=[.,;]|$| (?:and|by|in|through|during|when|because|which|that|using)\b)"
)
_CLAUSE_STARTS = re.compile(r"(?:^|[.;] |\b(?:while|whereas|but|mientras que) )(?=\w)")
_ACRONYM = re.compile(r"[A-Z]{2,6} ")
_NOTHING_HAPPENS = re.compile(r"\b(no|not|never|same|constant|remain|stay|keep|continue|still|un\w+ed)\b")
_UNCHANGED = "stay exactly as before"
_VARY_TOGETHER = re.compile(
    r"\b(when(ever)?|(?<!such )as|if|the (more|less|\w+er) the|leads? to|causes?|results? in|means"
    r"|cuando|si|a medida que|cuant[oa]s?|a (mayor|menor|más|menos))\b",
    re.I,
)
_SPAN_OF = re.compile(r"\b(rang|var[yi]|differ|extend)\w* $")


def relation_inversions(subject: Subject) -> Iterator[Draft]:
    yield from in_turn([_reversed_comparison(subject), _exchanges(subject), opposite_edits(subject.item)])


def opposite_edits(item: JudgedItem) -> Iterator[Draft]:
    opposites = OPPOSITES.get(item.language, {})
    fixed = [range(*phrase.span()) for phrase in _SET_PHRASES.finditer(item.answer)]
    for word in _WORD.finditer(item.answer):
        old = word[0].lower()
        new = opposites.get(old)
        if not new or is_an_example(item, word.start()) or any(word.start() in span for span in fixed):
            continue
        if old in _NEEDS and not _NEEDS[old].match(item.answer, word.start()):
            continue
        # Contradicting the question fools nobody, unless it offers both words to choose from.
        if mentions(item.question, old) and not mentions(item.question, new):
            continue
        is_denied = is_under_denial(item.answer[: word.start()]) or _BESIDE_NEGATIVE.match(item.answer, word.end())
        if not (is_denied or mentions(item.answer, new)):
            yield edited(item, *word.span(), new)


def no_effect(subject: Subject) -> Iterator[Draft]:
    """Where the answer says what will happen: that nothing will."""
    for frame in frames_of(subject):
        if frame.before.endswith((" will ", " would ")) and not _NOTHING_HAPPENS.search(frame.said):
            text = f"{frame.before}{_UNCHANGED}{frame.after}"
            yield Draft(text, frame.said, _UNCHANGED, text)


def _exchanges(subject: Subject) -> Iterator[Draft]:
    """Swaps the ends of "from A to B", and two opposites that the answer sets against each other."""
    item = subject.item
    for link in _SOURCE_AND_TARGET.finditer(item.answer):
        if not _SPAN_OF.search(item.answer[: link.start()]) and not re.search(r"\d|\b(one|another|other)\b", link[0]):
            yield _exchanged(subject, link.span(1), link.span(2))
    opposites = OPPOSITES.get(item.language, {})
    words = [word for word in _WORD.finditer(item.answer) if word[0].lower() in opposites.keys() - _NEEDS.keys()]
    for place, first in enumerate(words):
        for second in words[place + 1 :]:
            between = item.answer[first.end() : second.start()]
            if second[0].lower() != opposites[first[0].lower()]:
                continue
            before = item.answer[: second.start()]
            is_apart = len(between.split()) > 3  # "gain or lose" means the same either way round
            # "When one rises, the other falls" stays true if both are turned.
            if (is_apart or "," in between) and _VARY_TOGETHER.search(before.rpartition(". ")[2]):
                if not is_under_denial(before):
                    yield edited(item, *second.span(), first[0].lower())
                break
            if is_apart:
                yield _exchanged(subject, first.span(), second.span())
                break


def _reversed_comparison(subject: Subject) -> Iterator[Draft]:
    """Says of each of two things that the question compares what holds for the other."""
    item = subject.item
    asked = set(content_words(item.question, item.language))
    compared: dict[frozenset[str], tuple[tuple[int, int], bool | None]] = {}
    for start in (clause.end() for clause in _CLAUSE_STARTS.finditer(item.answer)):
        acronym = _ACRONYM.match(item.answer, start)
        split = split_clause(item.answer[start:], item.language, subject.vocabulary.verbs)
        name = acronym[0] if acronym else split.subject if split and not split.start else ""
        stems = frozenset(content_words(name, item.language))
        if stems and (acronym or stems <= asked):
            compared.setdefault(stems, ((start, start + len(name) - 1), split.is_plural if split else False))
    # Two definitions are exchanged whole, elsewhere.
    if len(compared) == 2 and not defines_two_things(frames_of(subject)):
        (first, first_is_plural), (second, second_is_plural) = compared.values()
        if first_is_plural == second_is_plural:
            yield _exchanged(subject, first, second)


def _exchanged(subject: Subject, first: tuple[int, int], second: tuple[int, int]) -> Draft:
    item = subject.item
    one, other = item.answer[slice(*first)], item.answer[slice(*second)]
    if one.lower() in OPPOSITES.get(item.language, {}):
        one, other = one.lower(), other.lower()
    elif first[0] == 0 and other[0].islower() and not one.isupper():  # its capital was only the sentence's
        one = one[0].lower() + one[1:]
    halfway = item.model_copy(update={"answer": edited(item, *second, one).text})
    return edited(halfway, *first, other)
