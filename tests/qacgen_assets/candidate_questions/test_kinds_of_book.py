"""Evidence in books that prove, tell a story, or work through examples."""

import pytest

from qacgen_assets.candidate_questions.evidence import find_slots
from qacgen_assets.candidate_questions.grammars import grammar_for
from qacgen_assets.candidate_questions.sentences import has_a_loose_symbol, split_sentences
from tests.qacgen_assets.candidate_questions.test_evidence import slots_of
from tests.support.indexed_books import chapter_chunks

STORY = "The harvest was poor. The barons were restless. The treasury was empty."


def test_a_condition_defines_the_term_that_the_book_stresses():
    text = "A graph G is connected if a path joins any two of its vertices."
    [slot] = slots_of({"text": text, "terms": ("connected",)}, kind="definition")
    assert slot.terms == ("connected",)


def test_a_numbered_definition_is_read_without_its_label():
    text = "Definition 4.2 A graph without any cycle among its edges is called a forest."
    [slot] = slots_of({"text": text, "kind": "definition"}, kind="definition")
    assert (slot.terms, slot.evidence[0].quote) == (("forest",), text)


def test_a_proof_gives_no_slot():
    claim = "Every finite tree with several vertices has at least two leaves."
    text = f"{claim}\n\nProof. The longest path ends in leaves because no further edge can extend the path."
    assert {slot.evidence[0].quote for slot in slots_of({"text": text, "kind": "theorem"})} == {claim}


@pytest.mark.parametrize(
    ("text", "is_loose"),
    [
        ("Why is the number of edges in T equal to the number of leaves?", True),
        ("Then the image of φ is closed.", True),
        ("If T is a tree, the leaves of T have one edge each.", False),
        ("A graph G is simple if no edge of G is a loop.", False),
        ("The receptors of T cells and of B cells differ, and a lack of vitamin C is harmful.", False),
    ],
)
def test_a_symbol_must_be_introduced(text, is_loose):
    assert has_a_loose_symbol(text, "en") == is_loose


@pytest.mark.parametrize(
    "passages",
    [
        ["Oak and beech, which grow all over Europe, are both examples of what are called hardwoods."],
        ["The set of points that are sent to zero is called the kernel of φ."],
        [
            {
                "text": f"Verdict: the {name} sample holds far more salt than the law allows in water.",
                "terms": ("verdict",),
            }
            for name in ("first", "river", "well")
        ],
    ],
    ids=["an example", "a case", "a label"],
)
def test_what_only_looks_like_a_definition_gives_none(passages):
    assert slots_of(*passages, kind="definition") == []


def test_a_term_is_defined_where_the_book_sets_it_apart():
    remark = "The median is a quick thing to find by hand in short lists of ordered sample values."
    definition = {"text": "The median is the middle of the values.  It splits them in halves.", "terms": ("median",)}
    [alone], [beside_it] = (
        [slot for slot in slots_of(*passages, kind="definition") if slot.evidence[0].quote == remark]
        for passages in ([{"text": remark, "terms": ("median",)}], [remark, definition])
    )
    assert beside_it.merit < 0.6 * alone.merit


@pytest.mark.parametrize(
    "text",
    [
        "When the northern barons gathered in the abbey, the long quarrel over taxes came to an end.",
        "When you measure a sample twice, there are three things that can go wrong with the result.",
    ],
)
def test_an_event_or_a_lead_in_is_no_rule(text):
    assert slots_of(text, STORY, kind="application") == []


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("If demand for bread exceeds its supply, there is a shortage of the good in the market.", "application"),
        ("Red blood cells burst when placed in pure water because water enters them by osmosis.", "reasoning"),
        ("Water is a strongly polar liquid, so oil and water do not mix in one glass.", "reasoning"),
        ("Patients with malaria run a fever because the parasite bursts their red cells.", "reasoning"),
        ("The daytime sky appears blue to us all due to Rayleigh scattering of the sunlight.", "reasoning"),
        ("Since noble gases have full outer shells, noble gases have limited reactivity.", "reasoning"),
        ("The simplest ratio of the atoms in a compound is called the empirical formula.", "definition"),
        ("One of two or more forms of the same gene is called an allele.", "definition"),
        ("The Fisher effect states that nominal rates of interest rise with inflation.", "definition"),
        ("Proof of negligence requires a breach of duty by the defendant and some harm.", "factoid"),
        ("During mitosis chromosomes condense tightly before they separate in the cell.", "factoid"),
    ],
)
def test_ordinary_prose_keeps_its_slots(text, kind):
    assert slots_of(text, kind=kind)


