import re
from types import SimpleNamespace

import pytest

from qacgen_assets.assessment.multiple_choice import as_multiple_choice
from qacgen_assets.hard_negatives.mining import Miner, mine_negatives
from qacgen_assets.hard_negatives.option_writing import written_distractors
from qacgen_assets.hard_negatives.options import distractors
from qacgen_assets.hard_negatives.siblings import siblings
from qacgen_assets.judged_triplets.critic import Critic
from qacgen_assets.judged_triplets.verdict import Verdict
from qacgen_resources.embedder import open_embedder
from qacgen_resources.settings import load_settings
from qacgen_resources.verifier import embedded_verifier
from tests.support.answered_items import accepted_item
from tests.support.indexed_books import chapter_chunks
from tests.support.scripted_author import author, but, line
from tests.support.scripted_server import ScriptedServer
from tests.support.workshop import toolkit_for

GLOSSARY = {
    "barometer": "an instrument that measures air pressure",
    "hygrometer": "an instrument that measures humidity",
    "anemometer": "an instrument that measures wind speed",
    "thermometer": "an instrument that measures temperature",
    "sonnet": "a poem with fourteen rhymed lines",
}
ICE = "Ice floats on water because it is less dense."
BILE = "Bile is made in the liver."
NO_OTHER_PASSAGE = but("verifier/answerability", {"verdict": "no"})


def chapter_with(entries, *passages):
    glossary = {"text": "\n\n".join(map(": ".join, entries.items())), "kind": "glossary", "terms": tuple(entries)}
    return chapter_chunks([glossary, *passages])


CHUNKS = chapter_with(GLOSSARY, ICE, BILE, "A surgeon knows a kidney, one spleen and every stomach.")


def item_on(quote, question, answer, **fields):
    return accepted_item(question, answer, next(c for c in CHUNKS if quote in c.text), quote=quote, **fields)


def options_of(
    item, folder, responder=NO_OTHER_PASSAGE, profile="lean", model="scripted", real_models=False, chunks=CHUNKS
):
    with ScriptedServer(responder) as server:
        models = {"chat": {"model": model, "base_url": server.base_url}}
        toolkit = toolkit_for(chunks, server, folder, profile, models=models, negatives={"closed_book": False})
        if real_models:
            vars(toolkit)["retriever"] = toolkit.retriever
            toolkit.verifier, toolkit.embedder = embedded_verifier(), open_embedder(load_settings(), "en")
        made = as_multiple_choice(item, Miner(chunks, toolkit), [], lenient=False)
        row = made and mine_negatives([made], chunks, [], toolkit)[0]
        return made, row, [each.prompt for each in server.requests if each.prompt.startswith("assessment/")]


def test_under_lean_a_definition_is_turned_round_and_gets_its_terms_siblings_without_a_writer(tmp_path):
    quote = f"barometer: {GLOSSARY['barometer']}"
    answer = f"A barometer is {GLOSSARY['barometer']}."
    item = item_on(quote, 'What is meant by "barometer"?', answer, question_type="definition")
    made, row, prompts = options_of(item, tmp_path, model="embedded", real_models=True)
    assert made.question == "What is the term for an instrument that measures air pressure?"
    assert (made.format, made.answer, prompts) == ("mcq", "Barometer", []) and made.id != item.id
    assert set(row.options) == {"Barometer", "Hygrometer", "Anemometer", "Thermometer"}


@pytest.mark.parametrize(
    ("term", "answer", "question"),
    [
        (
            "DNA ligase",
            "DNA ligase is an enzyme that joins strands.",
            "What is the term for an enzyme that joins strands?",
        ),
        (
            "isotonic",
            "Isotonic means that two fluids hold equal salt.",
            "What term means that two fluids hold equal salt?",
        ),
        (
            "annuals",
            "Plants that live for one year (or less) are called annuals.",
            "What is the term for plants that live for one year?",
        ),
        (
            "anemometers",
            "Anemometers are those cups that you see spin on a roof.",
            "What is the term for an instrument that measures wind speed?",
        ),
        (
            "uptake",
            "Uptake is the way by which particles, such as cells, are drawn in; it costs energy.",
            "What is the term for the way by which particles, such as cells, are drawn in?",
        ),
    ],
)
def test_a_definition_that_is_turned_round_stays_a_whole_question(tmp_path, term, answer, question):
    item = accepted_item(f"What is meant by {term}?", answer, question_type="definition")
    item = item.model_copy(update={"chapter_key": CHUNKS[0].chapter_key})
    with ScriptedServer(lambda request: {"verdict": "yes"}) as server:
        miner = Miner(CHUNKS, toolkit_for(CHUNKS, server, tmp_path))
        miner.can_have_options = lambda tried, calls, lenient: "term" in tried.question
        made = as_multiple_choice(item, miner, [], lenient=True)
    assert (made.question, made.answer.lower()) == (question, term.lower().replace("meters", "meter"))


