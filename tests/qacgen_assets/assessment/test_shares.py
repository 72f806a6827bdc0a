from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qacgen_assets.assessment.shares import named_formats, quotas, with_formats
from qacgen_resources.errors import InputError
from qacgen_resources.lake.rows.books import BookRequest


@given(st.lists(st.integers(0, 9), max_size=8), st.sampled_from(["mcq", "open,mcq", "open,mcq,structured"]))
def test_formats_share_a_book_evenly_and_a_chapter_in_front_changes_no_others(sizes, names):
    counts = {f"chapter-{place}": size for place, size in enumerate(sizes)}
    request = with_formats(BookRequest(), counts, names)
    shares = {key: quotas(request, key, count) for key, count in counts.items()}
    assert {key: share.total() for key, share in shares.items()} == counts
    totals = [sum(shares.values(), Counter())[name] for name in names.split(",")]
    assert max(totals) - min(totals) <= 1
    later = with_formats(request, {"new": 1, **counts}, None)
    assert {key: quotas(later, key, count) for key, count in counts.items()} == shares


@pytest.mark.parametrize(
    ("names", "before", "after", "totals"),
    [
        ("open,mcq", 2, 3, [15, 15]),
        ("open,mcq", 2, 1, [5, 5]),
        ("open,mcq,structured", 3, 4, [13, 13, 14]),
        ("open,mcq,structured", 3, 2, [6, 7, 7]),
    ],
)
def test_a_new_count_leaves_the_formats_even(names, before, after, totals):
    old, new = (dict.fromkeys("abcdefghij", count) for count in (before, after))
    request = with_formats(with_formats(BookRequest(), old, names), new, None, old)
    assert sorted(sum((quotas(request, key, after) for key in new), Counter()).values()) == totals


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), max_size=8))
def test_a_new_count_never_drops_an_item_of_one_format_to_pay_for_another(sizes):
    old, new = ({str(place): pair[side] for place, pair in enumerate(sizes)} for side in (0, 1))
    first = with_formats(BookRequest(), old, "open,mcq,structured")
    second = with_formats(first, new, None, old)
    for key in old:
        before, after = quotas(first, key, old[key]), quotas(second, key, new[key])
        assert after.total() == new[key] and (before <= after or after <= before)


def test_a_count_that_is_lowered_and_restored_wants_the_same_items():
    full, less = {"a": 3, "b": 3}, {"a": 2, "b": 1}
    first = with_formats(BookRequest(), full, "open,mcq")
    assert with_formats(with_formats(first, less, None, full), full, None, less) == first


def test_formats_are_read_however_they_are_typed():
    assert named_formats(" MCQ, open,mcq,") == ("open", "mcq")
    for wrong in ("", "essay,mcq"):
        with pytest.raises(InputError, match="Choose from open, mcq, structured"):
            named_formats(wrong)