def test_a_general_truth_in_a_story_is_asked_as_anywhere_else():
    [slot] = slots_of("Rehearsal improves the memory of a list by keeping its items active.", STORY, kind="analysis")
    assert (slot.needs_a_name, slot.openings) == (False, ())


@pytest.mark.parametrize(
    "text", ["Happily married couples live longer.", "Courts in the U.S.—unlike French ones—follow precedent."]
)
def test_an_opening_that_carries_meaning_stays(text):
    [sentence] = split_sentences(chapter_chunks([text])[-1], "en")
    assert sentence.statement == text


@pytest.mark.parametrize(
    "text",
    [
        "The guilds had governed the harbour towns since the days of the first charters and their seals.",
        "The tax on imported salt and grain, so bitterly resented by the towns, stayed in force for years.",
        "The growers had forgotten the winter when their fruit rotted because no barns had been built.",
        "Each ball goes back into the urn after a draw, so that the same ball may come up again later.",
    ],
)
def test_a_word_of_cause_in_another_sense_gives_no_reason(text):
    assert slots_of(text, kind="reasoning") == []


@pytest.mark.parametrize(
    "text",
    [
        'The towns will rule the coast, and the coast will in time rule the whole kingdom."',
        "Margaret Holt, Trade and Tolls of the Northern Ports in the Middle Ages.",
        "For more on the chemistry of glazes and clays, we recommend the older handbooks.",
    ],
)
def test_the_end_of_a_quotation_or_a_reading_list_gives_no_slot(text):
    assert slots_of(text) == []


@pytest.mark.parametrize(
    ("text", "name", "opening"),
    [
        ("In 1854, John Snow traced an outbreak of cholera to one pump in Soho.", "John Snow", "Who "),
        ('Parliament passed a set of duties on imported grain, known as the "corn laws."', "corn laws", "What name "),
    ],
)
def test_a_deed_asks_for_its_doer_and_a_nickname_for_itself(text, name, opening):
    [slot] = [slot for slot in slots_of(text) if slot.hidden_term]
    assert slot.hidden_term == name
    assert grammar_for("factoid", slot, "en").startswith(f'root ::= "Q: " ("{opening}')


def test_a_story_is_asked_about_in_the_past_and_only_where_it_names_someone():
    [named], [nameless] = (
        slots_of(f"The {who} calmed the restless harbour towns by lowering the tolls on salt.", STORY, kind="analysis")
        for who in ("Duke of Kent", "chancellor of the day")
    )
    assert '"How did " | "How was " | "How were "' in grammar_for("analysis", named, "en")
    assert nameless.merit < named.merit / 2


def test_algebra_is_doubted_as_a_calculation():
    [plain], [algebra] = (
        slots_of({"text": text, "kind": "example"}, kind="calculation")
        for text in (
            "A cart has m = 2.0 kg and a = 3.0 m/s^2. The force on it is F = ma = 2 × 3 = 6 N.",
            "Take x_1 = 12 and x_2 = 4 with x_1 > x_2 > x_3. Their quotient is 12 / 4 = 3.",
        )
    )
    assert algebra.merit < 0.2 < plain.merit


def test_a_title_that_is_a_question_is_no_context():
    text = "A wide stripe of colour between two dark lines is called a band."
    [slot] = [slot for slot in find_slots(chapter_chunks([text], title="Why study light?"), "en") if slot.terms]
    assert "In the context of" not in grammar_for("definition", slot, "en")


@pytest.mark.parametrize(
    ("text", "tells_of_self"),
    [
        ("Chromosomes pair up in meiosis I and then part.", False),
        ("In Ohm's law, I is the current.", False),
        ("Last summer I visited a farm.", True),
        ("At school, I kept bees in a shed.", True),
    ],
)
def test_a_roman_one_is_not_the_author(text, tells_of_self):
    [sentence] = split_sentences(chapter_chunks([text])[-1], "en")
    assert sentence.tells_of_self == tells_of_self


def test_a_king_or_a_war_with_a_roman_one_is_fit_for_a_question():
    assert slots_of("World War I ended the rule of four old empires in Europe and in Asia.", kind="factoid")


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("A subgraph H is a spanning tree of a graph G if H is a tree that meets every vertex.", "spanning tree"),
        ("Latent heat specifically refers to the energy that a change of state takes up.", "latent heat"),
        ("A pilot study is a test that is run on few subjects before the main trial begins.", "pilot study"),
        ("Ohm's law says that the current through a wire grows with the voltage across it.", "Ohm's law"),
        ("Osmosis: The movement of water across a membrane that holds back the salt in it.", "osmosis"),
        ("Erosion: loss of soil to wind or running water over the course of many years.", "erosion"),
    ],
)
def test_the_term_is_the_thing_that_is_defined(text, term):
    [slot] = slots_of({"text": text, "terms": (term,)}, kind="definition")
    assert slot.terms[0].lower() == term.lower()


