from qacgen_assets.candidate_questions.grammars import grammar_for
from qacgen_assets.candidate_questions.sentences import split_sentences
from qacgen_assets.candidate_questions.slots import Slot
from tests.support.indexed_books import chapter_chunks


def grammar(prompt, text, *terms):
    [passage] = [chunk for chunk in chapter_chunks([text]) if chunk.level == "passage"]
    slot = Slot(prompt, "remember", (tuple(split_sentences(passage, "en")),), 1, terms)
    return grammar_for(prompt, slot, "en")


def test_a_singular_term_is_never_asked_as_a_plural():
    assert "What are" not in grammar("definition", "A cold front is the edge of a mass of cold air.", "cold front")
    assert "What are" not in grammar("definition", "Humid air holds much water vapour.", "humid")
    assert "What are" not in grammar("definition", "Trees that shed leaves are called deciduous.", "deciduous")
    assert "What are" in grammar("definition", "Cold fronts are the edges of masses of cold air.", "cold fronts")
