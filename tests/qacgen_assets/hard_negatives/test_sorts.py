from types import SimpleNamespace

import pytest

from qacgen_assets.hard_negatives.sorts import sort_of
from qacgen_assets.hard_negatives.vocabulary import Vocabulary
from tests.support.indexed_books import chapter_chunks

ENTRIES = {
    "signalin": ("a chemical messenger that wakes a leaf", "molecule"),
    "dawnin": ("a signalin that acts in the morning", "molecule"),
    "Nocturna": ("a division of plants that open at night", "taxon"),
    "whorl": ("the group of structures that rings a stem", "part"),
    "halving": ("a division of one bud into two", "process"),
    "tendrilla": ("(plural: tendrillae) a thin structure found at a stem's tip", "part"),
    "wilt proofing": ("an immunity that a plant gains from drought", "response"),
    "gnomon": ("a rod that casts a shadow", "rod"),
}


@pytest.mark.parametrize("term", ENTRIES)
def test_a_things_sort_follows_from_the_class_that_its_definition_names(term):
    text = "\n\n".join(f"{name}: {meaning}" for name, (meaning, _) in ENTRIES.items())
    chunks = chapter_chunks([{"text": text, "kind": "glossary", "terms": tuple(ENTRIES)}])
    vocabulary = Vocabulary(chunks, SimpleNamespace(language="en"))
    assert sort_of(vocabulary.definition_of(term), vocabulary) == ENTRIES[term][1]
