import pytest

from qacgen_resources.language import detect_language, language_name

TEXTS = {
    "en": "The tide rises twice a day because the Moon pulls on the water, and the Earth turns under it. ",
    "es": "La marea sube dos veces al día porque la Luna atrae el agua de los océanos y la Tierra gira bajo ella. ",
    "pt": "A maré sobe duas vezes por dia porque a Lua atrai a água dos oceanos, e não há como a impedir. ",
    "fr": "La marée monte deux fois par jour parce que la Lune attire l'eau des océans et que la Terre tourne. ",
    "it": "La marea sale due volte al giorno perché la Luna attira l'acqua degli oceani e la Terra gira. ",
    "de": "Die Flut kommt zweimal am Tag, weil der Mond das Wasser anzieht und die Erde sich darunter dreht. ",
    "ru": "Прилив бывает два раза в сутки, потому что Луна притягивает воду, а Земля вращается под ней. ",
    "bn": "চাঁদ সমুদ্রের পানিকে আকর্ষণ করে বলে দিনে দুইবার জোয়ার হয় এবং পৃথিবী ঘুরতে থাকে। ",
    "hi": "चंद्रमा समुद्र के पानी को खींचता है, इसलिए दिन में दो बार ज्वार आता है। ",
    "zh": "由于月球吸引海水，而地球不停地自转，所以每天会出现两次涨潮。",
    "ja": "月が海水を引っ張り、地球が自転しているため、満潮は一日に二回起こります。",
    "ar": "يحدث المد مرتين في اليوم لأن القمر يجذب مياه البحر بينما تدور الأرض. ",
}


@pytest.mark.parametrize("language", TEXTS)
def test_a_sentence_and_a_long_text_are_both_recognised(language):
    assert detect_language(TEXTS[language]) == detect_language(TEXTS[language] * 300) == language


def test_an_english_licence_in_front_does_not_decide():
    assert detect_language(TEXTS["en"] * 100 + TEXTS["es"] * 2000) == "es"


def test_text_without_letters_is_taken_for_english():
    assert detect_language("12 + 3") == "en"


def test_an_unknown_code_is_its_own_name():
    assert (language_name("bn"), language_name("xx")) == ("Bangla", "xx")
