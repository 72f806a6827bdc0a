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


def test_formats_are_read_however_they_are_typed():
    assert named_formats(" MCQ, open,mcq,") == ("open", "mcq")
    for wrong in ("", "essay,mcq"):
        with pytest.raises(InputError, match="Choose from open, mcq, structured"):
            named_formats(wrong)
