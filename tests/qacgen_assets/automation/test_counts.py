import pytest
from hypothesis import given
from hypothesis import strategies as st

from qacgen_assets.automation.counts import chapter_counts, with_chapter, with_counts
from qacgen_resources.lake.rows.books import BookRequest
from qacgen_resources.lake.rows.steering import Steering
from tests.support.outlines import chapter, outline


def of(capacities):
    return outline(*(chapter(f"c{place}", capacity) for place, capacity in enumerate(capacities)))


def counts(request, book):
    return chapter_counts(request, book, 100)


CAPACITIES = st.lists(st.integers(0, 300), min_size=1, max_size=30)


def test_a_count_is_shared_among_body_chapters_by_capacity():
    book = outline(chapter("preface", 50, kind="front"), chapter("a", 30), chapter("b", 10), chapter("figures", 0))
    assert counts(with_counts(BookRequest(), book, 100, questions=42), book) == {"a": 31, "b": 11, "figures": 0}


@given(CAPACITIES, st.integers(1, 10**9))
def test_shares_add_up_to_the_count(capacities, total):
    shares = counts(with_counts(BookRequest(), of(capacities), 100, questions=total), of(capacities))
    assert sum(shares.values()) == total and min(shares.values()) >= 0


@given(CAPACITIES, CAPACITIES, st.integers(1, 500), st.integers(1, 500))
def test_a_new_count_or_edition_never_takes_from_one_chapter_to_give_to_another(first, second, before, after):
    request = with_counts(BookRequest(), of(first), 100, questions=before)
    old, new = counts(request, of(second)), counts(with_counts(request, of(second), 100, questions=after), of(second))
    assert sum(new.values()) == after
    moves = {new[key] > old[key] for key in request.counts if key in new and new[key] != old[key]}
    assert len(moves) <= 1 or len(second) > len(first)


@given(CAPACITIES, st.integers(1, 500))
def test_the_same_order_again_changes_nothing_even_if_capacities_have_drifted(capacities, total):
    request = with_counts(BookRequest(), of(capacities), 100, questions=total)
    drifted = of(list(reversed(capacities)))
    assert with_counts(request, drifted, 100, questions=total) == with_counts(request, drifted, 100) == request


def test_a_new_chapter_gets_the_usual_count_unless_chapters_were_named():
    first, second = of([10, 10]), of([10, 10, 10])
    assert counts(with_counts(BookRequest(), first, 100, questions=8), second) == {"c0": 4, "c1": 4, "c2": 4}
    named = with_counts(BookRequest(), first, 100, chapters=first.chapters, subset=True, per_chapter=3)
    assert counts(named, second) == {"c0": 3, "c1": 3}
    assert counts(with_chapter(named, second, 100, "c2"), second) == {"c0": 3, "c1": 3, "c2": 3}


def test_a_removed_chapter_adds_nothing_to_the_others():
    request = with_counts(BookRequest(), of([10, 10, 10]), 100, questions=9)
    assert counts(with_counts(request, of([10, 10]), 100), of([10, 10])) == {"c0": 3, "c1": 3}


def weighted(request, weights):
    steering = {f"c{place}": Steering(section_weights={"s": weight}) for place, weight in enumerate(weights) if weight}
    return request.model_copy(update={"steering": steering})


@pytest.mark.parametrize(
    ("capacities", "weights", "expected"),
    [
        ([50, 50, 50], [0.3, 0.1, 0], [15, 5, 0]),
        ([4, 50, 50], [0.3, 0.1, 0], [4, 16, 0]),
        ([4, 4, 50], [0.3, 0.1, 0], [4, 4, 12]),
    ],
)
def test_weights_share_the_total_as_far_as_the_chapters_can_carry_it(capacities, weights, expected):
    book = of(capacities)
    request = weighted(with_counts(BookRequest(), book, 20), weights)
    assert list(with_counts(request, book, 20, afresh=True).counts.values()) == expected


@given(st.lists(st.tuples(st.integers(0, 30), st.floats(0, 1)), min_size=1, max_size=8), st.integers(1, 200))
def test_weighted_counts_add_up_to_the_total(chapters, total):
    capacities, weights = zip(*chapters, strict=True)
    request = with_counts(weighted(BookRequest(), weights), of(capacities), 100, questions=total)
    assert sum(request.counts.values()) == total and min(request.counts.values()) >= 0
