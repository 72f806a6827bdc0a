"""Reads the marks that a line prints: "[3]", "(10 points)", "2 x 5 = 10", "[Total: 9]", "(1,5 puntos)"."""

import re
from collections.abc import Collection
from math import isclose, prod
from typing import Literal, NamedTuple

from qacgen_assets.exam_topics.splitting.cues import COUNT, asks, count_of

Notation = Literal["worded", "product", "square", "round", "loose", "bare", "percent"]
"""Square or round brackets are `loose` where no full stop or gap sets them off from the words before."""
Role = Literal["own", "each", "total", "beyond"]
"""A total is that of the question; beyond it are those of a section or the paper."""


class Mark(NamedTuple):
    value: float
    notation: Notation
    role: Role = "own"
    factors: tuple[float, ...] = ()
    leads: bool = False
    """Stands before the question's words."""
    terms: tuple[float, ...] = ()
    """The 4 and 6 of "4 + 6"."""


NUMBER = r"(?:\d{0,2} ?½|\d{1,3}(?:[.,'’]\d{1,2})?(?!\d))"
UNIT = r"(?:marks?|mks?|points?|pts?|puntos?|ptos?|punkte?|punti|pontos?)\b"
_TOTALS = r"\b(?:(?:sub)?total|max(?:imum)?|máxim[ao]|full)\b"
_EACH = r"\b(?:each|per|apiece|cada)\b|\bc/u\b"
_BEYOND = r"\b(?:section|paper|part|exam|grand|sección)\b(?: [A-E]\b| [IV]+\b)?"
_FILLERS = (
    r"\b(?:for|is|of|in|all|this|worth|value|up|to|bonus|extra|credit|possible|hasta|valor|puntuación|calificación|de"
    r"|un[oa]|apartado|item|pregunta|preguntas|questions|question(?: \d+)?|Q\d+)\b"
)
_WORDS = re.compile(rf"{UNIT}|{_TOTALS}|{_EACH}|{_BEYOND}|{_FILLERS}|(?<=[\d ])[MQ]\b", re.IGNORECASE)
_SUM = re.compile(rf"[\s:=.]*({NUMBER}(?:\s*[+x×X*]\s*{NUMBER}){{0,12}})(?:\s*=\s*({NUMBER}))?[\s.:]*(%?)")
_BRACKETED = re.compile(r"([(\[{])([^()\[\]{}]{1,80})[)\]}]")
_OUT_OF = re.compile(rf"(?:^|(?<=[\t_(\[])|(?<=[_.?!] ))/ ?({NUMBER})(?i: ?{UNIT})?[)\]]?$")
_CLAUSE_START = re.compile(r"^|\t|(?<=[.?!:…_)\]]) (?!$)|(?:^| )[-–—] ")
_LAST_WORDS = re.compile(
    rf"(?<= ){NUMBER} ?(?!points?){UNIT}$|, {NUMBER} ?(?!points?){UNIT}\.$"
    rf"|\b(?:is worth|vale) {NUMBER} {UNIT}(?! each| cada)",
    re.IGNORECASE,
)
_FIRST_WORDS = re.compile(rf"{NUMBER} ?{UNIT}(?:[.:]|\t| [-–—]| (?=(?-i:[A-Z])))", re.IGNORECASE)
_FORMULA = re.compile(r"[=→⇌⇒+<>](?!.*(?:\.{4}|_{3}|…|[.?]\s*$|[a-z]{4} [a-z]+))")
_AMOUNT = rf"({NUMBER}|{COUNT})(?: ?\(\d\))?[ -]?{UNIT}"
_EACH_SENTENCE = re.compile(
    rf"{_AMOUNT}\.?,? ?(?:(?:will be|is|are) (?:awarded|given) )?(?:for )?"
    r"(?:each|apiece|per |cada|por |c/u)(?! ?(?:wrong|incorrect))"
    r"|\b(?:each|every|cada)\b(?! wrong| incorrect)(?:[^.;]|\.\d){0,70}?"
    rf"(?:\b(?:carr\w+|worth|is(?: of| for)?|has|gets|earns|scores|counts|awarded|vale|con)|[:=–-]) ?{_AMOUNT}"
    rf"|\b(?:a|each|every) correct answer (?:scores|earns|gets|carries|is worth) \+?({NUMBER}|{COUNT})",
    re.IGNORECASE,
)
_SPELLINGS = (
    (re.compile(rf"^[_ ]*/ ?({NUMBER})$|^marked out of ({NUMBER})$", re.IGNORECASE), r"\1\2 marks"),
    # A marked quiz prints what was earned before what was on offer.
    (re.compile(rf"^(?:[_ ]*/|{NUMBER} / )(?= ?{NUMBER} ?{UNIT})"), ""),
    (re.compile(rf"\b1/2(?= ?{UNIT})"), "½"),
    (re.compile(r"\bea\b"), "each"),
    (re.compile(rf"@(?= ?{NUMBER} ?{UNIT})"), "x"),
)
_IN_WORDS = re.compile(rf"^{COUNT}(?= {UNIT})", re.IGNORECASE)
_MOST = 200


