import pytest

from qacgen_resources.index.hit import Hit
from qacgen_resources.index.pack import choose, restore
from tests.support.indexed_books import chapter_chunks, texts_of

WHOLE = "Granite forms slowly. " * 15


def hits(texts, book="science", score=1.0):
    return [Hit(chunk, score, 0.5) for chunk in chapter_chunks(texts, book=book)[2:]]


def neighbours(passages, found=(1,), characters=6000):
    ranked = hits(passages)
    chunks = {hit.chunk.id: hit.chunk for hit in ranked}
    hit = restore([ranked[n] for n in found], characters, lambda _, chunk_id: chunks[chunk_id])[0]
    return bool(hit.before), bool(hit.after)


def test_a_passage_that_does_not_fit_gives_way_to_one_that_does():
    assert texts_of(choose(hits(["a" * 60, "b" * 60, "c" * 40, "d"]), 4, 100)) == ["a" * 60, "c" * 40]


def test_the_best_passage_is_kept_whole_even_if_it_is_too_long():
    assert texts_of(choose(hits(["a" * 200, "b"]), 4, 100)) == ["a" * 200]


@pytest.mark.parametrize(("score", "last"), [(0.9, "from notes"), (0.5, "c")])
def test_a_close_passage_of_another_book_takes_the_last_place(score, last):
    ranked = hits(["a", "b", "c", "d"]) + hits(["from notes"], "notes", score)
    assert texts_of(choose(ranked, 3, 100)) == ["a", "b", last]


@pytest.mark.parametrize(
    ("passage", "expected"),
    [
        (WHOLE, (False, False)),
        (f"Thistles grow on it. {WHOLE}", (False, False)),
        (f"This explains it. {WHOLE}", (True, False)),
        (f"where m is the mass. {WHOLE}", (True, False)),
        ({"text": WHOLE, "kind": "table"}, (True, False)),
        (f"{WHOLE} There are three kinds:", (False, True)),
        ("A short remark.", (True, True)),
    ],
)
def test_only_the_neighbours_that_a_passage_leans_on_are_restored(passage, expected):
    assert neighbours(["Before.", passage, "After."]) == expected


def test_restoring_adds_no_exercise_other_section_repeat_or_excess():
    exercise, elsewhere = {"text": "Try it.", "is_evidence": False}, {"text": "Next topic.", "parent_id": "other"}
    assert neighbours([exercise, "Short.", elsewhere]) == (False, False)
    assert neighbours(["Before.", "Short.", "After."], found=(1, 0)) == (False, True)
    assert neighbours(["Before.", "Short.", "After."], characters=15) == (True, False)
