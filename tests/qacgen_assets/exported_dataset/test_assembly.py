import pytest

from qacgen_assets.exported_dataset.assembly import _hard_negatives
from qacgen_resources.lake.rows.negatives import WrongAnswer
from qacgen_resources.lake.rows.reviews import ItemText

MINED = ["Kidney", "Spleen", "Piano"]


@pytest.mark.parametrize(
    ("options", "key", "kept"),
    [
        (("Liver", "Kidney", "Spleen", "Stomach"), 0, ["Kidney", "Spleen"]),
        (("Liver", *MINED), 1, ["Spleen", "Piano"]),
        ((), None, MINED),
    ],
)
def test_an_item_with_options_has_no_other_wrong_answers(options, key, kept):
    mined = [WrongAnswer(text=text, strategy="entity_swap", plausibility=0.5) for text in MINED]
    text = ItemText(question="Which organ?", answer="Liver", options=options, answer_index=key)
    assert [each.text for each in _hard_negatives(mined, text)] == kept
