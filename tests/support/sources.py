"""Small source files and chapters for the tests of reading and chunking."""

import zipfile

from qacgen_assets.semantic_chunks.chunking import chunk_chapter
from qacgen_resources.lake.rows.text import Block
from qacgen_resources.readers import read_book
from qacgen_resources.readers.chapters import group_chapters
from qacgen_resources.settings.loading import load_settings

DEFAULTS = load_settings().orchestrator
# A stated language keeps the detector's model out of tests that are about something else.
READING = DEFAULTS.reading.model_copy(update={"language": "en"})
PROSE = "The tide rises and falls twice a day because the Moon pulls on the sea and the Earth turns beneath it. "


def read(folder, name, content, settings=READING):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_book(path, settings)


def write_zip(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def texts(book):
    """The kind and text of every block but the headings."""
    return [(b.kind, b.text) for chapter in book.chapters for b in chapter.blocks if b.kind != "heading"]


def outline(book):
    return [(c.kind, c.number, c.title, [(s.number, s.title) for s in c.sections]) for c in book.chapters]


def heading(text, level, number=None):
    return Block(kind="heading", text=text, level=level, number=number)


def block(text, kind="prose", **fields):
    return Block(kind=kind, text=text, **fields)


def chunks_of(*blocks, embed=None, language="en", **chunking):
    """The chunks of a body chapter. A string stands for a paragraph."""
    blocks = [heading("Tides", 1, "1"), *(block(each) if isinstance(each, str) else each for each in blocks)]
    (chapter,) = group_chapters(blocks, "Book")
    settings = DEFAULTS.chunking.model_copy(update=chunking)
    return chunk_chapter(chapter, book="b", chapter_key="tides", language=language, settings=settings, embed=embed)


def passages_of(*blocks, **options):
    return [chunk for chunk in chunks_of(*blocks, **options) if chunk.level == "passage"]
