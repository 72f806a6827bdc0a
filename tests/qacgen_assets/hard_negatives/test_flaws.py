import pytest

from qacgen_assets.hard_negatives.flaws import Choices, flaws_of, only_key_echoes

ASKED = "Which stone forms underground?"
FLOWS = "Warm air rises, and dry air sinks."


@pytest.mark.parametrize(
    ("flaw", "question", "options"),
    [
        (None, ASKED, ["Granite", "Basalt", "Chalk", "Slate"]),
        ("duplicate_options", ASKED, ["Granite", "Basalt", "basalt", "Slate"]),
        ("catch_all_option", ASKED, ["Granite", "Basalt", "Chalk", "All of the above"]),
        ("overlapping_options", ASKED, ["Granite", "Pink granite", "Chalk", "Slate"]),
        ("uneven_lengths", ASKED, ["Granite, with large crystals", "Basalt", "Chalk", "Slate"]),
        ("long_option", ASKED, [f"{name} " * 70 for name in ("gabbro", "basalt", "marble", "gneiss")]),
        ("mixed_forms", ASKED, ["Granite.", "Basalt", "Chalk", "Slate"]),
        ("mixed_forms", "কোনটি?", ["পায়রা।", "খোপ", "লুপ", "সেট"]),
        ("mixed_forms", "How many?", ["12", "Many", "Several", "Dozens"]),
        ("negative_stem", "Which of these is not a rock?", ["Ice", "Basalt", "Chalk", "Slate"]),
        (None, "Why does granite not float?", ["Weight", "Colour", "Age", "Shape"]),
        ("grammar_cue", "Granite is an ___", ["intrusion", "lava", "sediment", "mineral"]),
        ("word_cue", "What does a volcano erupt?", ["Eruptions", "Basalt", "Chalk", "Slate"]),
        ("absolute_words", ASKED, ["Mostly granite", "Always basalt", "Only chalk", "Mostly slate"]),
        ("convergence", "What happens?",
         [FLOWS, *(FLOWS.replace(*pair) for pair in [("Warm", "Cold"), ("dry", "wet"), ("rises", "stays")])]),
        (None, "What happens?",
         [FLOWS, "Cold air rises, and dry air sinks.", "Warm air rises, and wet air sinks.",
          "Cold air rises, and wet air sinks."]),
    ],
)  # fmt: skip
def test_each_known_flaw_is_named(flaw, question, options):
    assert flaws_of(Choices(question, options[0], options[1:], "en")) == ([flaw] if flaw else [])


def test_a_long_key_that_alone_echoes_its_term_is_avoided_but_is_no_flaw():
    others = ["A wind that blows down a slope by night.", "A mist that lies in a valley at dawn."]
    choices = Choices('What is meant by "sea breeze"?', "A wind that blows from the sea by day.", others, "en")
    assert only_key_echoes(choices, "sea breeze") and flaws_of(choices) == []
    assert not only_key_echoes(choices, "day wind")


@pytest.mark.parametrize(
    ("flaw", "options", "has_it"),
    [
        ("overlapping_options", ["Vitamin C", "Vitamin A", "Vitamin D", "Vitamin K"], False),
        ("overlapping_options", ["Henry I", "Henry II", "Henry V", "Henry VIII"], False),
        ("overlapping_options", ["World War I", "World War II", "Boer War"], False),
        ("overlapping_options", ["3:1", "1:1", "2:1", "1:3"], False),
        ("overlapping_options", ["1", "1/2", "1/4"], False),
        ("overlapping_options", ["Vitamin A", "Synthetic vitamin A", "Iron"], True),
        ("overlapping_options", ["A rock", "Pink rock", "Ice"], True),
        ("duplicate_options", ["Aa", "AA", "aa"], False),
        ("duplicate_options", ["AaBb", "Aabb", "aabb"], False),
        ("duplicate_options", ["Co", "CO", "Cu"], False),
        ("duplicate_options", ["An ion", "an Ion", "An atom"], True),
    ],
)
def test_a_letter_or_a_figure_tells_options_apart(flaw, options, has_it):
    assert (flaw in flaws_of(Choices(ASKED, options[0], options[1:], "en"))) is has_it


@pytest.mark.parametrize(
    ("question", "is_negative"),
    [
        ("Which particle has no charge?", False),
        ("Which method uses least squares?", False),
        ("Which is least likely?", True),
        ("¿Cuál no es una roca?", True),
    ],
)
def test_a_stem_is_negative_only_if_it_asks_what_is_not_so(question, is_negative):
    assert ("negative_stem" in flaws_of(Choices(question, "Neutron", ["Proton", "Muon"], "en"))) is is_negative
