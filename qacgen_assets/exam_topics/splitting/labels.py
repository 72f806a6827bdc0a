"""Reads the labels that open a line: "3.", "Question 3", "3.1", "(b)", "(ii)", "Bonus"."""

import re
from typing import Literal, NamedTuple

from qacgen_assets.exam_topics.splitting.cues import CONTINUED, COUNT, count_of
from qacgen_resources.readers.pdf.numerals import roman_value

Series = Literal["named", "number", "decimal", "letter", "capital", "roman", "capital_roman", "bonus"]


class Label(NamedTuple):
    series: Series
    value: int
    shown: str
    """Without punctuation."""
    style: str
    """Its punctuation, which the labels of one list share."""


IMPLIED = "implied"
"""The style of the 3 in "3.1"."""
_END = r"(?:\s*(?:\.-|[.:)\]]|[-–—](?=\s)))?"
_NAMED = re.compile(
    r"(?i:question|problem|exercise|task|pregunta|ejercicio|problema|cuesti[oó]n|aufgabe|exercice|questão|que?s?|qn?)"
    rf"\.?[ \t]?(?i:no\.?|n\.?[º°]|#|-)?[ \t]?(\d{{1,3}}|(?<=\s)(?i:{COUNT})"
    rf"|(?<=\s)[IVX]{{1,4}}\b)((?:\.\d\d?)*)(?: of \d+\b)?({_END})"
)
_DECIMAL = re.compile(r"(\d\d?)((?:\.\d\d?){1,2})[.):]?(?=\s|$)")
_NUMBER = re.compile(r"[*#]?(\(?)([A-D][.-]?)?(\d{1,3})(\.?[ºª][.)]?|\.-|\.\)| ?[.):](?!\d)|,(?=\t)|[-/](?= )|)")
_LETTERS = re.compile(r"\*?(\(|\[(?=[a-z])|)([ivx]{2,5}|[IVX]{2,5}|[a-zA-Z])(\.-|\.\)|[.)\]]|)")
_BONUS = re.compile(
    r"(?:BONUS|Bonus|(?i:extra[- ]credit|pregunta extra))(?i: question| problem)?(?: \d)?\s*(?:[:.–-]|(?=[(\[]|$))"
)
_BEFORE_SECTION_LETTER = re.compile(r"^(?i:question|problem|q\.?) ?(?=[A-D]\d)")
_NAMED_PART = re.compile(r"^Part \(?([a-h])(?:\)[.:]?|[.:]|(?= [(\[]))(?=$|\s+[^\sa-z])")
_GLUED_PART = re.compile(r"\.?\(?(?:[a-h]|i{1,3})(?:[.)]|\s)")
_OPENS_SENTENCE = re.compile(r"\s+(?:[(\[]\d[^()\[\]]{0,12}[)\]] )?[\"“‘'¿¡(\[*_$]*[^\W\d]")
_REFERENCE = re.compile(r"(?:and|or|above|below)\b(?! [A-Z])|[,;]|\.(?:$| [A-Z])")
_CONTINUED = re.compile(rf"\W*{CONTINUED}", re.IGNORECASE)


def read_labels(text: str) -> tuple[list[Label], str]:
    """The labels, outermost first, and the rest of the line."""
    if bonus := _BONUS.match(text):
        return [Label("bonus", 1, "Bonus", "")], text[bonus.end() :].strip()
    labels, rest = _numbered(_NAMED_PART.sub(r"(\1)", _BEFORE_SECTION_LETTER.sub("", text)))
    rest = re.sub(r"^(?:Either|EITHER)\s+(?=\(?[ai][.)]\s)", "", rest)
    while len(labels) < 4 and (found := _lettered(rest, follows_number=bool(labels))):
        label, after = found
        # In "(a) A. thaliana" and "3. C. Darwin" the capital is an initial.
        if labels and label.series.startswith("capital") and label.style == "." and label.shown not in "AI":
            break
        labels, rest = [*labels, label], after
    if not labels or _REFERENCE.match(rest):
        return [], text
    return ([], "") if _CONTINUED.match(rest) else (labels, rest)