def test_a_sibling_is_no_option_if_it_is_of_another_sort_or_fits_the_question_too(tmp_path):
    entries = GLOSSARY | {
        "aneroid": "a dial instrument that measures air pressure without a liquid",
        "nonpressure gauge": "an instrument that measures air flow",
        "pressure drop": "the process in which air pressure that an instrument measures falls",
    }
    chunks = chapter_with(entries)
    quote = f"barometer: {entries['barometer']}"
    item = accepted_item(
        "What is the term for an instrument that measures air pressure?", "Barometer", chunks[-1], quote=quote
    )
    toolkit = SimpleNamespace(
        language="en",
        settings=load_settings(),
        verifier=embedded_verifier(),
        embedder=open_embedder(load_settings(), "en"),
    )
    subject = Miner(chunks, toolkit).subject(item, may_ask_model=False)
    assert {"aneroid", "pressure drop"} <= {each.definition.about for each in siblings("barometer", subject.vocabulary)}
    options = {each.text for each in distractors(subject, [], [], lenient=False)}
    assert options == {"Hygrometer", "Anemometer", "Thermometer"}


def test_a_term_with_no_three_of_its_sort_is_asked_for_its_meaning_among_its_neighbours(tmp_path):
    entries = {
        "virga": "a streak of rain that evaporates before it reaches the ground",
        "graupel": "a soft pellet of snow that is coated with frozen droplets",
        "sublimation": "the process by which ice in a cloud turns straight into vapour",
        "isohyet": "a line on a map that joins places with equal amounts of rain",
        "fog": "a cloud at the ground; it may hide virga",
    }
    chunks = chapter_with(entries)
    item = accepted_item("What is virga?", "Virga is rain that dries.", chunks[-1], question_type="definition")
    made, row, _ = options_of(item, tmp_path, model="embedded", real_models=True, chunks=chunks)
    meanings = {term: f"{meaning.split(';')[0].capitalize()}." for term, meaning in entries.items()}
    assert (made.question, made.answer) == ('What is meant by "virga"?', meanings["virga"])
    assert [each.quote for each in made.evidence] == [f"virga: {entries['virga']}"]
    assert len(row.options) == 4 and set(row.options) < set(meanings.values())


def test_of_a_small_models_suggestions_only_things_in_the_book_count(tmp_path):
    item = item_on(BILE, "Where is bile made?", "the liver")
    for reply, options in [
        ("the kidney, the piano, the spleen, the stomach", {"the liver", "the kidney", "the spleen", "the stomach"}),
        ("the kidney, the piano, a liver, the stomach", None),
        ("the kidney, the spleen, stomach surgeon, and the stomach", None),
    ]:
        responder = but("assessment/options/siblings", reply, NO_OTHER_PASSAGE)
        _, row, prompts = options_of(item, tmp_path / reply, responder, model="embedded", real_models=True)
        assert (row and set(row.options), prompts) == (options, ["assessment/options/siblings"])


@pytest.mark.parametrize(
    ("rating", "rounds"), [("as scripted", 1), ("right", 2), ("implausible", 2), ("unreadable", 2)]
)
def test_under_thorough_a_set_stands_only_if_the_critic_finds_one_right_option_and_three_tempting(
    tmp_path, rating, rounds
):
    def review(request):
        ratings = author(request)
        if rating == "unreadable":
            return "Who knows?"
        return {name: rating if rating != "as scripted" and was != "right" else was for name, was in ratings.items()}

    responder = but("assessment/options/review", review, NO_OTHER_PASSAGE)
    made, row, prompts = options_of(item_on(ICE, "Why does ice float on water?", ICE), tmp_path, responder, "thorough")
    assert prompts.count("assessment/options/distractors") == rounds
    if rating == "as scripted":
        assert row.options[row.answer_index] == made.answer == "Because it is less dense."
        assert row.option_reasons.count("The book has no such thing.") == 3
    else:
        assert made is None


@pytest.mark.parametrize(("completeness", "is_cut"), [(9, True), (0, False)])
def test_under_thorough_a_key_is_cut_to_its_first_sentence_only_if_the_critic_passes_that(
    tmp_path, completeness, is_cut
):
    def review(request):
        return author(request) | {"completeness": completeness, "concept_coverage": completeness}

    question, answer = "Where does bile come from?", f"{BILE} It is stored nearby."
    guess = but("ragas/relevancy", {"question": question, "noncommittal": 0}, NO_OTHER_PASSAGE)
    item = item_on(BILE, question, answer, question_type="analysis")
    with ScriptedServer(but("critic/review", review, guess)) as server:
        as_multiple_choice(item, Miner(CHUNKS, toolkit_for(CHUNKS, server, tmp_path, "thorough")), [])
    asked = next(each for each in server.requests if each.prompt == "assessment/options/distractors")
    assert line(asked, "Right answer") == (BILE if is_cut else answer)


