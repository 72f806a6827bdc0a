from types import SimpleNamespace

import pytest

from qacgen_assets.hard_negatives.fingerprint import settings_fingerprint
from qacgen_assets.hard_negatives.mining import mine_negatives
from qacgen_resources.index.store import Index
from qacgen_resources.settings import load_settings
from qacgen_resources.toolkit import Toolkit
from tests.support.answered_items import accepted_item
from tests.support.gateways import gateway_at
from tests.support.indexed_books import WordEmbedder, chapter_chunks
from tests.support.scripted_server import ScriptedServer

QUESTION = "Which rock forms when magma cools slowly underground?"
EVIDENCE = "Granite is the rock that forms when magma cools slowly underground."
ALSO = "Deep in the crust, slow cooling of magma gives granite."
NEAR = [
    "Magma that reaches the surface is called lava, and it glows.",
    "Rock cools and cracks on a desert night.",
    "Water moves slowly underground through gravel.",
    "Rivers carry sand to the sea.",
]
MENTION = "Kitchen tables are sometimes cut from granite rock."
BOOK = [EVIDENCE, ALSO, MENTION, *NEAR]


def responder(request):
    """To this critic a passage answers if it has magma and a rock's name, and supports that rock."""
    if request.prompt == "negatives/misconceptions":
        return "Here you are:\n- granite\n- pink granite\n- basalt\n- chalk\n- none of the above\n- slate\n- shale"
    if request.prompt == "negatives/closed_book":
        return "Granite."
    passage, _, row = request.last_message.lower().partition("</book>")
    rocks = [rock for rock in ("granite", "basalt") if rock in passage and "magma" in passage]
    holds = bool(rocks) if request.prompt == "verifier/answerability" else any(rock in row for rock in rocks)
    return {"verdict": "yes" if holds else "no"}


@pytest.fixture
def server():
    with ScriptedServer(responder) as server:
        yield server


@pytest.fixture
def mine(server, tmp_path_factory):
    """Each run has an empty reply cache, so that only carrying forward can save a call."""

    def mine(passages=BOOK, previous=(), *, profile="lean", answer="granite", real_models=False, **fields):
        home = tmp_path_factory.mktemp("home")
        agents = {"profile": profile, "models": {"verifier": "embedded" if real_models else "critic"}}
        gateway = gateway_at(server.base_url, home, agents=agents)
        index = Index(str(home / "index"))
        toolkit = Toolkit(gateway.settings, course="school", language="en", gateway=gateway, index=index)
        if not real_models:
            toolkit.embedder = WordEmbedder(dimensions=512)
        chunks = chapter_chunks(passages)
        index.put_chapter("school", "science", "cells", chunks, toolkit.embedder, "en")
        index.finish_book("school", "science")
        server.requests.clear()
        item = accepted_item(fields.pop("question", QUESTION), answer, chunks[2], **fields)
        (row,) = mine_negatives([item, item.model_copy(update={"status": "rejected"})], chunks, previous, toolkit)
        text = {chunk.id: chunk.text for chunk in chunks}
        return SimpleNamespace(
            row=row,
            item=item,
            chunks=chunks,
            wrong=[answer.text for answer in row.wrong_answers],
            negatives=[text[passage.chunk_id] for passage in row.negative_passages],
            positives=[text[passage.chunk_id] for passage in row.pooled_positives],
            prompts=[request.prompt for request in server.requests],
        )

    return mine


def test_an_item_gets_wrong_answers_passages_labels_and_hardness(mine):
    mined = mine()
    assert mined.wrong == ["basalt", "chalk", "slate"]
    assert all(0 < answer.plausibility <= 1 for answer in mined.row.wrong_answers)
    assert len(mined.negatives) == 3
    assert set(mined.negatives) <= set(NEAR)
    assert mined.positives == [ALSO]
    assert mined.row.hardness.model_dump() == {
        "word_overlap": 1, "bm25_rank": 1, "dense_rank": 1, "closed_book_correct": True,
    }  # fmt: skip
    first, second, *others = (call.prompt for call in mined.row.calls)
    assert (first, second) == ("negatives/misconceptions", "negatives/closed_book")
    assert set(others) == {"verifier/support", "verifier/answerability"}


