from collections import Counter
from types import SimpleNamespace

import pytest

from qacgen_assets.candidate_questions.plan import Plan, capacity
from qacgen_resources.settings import load_settings
from tests.support.indexed_books import chapter_chunks
from tests.support.workshop import sample_chapter


def planned(count, chunks=None, language="en", **agents):
    return Plan(chunks or sample_chapter(), count, language, load_settings(agents=agents)).next_slots(count, [])


def test_every_section_gets_a_slot_before_any_gets_two():
    sections = {chunk.parent_id for chunk in sample_chapter() if chunk.is_evidence and chunk.kind == "prose"}
    assert {slot.section for slot in planned(len(sections))} == sections


@pytest.mark.parametrize(
    ("headings", "is_covered"),
    [(("Weather", "Outlook"), True), (("Weather",), False)],
    ids=["a section", "the chapter's opening"],
)
def test_poor_evidence_is_asked_about_to_cover_a_section_but_not_an_opening(headings, is_covered):
    poor = {"text": "Perhaps the weather could really have many different effects on some things."}
    sound = [
        "The amount of water vapour that the air holds is called humidity.",
        "Warm air rises because warm air is less dense than the cold air around it.",
    ]
    chunks = chapter_chunks([poor | {"parent_id": "other", "heading_path": headings}, *sound], title="Weather")
    slots = planned(2, chunks, generator={"min_merit": 0})
    assert ("other" in {slot.section for slot in slots}) == is_covered


def test_types_are_mixed_and_unanswerables_keep_to_their_share():
    types = Counter(slot.question_type for slot in planned(20))
    assert len(types) >= 6
    assert max(types.values()) <= 7
    assert types["unanswerable"] == 2


def test_chapters_of_five_items_add_up_to_the_share_of_unanswerables():
    copies = ([chunk.model_copy(update={"chapter_key": f"c{n}"}) for chunk in sample_chapter()] for n in range(20))
    counts = [sum(slot.question_type == "unanswerable" for slot in planned(5, chunks)) for chunks in copies]
    assert set(counts) == {0, 1}
    assert 6 <= sum(counts) <= 14


def test_a_share_of_zero_bars_a_type():
    assert "reasoning" in {slot.question_type for slot in planned(10)}
    barred = planned(10, generator={"type_shares": {"reasoning": 0}})
    assert "reasoning" not in {slot.question_type for slot in barred}


def test_the_plan_ends_when_the_evidence_does():
    chunks = chapter_chunks(["Warm air rises because warm air is less dense than the cold air around it."])
    assert len(planned(3, chunks)) == 1
    assert capacity(chunks, "en") == 1
    assert capacity(chapter_chunks([{"text": "1. Explain why air rises.", "is_evidence": False}]), "en") == 0


def test_a_capable_model_is_asked_for_all_levels_in_any_language():
    sentence = "Warme Luft steigt über dem Tal Nummer {} auf, wobei Druck, Dichte und Temperatur stetig sinken."
    chunks = chapter_chunks([sentence.format(number) for number in range(60)])
    slots = planned(40, chunks, "de", profile="thorough")
    assert {slot.level for slot in slots} == {"remember", "understand", "apply", "analyze", "evaluate", "create"}


@pytest.mark.parametrize(("model", "is_offered"), [("embedded", True), ("named", False)])
def test_a_term_is_asked_for_only_of_a_model_that_a_grammar_holds(model, is_offered):
    settings = load_settings(agents={"profile": "lean", "models": {"chat": {"model": model}}})
    assert any(slot.hidden_term for slot in Plan(sample_chapter(), 5, "en", settings).slots.values()) == is_offered


def test_a_type_passes_its_share_before_poor_evidence_is_used_beside_good():
    poor = "Perhaps the weather could really change in some ways because many different things might happen."
    sound = [
        "The amount of water vapour that the air holds is called humidity.",
        "The boundary between a warm and a cold mass of air is called a front.",
    ]
    chunks = chapter_chunks([poor, *sound], title="Weather")
    only = dict.fromkeys(("factoid", "unanswerable", "analysis", "comparison", "multi_hop"), 0)
    slots = planned(3, chunks, generator={"min_merit": 0, "type_shares": only})
    assert [slot.question_type for slot in slots] == ["definition", "definition", "reasoning"]


def test_poor_evidence_covers_a_section_whose_good_evidence_has_failed():
    other = {"parent_id": "other", "heading_path": ("Weather", "Outlook")}
    chunks = chapter_chunks(
        [
            other | {"text": "The boundary between a warm and a cold mass of air is called a front."},
            other | {"text": "Perhaps the weather could really have many different effects on some things."},
            "The amount of water vapour that the air holds is called humidity.",
            "The temperature at which the air is full of vapour is called the dew point.",
        ],
        title="Weather",
    )
    plan = Plan(chunks, 6, "en", load_settings(agents={"generator": {"min_merit": 0}}))
    good = [slot for slot in plan.slots.values() if slot.section == "other" and slot.merit > 0.45]
    failed = [SimpleNamespace(slot=slot.id, status="rejected", evidence=slot.evidence) for slot in good]
    first = next(slot for slot in plan.slots.values() if slot.section != "other")
    labels = {"question_type": "factoid", "cognitive_level": "remember", "difficulty": "beginner", "language": "en"}
    covered = SimpleNamespace(slot=first.id, status="accepted", evidence=first.evidence, answer="Humidity", **labels)
    [slot] = plan.next_slots(1, [*failed, covered])
    assert good and (slot.section, slot.merit < 0.45) == ("other", True)


def test_a_term_that_is_defined_twice_is_asked_about_once():
    text = {"text": "The amount of water vapour that the air holds is called humidity.", "terms": ("humidity",)}
    entry = {"text": "humidity: A measure of how much vapour a body of air carries.", "kind": "glossary"}
    chunks = chapter_chunks([text, entry], title="Weather")
    slots = planned(4, chunks, generator={"type_shares": {"unanswerable": 0}})
    assert [slot.explained_terms for slot in slots] == [("humidity",)]
