"""Tells bold, italic, fixed-width and mathematical fonts by their names, flags and measures."""

import re
from functools import lru_cache

from qacgen_resources.readers.pdf.model import Font

_SUBSET_TAG = re.compile(r"^[A-Z]{6}\+")
_BOLD = re.compile(r"bold|black|heavy|demi|-medi(?!um)|-bd|^(cm|sf|ec|cs|lm)(ss)?(bx|b\d|mib|sx|rb|bi)|[a-z]TB$", re.I)
_ITALIC = re.compile(
    r"ital|obli|slant|kursiv|[-_](bold|semibold|light)?it$|^(cm|sf|ec)(bx)?(ti|sl|bi|ssi)|[a-z]TI$", re.I
)
_MONO = re.compile(
    r"mono(?!type)|courier|consol|menlo|monaco|typewriter|nimbusmon|code|^(cm|sf|ec|tx|t1x)(sl|i)?tt", re.I
)
_MATH = re.compile(
    r"math|^(cm|lm)(mi|sy|bsy|ex)|^ms[ab]m|^eu[fsre]|^rsfs|^r?[tp]x(mi|sy|ex)|^mt(mi|sy|ex|-?extra)|symbol|^stix", re.I
)
_STRETCHY = re.compile(
    r"^(cm|lm|tx|px|mt|eu)ex|extension|stixsize|stixintegrals|mathjax_size|katex_size|esint|mt-?extra", re.I
)
_ITALIC_FLAG = 1 << 6
_FORCE_BOLD_FLAG = 1 << 18


@lru_cache(maxsize=4096)
def describe_font(name: str, flags: int, weight: int, measured_mono: bool | None) -> Font:
    """`measured_mono` is None until both narrow and wide letters have been seen in the font."""
    name = _SUBSET_TAG.sub("", name)
    math = bool(_MATH.search(name))
    # PDFium derives the weight from a stem width that many producers make up, so a telling name overrules it.
    is_named = bool(re.search(r"[A-Za-z]{4}", name.replace("CIDFont", ""))) or name.startswith("CM")
    return Font(
        family=re.split(r"[-,]", name)[0].rstrip("0123456789"),
        bold=bool(_BOLD.search(name) or flags & _FORCE_BOLD_FLAG or (weight >= 600 and not is_named)),
        italic=not math and bool(_ITALIC.search(name) or flags & _ITALIC_FLAG),
        mono=not math and (bool(_MONO.search(name)) if measured_mono is None else measured_mono),
        math=math,
        stretchy=bool(_STRETCHY.search(name)),
    )
