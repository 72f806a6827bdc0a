import pytest

from qacgen_assets.asking.sentence_runs import runs_of
from qacgen_assets.candidate_questions.evidence import find_slots
from qacgen_assets.hard_negatives.terms import glossary_entries
from qacgen_assets.judged_triplets.asked import Asked
from qacgen_assets.judged_triplets.book_words import in_the_books_words
from qacgen_resources.index.quotes import plain
from qacgen_resources.lake.rows.text import PageStart
from tests.support.sources import PROSE, block, heading, passages_of

MEANING = "a tide of small range that follows the quarter moons"
LAYOUTS = {
    "heading": [heading("neap", 3), MEANING],
    "own line": [block("neap", terms=("neap",)), MEANING],
    "own line with a colon": [block("neap:", terms=("neap",)), MEANING],
    "run in": [block(f"neap {MEANING}", terms=("neap",))],
    "abbreviation": [block(f"neap (NT) {MEANING}", terms=("neap",))],
    "dash": [block(f"neap — {MEANING}", terms=("neap",))],
    "colon": [block(f"neap: {MEANING}", terms=("neap",))],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_entry_defines_its_term_however_it_is_set(layout):
    (passage,) = passages_of(heading("Key Terms", 2), *LAYOUTS[layout])
    assert plain(passage.text) == plain(" ".join(getattr(each, "text", each) for each in LAYOUTS[layout]))
    assert list(glossary_entries(passage)) == [("neap", MEANING)]
    (slot,) = (slot for slot in find_slots([passage], "en") if slot.question_type == "definition")
    assert slot.terms == ("neap",)
    answer = in_the_books_words(Asked("What is a neap?", "en"), [slot.evidence[0].quote])
    assert answer == f"A neap is {MEANING}."
    (run,) = runs_of([passage], "en", explains=False)
    assert run.as_claim("en").claim.endswith(f": {MEANING}.")


@pytest.mark.parametrize("after", ["is", "was", "[neep]:", "tide:", "/ Neep:", "n.", "="])
def test_an_entry_that_is_a_sentence_or_has_its_colon_stays_as_it_is(after):
    (passage,) = passages_of(heading("Glossary", 2), block(f"Neap {after} {MEANING}.", terms=("Neap",)))
    assert passage.text == f"Neap {after} {MEANING}."


@pytest.mark.parametrize("first", [LAYOUTS["run in"], LAYOUTS["colon"], [f"neap: {MEANING}"]])
def test_the_title_of_a_group_of_entries_is_no_term(first):
    passages = passages_of(heading("Glossary", 2), heading("Ocean terms", 3), *first)
    assert passages[0].text.startswith("Ocean terms\n\nneap")


def test_the_last_of_a_bare_list_of_terms_does_not_mean_what_follows():
    terms = [block(term, terms=(term,)) for term in ("ebb", "flood", "neap")]
    (passage,) = passages_of(heading("Key Terms", 2), *terms, "Learn these before you go on.")
    assert not list(glossary_entries(passage))


@pytest.mark.parametrize(
    "meaning",
    [
        block("A weak tide: one that follows a quarter moon."),
        block("Neap is the name of a weak tide.", terms=("Neap",)),
        block("Aestus minor, a tide of small range.", terms=("Aestus minor",)),
    ],
)
def test_a_meaning_may_have_a_colon_or_a_stressed_word_near_its_start(meaning):
    (passage,) = passages_of(heading("Glossary", 2), heading("Neap", 3), meaning)
    assert list(glossary_entries(passage)) == [("Neap", meaning.text)]


def test_without_markup_any_words_before_a_colon_are_a_term():
    passages = passages_of(heading("Glossary", 2), f"law of the lesser tides: {MEANING}")
    assert [slot.terms for slot in find_slots(passages, "en") if slot.question_type == "definition"] == [
        ("law of the lesser tides",)
    ]


def test_a_numbered_section_on_vocabulary_is_prose():
    parts = [each for title in ("Infants", "Children", "Adults") for each in (heading(title, 3), (PROSE * 3).strip())]
    assert {passage.kind for passage in passages_of(heading("Vocabulary", 2, "1.2"), *parts)} == {"prose"}


def test_entries_that_were_read_as_one_paragraph_are_parted():
    text = "ebb The fall of the tide. flood tide The rise of the tide, after the ebb."
    (passage,) = passages_of(heading("Glossary", 2), block(text, terms=("ebb", "flood tide")))
    assert passage.text == "ebb\nThe fall of the tide.\n\nflood tide\nThe rise of the tide, after the ebb."


def test_only_headwords_are_defined_and_as_the_text_writes_them():
    entry = f"{MEANING}. Alternatively: the weakest tide of the month in any harbour."
    note = "The notation is: a small circle on the chart of the harbour."
    blocks = ["Boats may stay aground through a neap tide.", heading("Key Terms", 2), heading("Neap Tide", 3)]
    slots = find_slots(passages_of(*blocks, entry, note), "en")
    assert [slot.terms for slot in slots if slot.question_type == "definition"] == [("neap tide",)]


def test_a_meaning_with_a_verb_of_its_own_is_not_joined_to_its_term_by_another():
    answer = in_the_books_words(Asked("What is slack water?", "en"), ["slack water\nThe current is still for a time."])
    assert answer == "Slack water: The current is still for a time."


def test_a_meaning_on_the_page_after_its_term_keeps_its_page():
    term = block("neap", terms=("neap",), pages=(PageStart(offset=0, page=7, label=None),))
    meaning = block(MEANING, pages=(PageStart(offset=0, page=8, label=None),))
    (passage,) = passages_of(heading("Glossary", 2), term, meaning)
    assert [(start.offset, start.page) for start in passage.pages] == [(0, 7), (5, 8)]


def test_key_terms_with_long_meanings_under_headwords_are_a_glossary():
    entries = [each for term in ("Ebb", "Flood", "Neap") for each in (heading(term, 3), (PROSE * 3).strip())]
    passages = passages_of(heading("Key Terms", 2), *entries)
    assert [term for passage in passages for term, _ in glossary_entries(passage)] == ["Ebb", "Flood", "Neap"]


def test_an_entry_under_two_titles_of_groups_has_its_meaning():
    titles = [heading("Glossary", 2), heading("Earth science", 3), heading("Ocean terms", 4)]
    (passage,) = passages_of(*titles, heading("neap", 5), MEANING)
    assert list(glossary_entries(passage)) == [("neap", MEANING)]
