"""Which topics a reader must know before another. A prerequisite is always taught first, so a book has no cycle."""

from collections import Counter
from collections.abc import Iterator

from qacgen_assets.concept_graph.names import Name
from qacgen_assets.concept_graph.topics import BookTopics, Topic
from qacgen_resources.lake.rows.graph import EdgeSource

_CONFIDENCE: dict[EdgeSource, float] = {"definition": 0.8, "wording": 0.7, "mention": 0.4}
_DOUBT_OF_AN_EVERYDAY_WORD = 0.75
_MOST_PREREQUISITES = 3
_MIN_SHARE_TOGETHER = 0.6
_MIN_TIMES_TOGETHER = 3


def prerequisites(book: BookTopics) -> Iterator[tuple[Topic, Topic, EdgeSource, float]]:
    """The prerequisite, the topic that rests on it, the source and the confidence."""
    places = {name: place for place, name in enumerate(book.topics)}
    for topic in book.topics.values():
        sources: dict[Name, EdgeSource] = {}
        for source, name in _candidates(topic, book):
            if name in places and places[name] < places[topic.name] and _can_precede(name, topic, source, book):
                sources.setdefault(name, source)
        confidence = {name: _confidence(book.topics[name], source, book) for name, source in sources.items()}
        # Of equals the rarer says more: every topic in biology rests on "cell".
        best = sorted(sources, key=lambda name: (-confidence[name], len(book.topics[name].mentions)))
        yield from ((book.topics[name], topic, sources[name], confidence[name]) for name in best[:_MOST_PREREQUISITES])


def _candidates(topic: Topic, book: BookTopics) -> Iterator[tuple[EdgeSource, Name]]:
    """What its definition names, and its own name holds; without a definition, what it is seldom named without."""
    yield from (("definition", name) for name in _named_in_definition(topic, book))
    for part in (topic.name[1:], topic.name[:-1]):
        yield from (("wording", name) for name in book.names.within(" ".join(part)))
    if not topic.meaning:
        together = Counter(
            name for passage in topic.mentions for name in dict.fromkeys(each.name for each in book.mentions[passage])
        )
        needed = max(_MIN_SHARE_TOGETHER * len(topic.mentions), _MIN_TIMES_TOGETHER)
        yield from (("mention", name) for name, times in together.items() if times >= needed)


def _named_in_definition(topic: Topic, book: BookTopics) -> list[Name]:
    return book.names.within(topic.meaning)


def _can_precede(name: Name, topic: Topic, source: EdgeSource, book: BookTopics) -> bool:
    """Not if the two explain each other, or it is the special case; and a weak sign counts only for a defined term."""
    earlier = book.topics[name]
    if topic.name in _named_in_definition(earlier, book) or set(topic.name) < set(name):
        return False
    return source == "definition" or bool(earlier.meaning) or (source == "wording" and len(name) > 1)


def _confidence(earlier: Topic, source: EdgeSource, book: BookTopics) -> float:
    return round(_CONFIDENCE[source] * (1 if book.is_technical(earlier) else _DOUBT_OF_AN_EVERYDAY_WORD), 2)
