import numpy as np
import pytest
from scipy.stats import bootstrap

from qacgen_assets.evaluation_report.answer_scores import answer_scores
from qacgen_assets.evaluation_report.gates import regression_gates, threshold_gates
from qacgen_assets.evaluation_report.intervals import differences, estimates
from qacgen_assets.evaluation_report.predictions import Prediction, Run
from qacgen_assets.evaluation_report.scoring import Scored, score_run
from qacgen_assets.evaluation_report.tuning import choose_row
from tests.support.scored_items import item, passages

BOOK = [" ".join(sentences) for sentences in passages(4)]
ITEMS = [*(item({text: [text]}, id=f"book-{n}") for n, text in enumerate(BOOK)), item(id="book-none")]


def by_item(values, metric="mrr"):
    return {str(place): {metric: value} for place, value in enumerate(values)}


@pytest.mark.parametrize(
    ("right", "given", "exact", "f1"),
    [
        ("The Krebs cycle", "krebs cycle.", 1, 1),
        ("in the inner membrane", "The outer membrane", 0, 0.4),
        ("-5 °C", "5 °C", 0, 0.8),
        ("–5 °C", "5 °C", 0, 0.8),
        ("–5 °C", "-5 °C", 1, 1),
        ("−5", "negative 5", 1, 1),
        ("10%–20%", "10%-20%", 1, 1),
        ("10–20 cm", "10 –20 cm", 1, 1),
        ("[1 −2]", "[1 -2]", 1, 1),
        ("2.5 m", "25 m", 0, 0.5),
        ("1 × 10⁻³ M", "1 × 10^3 M", 0, 8 / 9),
        ("1 × 10⁻³ M", "1 × 10^-3 M", 1, 1),
        ("6.02 × 10²³", "6.02 x 10^23", 1, 1),
        ("5 m²", "5 m2", 1, 1),
        ("1,000", "1000", 1, 1),
        ("1781", "1781.0", 1, 1),
        ("2.0", "2.0", 1, 1),
        ("2.0", "2", 0, 0),
        ("Osmosis", "<think>I don't know.\nOr do I?</think>\nOsmosis", 1, 1),
        ("Osmosis", "Osmosis [1].", 1, 1),
        ("Osmosis", "Osmosis.[1][2]", 1, 1),
        ("t", "t[0]", 0, 2 / 3),
        ("[1]", "[1]", 1, 1),
        ("prints [1]", "prints [1]", 1, 1),
        ("A", "a", 1, 1),
        ("∅", "∞", 0, 0),
        ("细胞核", "细胞核", 1, 1),
        ("the nucleus", "I don't know if it is the nucleus.", 0, 0),
    ],
)
def test_an_answer_is_scored_by_its_words(right, given, exact, f1):
    scores = answer_scores(item({"x": ["x"]}, answer=right), Prediction(given))
    assert (scores["exact_match"], scores["token_f1"]) == (exact, pytest.approx(f1))


def test_a_letter_names_an_option():
    asked = item({"x": ["x"]}, answer="osmosis", format="mcq", options=["diffusion", "osmosis", "lysis", "mitosis"])
    assert [answer_scores(asked, Prediction(text))["exact_match"] for text in ("(b)", "B", "A.")] == [1, 1, 0]
    chatty = ("B) Osmosis.", "**Answer: B**", "The correct answer is (B).", "B. subtilis")
    assert [answer_scores(asked, Prediction(text))["exact_match"] for text in chatty] == [1, 1, 1, 0]


@pytest.mark.parametrize(
    ("options", "key", "answer", "exact"),
    [
        (["Java", "C", "Python", "Go"], "C", "**C**", 1),
        (["Java", "C", "Python", "Go"], "Python", "The answer is C.", 0),
        (["Java", "C", "Python", "Go"], "Go", "The answer is *D*.", 1),
        (["5", "-5", "10", "0"], "5", "A) -5", 0),
    ],
)
def test_an_options_own_text_outranks_its_letter(options, key, answer, exact):
    asked = item({"x": ["x"]}, answer=key, format="mcq", options=options)
    assert answer_scores(asked, Prediction(answer))["exact_match"] == exact


