"""The answer that an unanswerable item carries."""

NO_ANSWER = {
    "ar": "الكتاب لا يذكر ذلك.",
    "bn": "বইটিতে এ বিষয়ে কিছু বলা নেই।",
    "de": "Das Buch sagt dazu nichts.",
    "en": "The book does not say.",
    "es": "El libro no lo dice.",
    "fr": "Le livre ne le dit pas.",
    "hi": "पुस्तक में यह नहीं बताया गया है।",
    "id": "Buku ini tidak menyebutkannya.",
    "it": "Il libro non lo dice.",
    "ja": "この本には書かれていません。",
    "ko": "이 책에는 나와 있지 않습니다.",
    "nl": "Het boek zegt daar niets over.",
    "pl": "Książka o tym nie mówi.",
    "pt": "O livro não diz.",
    "ru": "В книге об этом не говорится.",
    "tr": "Kitapta bu belirtilmiyor.",
    "zh": "书中没有提到。",
}


def no_answer(language: str) -> str:
    """In English where the language is not listed."""
    return NO_ANSWER.get(language, NO_ANSWER["en"])
