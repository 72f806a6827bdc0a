"""What a character in the Symbol font shows, where an "m" is a "μ"."""

_SHOWN = {
    **dict(enumerate(" !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾", 0x20)),
    **dict(enumerate("αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼", 0x61)),
    **dict(enumerate("ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑", 0xA1)),
    **dict(enumerate("⟩∫", 0xF1)),
}
IN_THE_PRIVATE_AREA = {0xF000 + code: shown for code, shown in _SHOWN.items()}
# Word stores a code as it is or in the private area. Whoever types a real µ or × means that sign.
_CHARACTERS = {code: shown for code, shown in _SHOWN.items() if chr(code) not in "µ×"} | IN_THE_PRIVATE_AREA


def symbol_text(text: str) -> str:
    return text.translate(_CHARACTERS)


def inserted_symbol(font: str | None, code: str) -> str:
    """A sign from Insert > Symbol, given by its hexadecimal code. Those of other fonts are unreadable."""
    try:
        return _SHOWN[int(code, 16) & 0xFF] if font == "Symbol" else "\ufffd"
    except (KeyError, ValueError):
        return "\ufffd"
