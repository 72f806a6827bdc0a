"""Finds the numbers in a text, however they are written."""

import math
import re

from qacgen_resources.language.spelt_counts import counts_spelt_in, spelt_count_pattern, spelt_counts
from qacgen_resources.language.words import content_words

_LEVEL, _RAISED = "-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"
_RAISED_POWER = re.compile(f"⁻?[{_RAISED[1:]}]+")
# In Chinese and Japanese, a sign follows a word such as "is" or opens a temperature. In 铀-235 the dash is a hyphen.
MINUS = (
    r"(?:(?<![\w)%°])|(?<=[为為是于於约約至到达達在はがを])"
    r"|(?<=[\u3041-\u9fff])(?<!\d度)(?<!氏度)(?=.[\d.]{1,6}[度摄攝℃°]))[-−]"
)
NUMBER = re.compile(
    rf"(?<![\d.,_^])(?:{MINUS})?"
    r"\d+(?:[.,]\d+|[ \u00a0\u202f]\d{3}\b)*"
    rf"(?:\s*[×x*·]\s*10(?:\^\([-−]?\d{{1,3}}\)|\^[-−]?\d{{1,3}}|⁻?[{_RAISED[1:]}]{{1,3}})"
    r"|e[-+]?\d{1,3}\b)?"
)
_TUPLE = re.compile(r"[(\[{](\d+(?:,\d+)+)(?=[)\]},])")
_POWER = re.compile(r"\s*[×x*·]\s*10\^\(?|e")
# Other ways to set a number: without its leading zero, with a dash for its minus, a thin space, and LaTeX.
_TYPESET = (
    (re.compile(r"(?<![^\s(=<>≤≥≈±$€£/*×+−–-])\.(?=\d)"), "0."),
    (re.compile(r"(?<!\S)[-−–][$€£](?=\d)|(?<![\w)%°])[–\u2011](?=\d)"), "−"),
    (re.compile("\u2009"), " "),
    (re.compile(r"\\(?:times|cdot)(?![a-z])"), "×"),
    (re.compile(r"(?<=10\^)\{([-−]?\d+)\}"), r"\1"),
    (re.compile(r"\{,\}|(?<=\d)٬(?=\d)"), ","),
    (re.compile(r"(?<=\d)[٫．](?=\d)"), "."),
)
# Elsewhere, "minus" subtracts.
_MINUS_IN_WORDS = re.compile(r"(?:(?:^|(?<=\b(?:is|at|of|to) )|(?<== ))minus|\bnegative) (?=\d)", re.IGNORECASE)
SCALES = {
    "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12,
    "mil millones": 1e9, "millones": 1e6, "millón": 1e6, "billones": 1e12, "billón": 1e12, "mil": 1e3,
}  # fmt: skip
SCALE_WORD = re.compile(rf" (?P<scale>{'|'.join(SCALES)})\b(?: de\b)?")
NUMBER_WORDS = {language: spelt_counts(language)[:13] for language in ("en", "es", "bn")}
IN_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:,?\d{3})++(?!,?\d)")
# After these, a count in words is only the end of a number.
_NUMBER_OPENINGS = ("hundred", "hundred and", "thousand", "thousand and", "minus", "ciento", "ientos", "mil", "nta y")
_WHOLE_NUMBER_STARTS = r"(?<!\S)" + "".join(f"(?<!{opening} )" for opening in _NUMBER_OPENINGS)


def with_carets(text: str) -> str:
    """10²³ as 10^23."""
    return _RAISED_POWER.sub(lambda power: "^" + power[0].translate(str.maketrans(_RAISED, _LEVEL)), text)


def raised(exponent: int) -> str:
    return str(exponent).translate(str.maketrans(_LEVEL, _RAISED))


