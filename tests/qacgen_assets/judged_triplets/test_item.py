from types import SimpleNamespace

import pytest

from qacgen_assets.candidate_questions.draft import Draft
from qacgen_assets.judged_triplets.examination import Outcome
from qacgen_assets.judged_triplets.item import judged_item
from qacgen_resources.settings import load_settings
from tests.support.answered_items import accepted_item


@pytest.mark.parametrize(("quotes", "difficulty"), [(1, "beginner"), (2, "advanced")])
def test_under_thorough_difficulty_follows_the_places_that_an_item_cites(quotes, difficulty):
    passage = SimpleNamespace(book="book", chapter_key="chapter")
    slot = SimpleNamespace(id="slot", passage=passage, question_type="multi_hop", runs=((), ()))
    settings = SimpleNamespace(profile="thorough", endpoint=load_settings().endpoint)
    evidence = [accepted_item("Why?", quote).evidence[0] for quote in ("The liver makes bile.", "Bile splits fat.")]
    outcome = Outcome(Draft("Which organ makes bile?", "The liver", tuple(evidence[:quotes]), ()))
    item = judged_item(slot, outcome, (), "test", SimpleNamespace(language="en", settings=settings))
    assert item.difficulty == difficulty
