import pytest

from qacgen_assets.reviews.wording import edited, with_text
from qacgen_resources.lake.rows.reviews import ItemText
from tests.support.answered_items import accepted_item

ITEM = accepted_item("What moves water?", "osmosis", format="mcq")
TEXT = ItemText(
    question=ITEM.question,
    answer="osmosis",
    options=("osmosis", "diffusion", "mitosis", "meiosis"),
    answer_index=0,
    option_reasons=("Right.", "Of solutes.", "Cell division.", "Of sex cells."),
)


@pytest.mark.parametrize(
    ("changes", "reasons"),
    [
        (
            {"options": ["osmosis", "diffusion", "transpiration", "meiosis"]},
            ("Right.", "Of solutes.", "", "Of sex cells."),
        ),
        ({"answer_index": 1}, ("", "", "Cell division.", "Of sex cells.")),
    ],
)
def test_a_reason_outlasts_a_change_to_its_option_only_if_it_is_given_again(changes, reasons):
    assert edited(ITEM, TEXT, changes).option_reasons == reasons
    assert edited(ITEM, TEXT, changes | {"option_reasons": TEXT.option_reasons}).option_reasons == TEXT.option_reasons


def test_a_draft_that_is_given_options_no_longer_lacks_them():
    draft = ITEM.model_copy(update={"format": "open", "reasons": ("too_few_options",)})
    assert (with_text(draft, TEXT).format, with_text(draft, TEXT).reasons) == ("mcq", ())
