"""What `thorough` must let through from a capable model, and what it must still stop."""

import pytest

from qacgen_assets.judged_triplets.answerer import Answerer, Trail
from qacgen_assets.judged_triplets.wording import case_of
from tests.support.indexed_books import chapter_chunks
from tests.support.scripted_author import author, but
from tests.support.scripted_server import ScriptedServer
from tests.support.workshop import toolkit_for, write_and_judge

RULE = "When warm moist air rises over a mountain range, the vapour condenses into thick cloud."
ASIDE = "Walkers in the hills should therefore carry a compass and a waterproof coat."
CASE = "Warm moist air from Lake Tana rises over the Simien range."
QUESTION = f"{CASE} What forms above the slopes?"
ANSWER = f"Thick cloud forms over the Simien range from Lake Tana air. {RULE}"
INVENTED = f"Hail, snow, sleet and slush fall upon dry sand. {RULE}"
TYPES = ["factoid", "definition", "comparison", "reasoning", "calculation", "analysis", "multi_hop", "unanswerable"]


@pytest.fixture
def server():
    with ScriptedServer(author) as server:
        yield server


@pytest.fixture
def judged(server, tmp_path):
    """One application item. The two agents write what is given, and the judges compare words."""

    def judge(question, answer, *, text=RULE, cited=(1,), proof=(1,), expression=None, guess=None, **agents):
        written = {"answer": answer, "sentences": list(proof), "expression": expression}
        replies = {
            "generator/from_section": written | {"question": question, "sentences": list(cited)},
            "answerer/relevance": {"passage_1": "yes"},
            "answerer/from_passages": written,
            "ragas/relevancy": {"question": guess or question, "noncommittal": 0},
        }
        server.responder = author
        for prompt, reply in replies.items():
            server.responder = but(prompt, reply, server.responder)
        generator = {"type_shares": dict.fromkeys(TYPES, 0) | {"application": 1}, "slots_per_item": 1}
        chunks = chapter_chunks([text])
        toolkit = toolkit_for(chunks, server, tmp_path, "thorough", generator=generator, **agents)
        return write_and_judge(chunks, 1, toolkit)[0]

    return judge


@pytest.mark.parametrize(
    ("question", "language", "case"),
    [
        (QUESTION, "en", CASE),
        ("Why does ice float? Answer in one sentence.", "en", ""),
        ("¿Qué teoría explica si un gas es ideal?", "es", ""),
        ("সালোকসংশ্লেষণ কী? ব্যাখ্যা কর।", "bn", ""),
        ("If a lake warms, what happens to its oxygen?", "en", "If a lake warms, what happens to its oxygen?"),
        ("¿Si sube el precio, qué pasa con la demanda?", "es", "¿Si sube el precio, qué pasa con la demanda?"),
        ("Why does warm air rise? Explain briefly.", "en", ""),
        ("Why does warm air rise?", "en", ""),
        ("", "en", ""),
    ],
)
def test_a_case_is_what_a_question_supposes(question, language, case):
    assert case_of(question, language) == case


def test_an_answer_may_draw_on_the_case_that_its_question_sets(judged):
    item = judged(QUESTION, ANSWER)
    assert (item.reasons, item.scores.ragas.faithfulness) == ((), 1)


def test_an_answer_that_rests_on_its_case_alone_is_unsupported(judged):
    question = "A pilot claims that moist air over a range turns into dry sand. How sound is the claim?"
    assert judged(question, "Indeed, moist air over a range turns into dry sand.").reasons == ("unsupported_answer",)


def test_an_answer_that_neither_the_quotes_nor_the_case_bear_out_is_unfaithful(judged):
    assert judged(QUESTION, INVENTED).reasons == ("low_faithfulness",)


def test_a_question_without_a_case_lends_its_answer_nothing(judged):
    assert judged("What forms over the Simien range from Lake Tana air?", ANSWER).reasons == ("unsupported_answer",)


