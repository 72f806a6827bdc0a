"""The ids of a graph's nodes. Books in one language share a topic; every other node is one source's own."""

from qacgen_assets.concept_graph.names import Name

COURSE_ID = "course"


def book_id(book: str) -> str:
    return f"book:{book}"


def place_id(book: str, chunk_id: str) -> str:
    """Of a chapter or a section."""
    return f"place:{book}:{chunk_id}"


def topic_id(name: Name, language: str) -> str:
    return f"topic:{language}:{' '.join(name)}"


def named_by(topic: str) -> tuple[Name, str]:
    """The name and the language in a topic's id."""
    _, language, name = topic.split(":", 2)
    return tuple(name.split(" ")), language