@pytest.mark.parametrize(
    ("text", "stressed"),
    [
        ("Grid spacing: The width of each cell can often be tuned to the size of the box.", "grid spacing"),
        ("Clean the lens: dust on the glass makes faint stars very hard to find at night.", "clean the lens"),
        ("Hint: the middle term of the series cancels with the one that follows it.", "hint"),
        ("The spread of the group means will shrink as each of the groups grows in size.", "spread"),
        ("Recent research states that a population must be far larger than its sample.", "research"),
        ("Historians often refer to the years of quick growth after a war as a boom.", "historians"),
        ("R_t is the total resistance of all the branches that the circuit contains.", "R_t"),
        ("Beetles are the most varied order of insects, with species on every continent.", "beetles"),
        ("One of special value to chemists and physicists is called the ideal gas.", "ideal gas"),
    ],
)
def test_a_label_a_symbol_or_a_remark_defines_nothing(text, stressed):
    assert slots_of({"text": text, "terms": (stressed,)}, kind="definition") == []


@pytest.mark.parametrize(
    "text",
    [
        "Pick a random sample of twenty shops from the two largest towns of the county.",
        "Using the rainfall data, calculate the mean and the spread for each of the months.",
        "Wire an inverting amplifier with a gain of ten, and feed it a sample of the signal.",
        "As an exercise, write a function that reverses the letters of a given word.",
    ],
)
def test_an_order_to_the_reader_gives_no_slot(text):
    assert slots_of({"text": text, "terms": ("sample",)}) == []


@pytest.mark.parametrize(
    "opening", ["Unlike a census, a sample", "Peter the Great ordered a sample that", "Haem a binds a sample and"]
)
def test_not_every_word_before_an_article_is_an_order(opening):
    assert slots_of({"text": f"{opening} covers only a small part of the whole.", "terms": ("sample",)})


@pytest.mark.parametrize(
    "text",
    [
        "Since the invention of the steam engine, coal mining has become a large industry in the north.",
        "Sharks of many kinds have been in the oceans since long before the first trees grew on land.",
        "The modern notion of a limit, due to Cauchy and his pupils, is a rather recent one in analysis.",
        "Bending a sheet of metal so that it keeps the new shape for good is called forming.",
    ],
)
def test_a_time_a_credit_or_a_definition_gives_no_reason(text):
    assert slots_of(text, kind="reasoning") == []


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Leaves take in air through small pores called stomata, which close at night.", ["stomata"]),
        ("The bile is kept in a small sac (called the gall bladder) under the liver.", ["gall bladder"]),
        ("Lists have a method called append that adds one element at their end.", ["append"]),
        ("The pancreas makes a protein called insulin to lower the sugar in the blood.", ["insulin"]),
        ("The union called a general strike, which shut the ports for a month.", []),
        ("The weavers of the valley, angry at the tolls, called for action against the duke.", []),
        ("The blood cells of mammals carry a red pigment (also called haem) in their centre.", []),
        ("Next you will write a short function called main that reads a file of words.", []),
    ],
)
def test_a_name_that_is_given_in_passing_is_asked_for(text, names):
    assert [slot.hidden_term for slot in slots_of(text) if slot.hidden_term] == names


def test_an_event_is_doubted_unless_a_year_or_several_names_fix_it():
    dated, named, loose = (
        slots_of(f"The league of harbour towns defeated the fleet of {rest} after a long war.", STORY, kind="factoid")[
            0
        ]
        for rest in ("Denmark in 1368", "Denmark near Copenhagen", "Denmark near home")
    )
    assert loose.merit < 0.7 * named.merit and named.merit < 0.7 * dated.merit


def test_figures_are_doubted_where_the_chapter_works_examples():
    text = "The rope of the crane holds a steel beam with a mass of 450 kg above the yard."
    example = {"text": "Find the tension.", "kind": "example"}
    [alone], [beside_examples] = (slots_of(text, other, kind="factoid") for other in ("Find the tension.", example))
    assert beside_examples.merit < alone.merit / 2


def test_a_short_theorem_is_evidence():
    claim = "Every finite tree is a planar graph."
    assert {slot.evidence[0].quote for slot in slots_of({"text": claim, "kind": "theorem"})} == {claim}


def test_a_dated_remark_in_a_story_is_no_rule_to_apply():
    remark = "If a single date must mark the revolt, the year 1702 may be chosen for the burning of the toll house."
    assert slots_of(remark, kind="application")
    assert not slots_of(f"{STORY} {STORY}\n\n{remark}", kind="application")
