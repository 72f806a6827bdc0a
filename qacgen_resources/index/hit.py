"""What a search returns."""

from dataclasses import dataclass

from qacgen_resources.lake.rows.text import Chunk


@dataclass(frozen=True)
class Hit:
    chunk: Chunk
    score: float
    """BM25 in a keyword search and the cosine in a vector search. In a pack, 0 to 1: the reranker's, or the fused."""
    similarity: float
    """The cosine of the query with the chunk's nearest part."""
    before: Chunk | None = None
    after: Chunk | None = None
    """In a pack, neighbours without which the chunk is hard to understand."""

    @property
    def passages(self) -> tuple[Chunk, ...]:
        """The chunk with its restored neighbours, in the book's order."""
        return tuple(chunk for chunk in (self.before, self.chunk, self.after) if chunk)
