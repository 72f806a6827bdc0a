"""Terms of one family that different chapters define, so that telling them apart takes both."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise, product

from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_assets.candidate_questions.slots import Slot
from qacgen_assets.candidate_questions.terms import can_be_compared, defining_words
from qacgen_assets.concept_graph.names import Name
from qacgen_assets.concept_graph.pairs import MIN_MERIT
from qacgen_assets.concept_graph.topics import BookTopics, Topic

_ALIKE_DEFINITIONS = 0.25
_SAME_OPENING_LETTERS, _SAME_ENDING_LETTERS = 5, 4
_MAX_FAMILY = 40  # keeps the search linear; a larger family shares a word as empty as "system"
_MIN_SIGNS = 2
_ALL_SIGNS = 4


@dataclass(frozen=True)
class Siblings:
    earlier: Topic
    later: Topic
    definitions: tuple[Slot, Slot]
    """Of all that the book gives, the two that are most alike, since those show where the terms part."""
    likeness: float
    signs: int

    @property
    def confidence(self) -> float:
        return self.signs / _ALL_SIGNS


def siblings(book: BookTopics) -> Iterator[Siblings]:
    """Each topic is in one pair, with its closest kin."""
    defined = [name for name, topic in book.topics.items() if _is_a_term(topic)]
    listed, families, known = _listed_together(book), defaultdict(list), set(defined)
    for name in defined:
        families[_family(name, book.language)].append(name)
    small = [names for family, names in families.items() if family and len(names) <= _MAX_FAMILY]
    candidates = [*(pair for names in small for pair in combinations(names, 2)), *filter(known.issuperset, listed)]
    found = [pair for names in candidates if (pair := _as_siblings(names, listed[names], book))]
    paired: set[Name] = set()
    for pair in sorted(found, key=lambda pair: (-pair.signs, -pair.likeness)):
        if pair.signs >= _MIN_SIGNS and not paired & (names := {pair.earlier.name, pair.later.name}):
            paired |= names
            yield pair


def _as_siblings(names: tuple[Name, Name], times_listed: int, book: BookTopics) -> Siblings | None:
    language = book.language
    one, other = sorted(map(book.topics.__getitem__, names), key=lambda t: book.order[t.definitions[0].passage.id])
    if not _are_apart(one, other):
        return None
    pairs = list(product(one.first_definitions, other.first_definitions))
    if not all(can_be_compared(first, second, language) for first, second in pairs):
        return None
    best = max(pairs, key=lambda pair: (min(slot.merit for slot in pair) >= MIN_MERIT, _likeness(pair, language)))
    likeness = _likeness(best, language)
    return (
        Siblings(one, other, best, likeness, _signs(one, other, times_listed, likeness, language)) if likeness else None
    )


def _is_a_term(topic: Topic) -> bool:
    """Wording alone takes "Fats are broken into units that…" for a definition."""
    is_marked = topic.source == "glossary" or topic.has_a_heading
    return any(is_marked or sentence.has_stressed_term for slot in topic.definitions for sentence in slot.runs[0])


def _signs(one: Topic, other: Topic, times_listed: int, likeness: float, language: str) -> int:
    """Books also list things side by side that are not of a kind, so the names or the definitions must show it."""
    are_alike = likeness >= _ALIKE_DEFINITIONS
    family = _family(one.name, language)
    are_rhymed = times_listed > 1 and one.name[-1][-_SAME_ENDING_LETTERS:] == other.name[-1][-_SAME_ENDING_LETTERS:]
    is_one_family = are_rhymed or bool(family and family == _family(other.name, language))
    have_headings = one.has_a_heading and other.has_a_heading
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


def _likeness(definitions: tuple[Slot, Slot], language: str) -> float:
    own, other = (set(defining_words(slot, language)) for slot in definitions)
    return len(own & other) / max(len(own | other), 1)


def _listed_together(book: BookTopics) -> Counter[tuple[Name, Name]]:
    """How often the book writes the like of "mitosis and meiosis", under both orders."""
    listed: Counter[tuple[Name, Name]] = Counter()
    for mentions in book.mentions.values():
        for before, mention in pairwise(mentions):
            if mention.link and phrasing(book.language).find("lists_terms", mention.link):
                listed.update([(before.name, mention.name), (mention.name, before.name)])
    return listed
