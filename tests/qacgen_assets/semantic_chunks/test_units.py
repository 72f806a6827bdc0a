import pytest

from qacgen_resources.lake.rows.text import PageStart, Span
from qacgen_resources.language.sentences import sentence_spans
from tests.support.sources import PROSE, block, heading, passages_of

LONG = (PROSE * 8).strip()
SHORT = PROSE.strip()


def shape(*blocks):
    """Each passage's kind and number of paragraphs."""
    return [(chunk.kind, chunk.text.count("\n\n") + 1) for chunk in passages_of(*blocks)]


def test_a_theorem_keeps_its_proof_up_to_the_end_mark_however_long():
    assert shape(SHORT, "Theorem 3.2 Every tide turns.", f"Proof. {LONG}", LONG, f"{LONG} □", SHORT) == [
        ("prose", 1), ("theorem", 5), ("prose", 1),
    ]  # fmt: skip


def test_a_proof_without_an_end_mark_runs_to_the_next_theorem():
    blocks = ["Theorem 1. Tides turn.", f"Proof. {SHORT}", LONG, "Theorem 2. Waves break."]
    assert shape(*blocks) == [("theorem", 3), ("theorem", 1)]


def test_a_theorem_without_a_proof_ends_with_its_statement():
    blocks = ["Lema 2. Sea x tal que", block("x = 1", "equation"), "y nada más.", SHORT]
    assert shape(*blocks) == [("theorem", 3), ("prose", 1)]


def test_a_sentence_that_mentions_a_theorem_or_figure_is_prose():
    assert shape("Theorem 3.2 shows that tides turn.", "Figure 2 shows a bay.", "Example programs help.") == [
        ("prose", 3)
    ]


def test_an_example_keeps_its_working_but_not_the_prose_after_it():
    blocks = [
        "Example 1. Find the range.",
        "Solution. Subtract.",
        "So r = 5 − 1.",
        "Now halve it.",
        "Then a = 2.",
        LONG,
    ]
    assert shape(*blocks) == [("example", 5), ("prose", 1)]


def test_an_example_under_headings_outlasts_a_tip_before_its_solution():
    blocks = [heading("Example 2.1", 4), SHORT, heading("Tip", 4), "Use a ruler.", heading("Solution", 4), "It is 4 m."]
    (passage,) = passages_of(*blocks)
    assert (passage.kind, passage.text) == ("example", f"{SHORT}\n\nUse a ruler.\n\nIt is 4 m.")


def test_markup_ends_a_unit_and_the_printed_label_names_it():
    marked = [block(f"Exercise 1 {SHORT}", role="theorem", opens_role=True), block(SHORT, role="theorem")]
    assert shape(*marked, block(SHORT, role="example", opens_role=True), SHORT) == [
        ("exercise", 2), ("example", 1), ("prose", 1),
    ]  # fmt: skip


def test_an_equation_stays_with_its_lead_in_and_its_symbols():
    blocks = [LONG, f"{LONG} The force is", block("F = ma", "equation"), f"where m is the mass. {LONG}", LONG]
    assert shape(*blocks) == [("prose", 1), ("equation", 3), ("prose", 1)]


def test_a_table_keeps_its_caption_and_a_figure_s_caption_leaves_the_prose():
    table = block("| Bay | Range |\n| --- | --- |\n| Fundy | 16 |", "table")
    blocks = [SHORT, block(f"Figure 1: {SHORT}", "caption"), SHORT, "Table 1: Tidal ranges", table]
    assert shape(*blocks) == [("prose", 2), ("table", 2), ("caption", 1)]


def test_code_is_fenced_and_keeps_its_indentation():
    (passage,) = passages_of("Run this:", block("for tide in tides:\n    print(tide)", "code"))
    assert (passage.kind, passage.text) == ("code", "Run this:\n\n```\nfor tide in tides:\n    print(tide)\n```")


def test_a_paragraph_that_defines_its_bold_term_is_a_definition():
    assert shape(block("A neap is a tide of small range.", terms=("neap",))) == [("definition", 1)]


