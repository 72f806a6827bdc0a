"""Cuts a chapter into chunks at three linked levels: the chapter, its sections and their passages."""

from collections import Counter
from dataclasses import dataclass

from qacgen_assets.semantic_chunks.passages import Passage, topic_passages
from qacgen_assets.semantic_chunks.splitters import Embed
from qacgen_assets.semantic_chunks.topics import split_topics
from qacgen_resources.hashing import content_hash
from qacgen_resources.lake.rows.text import Block, Chapter, Chunk, ChunkLevel, PagedText
from qacgen_resources.settings.orchestrator import ChunkingSettings


@dataclass
class _Node:
    level: ChunkLevel
    passage: Passage
    heading_path: tuple[str, ...]
    section: str | None
    parent: "_Node | None"
    id: str = ""
    previous: "_Node | None" = None
    next: "_Node | None" = None


def chunk_chapter(
    chapter: Chapter,
    *,
    book: str,
    chapter_key: str,
    language: str,
    settings: ChunkingSettings,
    embed: Embed | None = None,
) -> list[Chunk]:
    """In reading order, each parent before its children. `embed` is needed by the semantic splitter only.

    A chunk's neighbours are those of its own level within the chapter. A passage before the first section has the
    chapter as its parent.
    """
    nodes = _nodes(chapter, language, settings, embed)
    occurrences: Counter[tuple[str, str]] = Counter()
    latest: dict[ChunkLevel, _Node] = {}
    for node in nodes:
        identity = (node.level, node.passage.content.text)
        node.id = content_hash(chapter_key, *identity, occurrences[identity])
        occurrences[identity] += 1
        if previous := latest.get(node.level):
            node.previous, previous.next = previous, node
        latest[node.level] = node
    return [
        Chunk(
            **dict(node.passage.content),
            id=node.id,
            book=book,
            chapter_key=chapter_key,
            level=node.level,
            kind=node.passage.kind,
            position=position,
            section=node.section,
            heading_path=node.heading_path,
            parent_id=node.parent.id if node.parent else None,
            previous_id=node.previous.id if node.previous else None,
            next_id=node.next.id if node.next else None,
            is_evidence=node.passage.is_evidence and chapter.kind == "body",
        )
        for position, node in enumerate(nodes)
    ]


def _nodes(chapter: Chapter, language: str, settings: ChunkingSettings, embed: Embed | None) -> list[_Node]:
    opening = next((block for block in chapter.blocks if block.level == 1), next(iter(chapter.blocks), None))
    root = _Node("chapter", _title(chapter.title, opening), (chapter.title,), None, None)
    nodes, parent = [root], root
    section: Block | None = None
    for topic in split_topics(chapter):
        if topic.section is not section:
            section, parent = topic.section, root
            if section:
                name = section.number or section.text
                parent = _Node("section", _title(section.text, section), topic.heading_path, name, root)
                nodes.append(parent)
        for passage in topic_passages(topic, language, settings, embed):
            nodes.append(_Node("passage", passage, topic.heading_path, parent.section, parent))
    return nodes


def _title(title: str, block: Block | None) -> Passage:
    return Passage(PagedText(text=title, pages=block.pages[:1] if block else ()), "prose", is_evidence=False)