def read_marks(text: str, is_heading: bool = False, unused: Collection[Notation] = ()) -> tuple[list[Mark], str]:
    """What may be marks, and the line without them. A notation that is `unused` stays text."""
    marks: list[Mark] = []
    text = re.sub(r"(?i)\b(mark|point)\(s\)", r"\1s", text)

    def take(found: re.Match[str]) -> str:
        before, after = text[: found.start()], text[found.end() :]
        bracket = "[" if found[0][-1] == "]" or found[1] == "[" else "("  # OCR mixes them up
        read = [mark for part in re.split(r";|, | [-–] ", found[2]) if (mark := _mark(part, bracket))]
        leads = not before.strip() and bool(after.strip())
        if read and read[0].notation != "worded":
            # "See equation (2)." ends with a full stop, and marks come after theirs.
            ends = not _BRACKETED.sub("", after).strip(" \t:" + "." * (bracket == "[")) and not before[-1:].isalnum()
            is_between_sentences = bracket == "[" and before.endswith((". ", "? ")) and after[1:2].isupper()
            follows_formula = bracket == "(" and read[0].notation != "product" and _FORMULA.search(before[-200:])
            is_set_off = follows_formula or re.search(r"(?:^|[.?!:…_)\]\t])\s*$", before[-20:])
            if read[0].notation != "product" and not is_set_off:
                read = [mark._replace(notation="loose") for mark in read]
            # A formula has a number of its own, unless it is set as a task.
            is_placed = (ends or leads or is_between_sentences) and not (follows_formula and not asks(before[-200:]))
            if not is_placed or ", " in found[2] or read[0].notation in unused:
                return found[0]
        marks.extend(mark._replace(leads=leads) for mark in read)
        return "" if read else found[0]

    if out_of := _OUT_OF.search(text):
        role: Role = "total" if re.search(_TOTALS, text, re.IGNORECASE) else "own"
        return [Mark(number_of(out_of[1]), "square", role)], text[: out_of.start()].rstrip("_([ \t")
    rest = _BRACKETED.sub(take, text).strip()
    for start in _CLAUSE_START.finditer(rest, max(len(rest) - 80, 0)):
        if (mark := _mark(rest[start.end() :], "")) and _may_stand_bare(mark, rest[start.end() :]):
            return (marks, rest) if mark.notation in unused else ([*marks, mark], rest[: start.start()])
    loose = _FIRST_WORDS.match(rest) or _LAST_WORDS.search(rest)
    if not loose and is_heading:
        loose = re.search(rf"(?<= ){NUMBER} ?{UNIT}$", rest, re.IGNORECASE)
    if loose and not marks and (amount := re.search(NUMBER, loose[0])):
        mark = Mark(number_of(amount[0]), "worded", leads=not loose.start())
        return [mark], (rest[: loose.start()] + rest[loose.end() :]).strip()
    return marks, rest


def _may_stand_bare(mark: Mark, text: str) -> bool:
    """A table of data has its "Total" too, and arithmetic has its products."""
    if mark.notation == "worded":
        return ":" in text or bool(re.search(f"{UNIT}|marked", text, re.IGNORECASE))
    return mark.notation == "product" or (mark.notation == "bare" and text.endswith("M"))


def _mark(text: str, bracket: str) -> Mark | None:
    text = _respelled(text, bracket)
    found = _SUM.fullmatch(_WORDS.sub("", text))
    if not found:
        return None
    terms = [number_of(term) for term in re.findall(NUMBER, found[1])]
    is_product = len(terms) == 2 and "+" not in found[1]
    value = prod(terms) if is_product else sum(terms)
    if not 0 < value <= _MOST or (found[2] and not isclose(number_of(found[2]), value)):
        return None
    roles: dict[Role, str] = {"each": _EACH, "beyond": _BEYOND, "total": _TOTALS}
    role: Role = next((role for role, words in roles.items() if re.search(words, text, re.IGNORECASE)), "own")
    notation: Notation
    if re.search(f"{UNIT}|{_TOTALS}", text, re.IGNORECASE):
        notation = "worded"
    elif re.search(r"[^\W\dxXMQ½]", text) or role != "own":
        return Mark(value, "worded", role) if role == "each" and bracket else None
    elif is_product and (bracket or found[2]):
        notation = "product"
    else:
        notation = "percent" if found[3] else "square" if bracket == "[" else "round" if bracket else "bare"
    return (
        Mark(value, notation, role, factors=tuple(terms))
        if is_product
        else Mark(value, notation, role, terms=tuple(terms))
    )


def _respelled(text: str, bracket: str) -> str:
    """In the usual notation. Outside square brackets "2m" is a length, and outside any "two points" are places."""
    for spelling, usual in _SPELLINGS:
        text = spelling.sub(usual, text)
    if bracket:
        text = _IN_WORDS.sub(lambda count: str(count_of(count[0])), text)
    return re.sub(r"(?<=[\d ])m$", "M", text) if bracket == "[" else text


def number_of(text: str) -> float:
    whole = re.sub(r"[,'’]", ".", text).replace("½", "").strip()
    return float(whole or 0) + 0.5 * ("½" in text)


def marks_for_each(text: str) -> float | None:
    """The 2 of "2 marks each" and of "Each question carries two marks"."""
    found = _EACH_SENTENCE.search(text)
    if not found:
        return None
    amount = found[1] or found[2] or found[3]
    return count_of(amount) if amount.isalpha() else number_of(amount)
