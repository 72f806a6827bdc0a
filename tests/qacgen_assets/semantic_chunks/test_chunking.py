import random
import re
import socket
import subprocess
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qacgen_assets.semantic_chunks.chunking import chunk_chapter
from qacgen_resources.lake.rows.text import PageStart, Span
from qacgen_resources.readers.chapters import group_chapters
from tests.support.sources import DEFAULTS, PROSE, block, chunks_of, heading, passages_of

WORDS = PROSE.lower().replace(".", "").split()


def paragraphs(seed, count):
    dice = random.Random(seed)
    sentences = lambda: (" ".join(dice.choices(WORDS, k=18)).capitalize() + "." for _ in range(dice.randint(1, 7)))  # noqa: E731
    return [" ".join(sentences()) for _ in range(count)]


def test_three_levels_are_linked():
    chunks = chunks_of(PROSE, heading("Moon", 2, "1.1"), PROSE, heading("Phases", 3), PROSE, heading("Sun", 2), PROSE)
    chapter, opening, moon, first, second, sun, last = chunks
    assert [chunk.level[0] for chunk in chunks] == list("cpsppsp")
    assert [chunk.parent_id for chunk in chunks] == [None, chapter.id, chapter.id, moon.id, moon.id, chapter.id, sun.id]
    for before, after in [*pairwise([opening, first, second, last]), (moon, sun)]:
        assert (before.next_id, after.previous_id) == (after.id, before.id)
    assert [chunk.section for chunk in (opening, second, last)] == [None, "1.1", "Sun"]
    assert (second.heading_path, second.text) == (("Tides", "Moon", "Phases"), PROSE.strip())
    assert len({chunk.id for chunk in chunks}) == len(chunks)


def test_front_matter_and_a_part_s_introduction_are_no_evidence():
    blocks = [
        heading("Preface", 1),
        block(PROSE),
        heading("Water", 0),
        block(PROSE),
        heading("Sea", 1, "1"),
        block(PROSE * 3),
    ]
    options = {"book": "b", "chapter_key": "k", "language": "en", "settings": DEFAULTS.chunking}
    chunks = [chunk for chapter in group_chapters(blocks, "Book") for chunk in chunk_chapter(chapter, **options)]
    assert [chunk.is_evidence for chunk in chunks if chunk.level == "passage"] == [False, False, True]


def test_ids_ignore_pages_and_section_numbers():
    def ids(first_page, number):
        blocks = [
            block(text, pages=(PageStart(offset=0, page=first_page + n // 3),))
            for n, text in enumerate(paragraphs(0, 20))
        ]
        return [chunk.id for chunk in chunks_of(heading("Moon", 2, number), *blocks)]

    assert ids(1, "1.1") == ids(40, "2.5")


def test_an_added_sentence_changes_only_the_passages_beside_it():
    text = paragraphs(1, 60)
    before = {chunk.id for chunk in passages_of(*text)}
    lost = []
    for index in range(len(text)):
        edited = [*text[:index], f"{text[index]} {PROSE.strip()}", *text[index + 1 :]]
        lost.append(len(before - {chunk.id for chunk in passages_of(*edited)}))
    assert len(before) > 25
    assert Counter(lost).most_common(1)[0][0] == 1
    assert max(lost) <= 3


@st.composite
def paged_blocks(draw):
    """Blocks in which every word names the page that it stands on, and starts with "u" if it is unreadable."""
    blocks, page = [], 1
    for kind in draw(
        st.lists(st.sampled_from(["prose", "prose", "list", "code", "equation", "table", "note"]), max_size=8)
    ):
        text, starts, unreadable = "", [], []
        words = st.tuples(st.integers(0, 9), st.sampled_from("WWu"), st.sampled_from([" ", " ", ". ", "\n"]))
        for turn, letter, gap in draw(st.lists(words, min_size=1, max_size=30)):
            page += turn == 9
            if not starts or starts[-1].page != page:
                starts.append(PageStart(offset=len(text), page=page, label=f"L{page}"))
            if letter == "u":
                unreadable.append(Span(start=len(text), end=len(text) + len(f"u{page}x")))
            text += f"{letter}{page}x{gap}"
        blocks.append(block(text.strip(), kind, pages=tuple(starts), unreadable=tuple(unreadable)))
    return blocks


@pytest.mark.parametrize("splitter", ["structure", "sentence"])
@given(blocks=paged_blocks(), target=st.integers(20, 200))
def test_every_word_is_kept_once_with_its_page_and_its_unreadable_mark(splitter, blocks, target):
    passages = passages_of(*blocks, splitter=splitter, target_characters=target, max_characters=target * 3 // 2)
    words = lambda texts: Counter(word for text in texts for word in re.findall(r"[Wu]\d+x", text))  # noqa: E731
    assert words(passage.text for passage in passages) == words(each.text for each in blocks)
    for passage in passages:
        assert passage.pages[0].offset == 0
        for word in re.finditer(r"[Wu](\d+)x", passage.text):
            for offset in (word.start(), word.end() - 1):
                assert (passage.page_at(offset).page, passage.page_at(offset).label) == (int(word[1]), f"L{word[1]}")
        assert [(span.start, span.end) for span in passage.unreadable] == [
            word.span() for word in re.finditer(r"u\d+x", passage.text)
        ]


@pytest.mark.parametrize("text", [PROSE * 60, "word " * 1500, "潮" * 5000], ids=["sentences", "words", "characters"])
def test_long_prose_is_cut_to_size_whatever_it_offers_to_cut_at(text):
    passages = passages_of(text.strip())
    assert max(len(passage.text) for passage in passages) <= DEFAULTS.chunking.max_characters
    assert "".join(passage.text for passage in passages).replace(" ", "") == text.replace(" ", "")


@pytest.mark.parametrize("splitter", ["sentence", "markdown", "semantic"])
def test_llama_index_splitters_cover_the_text_offline(splitter, monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("a splitter went to the network"))
    text = paragraphs(2, 12)
    passages = passages_of(*text, splitter=splitter, embed=lambda texts: [[1.0, len(each) % 7] for each in texts])
    assert " ".join(passage.text for passage in passages).split() == " ".join(text).split()
    assert all(
        len(passage.text) <= DEFAULTS.chunking.max_characters and passage.text[-1] == "." for passage in passages
    )


def test_the_semantic_splitter_cuts_where_the_subject_changes():
    tides, bread = "The tide turns. " * 12, "The bread rises. " * 12
    embed = lambda texts: [[text.count("tide") ** 3, text.count("bread") ** 3] for text in texts]  # noqa: E731
    passages = passages_of((tides + bread).strip(), splitter="semantic", embed=embed)
    assert len(passages) > 1
    assert not any("tide" in passage.text and "bread" in passage.text for passage in passages)


def test_the_default_splitter_does_not_import_llama_index():
    code = "import sys, tests.support.sources as s; s.chunks_of(s.PROSE * 50); sys.exit('llama_index' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[3], check=False).returncode == 0
