"""Tells which language a text is in."""

from collections import Counter
from functools import cache
from typing import Any

import stopwordsiso

from qacgen_resources.language.words import stop_words, words

_SAMPLE_PIECES = 20
_PIECE_CHARACTERS = 500
_FEWEST_WORDS_TO_COUNT = 80

_NAMES = dict(
    entry.strip().split(" ", 1)
    for entry in """af Afrikaans, am Amharic, ar Arabic, as Assamese, az Azerbaijani, be Belarusian, bg Bulgarian,
    bn Bangla, br Breton, bs Bosnian, ca Catalan, cs Czech, cy Welsh, da Danish, de German, el Greek, en English,
    eo Esperanto, es Spanish, et Estonian, eu Basque, fa Persian, fi Finnish, fr French, ga Irish, gl Galician,
    gu Gujarati, ha Hausa, he Hebrew, hi Hindi, hr Croatian, hu Hungarian, hy Armenian, id Indonesian, is Icelandic,
    it Italian, ja Japanese, ka Georgian, kk Kazakh, km Khmer, kn Kannada, ko Korean, ku Kurdish, ky Kyrgyz, la Latin,
    lo Lao, lt Lithuanian, lv Latvian, mk Macedonian, ml Malayalam, mn Mongolian, mr Marathi, ms Malay, mt Maltese,
    my Burmese, ne Nepali, nl Dutch, no Norwegian, or Odia, pa Punjabi, pl Polish, ps Pashto, pt Portuguese,
    ro Romanian, ru Russian, si Sinhala, sk Slovak, sl Slovenian, so Somali, sq Albanian, sr Serbian, st Sotho,
    sv Swedish, sw Swahili, ta Tamil, te Telugu, th Thai, tl Tagalog, tr Turkish, uk Ukrainian, ur Urdu, uz Uzbek,
    vi Vietnamese, xh Xhosa, yo Yoruba, zh Chinese, zu Zulu""".split(",")  # noqa: SIM905
)


def language_name(code: str) -> str:
    """The English name of an ISO 639-1 code, or the code itself if it is not known."""
    return _NAMES.get(code, code)


def detect_language(text: str) -> str:
    """An ISO 639-1 code; "en" for a text without letters. A long text is sampled from end to end."""
    sample = _sample(text)
    if not any(character.isalpha() for character in sample):
        return "en"
    return _by_stop_words(sample) or str(_identifier().classify(sample)[0])


def _sample(text: str) -> str:
    step = len(text) // _SAMPLE_PIECES
    if step <= _PIECE_CHARACTERS:
        return text
    return " ".join(text[start : start + _PIECE_CHARACTERS] for start in range(0, len(text), step))


def _by_stop_words(sample: str) -> str | None:
    """The language whose stop words clearly lead. This spares most books the second that the model takes to load."""
    # Single letters are as often variables as words.
    counts = Counter(word for word in words(sample) if len(word) > 1 and not word[0].isdigit())
    if counts.total() < _FEWEST_WORDS_TO_COUNT:
        return None
    shares = {
        language: sum(counts[word] for word in counts.keys() & stop_words(language)) / counts.total()
        for language in stopwordsiso.langs()
    }
    best, second = sorted(shares, key=shares.__getitem__, reverse=True)[:2]
    return best if shares[best] >= 0.28 and shares[best] >= 1.3 * shares[second] else None


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE)
    identifier.set_languages([code for code in _NAMES if code in identifier.nb_classes])
    return identifier