def number_values(written: str, language: str) -> set[float]:
    """What a number may mean. Outside English, "1.500" is read both ways, since books follow either habit."""
    digits, *power = _POWER.split(with_carets(written).replace("−", "-").rstrip(")"))
    digits = re.sub(r"\s", "", digits)
    readings = []
    if re.fullmatch(r"-?\d+(,\d{3})*(\.\d+)?", digits):
        readings.append(digits.replace(",", ""))
    if language != "en" and re.fullmatch(r"-?\d+(\.\d{3})*(,\d+)?", digits):
        readings.append(digits.replace(".", "").replace(",", "."))
    if language != "en" and re.fullmatch(r"-?\d\d?(,\d\d)+,\d{3}(\.\d+)?", digits):  # in lakhs and crores
        readings.append(digits.replace(",", ""))
    exponent = f"e{power[0]}" if power else ""
    return {float(reading + exponent) for reading in readings or re.findall(r"\d+", digits)}


def numbers_missing(text: str, source: str, language: str) -> list[str]:
    """The numbers written in `text` that `source` does not have, in digits or in words."""
    readings = {source, with_plain_numbers(source)}  # a dash may as well mark a range
    known = {value for each in readings for number in NUMBER.findall(each) for value in number_values(number, language)}
    known |= {float(digits) for digits in re.findall(r"(?<![\d.,])\d+(?![.,]?\d)", source)}
    tuples = _TUPLE.findall(source) if language != "en" else []
    if "".join(tuples).count(",") > 1:  # a lone "(3,14)" is more likely a decimal
        known |= {float(member) for members in tuples for member in members.split(",")}
    if language == "bn":  # it joins an ending to a number that counts something
        stems = set(content_words(source, language))
        known |= {value for value, word in enumerate(NUMBER_WORDS[language]) if word in stems}
    elif language in NUMBER_WORDS:
        known |= counts_spelt_in(source, language)
    else:  # the source may spell any of these, so the verifier decides
        known |= set(range(len(NUMBER_WORDS["en"])))
    return [
        number
        for number in NUMBER.findall(_plainly_set(text))
        if not any(math.isclose(value, other) for value in number_values(number, language) for other in known)
    ]


def counted_as_in(answer: str, question: str, source: str, language: str) -> str:
    """With "2" as "two", or the reverse, if the source counts the same things so. "Two dozen eggs" are not two eggs."""
    counts = list(enumerate(spelt_counts(language)))
    others = {str(value): word for value, word in counts} | {word: str(value) for value, word in counts}

    def respelt(count: re.Match[str]) -> str:
        things = [count["thing"]] if count["thing"] else re.findall(r"\w{4,}", question)
        if not (things and (other := others.get(count[0].lower()))):
            return count[0]
        counted = rf"{_WHOLE_NUMBER_STARTS}{other} (?:{'|'.join(map(re.escape, things))})\b"
        return other if re.search(counted, source, re.IGNORECASE) else count[0]

    written = rf"{_WHOLE_NUMBER_STARTS}(?:\d\d?|{spelt_count_pattern(language)})(?= (?P<thing>\w+)|\.?$)"
    return re.sub(written, respelt, answer, flags=re.IGNORECASE) if counts else answer


def grouped_as_in(answer: str, source: str, language: str) -> str:
    """With "1200" as "1,200", or the reverse, if the source has it only so. Outside English that may be a decimal."""
    if language != "en":
        return answer
    known = IN_THOUSANDS.findall(source)
    by_digits = {number.replace(",", ""): number for number in known}
    return IN_THOUSANDS.sub(
        lambda own: own[0] if own[0] in known else by_digits.get(own[0].replace(",", ""), own[0]), answer
    )


def operands_missing(expression: str, given: str, language: str) -> list[str]:
    """Halves, squares and percentages need not be given: they come from formulas, which books often put in words."""
    return numbers_missing(expression, f"{given}\n0.5 1 2 100", language)


def with_plain_numbers(text: str) -> str:
    """Each number in the form that `NUMBER` finds whole: "negative .5" as "−0.5"."""
    return _MINUS_IN_WORDS.sub("−", _plainly_set(text))


def _plainly_set(text: str) -> str:
    for typeset, plain in _TYPESET:
        text = typeset.sub(plain, text)
    return text
