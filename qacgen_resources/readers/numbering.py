"""Takes a heading apart into its label, number and title."""

import re
import unicodedata
from typing import Literal, NamedTuple

from qacgen_resources.language.names import fold, label_kind

Division = Literal["part", "chapter", "appendix"]

_ROMAN = r"(?=[IVXL])(?:XL|L?X{0,3})(?:IX|IV|V?I{0,3})"
_GAP = r"(?:\s*[.:)|–—-]+\s*|\s+|$)"
_LABELLED = re.compile(rf"(?P<word>[^\s\d]+?)(?:\s+|(?=\d))(?P<number>\d+|[^\s.:)|–—]+){_GAP}(?!(?<=\d\.)\d)")
_LABEL_LAST = re.compile(rf"(?P<number>[^\s.]+)\.?\s+(?P<word>[^\s.:–—]+){_GAP}")
_EAST_ASIAN = re.compile(
    r"[第제]\s*(?P<number>[\d一二三四五六七八九十]+)\s*(?P<word>部分|[章课課部篇編장부])[\s.:：、]*"
)
_BARE = re.compile(
    rf"§?\s*(?P<number>(?:\d{{1,3}}|[A-Z])(?:\.\d{{1,3}})+|\d{{1,3}}|(?:{_ROMAN}|[A-Z])(?=[.)]\s[^a-z]))"
    r"(?:[.:)]?\s+(?:[|–—-]\s+)?|[.:)]?$|[、．]|(?<=\.\d)(?=[\u3040-\u9fff]))"
)
_COUNTING_WORDS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty",
    "first second third fourth fifth sixth seventh eighth ninth tenth",
    "uno dos tres cuatro cinco seis siete ocho nueve diez",
    "primero segundo tercero cuarto quinto sexto séptimo octavo noveno décimo",
    "primera segunda tercera cuarta quinta",
    "premier deuxième troisième quatrième cinquième",
    "première",
    "erstes zweites drittes viertes fünftes",
    "erster zweiter dritter vierter fünfter",
    "প্রথম দ্বিতীয় তৃতীয় চতুর্থ পঞ্চম ষষ্ঠ সপ্তম অষ্টম নবম দশম একাদশ দ্বাদশ",
    "الأول الثاني الثالث الرابع الخامس السادس السابع الثامن التاسع العاشر",
)
_COUNTS = {fold(word): count for series in _COUNTING_WORDS for count, word in enumerate(series.split(), 1)}


class Heading(NamedTuple):
    label: Division | None
    number: str | None
    """As printed, except that number words and other scripts' digits become 0 to 9, which anyone can type."""
    title: str
    """Empty if the heading is only a label and a number."""


def split_heading(text: str) -> Heading:
    """Reads "Chapter 3: Tides", "3.1 Tides", "PART II", "第3章 潮汐" and the like."""
    text = " ".join(text.split())
    if found := _EAST_ASIAN.match(text):
        division: Division = "chapter" if found["word"] in "章课課장" else "part"
        return Heading(division, _number(found["number"]) or _han_number(found["number"]), text[found.end() :])
    if found := _LABELLED.match(text):
        label, number = label_kind(found["word"]), _number(found["number"])
        if number and label in ("part", "chapter", "appendix"):
            return Heading(label, number, text[found.end() :])
    if found := _LABEL_LAST.match(text):
        label, count = label_kind(found["word"]), _COUNTS.get(fold(found["number"]))
        if count and label in ("part", "chapter"):
            return Heading(label, str(count), text[found.end() :])
    if found := _BARE.match(text):
        return Heading(None, _plain_digits(found["number"]), text[found.end() :])
    return Heading(None, None, text)


def _number(word: str) -> str | None:
    if word.isdecimal():
        return _plain_digits(word)
    if re.fullmatch(rf"{_ROMAN}|[A-ZА-Я]", word):
        return word
    count = _COUNTS.get(fold(word))
    return str(count) if count else None


def _plain_digits(number: str) -> str:
    return "".join(str(unicodedata.decimal(character, character)) for character in number)


def _han_number(numeral: str) -> str:
    tens, ten, units = numeral.rpartition("十")
    digits = "一二三四五六七八九"
    value = digits.find(units) + 1 if units else 0
    return str(value + (10 * (digits.find(tens) + 1) if ten else 0))
