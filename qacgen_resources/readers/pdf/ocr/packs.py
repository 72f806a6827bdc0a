"""Tesseract's language packs, by language and by script."""

import unicodedata
from collections import Counter

from qacgen_resources.language import language_name

_PACKS = """af:afr am:amh ar:ara as:asm az:aze be:bel bg:bul bn:ben br:bre bs:bos ca:cat cs:ces cy:cym da:dan de:deu
    el:ell en:eng eo:epo es:spa et:est eu:eus fa:fas fi:fin fr:fra ga:gle gl:glg gu:guj he:heb hi:hin hr:hrv
    hu:hun hy:hye id:ind is:isl it:ita ja:jpn ka:kat kk:kaz km:khm kn:kan ko:kor ku:kmr ky:kir la:lat lo:lao
    lt:lit lv:lav mk:mkd ml:mal mn:mon mr:mar ms:msa mt:mlt my:mya ne:nep nl:nld no:nor or:ori pa:pan pl:pol
    ps:pus pt:por ro:ron ru:rus si:sin sk:slk sl:slv sq:sqi sr:srp sv:swe sw:swa ta:tam te:tel th:tha tl:fil
    tr:tur uk:ukr ur:urd uz:uzb vi:vie yo:yor zh:chi_sim"""
PACKS = dict(pair.split(":") for pair in _PACKS.split())
_OTHER_SCRIPTS = {
    "arabic": "ar fa ur ps", "armenian": "hy", "bengali": "bn as", "cyrillic": "ru uk bg sr be mk kk ky mn",
    "devanagari": "hi mr ne", "ethiopic": "am", "georgian": "ka", "greek": "el", "gujarati": "gu", "gurmukhi": "pa",
    "han": "zh ja", "hangul": "ko", "hebrew": "he", "japanese": "ja", "kannada": "kn", "katakana": "ja", "khmer": "km",
    "korean": "ko", "lao": "lo", "malayalam": "ml", "myanmar": "my", "oriya": "or", "sinhala": "si", "tamil": "ta",
    "telugu": "te", "thai": "th",
}  # fmt: skip
_NOT_LATIN = frozenset(" ".join(_OTHER_SCRIPTS.values()).split())


def languages_written_in(script: str | None) -> list[str]:
    """The most widely used come first."""
    if script and script.lower() in _OTHER_SCRIPTS:
        return _OTHER_SCRIPTS[script.lower()].split()
    return ["en", *(language for language in PACKS if language not in _NOT_LATIN)]


def indic_script_of(text: str) -> str | None:
    """Fonts for these scripts garble their conjuncts and the order of letters, but the script still shows."""
    letters = [character for character in text[:5000] if character.isalpha()]
    scripts = Counter(unicodedata.name(letter).split()[0] for letter in letters if "\u0900" <= letter <= "\u0dff")
    return scripts.most_common(1)[0][0] if scripts.total() > 0.3 * len(letters) else None


def packs_for(language: str, installed: frozenset[str]) -> str:
    """Textbooks in other scripts hold English terms and Latin symbols."""
    return PACKS[language] + ("+eng" if language in _NOT_LATIN and "eng" in installed else "")


def install_advice(language: str | None) -> str:
    if language is None or language == "en":
        return "Install Tesseract: `apt install tesseract-ocr tesseract-ocr-eng` or `brew install tesseract`."
    if language not in PACKS:
        return f"Tesseract has no pack for {language_name(language)}: set reading.language to one in the same script."
    return (
        f"Install Tesseract with its {language_name(language)} pack: `apt install tesseract-ocr "
        f"tesseract-ocr-{PACKS[language].replace('_', '-')}` or `brew install tesseract-lang`. "
        "If the book is in another language, set reading.language."
    )
