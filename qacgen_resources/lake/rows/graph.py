"""Rows for a course's concept graph."""

from typing import Literal

from qacgen_resources.lake.rows.base import Row
from qacgen_resources.lake.rows.items import Evidence

NodeKind = Literal["course", "book", "chapter", "section", "topic", "paper", "question", "family"]
EdgeKind = Literal["contains", "teaches", "uses", "prerequisite", "sibling", "examines"]
EdgeSource = Literal[
    "outline", "glossary", "definition", "emphasis", "heading", "recurrence", "mention", "wording", "paper"
]


class Node(Row):
    id: str
    """From its kind and content; never from a page, chapter or section number."""
    kind: NodeKind
    label: str
    book: str | None = None
    chapter_key: str | None = None
    """Of a topic, these two say where it is taught. It has a row for each book that does."""
    weight: float = 0
    """Of a topic: how many passages name it."""
    definition: str = ""
    """Of a topic: the book's own words, if it defines the term."""
    version: str = ""
    """Of a book: a hash of the text that its part of the graph was made from."""


class Edge(Row):
    """Reads as "start `kind` end": a section teaches a topic, a topic is a prerequisite of another."""

    start: str
    kind: EdgeKind
    end: str
    source: EdgeSource
    """What the link was read from."""
    confidence: float
    """From 0 to 1. It ranks the sources by their strength, and is no calibrated probability."""
    book: str | None = None
    passages: tuple[str, ...] = ()
    """The ids of the chunks that show it, best first."""
    evidence: tuple[Evidence, ...] = ()
    """The definitions that it rests on, each with its merit as evidence for a question in `relevance`."""
