import pytest

from qacgen_assets.reviews.wording import edited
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
        ({"options": ["osmosis", "diffusion", "transpiration", "meiosis"]}, ("Right.", "Of solutes.", "", "Mine.")),
        ({"answer_index": 1}, ("", "", "Cell division.", "Mine.")),
    ],
)
def test_a_new_reason_for_one_option_keeps_no_stale_one_for_another(changes, reasons):
    given = {"option_reasons": [*TEXT.option_reasons[:3], "Mine."], **changes}
    assert edited(ITEM, TEXT, given).option_reasons == reasons
