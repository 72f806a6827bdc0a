"""Joins runs into pieces of lines, writing raised and lowered characters as x^2 and x_1."""

import re
from collections.abc import Sequence

from qacgen_resources.readers.pdf.glyphs import compose_accents, mend_run
from qacgen_resources.readers.pdf.model import UNKNOWN_GLYPH, Piece, Run
from qacgen_resources.readers.pdf.run_groups import SCRIPT_SIZE, hangs, run_groups

_WORD_SPACE = 0.17
_ONE_TOKEN = re.compile(r"\w+|.")
_ORDINAL_OR_MARK = re.compile(r"st|nd|rd|th|er|re|ème|[′″'’®™©°ºª*∗†‡]+")
_DOUBTFUL = re.compile(rf"\S*[{UNKNOWN_GLYPH}√]\S*|\S*[_^]\S+ [_^]\S+")
# Brackets a doubtful stretch until the piece's text is final and offsets can be taken.
_OPEN, _CLOSE = "\x01", "\x02"
_BRACKETED = re.compile(f"{_OPEN}(.*?){_CLOSE}")


def pieces_of(runs: Sequence[Run], is_hidden: bool = False) -> list[Piece]:
    """The pieces in drawing order."""
    pieces: list[Piece] = []
    for group in run_groups(runs, is_hidden):
        piece = _piece(group)
        if not piece.text:
            continue
        if pieces and _is_drop_capital(pieces[-1], piece):
            _prepend(pieces.pop(), piece)
        if pieces:
            previous = pieces[-1]
            if (
                piece.text == previous.text
                and abs(piece.left - previous.left) + abs(piece.baseline - previous.baseline) < 2
            ):
                continue  # Drawn twice, for a shadow or a bold look.
            piece.follows = abs(piece.baseline - previous.baseline) < 0.3 * min(piece.size, previous.size)
        piece.order = len(pieces)
        pieces.append(piece)
    return pieces


def _piece(runs: list[Run]) -> Piece:
    texts = [mend_run(run.text, run.font) for run in runs]

    main = runs[0] if len(runs) == 1 else _main_run(runs)
    text = compose_accents(texts[0] if len(runs) == 1 else _join(runs, texts, main)).strip()
    # The baseline of a tall bracket or a big operator is at its top.
    baseline = main.baseline + main.size * hangs(main)
    piece = Piece(text, main.left, main.right, baseline, main.size, main.font, opens_bold=runs[0].font.bold)
    terms: list[str] = []
    bold, plain, emphasised = 0, 0, False
    for run, run_text in zip(runs, texts, strict=True):
        font, length = run.font, len(run_text) - run_text.count(" ")
        piece.left, piece.right = min(piece.left, run.left), max(piece.right, run.right)
        if font.math:
            piece.math_characters += length
        elif font.mono:
            piece.mono_characters += length
        elif font.bold:
            bold += length
        else:
            plain += length
        continues, emphasised = emphasised, (font.bold or font.italic) and not font.math and not font.mono
        if emphasised and continues:
            terms[-1] += " " * run.after_space + run_text
        elif emphasised:
            terms.append(run_text)
    piece.all_bold = bold > 4 * plain or (not plain and main.font.bold)
    if terms:
        piece.terms = tuple(compose_accents(term) for term in terms)
    if not text.isascii() or len(runs) > 1:
        _mark_doubtful(piece)
    return piece


def _main_run(runs: list[Run]) -> Run:
    """The longest run of those that stand on the line itself."""
    upright = [run for run in runs if not hangs(run)] or runs
    largest = max(upright, key=lambda run: run.size)
    level = [run for run in upright if abs(run.baseline - largest.baseline) < 0.1 * largest.size]
    longest = max(level, key=lambda run: len(run.text))
    # Small capitals are often faked with a smaller size.
    return longest._replace(size=largest.size) if longest.text.isupper() and largest.text.isupper() else longest