@pytest.mark.parametrize(
    ("title", "text", "kind", "is_evidence"),
    [
        ("Section Summary", LONG, "summary", True),
        ("Key Concepts", LONG, "prose", True),
        ("Glosario", LONG, "glossary", True),
        ("Review Questions", LONG, "exercise", False),
        ("অনুশীলনী", LONG, "exercise", False),
        ("Problems", f"1. {SHORT}", "exercise", False),
        ("Lab 2: Tides", f"1. {SHORT}", "exercise", False),
        ("Lab Safety", f"1. {SHORT}", "prose", True),
        ("Problems", LONG, "prose", True),
        ("Aerobic Exercise", LONG, "prose", True),
        ("Further Reading", LONG, "prose", False),
        ("References", "Lind, A. The Tides of the North. Harbour Press.", "prose", False),
        ("References", LONG, "prose", True),
    ],
)
def test_a_heading_and_its_text_decide_what_stands_beneath(title, text, kind, is_evidence):
    inside, after = passages_of(heading(title, 2), text, heading("Waves", 2), SHORT)
    assert (inside.kind, inside.is_evidence) == (kind, is_evidence)
    assert (after.kind, after.is_evidence) == ("prose", True)


@pytest.mark.parametrize(
    "blocks",
    [
        ["By the end of this section, you will be able to:", block("- Describe the tides of the sea", "list")],
        [heading("Learning Objectives", 3), block("- Describe the tides of the sea", "list")],
        ["Lind, A. (1999). The tides of the north. Sea Studies 4(2): 10-19."],
        [block("1.1 The Moon and the sea\n1.2 The Sun and the sea", "list")],
        [
            heading("Checkpoint 2", 4),
            "A boat lies aground.",
            "The tide turns.",
            block("A) It floats.\nB) It stays.", "list"),
        ],
        ["Exercise 3. A bay fills in six hours.", "Find the rate.", block("a. Give its unit.", "list")],
        ["What raises the tide?", block("1. The wind raises it.\n2. The Moon raises it.", "list")],
        ["What raises the tide?", block("a) The wind raises it.", "list"), block("b) The Moon raises it.", "list")],
        ["Say which of the following is false:", block("- The wind raises the tide.\n- The Moon does.", "list")],
        ["True or false? The wind raises the tide twice a day."],
        ["Watch this video to see the tide come in."],
        ["The tide is highest when the Moon is ________."],
        [block("1. Why does the tide turn twice in a day?", "list")],
        [block(f"{LONG} {SHORT}", "note", unreadable=(Span(start=0, end=len(LONG)),))],
    ],
)
def test_apparatus_is_no_evidence_and_the_prose_after_it_is(blocks):
    passages = passages_of(*blocks, LONG)
    assert len(passages) > 1
    assert [passage.text for passage in passages if passage.is_evidence] == [LONG]


def test_a_section_that_opens_with_fields_for_a_name_and_a_date_is_a_worksheet():
    sheet = [heading("Tides (Harbour Visit)", 2), "Names:", "Date: ______", heading("Collect the Data", 3), LONG]
    passages = passages_of(*sheet, heading("Waves", 2), "A form may ask for these:", "Name:", "Date:", SHORT)
    assert [passage.heading_path[1] for passage in passages if passage.is_evidence] == ["Waves"]


def test_a_worksheet_inside_a_section_leaves_the_rest_of_it_evidence():
    sheet = [heading("Tide Table", 3), "Name: ____", "Date: ____", "Read the gauge at noon and note the height."]
    passages = passages_of(heading("Currents", 2), *sheet, heading("Gyres", 3), LONG)
    assert [passage.heading_path[-1] for passage in passages if passage.is_evidence] == ["Gyres"]


def test_the_data_for_a_set_of_exercises_make_a_practice_section():
    data = f"Use the following information to answer the next two exercises: {LONG}"
    passages = passages_of(heading("Practice", 2), data, block("1. Find the range.", "list"))
    assert {passage.kind for passage in passages} == {"exercise"}


@pytest.mark.parametrize(
    "blocks",
    [
        ["A tide has two stages:", block("1. The water rises.\n2. The water falls.", "list")],
        ["What raises the tide?", block("- The Moon pulls the sea.\n- So does the Sun.", "list")],
        ["A forecast of the tide is true or false: there is nothing between."],
    ],
)
def test_a_list_or_statement_that_only_resembles_a_task_is_evidence(blocks):
    assert [chunk.is_evidence for chunk in passages_of(*blocks)] == [True]


