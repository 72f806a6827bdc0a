"""One book's part of the graph. It depends on that book alone, so other sources never change it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from qacgen_assets.candidate_questions.slots import Slot
from qacgen_assets.concept_graph.ids import book_id, place_id, topic_id
from qacgen_assets.concept_graph.prerequisites import prerequisites
from qacgen_assets.concept_graph.siblings import siblings
from qacgen_assets.concept_graph.topics import CONFIDENCE, BookTopics, Topic
from qacgen_resources.lake.rows.graph import Edge, Node
from qacgen_resources.lake.rows.items import Evidence
from qacgen_resources.lake.rows.text import Chunk

_CONFIDENCE_OF_A_TERM, _CONFIDENCE_OF_AN_EVERYDAY_WORD = 0.8, 0.5


def book_graph(
    book: str, title: str, chapters: Mapping[str, Sequence[Chunk]], language: str
) -> tuple[list[Node], list[Edge]]:
    """Nodes come in reading order: the outline, and then the topics."""
    found = BookTopics(chapters, language)
    nodes, edges = _outline(book, chapters, found)
    nodes.insert(0, Node(id=book_id(book), kind="book", label=title, book=book))
    for topic in found.topics.values():
        nodes.append(
            Node(
                id=topic_id(topic.name, language),
                kind="topic",
                label=topic.label,
                book=book,
                chapter_key=found.homes[topic.name].chapter_key,
                weight=len(topic.mentions),
                definition=topic.meaning,
            )
        )
        edges += _places_of(topic, book, found)
    return nodes, [*edges, *_links(book, found)]


def _links(book: str, found: BookTopics) -> Iterator[Edge]:
    id_of, edge = {name: topic_id(name, found.language) for name in found.topics}, partial(Edge, book=book)
    for earlier, later, source, confidence in prerequisites(found):
        # A chapter that defines the earlier term again needs no other chapter.
        is_a_pair = source == "definition" and not earlier.defining_chapters & later.defining_chapters
        yield edge(
            start=id_of[earlier.name],
            kind="prerequisite",
            end=id_of[later.name],
            source=source,
            confidence=confidence,
            evidence=_quotes(earlier.definition, later.definition) if is_a_pair else (),
        )
    for pair in siblings(found):
        yield edge(
            start=id_of[pair.earlier.name],
            kind="sibling",
            end=id_of[pair.later.name],
            source="definition",
            confidence=pair.confidence,
            evidence=_quotes(*pair.definitions),
        )


def _outline(book: str, chapters: Mapping[str, Sequence[Chunk]], found: BookTopics) -> tuple[list[Node], list[Edge]]:
    """The chapters and sections that hold evidence."""
    chunks = {chunk.id: chunk for chapter in chapters.values() for chunk in chapter if chunk.level != "passage"}
    used = {passage.parent_id for passage in found.passages.values()}
    used |= {chunk.parent_id for chunk in chunks.values() if chunk.id in used}
    nodes, edges = [], []
    for chunk in (chunk for chunk in chunks.values() if chunk.id in used):
        own = place_id(book, chunk.id)
        kind = "chapter" if chunk.level == "chapter" else "section"
        nodes.append(Node(id=own, kind=kind, label=chunk.text, book=book, chapter_key=chunk.chapter_key))
        above = place_id(book, chunk.parent_id) if chunk.parent_id else book_id(book)
        edges.append(Edge(start=above, kind="contains", end=own, source="outline", confidence=1, book=book))
    return nodes, edges


def _places_of(topic: Topic, book: str, found: BookTopics) -> Iterator[Edge]:
    """One section teaches it, and the others that name it use it."""
    home = found.homes[topic.name]
    sections: dict[str | None, list[str]] = defaultdict(list, {home.parent_id: [home.id]})
    for passage_id, _ in topic.mentions.most_common():
        if passage_id != home.id:
            sections[found.passages[passage_id].parent_id].append(passage_id)
    of_a_use = _CONFIDENCE_OF_A_TERM if found.is_technical(topic) else _CONFIDENCE_OF_AN_EVERYDAY_WORD
    for section, passages in sections.items():
        teaches = section == home.parent_id
        yield Edge(
            start=place_id(book, section or ""),
            kind="teaches" if teaches else "uses",
            end=topic_id(topic.name, found.language),
            source=topic.source if teaches else "mention",
            confidence=CONFIDENCE[topic.source] if teaches else of_a_use,
            book=book,
            passages=tuple(passages),
            evidence=_quotes(topic.definition) if teaches else (),
        )


def _quotes(*definitions: Slot | None) -> tuple[Evidence, ...]:
    return tuple(
        slot.evidence[0].model_copy(update={"relevance": round(slot.merit, 3)}) for slot in definitions if slot
    )
