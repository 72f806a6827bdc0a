from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qacgen_assets.exports.bundle import Entry
from qacgen_assets.exports.splits import read_shares, split_entries
from qacgen_resources.errors import InputError
from tests.support.written_versions import item

_passages = st.lists(st.integers(0, 40).map("Passage {}.".format), max_size=2, unique=True)


def split(items, shares="80/10/10", seed=0):
    return split_entries([Entry(each, None) for each in items], read_shares(shares), seed)


def lone(count):
    return [item(n, f"Question {n}?", "Yes", [f"Passage {n}."]) for n in range(count)]


@given(st.lists(st.tuples(_passages, _passages, _passages), min_size=1, max_size=25), st.integers(0, 3))
def test_no_evidence_appears_in_another_split_in_any_role(labels, seed):
    entries = split([item(n, f"Question {n}?", "Yes", *passages) for n, passages in enumerate(labels)], seed=seed)
    assert len(entries) == len(labels)
    for entry in entries:
        evidence = {passage.text for passage in (*entry.item.context, *entry.item.pooled_positives)}
        for other in (other.item for other in entries if other.split != entry.split):
            assert not evidence & {p.text for p in (*other.context, *other.pooled_positives, *other.negative_contexts)}


def test_one_quote_in_two_books_passages_stays_on_one_side():
    twins = [item(name, f"{name}?", "Yes", [f"Rocks are hard. Every {name} knows."]) for name in ("a", "b")]
    assert all(len({entry.split for entry in split([*twins, *lone(2)], "1/1", seed)[:2]}) == 1 for seed in range(10))


def test_shares_are_met_and_a_small_set_still_fills_each_split():
    assert Counter(entry.split for entry in split(lone(100))) == {"train": 80, "dev": 10, "test": 10}
    assert Counter(entry.split for entry in split(lone(3))) == {"train": 1, "dev": 1, "test": 1}
    assert [entry.split for entry in split(lone(1))] == ["train"]


def test_new_items_move_few_old_ones_and_another_seed_moves_many():
    def tested(count, seed=0):
        return {entry.item.id for entry in split(lone(count), "70/30", seed) if entry.split == "test"}

    assert len(tested(200) - tested(210)) <= 3
    assert len(tested(200) - tested(200, seed=1)) > 30


@pytest.mark.parametrize("text", ["80/20", "0.8,0.2", "80%/0%/20%", "4:1", " 80 20 "])
def test_shares_may_be_written_in_several_ways(text):
    assert read_shares(text) == {"train": Fraction(4, 5), "test": Fraction(1, 5)}


@pytest.mark.parametrize("text", ["", "80", "train", "0/0/0", "-1/2", "1/1/1/1", "nan/1"])
def test_other_shares_are_refused(text):
    with pytest.raises(InputError, match="as in 80/10/10"):
        read_shares(text)
