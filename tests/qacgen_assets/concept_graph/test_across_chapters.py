import pytest

from qacgen_assets.concept_graph import building
from qacgen_assets.concept_graph.reader import load_graph
from qacgen_resources.lake.home import Lake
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
PAPER = """# Geology, 2021

1. What forms when hot magma cools into igneous rock? [4 marks]

2. Why do rivers drop their load of coarse gravel on plains? [6 marks]
"""


def run(home, name, text, *options):
    (home.folder / name).write_text(text)
    home.server.requests.clear()
    return home.json("run", home.folder / name, *options)


def test_an_item_across_chapters_lasts_as_long_as_both_its_quotes(tmp_path, monkeypatch):
    with ScriptedServer(author) as server:
        home = Home(tmp_path, server)
        run(home, "rocks.md", BOOK, "--per-chapter", "1")
        first = home.items(book="rocks")
        joined = first[1]
        assert (joined["chapter"], joined["question_type"], joined["difficulty"]) == ("2", "multi_hop", "advanced")
        assert [(c["quote"].split()[-2], c["verified"]) for c in joined["citations"]] == [
            ("sedimentary", True),
            ("igneous", True),
        ]

        with monkeypatch.context() as patch:
            patch.delattr(building, "book_graph")  # the book's part must be reused
            run(home, "paper.md", PAPER, "--kind", "paper")
        assert server.requests == [] and home.items(book="rocks") == first
        graph = load_graph(Lake(home.settings), "default")
        assert {node.kind for node in graph.nodes.values()} >= {
            "course",
            "book",
            "topic",
            "paper",
            "question",
            "family",
        }
        [igneous] = graph.topics_in("igneous rock")
        assert [graph.nodes[edge.start].label[:12] for edge in graph.edges_at(igneous.id, "examines")] == [
            "1 What forms"
        ]

        run(home, "rocks.md", BOOK.replace("# 1 Volcanoes\n\n", "# 1 Volcanoes\n\nLook up. "))
        assert not [request for request in server.requests if request.prompt.startswith(("generator", "answerer"))]
        moved = home.items(book="rocks")
        assert [item["id"] for item in moved] == [item["id"] for item in first]
        assert moved[1]["context"][1]["text"].startswith("Look up.")

        run(home, "rocks.md", BOOK.replace("when hot magma cools", "when hot magma freezes"))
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
