"""Mends characters as fonts encode them: ligatures, loose accents, symbol fonts and glyphs with no meaning."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

from qacgen_resources.readers.pdf.model import UNKNOWN_GLYPH, Font
from qacgen_resources.readers.symbol_font import IN_THE_PRIVATE_AREA

_ACCENTS = dict(
    zip("´`ˆ˜¨¯ˇ˘˙˚˝¸", "\u0301\u0300\u0302\u0303\u0308\u0304\u030c\u0306\u0307\u030a\u030b\u0327", strict=True)
)
# Typists also use the ring for degrees, and the acute for a prime or an apostrophe. But 5˚A is in ångströms.
_STANDS_ALONE = r"(?<=\d)(?:´|˚(?!A\b))|˚ ?[CF]\b|(?<=\w)´(?:[dmst]|ll|re|ve)\b"
_LOOSE_ACCENT = re.compile(rf"(?!{_STANDS_ALONE})([´ˆ˜¨¯ˇ˘˙˚˝¸]|(?<=[^\W\d])`(?=[aeiouı])) ?([^\W\d_])")
# TeX draws these marks before the character that they belong to.
_ARROW_BEFORE = "\u20ef"
_MARK_BEFORE = re.compile(f"(\u0338) ?([=∈⊂⊆⊃≡∼≅<>≤≥|])|({_ARROW_BEFORE}) ?(\\w)")
_MAY_COMPOSE = re.compile(f"[´`ˆ˜¨¯ˇ˘˙˚˝¸∼\u0300-\u1fff\u2126\u212b\u3099\u309a{_ARROW_BEFORE}]")
_NO_MEANING = re.compile("[\x00-\x1f\x7f-\x9f\ue000-\uf8ff\ud800-\udfff\ufffe\uffff\U000f0000-\U0010ffff]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_SPACES = re.compile(" {2,}")

_PLAIN = {
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in (*range(0xFB00, 0xFB07), *range(0x1D400, 0x1D800))},
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in (*range(0x2F00, 0x2FD6), *range(0xFB50, 0xFEFD))},
    **dict.fromkeys((0xA0, 0x202F, 0x2028, 0x2029, *range(0x2000, 0x200B)), " "),
    **dict.fromkeys((0x200B, 0xFEFF, 0x2060, 0x2061, 0x2062, 0x2063), ""),
    **dict.fromkeys((0x2010, 0x2011), "-"),
    0x210E: "h",
}
# TeX's mathematical fonts put their symbols at the codes of digits, letters and controls. Older PDFs do not say so.
_OWN_ENCODINGS = (
    (
        re.compile("cmb?sy|lmmathsymbols|^[tp]xsy$|^mtsy"),
        str.maketrans(
            "0123456789:;>?[\\]^_`abcdefghijkmnoprtuvw\x0c\x0e\x0f\x11\x12\x13\x14\x15\x16\x17\x18\x19\x1a\x1b",
            "′∞∈∋△▽\u0338\u200b∀∃¬∅⊤⊥∪∩⊎∧∨⊢⊣⌊⌋⌈⌉{}⟨⟩|∥⇕∖≀√∇⊔⊓⊑⊒⊙∘•≡⊆⊇≤≥⪯⪰∼≈⊂⊃",
        ),
    ),
    (re.compile("cmmi|lmmathitalic"), str.maketrans("`~@\x0f", f"ℓ{_ARROW_BEFORE}∂ϵ")),
    (re.compile("msam"), str.maketrans("\x03\x04", "□■")),
    # Word addresses these two fonts through the private area, by their own 8-bit codes.
    (re.compile("symbol"), IN_THE_PRIVATE_AREA),
    (re.compile("wingdings"), {0xF0DF: "←", 0xF0E0: "→", 0xF0E8: "→", 0xF06E: "■", 0xF0A7: "▪", 0xF0FC: "✓"}),
)
_NEEDS_MENDING = re.compile("[^ -~¡-¬®-ӿ–-…]")


def mend_run(text: str, font: Font) -> str:
    """The text of one run, with a replacement character for each glyph whose meaning is unknown."""
    if font.stretchy:
        return UNKNOWN_GLYPH
    if encoding := _own_encoding(font.family):
        text = text.translate(encoding)
    if _NEEDS_MENDING.search(text):
        text = _mend_characters(text.replace("\r\n", " "))
    return _SPACES.sub(" ", text) if "  " in text and not font.mono else text


@lru_cache(maxsize=1024)
def _own_encoding(family: str) -> Mapping[int, int | str] | None:
    return next((table for pattern, table in _OWN_ENCODINGS if pattern.search(family.lower())), None)


def _mend_characters(text: str) -> str:
    if _SURROGATE.search(text):
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = text.translate(_PLAIN)
    # Only a soft hyphen at the end of a line says anything.
    return _NO_MEANING.sub(UNKNOWN_GLYPH, text[:-1].replace("\u00ad", "") + text[-1:])


def compose_accents(text: str) -> str:
    """Puts accents and negation strokes that were drawn as glyphs of their own onto their letters."""
    if text.isascii() or not _MAY_COMPOSE.search(text):
        return text
    text = _LOOSE_ACCENT.sub(lambda match: match[2].replace("ı", "i") + _ACCENTS[match[1]], text)
    text = _MARK_BEFORE.sub(r"\2\1\4\3", text.replace("∼=", "≅"))
    return unicodedata.normalize("NFC", text.replace(_ARROW_BEFORE, "\u20d7"))
