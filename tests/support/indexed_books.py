"""Small books in a real index."""

import re
import zlib

import numpy as np

from qacgen_resources.embedder.vectors import unit
from qacgen_resources.hashing import content_hash
from qacgen_resources.index.retriever import Retriever
from qacgen_resources.lake.rows.text import Chunk, PageStart
from qacgen_resources.settings import load_settings

CELLS = [
    "Mitochondria release the energy stored in sugar and pack it into ATP for the rest of the cell.",
    "Chloroplasts capture sunlight and use it to build sugar from carbon dioxide and water.",
    "Ribosomes read messenger RNA and join amino acids into proteins.",
]
ROCKS = [
    "Granite forms when magma cools slowly deep underground, which lets large crystals grow.",
    "Sandstone is made of grains that rivers carried and minerals later cemented together.",
]


class WordEmbedder:
    """Counts words instead of running a model, and records what it was given."""

    def __init__(self, name="words", dimensions=64):
        self.name, self.dimensions, self.seen = name, dimensions, []

    def embed(self, texts):
        self.seen.extend(texts)
        vectors = np.full((len(texts), self.dimensions), 1e-3)
        for row, text in enumerate(texts):
            for word in re.findall(r"\w+", text.lower()):
                vectors[row, zlib.crc32(word.encode()) % self.dimensions] += 1
        return unit(vectors)


def chapter_chunks(passages, *, book="science", key="cells", title="Chapter", section="1.1", first_page=1):
    """A chapter of one section. A passage is a text or a dict of Chunk's fields, and has a page of its own."""
    fields = [{"text": passage} if isinstance(passage, str) else passage for passage in passages]
    texts = [passage["text"] for passage in fields]
    ids = [None, *(content_hash(key, text, texts[:n].count(text)) for n, text in enumerate(texts)), None]

    def chunk(page=0, **own):
        pages = (PageStart(offset=0, page=first_page + page),) if first_page else ()
        usual = {"book": book, "chapter_key": key, "kind": "prose", "section": section, "heading_path": (title,)}
        links = {"parent_id": None, "previous_id": None, "next_id": None}
        return Chunk(**{**usual, **links, "pages": pages, "is_evidence": True, **own})

    chapter_id, section_id = content_hash(key, "chapter"), content_hash(key, "section")
    return [
        chunk(id=chapter_id, text=title, level="chapter", position=0, section=None),
        chunk(id=section_id, text="Overview", level="section", position=1, parent_id=chapter_id),
        *(
            chunk(
                n,
                **{"id": ids[n + 1], "level": "passage", "position": n + 2, "parent_id": section_id}
                | {"previous_id": ids[n], "next_id": ids[n + 2]}
                | passage,
            )
            for n, passage in enumerate(fields)
        ),
    ]


def put(index, passages, *, course="school", embedder=None, language="en", **chapter):
    chunks = chapter_chunks(passages, **chapter)
    book, key = chunks[0].book, chunks[0].chapter_key
    return index.put_chapter(course, book, key, chunks, embedder or WordEmbedder(), language)


def retriever_on(index, *, course="school", embedder=None, **retrieval):
    settings = load_settings(agents={"retrieval": {"rerank": False, **retrieval}})
    return Retriever(index, course, settings.agents.retrieval, embedder or WordEmbedder())


def texts_of(hits):
    return [hit.chunk.text for hit in hits]
