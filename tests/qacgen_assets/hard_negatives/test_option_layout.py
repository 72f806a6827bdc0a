from collections import Counter

from qacgen_assets.hard_negatives.option_layout import with_options
from qacgen_resources.lake.rows.negatives import Hardness, ItemNegatives, WrongAnswer
from tests.support.answered_items import accepted_item

WRONG = (
    WrongAnswer(text="Basalt cools fast", strategy="entity_swap", plausibility=0.7),
    WrongAnswer(text="Chalk", strategy="entity_swap", plausibility=0.7, source="chalk: a soft\nrock"),
    WrongAnswer(text="Slate", strategy="misconception", plausibility=0.7, reason="Slate was never molten."),
)
EMPTY = dict.fromkeys(("negative_passages", "pooled_positives", "non_answering", "undecided", "calls"), ())
HASHES = dict.fromkeys(("item_hash", "passages_hash", "corpus_hash"), "")


def book_of(count, wrong=WRONG):
    items = [
        accepted_item(f"Rock {n}?", "Granite cools fast", quote="It is granite.", format="mcq") for n in range(count)
    ]
    rows = [ItemNegatives(item_id=i.id, wrong_answers=wrong, hardness=Hardness(), **EMPTY, **HASHES) for i in items]
    return rows, {item.id: item for item in items}


def test_each_option_has_its_own_reason():
    (row,) = with_options(*book_of(1))
    assert row.options[row.answer_index] == "Granite cools fast"
    assert dict(zip(row.options, row.option_reasons, strict=True)) == {
        "Granite cools fast": "The book says: “It is granite.”",
        "Basalt cools fast": "It has “Basalt” where the book supports “Granite”.",
        "Chalk": "This belongs to something else. The book says: “chalk: a soft rock”",
        "Slate": "Slate was never molten.",
    }


def test_keys_are_spread_evenly_and_stay_put_when_items_are_added_in_front():
    rows, items = book_of(60)
    first = with_options(rows[20:], items)
    second = with_options([*rows[:20], *first], items)
    assert second[20:] == first
    counts = Counter(row.answer_index for row in second)
    assert set(counts) == {0, 1, 2, 3} and max(counts.values()) - min(counts.values()) <= 2


def test_two_wrong_answers_make_no_options():
    (row,) = with_options(*book_of(1, WRONG[:2]))
    assert (row.options, row.answer_index) == ((), None)