@pytest.mark.parametrize(
    ("label", "terms"),
    [("Note", ("Note",)), ("TIP", ("TIP",)), ("Definition 2.1", ()), ("Theorem 4 (Laplace)", ("Theorem 4",))],
)
def test_a_label_without_a_stop_is_no_part_of_the_sentence_after_it(label, terms):
    (passage,) = passages_of(block(f"{label} {SHORT}", terms=terms))
    assert [passage.text[start:end] for start, end in sentence_spans(passage.text, "en")] == [label, SHORT]


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("Note Laplace's use of the same equation for the air.", ()),
        ("Note that the tide is later each day.", ("Note",)),
        ("Theorem 4 shows that the tide is later each day.", ("Theorem 4",)),
        ("Isaac Newton explained the tide by gravity.", ("Isaac",)),
        ("Warning Signs Along the Shore", ("Warning Signs Along the Shore",)),
    ],
)
def test_the_first_word_of_a_sentence_is_no_label(text, terms):
    assert [passage.text for passage in passages_of(block(text, terms=terms))] == [text]


def test_the_text_after_a_label_keeps_its_pages_and_its_unreadable_parts():
    pages = (PageStart(offset=0, page=3, label=None), PageStart(offset=22, page=4, label=None))
    text = "Lemma 2 The range is xx at the equinox in every harbour."
    (passage,) = passages_of(block(text, pages=pages, unreadable=(Span(start=21, end=23),)))
    assert [passage.text[span.start : span.end] for span in passage.unreadable] == ["xx"]
    assert [(start.offset, start.page) for start in passage.pages] == [(0, 3), (23, 4)]


@pytest.mark.parametrize(
    ("opening", "is_evidence"),
    [
        (["Hand this in on Friday.", "Name: ____", "Date: ____"], False),
        (["Every entry of the log has two fields.", "Name:", "Date:"], True),
        (["Label each sample as shown.", "Name: ____ Date: ____"], True),
        (["The harbour's form opens like this:", "Name: ____", "Date: ____"], True),
    ],
)
def test_after_a_sentence_only_fields_with_blanks_make_a_worksheet(opening, is_evidence):
    assert passages_of(heading("Harbour Visit", 2), *opening, LONG)[-1].is_evidence == is_evidence


def test_a_lesser_heading_after_a_box_of_objectives_is_not_in_the_box():
    box = [heading("Learning Objectives", 3), block("- Describe the tides of the sea", "list")]
    *_, last = passages_of(heading("The Moon", 2), *box, LONG, heading("Spring tides", 4), SHORT)
    assert (last.kind, last.is_evidence, last.heading_path[-2:]) == ("prose", True, ("The Moon", "Spring tides"))


@pytest.mark.parametrize(
    ("caption", "is_evidence"),
    [("📷 The harbour at low tide, from the pier", False), ("月球的引力使海水每天涨落两次，这种现象叫做潮汐。", True)],
)
def test_a_captions_length_counts_chinese_characters_threefold_and_no_others(caption, is_evidence):
    passages = passages_of(LONG, block(caption, "caption"), LONG)
    assert any(caption in each.text and each.is_evidence for each in passages) is is_evidence


@pytest.mark.parametrize(
    "blocks",
    [
        ["The port opened on May 1, 1839. The first steamer called there on June 3, 1841. Trade then grew fast."],
        ["Lind et al. (2010) found that tides slow the Earth, and Berg et al. (2012) measured by how much."],
        ["At the end of this reaction, two products remain:", block("- salt, which sinks\n- water", "list")],
        [heading("References and Pointers", 2), LONG],
        [heading("Aerobic Exercises", 2), LONG],
    ],
)
def test_body_text_that_looks_like_apparatus_is_evidence(blocks):
    assert all(chunk.is_evidence for chunk in passages_of(*blocks))


def test_long_tasks_under_a_title_with_words_of_its_own_are_exercises():
    [tasks] = passages_of(heading("Programming Exercises", 2), f"{SHORT} {SHORT} {SHORT} Write a program for it.")
    assert not tasks.is_evidence


@pytest.mark.parametrize(
    "opening",
    [
        "By the end of this week, you should:",
        "At the end of this sub-section, students can:",
        "After completing this activity you will know how to:",
        "Al finalizar este apartado, podrás:",
        "Al terminar esta clase serás capaz de:",
        "Al finalizar este capitulo:",
    ],
)
def test_objectives_may_name_any_stretch_of_study_if_they_address_the_reader(opening):
    assert not any(each.is_evidence for each in passages_of(opening, block("- Describe tides\n- Name seas", "list")))
