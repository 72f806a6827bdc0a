from types import SimpleNamespace

from qacgen_assets.hard_negatives.vocabulary import Vocabulary
from tests.support.indexed_books import chapter_chunks


def definition_of_dew(meaning):
    chunks = chapter_chunks([{"text": f"dew: {meaning}", "kind": "glossary", "terms": ("dew",)}])
    return Vocabulary(chunks, SimpleNamespace(language="en")).definition_of("dew")


def test_a_book_is_read_once_for_all_its_chapters_and_anew_when_it_changes():
    first = definition_of_dew("the water that settles at night")
    assert definition_of_dew("the water that settles at night") is first
    assert definition_of_dew("the drops that form on grass").text == "the drops that form on grass"
