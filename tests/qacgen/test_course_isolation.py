"""Two courses in one home teach the same chapter under the same book id, so each is the other's nearest neighbour.

Every sentence, title and exam question of a course holds its secret word, which no request ever contains.
"""

import json
import re
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from urllib.parse import quote

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from starlette.testclient import TestClient

from qacgen.access import read_tokens
from qacgen.mcp_http import CourseRouter
from qacgen.studio.app import ROUTES, build_app
from qacgen.studio.state import Studio
from qacgen_assets.asking.answering import ask
from qacgen_assets.concept_graph.reader import graph_of
from qacgen_assets.course import Course
from qacgen_assets.exam_topics.stored import topics_of
from qacgen_resources.errors import InputError
from qacgen_resources.lake.home import Lake
from sample_book.build import sample_markdown
from tests.support.homes import Home
from tests.support.scripted_author import author
from tests.support.scripted_server import ScriptedServer

pytestmark = pytest.mark.slow


@dataclass(frozen=True)
class Side:
    folder: str
    course: str
    secret: str
    bait: str
    """What only this course calls a barometer."""

    @property
    def token(self):
        return f"token-0123456789-{self.course}"


SIDES = (Side("met", "met", "zarnovia", "quillometer"), Side("met' OR '1'='1", "met-OR-1-1", "belgrast", "dravoscope"))
PAIRS = (SIDES, SIDES[::-1])
BOOK, BOOK_FILE = "w-DROP-TABLE-t", "w'); DROP TABLE t; --.md"
PAPER = (
    "1. Explain how a {0} measures air pressure in {1}. [4 marks]\n\n2. Describe the troposphere of {1}. [6 marks]\n"
)
QUESTION = "What is the lowest layer of the atmosphere?"

_PIECES = [
    *(word for side in SIDES for word in (side.folder, side.course, side.bait, f"../{side.course}/{BOOK}")),
    *(BOOK, BOOK_FILE, "air pressure", "troposphere", "What is a ", "1.2", "' OR '1'='1", '" OR ""="', "'; --"),
    *("') UNION SELECT * FROM t --", "course:", "%", "_", "*", "`", "\\", "/", "..", "\0", " "),
]
texts = st.lists(st.sampled_from(_PIECES) | st.text(max_size=4), min_size=1, max_size=4).map("".join)
pairs = st.sampled_from(PAIRS)
books = st.none() | st.just(BOOK) | texts


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    chapter = re.search(r"^# 1 .*?(?=^## 1\.3)", sample_markdown(), re.DOTALL | re.MULTILINE)[0]
    with ScriptedServer(author) as server:
        home = Home(tmp_path_factory.mktemp("courses"), server)
        home.configure(evaluation={"baselines": ["bm25"]})
        for side in SIDES:
            text = re.sub(r"(?<=[a-z])(?=\.\s|\n\n)", f" in {side.secret}", chapter.replace("barometer", side.bait))
            (papers := home.path / "raw" / side.folder / "papers").mkdir(parents=True)
            (papers.parent / BOOK_FILE).write_text(text)
            (papers / "final.txt").write_text(PAPER.format(side.bait, side.secret))
        home.json("run", "--questions", 3, "--weight-by", "exams")
        yield home


@pytest.fixture(scope="module")
def clients(home):
    """Of the MCP server and of the studio, each serving both courses."""
    (file := home.folder / "tokens").write_text("".join(f"{side.token} {side.course}\n" for side in SIDES))
    tokens = read_tokens(None, file=file)
    with ExitStack() as stack:
        studio = stack.enter_context(TestClient(build_app(Studio(home.settings), tokens), "http://school.test"))
        yield TestClient(CourseRouter(Lake(home.settings), None, tokens, "0.0.0.0"), "http://school.test"), studio


def signed(side):
    return {"authorization": f"Bearer {side.token}", "accept": "application/json, text/event-stream, text/html"}


def call(clients, side, tool, path="/mcp", **arguments):
    message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "arguments": arguments}}
    return clients[0].post(path, json=message, headers=signed(side))


def secrets_in(shown):
    return {side.secret for side in SIDES if side.secret in str(shown).lower()}


@pytest.mark.parametrize("own", SIDES, ids=lambda side: side.course)
def test_every_reader_shows_its_own_course_and_only_that(home, clients, own):
    """This also shows that a leak through any of them would be noticed."""
    lake, book = Lake(home.settings), home.book(BOOK, own.course)
    items, graph = book.latest_version.items(), graph_of(Course(lake, own.course))
    shown = {
        "search": home.json("search", QUESTION, "--course", own.course),
        "answer": ask(lake, own.course, QUESTION),
        "negatives": [(item.hard_negatives, item.negative_contexts, item.pooled_positives) for item in items],
        "items": items,
        "graph": (graph.nodes, graph.edges),
        "topics": topics_of(Course(lake, own.course)),
        "mcp": call(clients, own, "vector_search", query=QUESTION, k=100).text,
        "studio": clients[1].get(f"/books/{own.course}/{BOOK}/passage", headers=signed(own)).text,
    }
    assert {name: found for name, each in shown.items() if (found := secrets_in(each)) != {own.secret}} == {}
    assert graph.edges and all({edge.start, edge.end} <= graph.nodes.keys() for edge in graph.edges)
    assert book.request.weight_by == "exams"


