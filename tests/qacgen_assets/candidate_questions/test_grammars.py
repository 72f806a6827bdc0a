from qacgen_assets.candidate_questions.evidence import find_slots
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


def test_an_everyday_word_is_set_in_its_chapters_title_as_written():
    text = "A wide stripe of colour between two dark lines is called a band."
    chunks = chapter_chunks([text], title="Bunsen and Type B Light")
    slot = next(slot for slot in find_slots(chunks, "en") if slot.question_type == "definition")
    assert '"In the context of " "Bunsen and Type B Light" ", what' in grammar_for("definition", slot, "en")


def test_a_fact_asks_for_an_amount_only_if_its_sentence_has_one():
    assert "How much" in grammar("factoid", "Glaciers cover about ten percent of the land.")
    assert "How much" not in grammar("factoid", "Glaciers carve valleys into the shape of a trough.")


def test_a_glossarys_process_gets_no_article():
    entries = "melting: a change from solid to liquid\n\nsolution: a uniform mixture of substances"
    [passage] = [c for c in chapter_chunks([{"text": entries, "kind": "glossary"}]) if c.level == "passage"]
    runs = tuple((entry,) for entry in split_sentences(passage, "en"))
    offered = grammar_for("two_terms", Slot("comparison", "analyze", runs, 1, ("melting", "solution")), "en")
    assert ')? "solution"' in offered and ')? "melting"' not in offered


def test_a_fact_from_a_definition_asks_for_its_term():
    passage = {"text": "A river of ice that creeps down a valley is called a glacier.", "terms": ("glacier",)}
    [slot] = [slot for slot in find_slots(chapter_chunks([passage]), "en") if slot.hidden_term]
    assert grammar_for("factoid", slot, "en").startswith('root ::= "Q: " ("What is the term for ") ')