def _numbered(text: str) -> tuple[list[Label], str]:
    if (named := _NAMED.match(text)) and (value := _value_of(named[1])) is not None:
        rest = text[named.end() :]
        runs_on = not named[3] and re.match(r"\s*[,=<>+]|\s+[\d%]|\s+(?![a-h][.)]|cont)[a-z]|[^\s(a-h]", rest)
        if not runs_on or re.match(r"\s+[\d.]+(?: / [\d.]+)? ?(?:marks?|points?|pts)", rest, re.IGNORECASE):
            return [Label("named", value, str(value), ""), *_decimals(str(value), named[2])], rest.strip()
    if decimal := _DECIMAL.match(text):
        rest = text[decimal.end() :].strip()
        if rest[:1].islower() and not _GLUED_PART.match(rest):
            return [], text
        value = int(decimal[1])
        return [Label("number", value, str(value), IMPLIED), *_decimals(str(value), decimal[2])], rest
    if number := _NUMBER.match(text):
        opening, prefix, digits, closing = number.groups(default="")
        rest = text[number.end() :]
        if _may_be_label(opening, closing, rest):
            shown = f"{prefix[:1]}{int(digits)}"
            return [Label("number", int(digits), shown, f"{opening}{prefix[:1]}{closing.strip()}")], rest.strip()
    return [], text


def _value_of(number: str) -> int | None:
    """None for letters that make no numeral, such as the IIII that OCR can leave."""
    return roman_value(number) if re.fullmatch(r"[IVX]+", number) else count_of(number)


def _may_be_label(opening: str, closing: str, rest: str) -> bool:
    if opening:
        return closing == ")" and bool(re.match(r"\s+[^\s(\[]|\s+\([a-z]", rest))
    if closing:
        return not rest or rest[0].isspace() or rest[0] in "([¿" or rest[:2].istitle() or bool(_GLUED_PART.match(rest))
    if re.match(r"\s*[.…_]{4}", rest):
        return False
    sentence = _OPENS_SENTENCE.match(rest)
    is_sentence = sentence is not None and not sentence[0][-1].islower()
    return (
        not rest or rest[0] == "\t" or is_sentence or bool(re.match(r" ?\(?(?:[a-h]|i)[.)]| ?[a-h](?:\t| [A-Z])", rest))
    )


def _decimals(parent: str, tail: str) -> list[Label]:
    labels = []
    for digits in tail.split(".")[1:]:
        labels.append(Label("decimal", int(digits), shown := f"{parent}.{int(digits)}", parent))
        parent = shown
    return labels


def _lettered(text: str, follows_number: bool) -> tuple[Label, str] | None:
    found = _LETTERS.match(text)
    if not found:
        return None
    opening, letters, closing = found.groups()
    rest = text[found.end() :]
    if opening and closing not in (")", "]"):
        return None
    if closing == "." and rest[:1].strip() and not (rest[:2].istitle() and rest[1:2].isalpha()):
        return None
    # A bare letter is a label only in a cell of its own, or between a number and a sentence.
    if not closing and not (rest[:1] == "\t" or (letters.islower() and re.match(r" [A-Z][a-z]", rest))):
        return None
    if not closing and follows_number and letters.isupper():
        return None
    style, is_capital = opening + closing, letters.isupper()
    if len(letters) == 1:
        return Label("capital" if is_capital else "letter", ord(letters.lower()) - 96, letters, style), rest.strip()
    value = roman_value(letters)
    return (Label("capital_roman" if is_capital else "roman", value, letters, style), rest.strip()) if value else None


def with_numerals(labels: list[Label]) -> list[Label]:
    """Tells the numerals i, v and x from the letters, by the labels around them."""
    settled = list(labels)
    for letters, numerals in (("letter", "roman"), ("capital", "capital_roman")):
        places = [at for at, label in enumerate(labels) if label.series in (letters, numerals)]
        shown = ["", *(labels[at].shown.lower() for at in places), ""]
        last_letter = ""
        for at, before, own, after in zip(places, shown, shown[1:], shown[2:], strict=False):
            is_first = own == "i" and (after == "ii" or last_letter != "h")
            if is_first or (before, own) in (("iv", "v"), ("ix", "x")):
                settled[at] = labels[at]._replace(series=numerals, value=roman_value(own) or 1)  # type: ignore[arg-type]
            elif len(own) == 1:
                last_letter = own
    return settled
