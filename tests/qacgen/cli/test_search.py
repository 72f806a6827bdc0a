import pytest

from tests.support.written_versions import publish


@pytest.mark.parametrize("mode", ["hybrid", "keyword", "vector"])
def test_a_search_finds_a_quote_with_its_book_and_page(published, mode):
    item = next(item for item in published.items() if item["answerable"])
    found = published.json("search", item["citations"][0]["quote"], "--course", "default", "--mode", mode, "-k", 2)
    best, passage = found["results"][0], item["context"][0]
    assert (best["book"], best["page"], best["text"]) == ("sample", passage["page"], passage["text"])
    assert len(found["results"]) == 2


def test_a_search_for_people_shows_the_place_or_says_that_nothing_matches(published):
    passage = next(item for item in published.items() if item["answerable"])["context"][0]
    first_line = published.command("search", passage["text"], "--mode", "keyword").stdout.splitlines()[0]
    assert first_line.startswith("1. sample, ")
    assert f"page {passage['page']} " in first_line
    assert published.command("search", "zzyzx", "--mode", "keyword").stdout == "No passage matches.\n"


def test_a_keyword_search_needs_no_embedder(published):
    assert published.json("search", "the \ud800 water", "--mode", "keyword")["results"]
    assert not published.server.embedding_requests


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([" "], "QUERY is empty"),
        (["cells"], "Name a course with --course"),
        (["cells", "--course", "law"], "law: no such course"),
        (["cells", "--course", "art"], "No book of the course `art` is indexed"),
        (["cells", "--course", "art", "--book", "physics"], "physics: no such book"),
    ],
)
def test_a_search_needs_words_and_one_indexed_course(fresh, arguments, message):
    publish(fresh.path, course="art")
    publish(fresh.path, book="physics", course="science")
    result = fresh.command("search", *arguments)
    assert (result.exit_code, message in result.stderr) == (2, True), result.stderr


def test_hops_add_the_passage_that_teaches_a_topic_of_the_query(published):
    query = ("search", "Torricelli invented what, and how high is the troposphere?", "--mode", "keyword", "-k", 1)
    first, *linked = published.json(*query, "--hops", 1)["results"]
    assert [first] == published.json(*query)["results"] and first not in linked
    assert any("troposphere is the lowest layer" in each["text"] for each in [first, *linked]) and linked
