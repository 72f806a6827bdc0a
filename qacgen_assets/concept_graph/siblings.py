"""Terms of one family that different chapters define, so that telling them apart takes both."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise

from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_assets.candidate_questions.slots import Slot
from qacgen_assets.candidate_questions.terms import can_be_compared, defining_words
from qacgen_assets.concept_graph.names import Name
from qacgen_assets.concept_graph.topics import BookTopics, Topic

_ALIKE_DEFINITIONS = 0.25
_SAME_OPENING_LETTERS, _SAME_ENDING_LETTERS = 5, 4
_MAX_FAMILY = 40  # keeps the search linear; a larger family shares a word as empty as "system"
_MIN_SIGNS = 2
_ALL_SIGNS = 4


def siblings(book: BookTopics) -> Iterator[tuple[Topic, Topic, float]]:
    """The earlier topic, the later one and the confidence. Each topic is in one pair, with its closest kin."""
    defined = {
        name: slot for name, topic in book.topics.items() if (slot := topic.definition) and _is_a_term(topic, slot)
    }
    listed = _listed_together(book)
    families = defaultdict(list)
    for name in defined:
        families[_family(name, book.language)].append(name)
    kin = [
        pair
        for family, names in families.items()
        if family and len(names) <= _MAX_FAMILY
        for pair in combinations(names, 2)
    ]
    scored = []
    for pair in dict.fromkeys([*kin, *(pair for pair in listed if set(pair) <= defined.keys())]):
        first, second = sorted(pair, key=lambda name: book.order[defined[name].passage.id])
        one, other = book.topics[first], book.topics[second]
        if _are_apart(one, other) and can_be_compared(defined[first], defined[second], book.language):
            likeness = _likeness(defined[first], defined[second], book.language)
            scored.append((_signs(one, other, listed[first, second], likeness, book.language), likeness, one, other))
    paired: set[Name] = set()
    for signs, _, one, other in sorted(scored, key=lambda pair: (-pair[0], -pair[1])):
        if signs >= _MIN_SIGNS and not paired & {one.name, other.name}:
            paired |= {one.name, other.name}
            yield one, other, signs / _ALL_SIGNS


def _is_a_term(topic: Topic, definition: Slot) -> bool:
    """Wording alone takes "Fats are broken into units that…" for a definition."""
    return (
        topic.source == "glossary" or topic.has_a_heading or any(each.has_stressed_term for each in definition.runs[0])
    )


def _signs(one: Topic, other: Topic, times_listed: int, likeness: float, language: str) -> int:
    """Books also list things side by side that are not of a kind, so the names or the definitions must show it."""
    are_alike = likeness >= _ALIKE_DEFINITIONS
    family = _family(one.name, language)
    are_rhymed = times_listed > 1 and one.name[-1][-_SAME_ENDING_LETTERS:] == other.name[-1][-_SAME_ENDING_LETTERS:]
    is_one_family = are_rhymed or bool(family and family == _family(other.name, language))
    have_headings = one.has_a_heading and other.has_a_heading and likeness > 0
    return (is_one_family or are_alike) * (is_one_family + are_alike + (times_listed > 1 - are_alike) + have_headings)


def _are_apart(one: Topic, other: Topic) -> bool:
    """No chapter defines both, and their names are not two forms of one, as "phototroph" and "photoautotroph" are."""
    are_words = len(one.name) == len(other.name) == 1
    are_forms = are_words and one.name[0][:_SAME_OPENING_LETTERS] == other.name[0][:_SAME_OPENING_LETTERS]
    return not (one.defining_chapters & other.defining_chapters or are_forms)


def _family(name: Name, language: str) -> str:
    """A phrase's noun, or the ending that marks a word as one of a class."""
    words = phrasing(language)
    if len(name) > 1:
        return name[0 if words.knows("noun_comes_first") or "of" in name else -1]
    ending = words.find("marks_a_class", name[0])
    return f"-{ending[0]}" if ending else ""


def _likeness(first: Slot, second: Slot, language: str) -> float:
    own, other = (set(defining_words(slot, language)) for slot in (first, second))
    return len(own & other) / max(len(own | other), 1)


def _listed_together(book: BookTopics) -> Counter[tuple[Name, Name]]:
    """How often the book writes the like of "mitosis and meiosis", under both orders."""
    listed: Counter[tuple[Name, Name]] = Counter()
    for mentions in book.mentions.values():
        for before, mention in pairwise(mentions):
            if mention.link and phrasing(book.language).find("lists_terms", mention.link):
                listed.update([(before.name, mention.name), (mention.name, before.name)])
    return listed
