import pytest

from qacgen_resources.lake.rows.steering import Steering
from tests.support.homes import Home
from tests.support.scripted_author import author, but, fenced
from tests.support.scripted_server import ScriptedServer
from tests.support.small_graphs import SmallBook
from tests.support.workshop import toolkit_for, write_and_judge

pytestmark = pytest.mark.slow

BOOK = """# 1 Volcanoes

Magma rises through the crust because it is lighter than the cold stone around it. A solid mass of minerals that forms
when hot magma cools is called **igneous rock**.

# 2 Rivers

Rivers drop their load on plains because slow water cannot carry coarse gravel. A solid mass of minerals that forms when
loose grains settle is called **sedimentary rock**.
"""


def run(home, text, *options):
    (home.folder / "rocks.md").write_text(text)
    home.server.requests.clear()
    home.json("run", home.folder / "rocks.md", *options)


def test_an_item_across_chapters_lasts_as_long_as_both_its_quotes(tmp_path):
    with ScriptedServer(author) as server:
        home = Home(tmp_path, server)
        run(home, BOOK, "--per-chapter", "1")
        first = home.items(book="rocks")
        joined = first[1]
        assert (joined["chapter"], joined["question_type"], joined["difficulty"]) == ("2", "multi_hop", "advanced")
        assert [(c["quote"].split()[-2], c["verified"]) for c in joined["citations"]] == [
            ("sedimentary", True),
            ("igneous", True),
        ]

        run(home, BOOK.replace("# 1 Volcanoes\n\n", "# 1 Volcanoes\n\nLook up. "))
        assert not [request for request in server.requests if request.prompt.startswith(("generator", "answerer"))]
        moved = home.items(book="rocks")
        assert [item["id"] for item in moved] == [item["id"] for item in first]
        assert moved[1]["context"][1]["text"].startswith("Look up.")

        run(home, BOOK.replace("when hot magma cools", "when hot magma freezes"))
        assert joined["id"] not in {item["id"] for item in home.items(book="rocks")}
        assert "cools" not in str([item["citations"] for item in home.items(book="rocks")])


def bridge_item(tmp_path, responder):
    book = SmallBook()
    with ScriptedServer(responder) as server:
        toolkit = toolkit_for(book.chapters["rivers"], server, tmp_path, "thorough")
        toolkit._index.put_chapter(
            "default", "science", "volcanoes", book.chapters["volcanoes"], toolkit.embedder, "en"
        )
        toolkit._index.finish_book("default", "science")
        pairs = tuple(pair for pair in book.pairs("rivers") if pair.kind == "builds_on")
        [item] = write_and_judge(
            book.chapters["rivers"], 1, toolkit.steered(Steering(pairs=pairs, types={"multi_hop"}))
        )
    return item


def answering(answer):
    def reply(request):
        lines = fenced(request)[0].splitlines()
        numbers = [int(line[1 : line.index("]")]) for line in lines if "cooling joint" in line]
        return {"sentences": numbers, "expression": None, "answer": answer}

    grades = but("answerer/relevance", lambda request: {f"passage_{n + 1}": "yes" for n in range(len(fenced(request)))})
    question = {"question": "Along what sort of crack does a waterfall dig a plunge pool?"}
    others = but("answerer/from_passages", reply, but("ragas/relevancy", question | {"noncommittal": 0}, grades))
    return but("generator/from_section", lambda request: reply(request) | question, others)


def test_a_capable_model_joins_a_definition_with_the_one_that_it_builds_on(tmp_path):
    item = bridge_item(
        tmp_path, answering("A waterfall digs out a hollow along a crack that opens as a sheet of lava shrinks.")
    )
    assert (item.status, item.question_type, item.chapter_key) == ("accepted", "multi_hop", "rivers")
    assert [quote.chapter_key for quote in item.evidence] == ["rivers", "volcanoes"]


def test_an_answer_that_one_chapter_proves_is_rejected(tmp_path):
    item = bridge_item(tmp_path, answering("A waterfall digs out a hollow along a cooling joint."))
    assert item.reasons == ("one_passage_suffices",)


def test_an_answer_for_which_the_answerer_cites_one_chapter_is_rejected(tmp_path):
    both = answering("A waterfall digs out a hollow along a crack that opens as a sheet of lava shrinks.")

    def one_sentence(request):
        lines = fenced(request)[0].splitlines()
        own = [int(line[1 : line.index("]")]) for line in lines if "cooling joint" in line and "waterfall" in line]
        return {"sentences": own, "expression": None, "answer": "A waterfall digs it along a crack of shrinking lava."}

    assert bridge_item(tmp_path, but("answerer/from_passages", one_sentence, both)).reasons == ("one_passage_suffices",)