def _join(runs: list[Run], texts: list[str], main: Run) -> str:
    parts: list[str] = []
    scripts: list[tuple[Run, str]] = []
    right = None
    for run, text in zip(runs, texts, strict=True):
        shift = abs(run.baseline - main.baseline) / main.size
        if shift > 0.09 and run.size < SCRIPT_SIZE * main.size and not hangs(run):
            scripts.append((run, text))
            continue
        # PDFium puts a space after most scripts, whether or not there is one.
        is_spaced = run.after_space and not scripts
        if scripts:
            parts.append(_scripts(scripts, main, right))
            # In x^2y nothing would show where the power ends.
            if parts[-1][-1:].isalnum() and text[:1].isalnum() and parts[-1][-1].isdigit() == text[0].isdigit():
                run = run._replace(left=run.left + main.size)
            right = max(script.right for script, _ in scripts)
            scripts = []
        if right is not None:
            gap = (run.left - right) / main.size
            if gap > _WORD_SPACE or (is_spaced and (gap > 0.1 or not run.font.math)):
                parts.append(" ")
        parts.append(text)
        right = run.right
    if scripts:
        parts.append(_scripts(scripts, main, right))
    return "".join(parts)


def _scripts(scripts: list[tuple[Run, str]], main: Run, base_right: float | None) -> str:
    raised = [(run, text) for run, text in scripts if run.baseline < main.baseline]
    lowered = [(run, text) for run, text in scripts if run.baseline > main.baseline]
    above, below = _script_text(raised), _script_text(lowered)
    gap = 1.0 if base_right is None else (min(run.left for run, _ in scripts) - base_right) / main.size
    space = " " if gap > _WORD_SPACE else ""
    if above and below and gap > 0.09:
        # Stacked and clear of what precedes: a fraction, a binomial or an isotope. Only a drawn rule would tell.
        return f" {_OPEN}{_group(above)}/{_group(below)}{_CLOSE}"
    if not below and _ORDINAL_OR_MARK.fullmatch(above):
        return space + above
    if above in ("◦", "∘") and not below:
        return "°"
    primes, above = above[: len(above) - len(above.lstrip("′"))], above.lstrip("′")
    marks = [f"{mark}{_group(text)}" for mark, text in (("_", below), ("^", above)) if text]
    # In the order of drawing, in which other readers of the file will find them.
    written = primes + "".join(marks if scripts[0][0].baseline > main.baseline else reversed(marks))
    is_nested = any(len({round(run.baseline) for run, _ in side}) > 1 for side in (raised, lowered))
    return space + (f"{_OPEN}{written}{_CLOSE}" if is_nested else written)


def _script_text(scripts: list[tuple[Run, str]]) -> str:
    return "".join(text for _, text in scripts).strip()


def _group(text: str) -> str:
    return text if _ONE_TOKEN.fullmatch(text.lstrip("−-+") or text) else f"({text})"


def _mark_doubtful(piece: Piece) -> None:
    spans = []
    while match := _BRACKETED.search(piece.text):
        piece.text = piece.text[: match.start()] + match[1] + piece.text[match.end() :]
        spans.append((match.start(), match.end() - 2))
    piece.unreadable = (*spans, *(match.span() for match in _DOUBTFUL.finditer(piece.text)))


def _is_drop_capital(capital: Piece, line: Piece) -> bool:
    letter = capital.text.lstrip("“\"‘'«¿¡")
    return (
        len(letter) == 1
        and letter.isupper()
        and capital.size > 1.8 * line.size
        and -line.size < line.left - capital.right < 1.5 * line.size
        and 0.5 * line.size < capital.baseline - line.baseline < capital.size
    )


def _prepend(capital: Piece, line: Piece) -> None:
    line.text = capital.text + line.text
    line.unreadable = tuple((start + len(capital.text), end + len(capital.text)) for start, end in line.unreadable)