def test_a_second_request_for_options_lists_the_first_ones(tmp_path):
    with ScriptedServer(but("assessment/options/review", "Who knows?", NO_OTHER_PASSAGE)) as server:
        toolkit = toolkit_for(CHUNKS, server, tmp_path, "thorough")
        as_multiple_choice(item_on(ICE, "Why does ice float on water?", ICE), Miner(CHUNKS, toolkit), [])
    first, second = (each for each in server.requests if each.prompt == "assessment/options/distractors")
    assert all(option["text"].rstrip(".") in second.last_message for option in author(first)["options"][:2])


def test_under_thorough_an_option_may_turn_the_keys_own_words_round(tmp_path):
    key = "Ice is less dense than water, so ice floats on water."
    wrong = [
        "Water is less dense than ice, so ice floats on water.",
        "Ice is more dense than water, so water floats on ice.",
        "Water is less dense than ice, so water floats on ice.",
    ]
    written = {"options": [{"text": text, "reason": "It is the other way round."} for text in wrong]}

    def review(request):
        options = re.findall(r"^(\d)\. (.*)", request.last_message, re.MULTILINE)
        return {f"option_{number}": "right" if text == key else "tempting" for number, text in options}

    responder = but("verifier/support", {"verdict": "no"}, NO_OTHER_PASSAGE)
    responder = but("assessment/options/distractors", written, but("assessment/options/review", review, responder))
    _, row, _ = options_of(item_on(ICE, "What happens in a thawing pond?", key), tmp_path, responder, "thorough")
    assert sorted(row.options) == sorted([key, *wrong])


@pytest.mark.parametrize(
    ("question", "question_type", "first", "shown"),
    [
        ("Why does ice float on water?", "reasoning", ICE, ["Because it is less dense.", ICE]),
        ("What is bile?", "definition", "Bile is a juice of the liver.", ["Bile is a juice of the liver."] * 2),
    ],
)
def test_under_thorough_the_critic_reads_each_key_that_drops_a_sentence_and_its_term_only_once(
    tmp_path, monkeypatch, question, question_type, first, shown
):
    read = []

    def reject(critic, submission):
        read.append(submission.answer)
        return Verdict(reasons=["concepts_not_covered"])

    monkeypatch.setattr(Critic, "review", reject)
    item = accepted_item(question, f"{first} It matters in other ways.", question_type=question_type)
    with ScriptedServer(author) as server:
        miner = Miner(CHUNKS, toolkit_for(CHUNKS, server, tmp_path, "thorough"))
        miner.can_have_options = lambda tried, calls, lenient: True
        assert (as_multiple_choice(item, miner, []).answer, read) == (item.answer, shown)


@pytest.mark.parametrize(
    ("key", "wrong", "reworded"),
    [
        ("3:1", ["1:3", "1:1", "2:1"], "3:1."),
        ("Vitamin A", ["Vitamin C", "Vitamin D", "Vitamin K"], "vitamin A"),
        ("Prophase I", ["Prophase II", "Anaphase I", "Anaphase II"], "The prophase I"),
        ("Type I error", ["Type II error", "Sampling error", "Rounding error"], "A type I error"),
        ("0.25", ["0.5", "0.75", "0.025"], "1/4"),
        ("12,000 J", ["120,000 J", "1,200 J", "6,000 J"], "12 kJ"),
        ("5", ["-5", "10", "25"], "5.0"),
        ("Aa", ["AA", "aa", "Bb"], "Aa."),
        ("Exothermic", ["Endothermic", "Isothermal", "Adiabatic"], "exothermic"),
        ("From high to low pressure", ["From low to high pressure", "From east to west", "From sea to land"], ""),
        ("Hydrogen and oxygen", ["Carbon and neon", "Helium and argon", "Iron and sulfur"], "Oxygen and hydrogen"),
        ("Haemoglobin", ["Myoglobin", "Insulin", "Keratin"], "Hemoglobin"),
        ("Mitochondria", ["Chloroplasts", "Lysosomes", "Vacuoles"], "Mitochondrion"),
        ("DNA", ["RNA", "ATP", "ADP"], "Deoxyribonucleic acid"),
        ("The ribosome", ["The lysosome", "The nucleus", "The vacuole"], "Ribosomes"),
    ],
)
def test_under_thorough_a_short_option_may_look_like_the_key_but_not_be_it(tmp_path, monkeypatch, key, wrong, reworded):
    monkeypatch.setattr("qacgen_assets.hard_negatives.options.is_wrong", lambda *given: True)
    written = {"options": [{"text": text, "reason": "No."} for text in (reworded, *wrong)]}

    def review(request):
        options = re.findall(r"^(\d)\. (.*)", request.last_message, re.MULTILINE)
        ratings = {key: "right"} | dict.fromkeys(wrong, "tempting")
        return {f"option_{number}": ratings.get(text, "implausible") for number, text in options}

    responder = but("assessment/options/distractors", written, but("assessment/options/review", review))
    with ScriptedServer(responder) as server:
        subject = Miner(CHUNKS, toolkit_for(CHUNKS, server, tmp_path, "thorough")).subject(item_on(ICE, "Which?", key))
        assert [each.text for each in written_distractors(subject, 0)] == wrong
        assert {each.text for each in distractors(subject, [], [])} == set(wrong)
