"""A structured item's parts are judged one by one, but a student reads them together."""

from collections.abc import Sequence

from pydantic import BaseModel

from qacgen_assets.assessment.parts import set_aside, with_calls
from qacgen_assets.judged_triplets.verdict import UNREADABLE_VERDICT
from qacgen_resources.lake.rows.items import JudgedItem
from qacgen_resources.toolkit import Toolkit

CLASHES_WITH_A_PART = "clashes_with_a_part"


class _Review(BaseModel):
    gives_answer_away: bool
    repeats_a_part: bool


def checked_beside(new: JudgedItem, others: Sequence[JudgedItem], toolkit: Toolkit) -> JudgedItem:
    """Set aside if it gives another part away, is given away by one, or repeats one. Only a critic's model can tell."""
    if toolkit.settings.profile == "lean" or not others:
        return new
    inputs = {"new": new, "others": others}
    reply = toolkit.gateway.chat(
        toolkit.prompts.request("assessment/scenarios/parts", "critic", inputs, max_tokens=60, schema=_Review)
    )
    new = with_calls(new, [reply.call])
    if not isinstance(review := reply.parsed, _Review):
        return new.model_copy(update={"status": "unscored", "reasons": (UNREADABLE_VERDICT,)})
    return set_aside(new, CLASHES_WITH_A_PART) if review.gives_answer_away or review.repeats_a_part else new
