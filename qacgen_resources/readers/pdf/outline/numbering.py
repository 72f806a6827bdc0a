"""Takes the number off a heading: "8.1 Title", "Chapter 8: Title", "8. Kapitel", "第8章"."""

import re
from typing import NamedTuple

from qacgen_resources.readers.pdf.numerals import numeral_value

PART_WORDS = frozenset(
    "part parte partie teil deel del osa część část rész partea kısım bagian phần часть частина μέρος "
    "unit unidad unidade unité unità book libro livre livro buch volume भाग খণ্ড 部 篇 編 编 부".split()
)
CHAPTER_WORDS = frozenset(
    "chapter capítulo capitulo capitolo capitolul capítol chapitre kapitel kapittel hoofdstuk luku rozdział kapitola "
    "fejezet bölüm bab chương глава розділ κεφάλαιο अध्याय অধ্যায় الفصل فصل פרק บทที่ 章 장 課 课 "
    "lesson lección leçon lektion lição lezione lecture module módulo tema "
    "appendix apéndice apêndice appendice anexo annex annexe anhang bijlage dodatek приложение".split()
)
_SPELLED = {
    word: str(value)
    for words in (
        "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
        "eighteen nineteen twenty",
        "uno dos tres cuatro cinco seis siete ocho nueve diez",
    )
    for value, word in enumerate(words.split(), 1)
}
_REST = r"(?:\s*[.:|–—-]\s+|\s*[:|–—]\s*|\.?\s+|\.?$)(?P<title>.*)"
_WORD_FIRST = re.compile(rf"(?P<word>[^\s\d.:]{{2,14}}) ?(?<=[ \D])(?P<number>\d{{1,3}}|(?<= )[A-Za-z]+){_REST}")
_WORD_LAST = re.compile(
    rf"(?P<number>\d{{1,3}}|[IVXL]+)\.? (?P<word>[^\s\d.:]{{2,14}})(?:\s*[.:–—-]\s*|$)(?P<title>.*)"
)
_EAST_ASIAN = re.compile(
    r"[第제] ?(?P<number>\d+|[一二三四五六七八九十]+) ?(?P<word>[章部篇編编課课장부])分?[ :：、]*(?P<title>.*)"
)
_BARE = re.compile(
    rf"(?:§ ?)?(?P<number>(?:\d{{1,3}}|[A-Z])(?:[.\-]\d{{1,3}})+|\d{{1,3}}|[IVXL]+(?=[.:]|$)|[A-Z](?=[.:] |$)){_REST}"
)
_SPACED_OUT = re.compile(r"(?:[^\W\d] ){3,}[^\W\d](?= \w+$)")


class Numbered(NamedTuple):
    word: str | None
    """Such as "chapter", in lower case."""
    number: str | None
    title: str
    """Empty if the text is only a label."""

    @property
    def depth(self) -> int:
        """1 for "8", 2 for "8.1", 0 without a number."""
        return len(re.split(r"[.\-]", self.number)) if self.number else 0


def split_number(text: str) -> Numbered:
    text = _SPACED_OUT.sub(lambda match: match[0].replace(" ", ""), text.strip())
    if match := _EAST_ASIAN.fullmatch(text):
        return Numbered(match["word"], _from_han(match["number"]), match["title"])
    if match := _WORD_FIRST.fullmatch(text):
        word, number = match["word"].lower(), _SPELLED.get(match["number"].lower(), match["number"])
        is_numeral = numeral_value(number.upper()) is not None or (len(number) == 1 and number.isupper())
        if is_numeral and word in PART_WORDS | CHAPTER_WORDS:
            return Numbered(word, number.upper(), match["title"])
        # In a language not listed above, a word and a number with nothing else may still label a chapter.
        if numeral_value(number) is not None and not match["title"] and not number.islower():
            return Numbered(word, number, "")
    if (match := _WORD_LAST.fullmatch(text)) and match["word"].lower() in PART_WORDS | CHAPTER_WORDS:
        return Numbered(match["word"].lower(), match["number"], match["title"])
    if match := _BARE.fullmatch(text):
        return Numbered(None, match["number"], match["title"])
    return Numbered(None, None, text)


def _from_han(number: str) -> str:
    if number.isdecimal():
        return number
    tens, has_ten, units = number.rpartition("十")
    digit = " 一二三四五六七八九".find
    return str((max(digit(tens), 1) * 10 if has_ten else 0) + max(digit(units), 0))
