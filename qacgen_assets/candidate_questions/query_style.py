"""Has the thorough generator word a question as the users in a query log word theirs."""

from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_assets.candidate_questions.slots import Slot
from qacgen_resources.hashing import content_hash
from qacgen_resources.llm.request import ChatRequest
from qacgen_resources.toolkit import Toolkit

_EXAMPLES_SHOWN = 5
_MAX_EXAMPLE_CHARACTERS = 300
_MIN_WORDS = 5  # a shorter question can't name its subject


def in_the_users_style(request: ChatRequest, slot: Slot, toolkit: Toolkit) -> ChatRequest:
    """The request as it is, if no log was given."""
    style = toolkit.steering.style
    if style is None or not (style.examples or style.words):
        return request
    lines = {" ".join(example.split())[:_MAX_EXAMPLE_CHARACTERS] for example in style.examples}
    harmless = [line for line in lines if not phrasing(toolkit.language).find("addresses_model", line)]
    # Each slot sees others, so that the questions take after the log and not after five of its lines.
    examples = sorted(harmless, key=lambda line: content_hash(slot.id, line))[:_EXAMPLES_SHOWN]
    inputs = {"examples": examples, "words": style.words and max(style.words, _MIN_WORDS)}
    return toolkit.prompts.extended(request, "steering/like_queries", inputs)
