import pytest

from qacgen_assets.audit.yes_or_no import contradicts_itself, support_if_bare
from qacgen_resources.verifier import embedded_verifier


@pytest.mark.parametrize(
    ("language", "question", "answer", "contradicts"),
    [
        ("en", "Is the Sun a planet?", "**Yes**, the Sun is a star.", True),
        ("en", "Does Venus have moons?", "Yes — Venus has no moons.", True),
        ("en", "Are bats birds?", "Yes. Bats are mammals that can fly.", True),
        ("en", "Are bats birds?", "No. Bats are mammals that can fly.", False),
        ("es", "¿Tiene lunas Venus?", "Sí, Venus no tiene lunas.", True),
        ("es", "¿Tiene lunas Venus?", "No, Venus no tiene lunas.", False),
        ("es", "¿Es el agua un elemento?", "No, el agua es un compuesto.", False),
        ("es", "¿Es el agua un compuesto?", "No, el agua es un compuesto.", True),
        ("en", "Does Mars have water?", "Yes, Mars has no liquid water, but it has ice.", False),
        ("en", "Is Venus moonless?", "Yes, Venus has no moons.", False),
        ("en", "Does Venus not have moons?", "No, Venus does not have moons.", False),
        ("en", "Can birds fly?", "Yes, but penguins cannot fly.", False),
        ("en", "Can birds fly?", "Yes, most can. Penguins are birds that cannot fly.", False),
        ("en", "Are lists immutable?", "No list is immutable.", False),
    ],
)
def test_a_yes_or_no_is_held_to_the_sentence_after_it(language, question, answer, contradicts):
    assert contradicts_itself(question, answer, language, embedded_verifier().models) == contradicts


SKY = "Sirius is a star in Canis Major. Pluto is a dwarf planet, not a star."


@pytest.mark.parametrize(
    ("question", "supported"),
    [
        ("Is Sirius a star?", ["Yes.", "True"]),
        ("In astronomy, is Sirius a star?", ["Yes.", "True"]),
        ("Is Pluto a star?", ["no", "FALSE"]),
        ("Was Sirius known to the Maya?", []),
    ],
)
def test_a_bare_yes_or_no_is_held_to_the_context(question, supported):
    models, answers = embedded_verifier().models, ("Yes.", "True", "no", "FALSE")
    assert [each for each in answers if support_if_bare(question, each, SKY, "en", models) >= 0.5] == supported


def test_must_opens_a_yes_or_no_question_and_a_condition_with_had_does_not():
    context, models = "Every cell must have a membrane.", embedded_verifier().models
    assert support_if_bare("Must every cell have a membrane?", "Yes", context, "en", models) >= 0.5
    assert support_if_bare("Must every cell have a membrane?", "No", context, "en", models) < 0.5
    assert support_if_bare("Had it no membrane, what would is_cell give?", "False", context, "en", models) is None


def test_true_as_a_value_is_left_to_the_verifier():
    context = "The expression 5 == 5 gives True."
    assert support_if_bare("What does 5 == 5 give?", "True", context, "en", embedded_verifier().models) is None
