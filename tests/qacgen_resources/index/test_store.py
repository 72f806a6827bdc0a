import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from datetime import timedelta
from pathlib import Path

import numpy as np
import pytest

from qacgen_resources.index.database import DamagedIndex
from qacgen_resources.index.layout import book_folder
from qacgen_resources.index.store import Index, unread_age
from tests.support.indexed_books import CELLS, ROCKS, WordEmbedder, chapter_chunks, put, retriever_on, texts_of


@pytest.fixture
def index(tmp_path):
    return Index(str(tmp_path))


def files_in(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*") if path.is_file()}


def test_each_searchable_passage_gets_a_unit_vector(index):
    exercise = {"text": "Name three organelles.", "kind": "exercise", "is_evidence": False}
    indexed = put(index, [*CELLS, exercise])
    frame = index.chapter_frame("school", "science", "cells")
    assert (indexed.chunks, indexed.searchable, indexed.vectors, indexed.embedded) == (6, 3, 3, 3)
    assert set(frame.chunk_id) == {chunk.id for chunk in chapter_chunks(CELLS)[2:]}
    assert set(zip(frame.model, frame.dimensions, strict=True)) == {("words", 64)}
    assert np.allclose(np.linalg.norm(np.stack(frame.vector), axis=1), 1)


def test_a_chapter_with_nothing_to_search_is_stored_and_finds_nothing(index):
    put(index, [{"text": "Thanks to my family.", "is_evidence": False}])
    assert index.chapter_frame("school", "science", "cells").empty
    assert retriever_on(index).search("family") == []
    assert retriever_on(index).chunks("science")[-1].text == "Thanks to my family."


def test_putting_no_chunks_empties_the_chapter(index):
    put(index, CELLS)
    index.put_chapter("school", "science", "cells", [], WordEmbedder(), "en")
    assert retriever_on(index).chunks("science") == []
    assert retriever_on(index).search("sugar") == []


def test_repeating_every_step_changes_no_file(index, tmp_path):
    def bring_up_to_date():
        indexed = put(index, CELLS)
        index.keep_chapters("school", "science", ["cells"])
        index.finish_book("school", "science")
        return indexed.embedded, files_in(tmp_path / book_folder("school", "science"))

    _, before = bring_up_to_date()
    assert before
    assert bring_up_to_date() == (0, before)


def test_shifted_pages_and_numbers_embed_nothing_but_are_stored(index):
    put(index, CELLS)
    retriever = retriever_on(index)
    assert retriever.search("ribosomes")[0].chunk.pages[0].page == 3
    assert put(index, CELLS, first_page=11, section="2.1").embedded == 0
    assert retriever.search("ribosomes")[0].chunk.pages[0].page == 13


def test_an_edit_embeds_only_the_changed_passage_and_hides_the_old_one(index):
    put(index, CELLS)
    index.finish_book("school", "science")
    embedder = WordEmbedder()
    put(index, [*CELLS[:2], "Lysosomes digest waste."], embedder=embedder)
    assert embedder.seen == ["Chapter\nLysosomes digest waste."]
    assert retriever_on(index).keyword_search("ribosomes", 5) == []
    assert texts_of(retriever_on(index).keyword_search("lysosome", 5)) == ["Lysosomes digest waste."]


def test_scores_do_not_depend_on_what_the_book_once_held(index):
    put(index, CELLS, course="fresh")
    put(index, [*CELLS, "Sugar, sugar and more sugar."])
    put(index, ["Sugar is sweet."], key="sweets")
    index.finish_book("school", "science")
    put(index, CELLS)
    index.keep_chapters("school", "science", ["cells"])
    for search in ("keyword_search", "vector_search"):
        worn, fresh = (getattr(retriever_on(index, course=c), search)("sugar", 5) for c in ("school", "fresh"))
        assert worn == fresh != []


def test_chunks_come_in_the_recorded_order_of_chapters(index):
    put(index, CELLS)
    put(index, ROCKS, key="rocks")
    index.keep_chapters("school", "science", ["rocks", "cells"])
    assert retriever_on(index).chunks("science") == chapter_chunks(ROCKS, key="rocks") + chapter_chunks(CELLS)


@pytest.mark.parametrize("other", [WordEmbedder("other"), WordEmbedder("words", 32)])
def test_vectors_of_two_embedders_never_share_a_book(index, other):
    put(index, CELLS)
    put(index, ROCKS, key="rocks")
    assert put(index, [*CELLS, "Lysosomes digest waste."], embedder=other).embedded == 4
    assert index.chapter_frame("school", "science", "rocks").empty
    assert texts_of(retriever_on(index, embedder=other).search("ribosomes", k=1)) == [CELLS[2]]


@pytest.mark.parametrize("files", ["data/*", "_versions/*.manifest", "_indices/*/*"])
def test_a_damaged_table_is_named_and_can_be_rebuilt(index, tmp_path, files):
    put(index, CELLS)
    index.finish_book("school", "science")
    for path in (tmp_path / book_folder("school", "science")).glob(files):
        path.write_bytes(b"x" * path.stat().st_size)
    retriever = retriever_on(index)
    with pytest.raises(DamagedIndex, match=r"science_\w+\.lance: the search index is damaged"):
        retriever.search("sugar")
    index.remove_book("school", "science")
    put(index, CELLS)
    assert texts_of(retriever.search("ribosomes", k=1)) == [CELLS[2]]


def test_a_reader_notices_a_book_rebuilt_to_the_same_version_number(index):
    put(index, CELLS)
    retriever = retriever_on(index)
    assert retriever.search("sugar")
    index.remove_book("school", "science")
    put(index, ROCKS)
    index.finish_book("school", "science")
    assert set(texts_of(retriever.search("granite"))) == set(ROCKS)


def test_pruning_spares_the_old_version_that_a_search_may_still_be_reading():
    last_month, yesterday, just_now = timedelta(days=30), timedelta(days=1), timedelta(seconds=1)
    assert yesterday < unread_age([last_month, yesterday, just_now]) < last_month


def test_a_table_whose_creation_was_cut_short_is_created_again(index, tmp_path):
    unfinished = tmp_path / book_folder("school", "science") / "_transactions"
    unfinished.mkdir(parents=True)
    (unfinished / "0.txn").write_text("half")
    assert index.books("school") == []
    assert put(index, CELLS).vectors == 3
    assert index.books("school") == ["science"]


def test_searching_an_unknown_course_creates_nothing(index, tmp_path):
    assert retriever_on(index).search("sugar") == retriever_on(index).search("sugar", book="science") == []
    assert list(tmp_path.iterdir()) == []


def test_writers_take_the_lock_that_is_given(tmp_path):
    names = []
    index = Index(str(tmp_path), lock=lambda name: names.append(name) or nullcontext())
    put(index, CELLS)
    put(index, ROCKS, key="rocks")
    put(index, ROCKS, book="geology")
    assert names[0] == names[1] != names[2]


def test_threads_putting_the_same_chapters_leave_no_duplicates(index):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda n: put(index, CELLS, key=f"chapter-{n % 2}"), range(6)))
    assert len(retriever_on(index).chunks("science")) == 2 * len(chapter_chunks(CELLS))


WRITER = """
import itertools, sys
from qacgen_resources.index.store import Index
from tests.support.indexed_books import CELLS, ROCKS, put
index = Index(sys.argv[1])
for passages in itertools.cycle([CELLS, ROCKS]):
    put(index, passages)
    index.finish_book("school", "science")
    print(flush=True)
"""


@pytest.mark.slow
def test_beside_another_process_and_after_its_killing_a_chapter_is_whole(index, tmp_path):
    whole = [chapter_chunks(CELLS), chapter_chunks(ROCKS)]
    command = [sys.executable, "-c", WRITER, str(tmp_path)]
    retriever = retriever_on(index)
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[3]) as writer:
        try:
            assert writer.stdout.readline()
            for _ in range(5):
                put(index, CELLS)
                time.sleep(0.06)
                assert retriever.chunks("science") in whole
            assert writer.poll() is None
        finally:
            writer.kill()
    assert retriever.chunks("science") in whole
    put(index, CELLS)
    assert texts_of(retriever.keyword_search("ribosomes granite", 5)) == [CELLS[2]]