@pytest.mark.parametrize(("answer", "score"), [("A [1]", 1), ("X==y.", 1), ("C", 0), ("x!=y", 0), ("D", 0)])
def test_an_option_is_right_or_wrong_whatever_words_it_shares_with_the_key(answer, score):
    asked = item({"x": ["x"]}, answer="x == y", format="mcq", options=["x == y", "x = y", "x != y", "x is y"])
    scores = answer_scores(asked, Prediction(answer))
    assert (scores["exact_match"], scores["token_f1"]) == (score, score)


@pytest.mark.parametrize(
    ("prediction", "abstains"),
    [
        (Prediction(""), True),
        (Prediction("I’m sorry. I cannot answer that from these pages."), True),
        (Prediction("The provided context does not mention any stamp."), True),
        (Prediction("There is not enough information to answer."), True),
        (Prediction("Empty Response"), True),
        (Prediction("Keine Ahnung", abstained=True), True),
        (Prediction("It was issued in 1904. The text does not say where."), False),
        (Prediction("Viruses do not have cells."), False),
        (Prediction("unknown", abstained=False), False),
    ],
)
def test_abstention_is_told_from_an_answer(prediction, abstains):
    assert answer_scores(item(), prediction) == {"abstention": abstains}


@pytest.mark.parametrize(
    ("language", "answer", "abstains"),
    [
        ("en", "Uracil, which is not found in the DNA.", False),
        ("en", "Because oxygen is not present in the deep sediment.", False),
        ("en", "Its type is not stated in the source code.", False),
        ("en", "Introns carry no information about the protein.", False),
        ("en", "No information is lost.", False),
        ("es", "No se especifica el tipo de una variable en Python.", False),
        ("es", "No hay información genética en los glóbulos rojos.", False),
        ("en", "The date is not given in the provided passages.", True),
        ("en", "There is no information on this in the provided context.", True),
        ("en", "The context has no information regarding that.", True),
        ("en", "The author makes no mention of stamps in the text.", True),
        ("en", "The genome size of E. coli is not mentioned in the provided context.", True),
        ("en", "The population of the U.S. is not mentioned in the provided context.", True),
        ("en", "The passages describe E. coli, but they do not say how large it is.", True),
        ("en", "B. The context does not mention the others.", False),
        ("en", "Paris. the context does not mention others.", False),
        ("en", "Vitamin C. I don't know the dose.", False),
        ("en", "In the U.S. The text does not say where.", False),
        ("en", "<think>Let me look. Nothing.</think>I don't know.", True),
        ("en", "I have no information about stamps.", True),
        ("en", "This is not covered in the book.", True),
        ("en", "The context you provided doesn't say.", True),
        ("en", "The provided excerpts do not indicate when it happened.", True),
        ("en", "None of the provided passages mention this.", True),
        ("en", "I don't see any information about that in the context.", True),
        ("en", "The passages describe barometers, but they do not say who sold the first one.", True),
        ("en", "It is not possible to determine this from the given context.", True),
        ("en", "The context does **not** mention this.", True),
        ("en", "There isn't enough information in the context to answer.", True),
        ("en", "The provided materials don't cover this.", True),
        ("en", "Great question! Unfortunately, the context does not say.", True),
        ("en", "The answer cannot be determined from the provided context.", True),
        ("en", "I could not locate that in the documents.", True),
        ("en", "That isn't something the provided documents cover.", True),
        ("en", "I don't see the answer in the provided context.", True),
        ("en", "I do not find relevant information in the passages.", True),
        ("en", "Cannot answer based on the provided context.", True),
        ("en", "We cannot determine this from the provided context.", True),
        ("en", "No relevant information found.", True),
        ("en", "Not enough information.", True),
        ("en", "Insufficient context to answer.", True),
        ("en", "Not mentioned in the context.", True),
        ("en", "Unable to answer based on the provided context.", True),
        ("en", "I wasn't able to find that in the documents.", True),
        ("en", "I didn't find any information on that.", True),
        ("en", "The provided context lacks information about this.", True),
        ("en", "The requested information is not available in the retrieved data.", True),
        ("en", "Insufficient information leads to market failure.", False),
        ("en", "The compiler cannot infer the type from the context, so it needs an annotation.", False),
        ("en", "I do not find Mill's proof convincing.", False),
        ("en", "I don't see why not: both are mammals.", False),
        ("en", "These materials do not indicate acidity.", False),
        ("en", "The passage of ions does not cover the cost in ATP.", False),
        ("en", "The context mentions that it was 1904, but does not say where.", False),
        ("en", "Position and momentum cannot be determined at once.", False),
        ("es", "No se menciona.", True),
        ("es", "No se especifica la fecha en el texto.", True),
        ("es", "En el texto no se indica la fecha.", True),
        ("es", "No hay información sobre eso en el contexto.", True),
        ("es", "No sé la respuesta.", True),
        ("es", "El contexto proporcionado no contiene esa información.", True),
    ],
)
def test_what_the_source_lacks_is_a_refusal_and_what_the_world_lacks_is_an_answer(language, answer, abstains):
    asked = item().model_copy(update={"language": language})
    assert answer_scores(asked, Prediction(answer)) == {"abstention": abstains}


