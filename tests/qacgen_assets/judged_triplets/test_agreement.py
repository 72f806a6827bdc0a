from qacgen_assets.candidate_questions.draft import Draft
from qacgen_assets.candidate_questions.evidence import find_slots
from qacgen_assets.candidate_questions.sentences import evidence_passages, quote_of, split_sentences
from qacgen_assets.judged_triplets.agreement import citations
from tests.support.indexed_books import chapter_chunks
from tests.support.scripted_author import author
from tests.support.scripted_server import ScriptedServer
from tests.support.workshop import toolkit_for


def test_a_definition_cites_the_wording_that_its_answer_has(tmp_path):
    text = "A thick layer of porous rock that holds and carries fresh water is called an aquifer."
    entry = "aquifer: A thick layer of porous rock that holds and carries fresh rain."
    chunks = chapter_chunks([text, {"text": entry, "kind": "glossary"}])
    [slot] = [slot for slot in find_slots(chunks[-1:], "en") if slot.question_type == "definition"]
    read = quote_of(split_sentences(evidence_passages(chunks)[0], "en"))
    written, answered = Draft("What is an aquifer?", "", slot.evidence, ()), Draft("", text, (read,), ())
    with ScriptedServer(author) as server:
        toolkit = toolkit_for(chunks, server, tmp_path, "lean", models={"verifier": "embedded"})
        assert [quote.quote for quote in citations(written, answered, text, slot, toolkit)] == [text]
