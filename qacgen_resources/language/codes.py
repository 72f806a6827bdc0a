"""The codes and English names of languages."""

import re

NAMES = dict(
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
    return NAMES.get(code, code)


def language_code(written: str) -> str:
    """Of "en", "en-US" or "English". Raises ValueError for what is neither a code nor a known name."""
    plain = written.strip().lower()
    if code := re.fullmatch(r"([a-z]{2,3})(?:[-_.][a-z0-9]+)*", plain):
        return code[1]
    if named := next((code for code, name in NAMES.items() if name.lower() == plain), None):
        return named
    raise ValueError(f"{written!r} is no language. Give an ISO 639-1 code, such as en")
