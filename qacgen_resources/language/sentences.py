"""Splits text into sentences, as offsets."""

import re
from collections.abc import Iterator
from itertools import pairwise

FULL_STOPS = ".।。．۔"
_CLOSERS = "\"'”’»«“)\\]）」』"
_CLOSED = re.compile(rf"[{FULL_STOPS}!！][{_CLOSERS}]*$")
_FENCED = re.compile(r"^(`{3,}).*\n(?s:.*?)(?:^\1$|\Z)", re.MULTILINE)
_ITEM = r"(?:[-*•|]|\(?\w{1,2}[.)])[ \t]"
_CANDIDATE = re.compile(
    rf"(?P<firm>(?:[。！？।॥؟۔።։]|(?<![\dA-ZＡ-Ｚ])．)+[{_CLOSERS}]*"
    rf"|(?<=[a-z\d][a-z\d])\.—(?=[\"“]?[A-Z])|\n[^\S\n]*\n|\n(?=[ \t]*{_ITEM}))"
    # A closing French quote stands after a space; a citation mark may follow the stop.
    rf"|(?<![.!?…])(?P<stop>[.!?…]+)(?:[ \xa0]»)?[{_CLOSERS}]*(?:\[\^?[\d,–\- *†]+\]|\^\d+)?(?=\s+(?P<next>\S{{1,24}}))"
)
_OPENERS = "\"'“‘«„([¿¡"
_INITIALS = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]")
_ITEM_NUMBER = re.compile(r"\(?(?:\d+(?:\.\d+)*|[A-Za-z]|[ivx]+|[IVX]+)")
_NUMBER_FOLLOWS = re.compile(r"[(\[]?(?:\d|[IVX]+\b|[A-Z][\d.])")


def _sets(**by_language: str) -> dict[str, frozenset[str]]:
    return {language: frozenset(listed.split()) for language, listed in by_language.items()}


# These never end a sentence.
_LEADING = _sets(
    any="dr prof mr mrs st vs cf e.g i.e viz",
    en="messrs rev hon gen col capt lt sgt gov sen pres mt ft approx esp incl resp",
    es="sr sra srta sres dra dña ud uds vd lic ing ej p.ej aprox ee sto sta av",
    pt="sr sra dra profa ex p.ex aprox av",
    fr="mm mme mlle pr ex env av apr c.-à-d",
    de="hr fr bzw ca vgl sog ggf evtl inkl bspw z.b d.h u.a",
    it="sig dott ing avv es cfr",
    nl="dhr mevr bijv bv o.a d.w.z ca",
    ru="т.е т.к т.н напр см ср им проф акад",
    pl="np tzw tj tzn m.in ok zob",
    bn="ড ডা মো",
    hi="डॉ प्रो पं ई",
)
# These don't when a number follows.
_BEFORE_NUMBER = frozenset(
    """fig figs eq eqs eqn no nos p pp vol vols ch chap sec sect art ref refs tab thm def prop ed ca c al pág págs
    núm cap ec abb nr kap bd s рис гл стр табл rys jan feb mar apr jun jul aug sep sept oct nov dec""".split()  # noqa: SIM905
)
# After an initial or a dotted abbreviation, only a word like these shows that a new sentence began.
_STARTERS = _sets(
    en="""A After All Also Although An And Any As Assume At Because Both But By Clearly Consequently Consider
        Conversely Each Every Finally Find For From Furthermore Given Hence He Here How However If In It Its Let
        Many Moreover Most Note Now On One Our She Show Similarly Since So Some Such Suppose That The Their Then There
        Therefore These They This Those Thus To Two We What When Which While With You""",
    es="Al Así Cada Como Con Cuando El En Entonces Es Esta Este Esto La Las Los No Para Pero Por Se Si Sin Su Un Una",
    fr="Alors Ce Cette Dans Donc Elle En Il Ils La Le Les Mais Nous On Pour Si Un Une",
    de="Aber Dann Das Der Die Dies Diese Ein Eine Er Es Im In Sie Wenn Wir",
    pt="A As Em Então Esta Este Isso Mas Na No O Os Para Por Se Um Uma",
    it="Il In La Le Lo Ma Per Questa Questo Se Si Un Una",
)
_DOTTED_ORDINALS = frozenset({"de", "da", "no", "fi", "cs", "sk", "pl", "hu", "tr", "hr", "sl", "et", "lv"})


def ends_as_a_statement(text: str) -> bool:
    return bool(_CLOSED.search(text))


def sentence_spans(text: str, language: str) -> list[tuple[int, int]]:
    """The (start, end) of each sentence, without the space around it.

    A paragraph break, a list item and a table row always start a sentence; a fenced listing is one.
    """
    cuts = [0]
    for listing in _FENCED.finditer(text):
        cuts += [*_cuts(text, cuts[-1], listing.start(), language), listing.start(), listing.end()]
    cuts += [*_cuts(text, cuts[-1], len(text), language), len(text)]
    spans = []
    for start, end in pairwise(cuts):
        piece = text[start:end]
        if stripped := piece.strip():
            first = start + len(piece) - len(piece.lstrip())
            spans.append((first, first + len(stripped)))
    return spans


def _cuts(text: str, start: int, end: int, language: str) -> Iterator[int]:
    for candidate in _CANDIDATE.finditer(text, start, end):
        if candidate["firm"] or _ends_sentence(text, start, candidate, language):
            start = candidate.end()
            yield start


def _ends_sentence(text: str, start: int, candidate: re.Match[str], language: str) -> bool:
    following = candidate["next"].lstrip(_OPENERS)
    if not following and candidate["stop"] != ".":
        return False
    if following[:1].islower() and not following[1:2].isupper():
        return False
    if following[:1] in (".", ",", ";", ":", "=", "+", "×", "·", "/", "□", "■", "∎", ")"):
        return False
    if candidate["stop"] != "." or text[candidate.end() - 1] in '”"':
        return True
    before = text[max(start, candidate.start() - 40) : candidate.start()].split()
    if not before or text[candidate.start() - 1].isspace():
        return bool(before)
    if len(before) == 1 and _ITEM_NUMBER.fullmatch(before[0]):
        return False
    word = before[-1].rpartition("—")[2].lstrip(_OPENERS)
    lowered = word.lower()
    is_acronym = len(word) > 1 and word.isupper() and word != "EE"
    if not is_acronym and (lowered in _LEADING["any"] or lowered in _LEADING.get(language, ())):
        return False
    if lowered in _BEFORE_NUMBER and _NUMBER_FOLLOWS.match(candidate["next"]):
        return False
    is_doubtful = (
        (len(word) == 1 and word.isalpha() and (word.isupper() or word == "v" or following[1:2] == "."))
        or lowered in ("al", "inc", "co", "jr", "sr", "ltd", "uu")
        or _INITIALS.fullmatch(word)
        or (language in _DOTTED_ORDINALS and word.isdigit() and len(word) <= 2)
    )
    return not is_doubtful or following.rstrip(",") in _STARTERS.get(language, ())


def is_in_brackets(text: str, place: int) -> bool:
    """A closing bracket without an opening one, as in "a)", counts for nothing."""
    depth = 0
    for mark in re.findall("[()]", text[:place]):
        depth = max(depth + (1 if mark == "(" else -1), 0)
    return depth > 0
