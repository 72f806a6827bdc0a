"""Tells bold, italic, fixed-width and mathematical fonts by their names, flags and measures."""

import re
from functools import lru_cache

import numpy as np

from qacgen_resources.readers.pdf.model import Font

_SUBSET_TAG = re.compile(r"^[A-Z]{6}\+")
_BOLD = re.compile(
    r"bold|black|heavy|demi(?!c)|-medi(?!um)|-bd|^(cm|sf|ec|cs|lm)(ss)?(bx|b\d|mib|sx|rb|bi)|[a-z]TB$", re.I
)
_ITALIC = re.compile(
    r"ital|obli|slant|kursiv|[-_](bold|semibold|light)?it$|^(cm|sf|ec)(bx)?(ti|sl|bi|ssi)|[a-z]TI$", re.I
)
_MONO = re.compile(
    r"mono(?!type)|courier|consol|menlo|monaco|typewriter|nimbusmon|(?<!uni)code|^(cm|sf|ec|tx|t1x)(sl|i)?tt", re.I
)
_MATH = re.compile(
    r"math|^(cm|lm)(mi|sy|bsy|ex)|^ms[ab]m|^eu[fsr][mb]\d|^euex|^rsfs|^r?[tp]x(mi|sy|ex)|^mt(mi|sy|ex|-?extra)|symbol|^stix(size|integrals|variants|nonunicode)",
    re.I,
)
_STRETCHY = re.compile(
    r"^(cm|lm|tx|px|mt|eu)ex|extension|stixsize|stixintegrals|mathjax_size|katex_size|esint|mt-?extra", re.I
)
_NARROW, _WIDE = 1, 2
_WIDTH_KINDS = np.array(
    [_NARROW * (chr(code) in "iljtfrI.,:()") + _WIDE * (chr(code) in "aenoumwdhpAENO") for code in range(128)]
)
_ITALIC_FLAG = 1 << 6
_FORCE_BOLD_FLAG = 1 << 18


def measures_as_mono(codes: np.ndarray, widths: np.ndarray, fewest: int = 3) -> bool | None:
    """Whether narrow and wide letters take the same room; None if too few of either are among these."""
    # Fonts for Chinese and Japanese give every Latin letter half a square.
    if ((codes > 0x3040) & (codes < 0xA000)).any():
        return False
    kinds = _WIDTH_KINDS[np.minimum(codes, 127)]
    narrow, wide = sorted(widths[kinds == _NARROW].tolist()), sorted(widths[kinds == _WIDE].tolist())
    if min(len(narrow), len(wide)) < fewest:
        return None
    usual = wide[len(wide) // 2]
    # The ink of a typewriter's "m" overhangs its cell, and is measured with it.
    return bool(narrow[len(narrow) // 4] > 0.96 * usual and wide[len(wide) * 3 // 4] < 1.08 * usual)


@lru_cache(maxsize=4096)
def describe_font(name: str, flags: int, weight: int, measured_mono: bool | None) -> Font:
    """`measured_mono` is None until both narrow and wide letters have been seen in the font."""
    name = _SUBSET_TAG.sub("", name)
    math = bool(_MATH.search(name))
    # PDFium derives the weight from a stem width that many producers make up, so a telling name overrules it.
    is_named = bool(re.search(r"[A-Za-z]{4}", name.replace("CIDFont", ""))) or name.startswith("CM")
    return Font(
        # Digits give a design size, except in names such as "F2", where they are all that tells fonts apart.
        family=re.split(r"[-,]", name)[0].rstrip("0123456789" if is_named else ""),
        bold=bool(_BOLD.search(name) or flags & _FORCE_BOLD_FLAG or (weight >= 600 and not is_named)),
        italic=not math and bool(_ITALIC.search(name) or flags & _ITALIC_FLAG),
        mono=not math and (bool(_MONO.search(name)) if measured_mono is None else measured_mono),
        math=math,
        stretchy=bool(_STRETCHY.search(name)),
    )
