import json
import re

from qacgen_assets.candidate_questions.grammars import grammar_for
from qacgen_assets.candidate_questions.sentences import split_sentences
from qacgen_assets.candidate_questions.slots import Slot
from tests.support.indexed_books import chapter_chunks


def grammar(prompt, text, *terms):
    [passage] = [chunk for chunk in chapter_chunks([text]) if chunk.level == "passage"]
    slot = Slot(prompt, "remember", (tuple(split_sentences(passage, "en")),), 1, terms)
    return grammar_for(prompt, slot, text, "en")


def test_a_facts_answer_is_a_run_of_the_texts_own_words():
    choice = re.search(r'"A: " \((.*?)\) "\\nQ', grammar("factoid", 'Rain has a pH of 5.6 (the "usual" value).'))[1]
    answers = set(map(json.loads, choice.split(" | ")))
    assert {"Rain has a pH", "pH of 5.6", "5.6"} <= answers
    assert not {"Rain has a", "Usual", "5", "5.6 (the"} & answers
    assert not any('"' in answer for answer in answers)


def test_a_singular_term_is_never_asked_as_a_plural():
    assert "What are" not in grammar("definition", "A cold front is the edge of a mass of cold air.", "cold front")
    assert "What are" not in grammar("definition", "Humid air holds much water vapour.", "humid")
    assert "What are" in grammar("definition", "Cold fronts are the edges of masses of cold air.", "cold fronts")