def test_nothing_is_padded_when_the_verifier_supports_every_draft_or_cannot_be_read(mine, server):
    for verdict in ({"verdict": "yes"}, "Who knows?"):
        server.responder = lambda request, said=verdict: said if request.schema else responder(request)
        mined = mine()
        assert (mined.wrong, mined.negatives) == ([], [])
    assert mined.positives == []
    assert mined.row.hardness.closed_book_correct is None
    assert mined.row.calls[-1].reply == "Who knows?"


def test_lean_asks_the_model_only_for_what_rules_leave_missing(mine):
    fields = {"question": "How hot is the magma?", "answer": "800 degrees"}
    assert "negatives/misconceptions" not in mine(**fields).prompts
    strategies = {answer.strategy for answer in mine(profile="thorough", **fields).row.wrong_answers}
    assert strategies == {"misconception", "number_change"}


def test_a_table_with_the_answers_figure_is_no_negative_whatever_the_verifier_says(mine):
    table = "| How hot is the lava | °C |\n| --- | --- |\n| fresh | 800 |"
    mined = mine([*BOOK, table], question="How hot is the lava?", answer="800 degrees Celsius")
    assert mined.chunks[-1].id in {passage.chunk_id for passage in mined.row.undecided}


def test_a_passage_that_could_carry_neither_label_is_not_judged(mine):
    caption = {"text": "Which rock forms when magma cools? A photograph from underground.", "kind": "caption"}
    mined = mine([*BOOK, caption])
    assert (mined.positives, len(mined.negatives)) == ([ALSO], 3)
    assert len(mined.row.non_answering) == 3
    assert mined.chunks[-1].id not in {passage.chunk_id for passage in mined.row.undecided}


def test_an_unanswerable_item_gets_negative_passages_only(mine):
    mined = mine(question="Who named lava?", answer="", answerable=False)
    assert (mined.wrong, mined.positives, len(mined.negatives)) == ([], [], 3)
    assert set(mined.row.hardness.model_dump().values()) == {None}


def test_an_unchanged_item_opens_no_model_and_no_index(mine):
    first = mine()
    bare = SimpleNamespace(gateway=SimpleNamespace(concurrency=lambda role: 1))
    reported = []
    assert mine_negatives([first.item], first.chunks, [first.row], bare, reported.append) == reported == [first.row]


def test_a_new_edition_has_only_its_new_passages_judged(mine, server):
    first = mine()
    added = "Magma cools slowly underground, and heats the rock near it."
    second = mine([text for text in BOOK if text != first.negatives[0]] + [added], [first.row])
    assert second.wrong == first.wrong
    assert second.row.hardness.closed_book_correct
    assert added in second.negatives
    assert first.negatives[0] not in second.negatives
    assert second.prompts == ["verifier/answerability"]
    assert added in server.requests[0].last_message


def test_a_wrong_answer_that_a_new_edition_makes_right_is_replaced(mine):
    first = mine()
    second = mine([*BOOK, "When magma cools slowly underground, granite or basalt forms."], [first.row])
    assert second.wrong == ["chalk", "slate", "shale"]


def test_a_changed_answer_is_mined_anew(mine):
    assert "basalt" not in mine(previous=[mine().row], answer="basalt").wrong


def test_the_embedded_verifier_tells_answering_passages_from_near_ones(mine):
    mined = mine(real_models=True)
    assert mined.wrong == ["basalt", "chalk", "slate"]
    assert mined.negatives
    assert set(mined.negatives) <= set(NEAR)


def test_the_fingerprint_names_what_changed():
    def changed(**agents):
        before, after = (settings_fingerprint(load_settings(agents=values)) for values in ({}, agents))
        return {key for key in before if before[key] != after[key]}

    assert changed(negatives={"passages": 1}) == {"thresholds"}
    assert changed(models={"answerer": {"model": "other"}}) == {"model"}
    assert changed(models={"critic": {"model": "other"}}, retrieval={"rerank": False}) == set()


def test_under_thorough_a_swapped_word_does_not_take_the_place_of_the_models_wrong_answers(mine, server):
    lines = "- Wind polishes every grain.\n- Rain glues sand together.\n- Frost splits old boulders."
    server.responder = lambda request: lines if request.prompt == "negatives/misconceptions" else responder(request)
    fields = {"question": "Why are the crystals large?", "answer": "The magma cools slowly, at a higher pressure."}
    assert "relation_inversion" in {answer.strategy for answer in mine(**fields).row.wrong_answers}
    assert [answer.strategy for answer in mine(profile="thorough", **fields).row.wrong_answers] == ["misconception"] * 3
