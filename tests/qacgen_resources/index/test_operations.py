import pytest

from qacgen_resources.errors import InputError
from qacgen_resources.index import operations
from qacgen_resources.index.store import Index
from tests.support.indexed_books import CELLS, ROCKS, put, retriever_on


@pytest.fixture(scope="module")
def retriever(tmp_path_factory):
    index = Index(str(tmp_path_factory.mktemp("index")))
    put(index, ROCKS, key="rocks", title="Rocks", section="1.1")
    put(index, CELLS, key="cells", title="Cells", section="2.1", first_page=10)
    index.keep_chapters("school", "science", ["rocks", "cells"])
    put(index, ["Notes have no pages."], book="notes", first_page=None)
    put(index, ["Only the other course says this."], course="other", book="secret")
    return retriever_on(index)


def test_the_curriculum_lists_books_chapters_and_sections_in_order(retriever):
    notes, science = operations.read_curriculum_structure(retriever)
    assert (notes.book, notes.chapters[0].page) == ("notes", None)
    outline = [(c.title, c.page, [(s.section, s.title) for s in c.sections]) for c in science.chapters]
    assert outline == [("Rocks", 1, [("1.1", "Overview")]), ("Cells", 10, [("2.1", "Overview")])]


def test_a_section_is_read_by_number_title_or_id(retriever):
    [science] = operations.read_curriculum_structure(retriever, "science")
    for name in ("2.1", " cells", science.chapters[1].sections[0].id):
        passages = operations.read_section_content(retriever, "science", name)
        assert [(passage.page, passage.text) for passage in passages] == list(enumerate(CELLS, 10))


@pytest.mark.parametrize(
    ("name", "message"), [("Rokcs", "no section named `Rokcs`. Did you mean `Rocks`"), ("Overview", "2 sections named")]
)
def test_an_unknown_or_ambiguous_section_is_refused(retriever, name, message):
    with pytest.raises(InputError, match=message):
        operations.read_section_content(retriever, "science", name)


@pytest.mark.parametrize("search", [operations.keyword_search, operations.vector_search])
def test_a_search_gives_passages_with_book_and_page(retriever, search):
    [passage] = search(retriever, "ribosomes join amino acids", 1)
    assert (passage.book, passage.page, passage.section, passage.text) == ("science", 12, "2.1", CELLS[2])
    with pytest.raises(InputError, match="Ask for 1 to 100"):
        search(retriever, "ribosomes", 10**9)
    with pytest.raises(InputError, match=r"no book `secret`\. It has: notes, science"):
        search(retriever, "other course", book="secret")


@pytest.mark.parametrize(
    ("book", "quote", "page", "expected"),
    [
        ("science", "join amino\nacids", 12, (True, None, 12)),
        ("science", "join amino acids", None, (True, None, 12)),
        ("science", "sugar", 11, (True, None, 11)),
        ("science", "join amino acids", 11, (False, "wrong_page", 12)),
        ("science", "join fatty acids", 12, (False, "not_found", None)),
        ("notes", "no pages", None, (True, None, None)),
        ("notes", "no pages", 1, (False, "wrong_page", None)),
    ],
)
def test_a_citation_needs_the_books_words_on_the_cited_page(retriever, book, quote, page, expected):
    check = operations.verify_citation(retriever, book, quote, page)
    assert (check.verified, check.reason, check.page) == expected
