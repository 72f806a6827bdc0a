import pytest

from qacgen_assets.judged_triplets.bloom import bloom_level


@pytest.mark.parametrize(
    ("language", "question", "level"),
    [
        ("en", "What is osmosis?", "remember"),
        ("en", "How many chambers does a frog's heart have?", "remember"),
        ("en", "Which cells create antibodies?", "remember"),
        ("en", "What is intelligent design?", "remember"),
        ("en", "Why does ice float?", "understand"),
        ("en", "How do enzymes speed up reactions?", "understand"),
        ("en", "What would happen if a cell lost its ribosomes?", "apply"),
        ("en", "Calculate the momentum of a 2 kg ball at 3 m/s.", "apply"),
        ("en", "A cart covers 12 m in 4 s. What is its speed?", "apply"),
        ("en", "Evaluate the expression 3 + 4 * 2.", "apply"),
        ("en", "How does mitosis differ from meiosis?", "analyze"),
        ("en", "How convincing is the argument from design?", "evaluate"),
        ("en", "Design an experiment that shows why leaves need light.", "create"),
        ("es", "¿Cómo se llama el pigmento verde de las hojas?", "remember"),
        ("es", "¿Por qué flota el hielo?", "understand"),
        ("es", "¿Qué pasaría si un bucle no cambiara su variable?", "apply"),
        ("es", "¿En qué se diferencia una lista de una tupla?", "analyze"),
        ("es", "¿Hasta qué punto es justo el utilitarismo?", "evaluate"),
        ("es", "Diseña un experimento sobre la ósmosis.", "create"),
        ("fr", "Pourquoi la glace flotte-t-elle ?", "understand"),
        ("de", "Berechne den Impuls der Kugel.", "apply"),
        ("pt", "Como a mitose difere da meiose?", "analyze"),
        ("it", "Come si chiama il pigmento verde?", "remember"),
        ("ja", "浸透とは何ですか。", "remember"),
    ],
)
def test_a_question_gets_the_level_that_its_wording_shows(language, question, level):
    assert bloom_level(question, language) == level