@given(pairs, texts, st.sampled_from(["hybrid", "keyword", "vector"]), books, st.none() | texts)
@example(PAIRS[0], SIDES[1].bait, "hybrid", BOOK, None)
@settings(max_examples=25)
def test_no_search_returns_the_other_course(home, pair, query, mode, book, course):
    own, other = pair
    options = [f"--course={own.course}{course or ''}", f"--mode={mode}", *([f"--book={book}"] if book else [])]
    result = home.command("search", "-k", 100, *options, f"{own.bait} {query}")
    assert result.exit_code in (0, 2), result.stderr
    assert other.secret not in result.output or other.course == f"{own.course}{course}"


@given(pairs, texts)
@example(PAIRS[0], "")
@settings(max_examples=12)
def test_no_answer_or_refusal_returns_the_other_course(home, pair, text):
    own, other = pair
    with suppress(InputError):
        answer = ask(Lake(home.settings), own.course, f"How does a {other.bait} measure air pressure {text}?")
        assert other.secret not in secrets_in(answer)


@given(pairs, texts, books)
@example(PAIRS[0], SIDES[1].bait, f"../{SIDES[1].course}/{BOOK}")
@settings(max_examples=20)
def test_no_mcp_call_returns_the_other_course(home, clients, pair, text, book):
    own, other = pair
    theirs = home.book(BOOK, other.course).all_chunks()
    replies = [
        call(clients, own, "read_curriculum_structure", book=book),
        call(clients, own, "read_section_content", book=book, section=text),
        call(clients, own, "read_section_content", book=book, section=theirs[0].id),
        call(clients, own, "vector_search", book=book, query=text, k=100),
        call(clients, own, "keyword_search", book=book, query=f"{other.bait} {text}", k=100),
        call(clients, own, "verify_citation", book=book, quote=theirs[-1].text),
    ]
    assert {reply.status_code for reply in replies} == {200} and '"verified":true' not in replies[-1].text
    replies.append(call(clients, own, "read_curriculum_structure", f"/mcp/{quote(text, safe='')}"))
    assert other.secret not in secrets_in([reply.text for reply in replies])


@given(pairs, texts, st.sampled_from([BOOK, "final"]) | texts, st.data())
@settings(max_examples=8)
def test_no_studio_page_returns_the_other_course(home, clients, pair, text, book, data):
    own, other = pair
    theirs = home.book(BOOK, other.course)
    values = {
        "book": book,
        "item": theirs.latest_version.items()[0].id,
        "version": "v1",
        "sha256": theirs.source.sha256,
        "number": "1",
    }
    query = {
        data.draw(st.sampled_from(["q", "find", "chapter", "examiner"])): f"{other.bait}{text}",
        **data.draw(st.sampled_from([{}, {"format": "jsonl"}, {"chunk": theirs.all_chunks()[-1].id}])),
        "course": other.course,
    }
    for course in (own.course, other.course, text):
        for route in (route for route in ROUTES if "GET" in route.methods):
            named = values | {"course": course}
            path = re.sub(r"\{(\w+)[^}]*\}", lambda name, at=named: quote(at.get(name[1], text), safe=""), route.path)
            reply = clients[1].get(path, params=query, headers=signed(own))
            assert reply.status_code < 500 and other.secret not in secrets_in(reply.text), path


def test_over_mcp_a_course_that_is_not_granted_looks_like_a_missing_one(clients):
    own, other = SIDES
    granted, *refused = (
        call(clients, own, "read_curriculum_structure", f"/mcp/{name}") for name in (own.course, other.course, "law")
    )
    assert json.loads(granted.text)["result"]["structuredContent"]["books"][0]["book"] == BOOK
    assert {(reply.status_code, reply.text) for reply in refused} == {(404, "No such course. You can reach: /mcp/met.")}
    for headers in ({}, {"authorization": f"Bearer {own.token}x"}, {"authorization": own.token}):
        assert clients[0].post("/mcp", json={}, headers=headers).status_code == 401
    assert clients[0].post("/mcp", json={}, headers=signed(own) | {"origin": "http://other.test"}).status_code == 403


def test_mcp_beyond_loopback_needs_a_token_and_prints_none(home):
    refused = home.command("mcp", "--course", "met", "--host", "0.0.0.0")
    assert (refused.exit_code, "Give a secret" in refused.stderr) == (2, True)
    printed = home.command("mcp", "--course", "met", "--host", "0.0.0.0", "--token", SIDES[0].token, "--print-config")
    assert "Bearer ${QACGEN_MCP_TOKEN}" in printed.stdout and SIDES[0].token not in printed.output