def test_missing_and_failed_predictions_count_against_the_system_and_are_reported():
    right = {each.id: Prediction("That.", (each.context[0].text,)) for each in ITEMS[:2]}
    scored = score_run(Run("mine", right | {"book-2": Prediction(error="timeout")}), ITEMS, 1024)
    wanted = {"recall@5": 0.5, "exact_match": 0.5, "answer_rate": 0.5, "abstention": 0, "predicted": 0.4}
    assert scored.metrics.items() >= wanted.items()
    assert (scored.missing, scored.failed) == (["book-3", "book-none"], {"book-2": "timeout"})
    assert "no prediction for 2 of 5" in scored.notes[0] and "timeout" in scored.notes[1]


def test_a_retriever_has_no_answer_scores_and_unanswerable_items_no_retrieval_scores():
    scored = score_run(Run("mine", {each.id: Prediction(contexts=tuple(BOOK)) for each in ITEMS}), ITEMS, 1024)
    assert (scored.metrics["recall@5"], "token_f1" in scored.metrics, scored.notes) == (1, False, ())
    assert scored.scores["book-none"] == {"predicted": 1}


def test_ids_in_place_of_texts_are_pointed_out():
    scored = score_run(Run("mine", {each.id: Prediction(contexts=("doc_17",)) for each in ITEMS}), ITEMS, 1024)
    assert "look like ids or paths, such as 'doc_17'" in scored.notes[0]


def test_an_interval_agrees_with_scipys_bootstrap():
    values = np.random.default_rng(1).random(200) < 0.6
    theirs = bootstrap((values,), np.mean, method="percentile", random_state=1).confidence_interval
    ours = estimates(by_item(values.astype(float)))["mrr"]
    assert (ours.low, ours.high) == pytest.approx((theirs.low, theirs.high), abs=0.011)


def test_five_hits_of_five_are_no_certainty():
    # The exact binomial bound.
    assert estimates(by_item([1.0] * 5))["mrr"].low == pytest.approx(0.478, abs=0.001)


def test_pairing_shows_a_steady_gain_that_the_two_intervals_hide():
    others = np.random.default_rng(2).random(400) * 0.98
    mine, theirs = by_item(others + 0.02), by_item(others)
    change = differences(mine, theirs)["mrr"]
    assert estimates(mine)["mrr"].low < estimates(theirs)["mrr"].high
    assert (change.difference, change.better, change.worse) == (0.02, 400, 0) and change.low > 0


@pytest.mark.parametrize(("now", "passed"), [(0.76, True), (0.759, False), (0.9, True)])
def test_a_fall_of_more_than_five_percent_fails(now, passed):
    saved = by_item([0.8])
    (gate,) = regression_gates(saved, differences(by_item([now]), saved), 0.05, is_judged=False)
    assert (gate.passed, gate.minimum) == (passed, 0.76)


def test_a_metric_that_is_mostly_unscored_has_no_mean_and_fails_its_threshold():
    scored = Scored(Run("mine", {}), by_item([1.0, None, None], "faithfulness"))
    (gate,) = threshold_gates(scored, {"faithfulness": 0.7, "context_recall": 0.7}, {})
    assert (scored.metrics, gate.metric, gate.value, gate.passed) == ({}, "faithfulness", None, False)


def test_the_held_out_score_does_not_credit_a_weight_that_won_by_one_item():
    assert choose_row(np.array([[0.5, 0.5, 0.0], [0.4, 0.4, 1.0]])) == (1, pytest.approx(0.8 / 3, abs=1e-6))
