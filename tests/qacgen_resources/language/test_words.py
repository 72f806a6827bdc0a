import pytest

from qacgen_resources.language import content_words, stop_words


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "The Earth’s tides are rising by 0.5 metres", ["earth", "tide", "rise", "0.5", "metr"]),
        ("en", "the length of the problem", ["length", "problem"]),
        ("es", "Las células y la célula", ["celul", "celul"]),
        ("fr", "l’océan", ["océan"]),
        ("bn", "বইগুলো এবং বইটি", ["বই", "বই"]),
        ("bn", "সংখ্যাগুলোকে ছাত্রদেরকে ভাষায়", ["সংখ্যা", "ছাত্র", "ভাষা"]),
        ("bn", "হারে হাতে বইগুলোর", ["হার", "হা", "বই"]),
        ("bn", "কাজ কাকে বলে?", ["কাজ"]),
        ("bn", "৫১টি ও 51টি, ২.৫", ["51", "51", "2.5"]),
        ("zh", "潮汐力", ["潮汐", "汐力"]),
        ("xx", "Alpha beta", ["alpha", "beta"]),
    ],
)
def test_content_words_are_stems_in_order(language, text, expected):
    assert content_words(text, language) == expected


def test_a_language_without_a_list_has_no_stop_words():
    assert "und" in stop_words("de")
    assert stop_words("xx") == frozenset()


@pytest.mark.parametrize(
    ("language", "question"),
    [("ru", "Что такое вода?"), ("de", "Was ist ein Recht?"), ("fr", "Qu'est-ce que la force ?")],
)
def test_a_subject_is_no_stop_word(language, question):
    assert len(content_words(question, language)) == 1