def test_a_case_whose_result_has_to_be_worked_out_is_a_calculation(judged):
    question = "Warm air holds 12 g of vapour, and 5 g condenses as the air rises. How much vapour is left?"
    item = judged(question, "7 g of vapour", expression="12 g - 5 g")
    assert (item.reasons, item.question_type) == ((), "calculation")
    assert judged(question, "8 g of vapour", expression="12 g - 5 g").reasons == ("wrong_calculation",)


def test_a_calculations_quotes_are_rated_without_its_own_working(judged, server):
    question = "Warm air holds 12 g of vapour, and 5 g condenses as the air rises. How much vapour is left?"
    judged(question, "7 g of vapour", expression="12 g - 5 g")
    shown = {request.prompt for request in server.requests if "12 g - 5 g" in request.last_message}
    assert shown == {"ragas/verdicts"}


def test_a_result_without_its_working_goes_back_to_the_generator(judged):
    item = judged("Warm air holds 12 g of vapour, and 5 g condenses. How much vapour is left?", "7 g of vapour")
    assert (item.reasons, item.attempts[0].feedback[0].agent) == (("missing_working",), "generator")


def test_a_stray_expression_makes_no_calculation(judged):
    assert judged(QUESTION, ANSWER, expression="1 + 1").expression is None


def test_an_answer_may_say_something_new_in_the_words_of_its_question(judged):
    question = f"{CASE} A pilot doubts that vapour condenses into thick cloud. How sound is the doubt?"
    assert judged(question, "The doubt is unsound. The vapour condenses into thick cloud.").reasons == ()


def test_a_quote_that_only_the_generator_cites_is_left_out(judged):
    item = judged(QUESTION, ANSWER, text=f"{RULE}\n\n{ASIDE}", cited=(1, 2))
    assert [each.quote for each in item.evidence] == [RULE]


def test_the_quotes_of_one_passage_are_rated_as_one_context(judged, server):
    item = judged(QUESTION, ANSWER, text=f"{RULE}\n\n{ASIDE}", proof=(1, 2))
    assert len(item.evidence) == 2
    assert [request.prompt for request in server.requests].count("ragas/precision") == 1


@pytest.mark.parametrize(
    ("guess", "reasons"),
    [
        ("What forms when moist air rises over a mountain range?", ()),
        ("Why should walkers carry a compass in the hills?", ("low_answer_relevancy",)),
    ],
)
def test_the_embedded_embedder_passes_the_question_in_other_words_and_no_other(judged, guess, reasons):
    assert judged(QUESTION, ANSWER, guess=guess, models={"embedder": {"model": "embedded"}}).reasons == reasons


def test_an_agent_is_shown_the_try_that_was_rejected(judged, server):
    judged(QUESTION, INVENTED)
    judged("Why is it so?", ANSWER)
    retries = [request.last_message for request in server.requests if "was rejected" in request.last_message]
    assert f'rejected: "{INVENTED}" Leave out' in retries[0]
    assert 'rejected: "Why is it so?" ' in retries[-1]


def test_the_answerer_of_a_question_across_chapters_reads_both(server, tmp_path):
    clouds = chapter_chunks([f"Warm moist air rises and forms cloud of type {n}." for n in range(8)], key="clouds")
    energy = chapter_chunks(["Lifting anything stores potential energy in it, as with air."], key="energy")
    toolkit_for(energy, server, tmp_path, "thorough")
    toolkit = toolkit_for(clouds, server, tmp_path, "thorough")
    trail = Trail()
    Answerer(toolkit, "science").search("Why does warm moist air form cloud?", trail, chapters={"clouds", "energy"})
    assert energy[-1].id in trail.retrieved


def test_a_calculations_answer_is_no_proof_of_what_it_adds_to_the_sum(judged):
    question = "Warm air holds 12 g of vapour, and 5 g condenses as the air rises. How much vapour is left?"
    answer = "12 g - 5 g = 7 g of vapour is left."
    assert judged(question, answer, expression="12 g - 5 g").reasons == ()
    invented = f"{answer} Hail, snow, sleet and slush fall upon dry sand."
    assert judged(question, invented, expression="12 g - 5 g").reasons == ("low_faithfulness",)
