import pytest

from qacgen_assets.judged_triplets.evidence_finder import EvidenceFinder
from qacgen_resources.lake.rows.items import Evidence
from qacgen_resources.lake.rows.text import Chunk

QUOTE = "Torricelli built a barometer. It held mercury."
OLD = Evidence(chunk_id="old", chapter_key="air", start=0, quote=QUOTE)


def find(is_evidence=True, quote=QUOTE, **chapters):
    links = dict.fromkeys(("section", "parent_id", "previous_id", "next_id"))
    shared = {"book": "b", "level": "passage", "kind": "prose", "heading_path": (), "is_evidence": is_evidence, **links}
    chunks = {
        key: [Chunk(id=f"{key}{n}", chapter_key=key, position=n, text=text, **shared) for n, text in enumerate(texts)]
        for key, texts in chapters.items()
    }
    found = EvidenceFinder(list(chunks), chunks.__getitem__, "en").find(OLD.model_copy(update={"quote": quote}))
    return [(piece.chunk_id, piece.start, piece.quote) for piece in found]


def test_a_quote_is_found_in_a_changed_chunk():
    assert find(air=["Other text.", f"Air is heavy. {QUOTE} So it goes."]) == [("air1", 14, QUOTE)]


def test_its_own_chapter_is_preferred_but_any_will_do():
    assert find(water=[QUOTE], air=[QUOTE]) == [("air0", 0, QUOTE)]
    assert find(water=[QUOTE], air=["Nothing here."]) == [("water0", 0, QUOTE)]


def test_a_quote_cut_by_a_new_boundary_comes_back_in_pieces():
    assert find(air=["Air is heavy. Torricelli built a barometer.", "It held mercury. So it goes."]) == [
        ("air0", 14, "Torricelli built a barometer."),
        ("air1", 0, "It held mercury."),
    ]


@pytest.mark.parametrize("text", [QUOTE.replace("mercury", "water"), f"It is a myth that {QUOTE}"])
def test_a_quote_whose_sentence_changed_is_not_found(text):
    assert find(air=[text]) == []


def test_text_that_is_no_longer_evidence_does_not_count():
    assert find(is_evidence=False, air=[QUOTE]) == []


@pytest.mark.parametrize(
    ("quote", "revised"),
    [
        ("5 percent of it is salt.", "25 percent of it is salt."),
        ("5 percent of it is salt.", "3.5 percent of it is salt."),
        ("5 degrees is the mean.", "−5 degrees is the mean."),
        ("5 degrees is the mean.", "–5 degrees is the mean."),
        ("5 percent of it is salt.", "3–5 percent of it is salt."),
        ("Known moons: 7", "Known moons: 79"),
        ("Mean depth: 3", "Mean depth: 3,700"),
        ("It has a pH of 7.", "It has a pH of 7.4."),
    ],
)
def test_a_quote_whose_first_or_last_number_changed_is_not_found(quote, revised):
    assert find(quote=quote, air=[revised]) == []
    assert find(quote=quote, air=[f"- {quote}"]) == [("air0", 2, quote)]
