import asyncio

import pytest
from mcp import Client

from qacgen.mcp_server import READ_CHARACTERS, course_server
from qacgen_resources.index.store import Index
from tests.support.indexed_books import CELLS, ROCKS, put, retriever_on

LONG = [f"Layer {n} of the cliff. " + "Sand lies on sand. " * 100 for n in range(25)]


@pytest.fixture(scope="module")
def call(tmp_path_factory):
    index = Index(str(tmp_path_factory.mktemp("index")))
    put(index, CELLS, section="2.1")
    put(index, LONG, book="cliffs")
    put(index, ROCKS, course="other", book="secret")
    server = course_server(retriever_on(index), "school")

    async def called(tool, arguments):
        async with Client(server) as client:
            return await client.call_tool(tool, arguments)

    return lambda tool, **arguments: asyncio.run(called(tool, arguments))


def test_no_argument_reaches_another_course(call):
    assert call("keyword_search", query="granite magma").structured_content == {"results": []}
    for book in ("secret", "other/secret", "../other/secret"):
        result = call("verify_citation", book=book, quote=ROCKS[0])
        assert result.is_error
        assert "It has: cliffs, science." in result.content[0].text


def test_a_book_must_be_named_when_there_are_several(call):
    assert "This course has: cliffs, science." in call("read_section_content", section="2.1").content[0].text


def test_a_chapter_is_read_by_the_number_of_its_sections(call):
    content = call("read_section_content", book="science", section="2").structured_content
    assert ([passage["text"] for passage in content["passages"]], content["next_start"]) == (CELLS, None)


def test_a_long_section_comes_in_pieces_that_add_up(call):
    pieces, start = [], 0
    while start is not None:
        content = call("read_section_content", book="cliffs", section="1.1", start=start).structured_content
        pieces.append([passage["text"] for passage in content["passages"]])
        start = content["next_start"]
    assert [text for piece in pieces for text in piece] == LONG
    assert max(len("".join(piece)) for piece in pieces) <= READ_CHARACTERS
