"""Joins runs into pieces of lines, writing raised and lowered characters as x^2 and x_1."""

import re
from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter

from qacgen_resources.readers.pdf.glyphs import compose_accents, mend_run
from qacgen_resources.readers.pdf.model import SOFT_HYPHEN, UNKNOWN_GLYPH, Piece, Run
from qacgen_resources.readers.pdf.run_groups import SCRIPT_SIZE, hangs, run_groups

_WORD_SPACE, _TIGHT_SPACE = 0.17, 0.13
_ONE_TOKEN = re.compile(r"\d+|[^\W\d]\w*|.")
# With its base, since e^st is a power.
_ORDINAL = re.compile(r"(?:^|\d\)?|\b[IVXLC]+)\^(?:st|nd|rd|er|re)$|(?<!\be)\^(?:th|ème)$")
_MARK = re.compile(r"[′″'’®™©°ºª*∗†‡]+")
_WHOLE_WORD = re.compile(rf"(?<![-{SOFT_HYPHEN}] )\b\w{{3,}}")
# Likelier at the start of a text than "A round" or "A long".
_ONE_WORD = re.compile(r"a(?:round|long|cross|way|head|part|side|gain|lone)")
_DOUBTFUL = re.compile(rf"(?<!\S)(?:\S*[{UNKNOWN_GLYPH}√]\S*|\S*[_^]\S+ [_^]\S+)")
# Brackets a doubtful stretch until the piece's text is final and offsets can be taken.
_OPEN, _CLOSE = "\x01", "\x02"
_BRACKETED = re.compile(f"{_OPEN}(.*?){_CLOSE}")


_MAY_BE_DOUBTFUL = re.compile(f"[{UNKNOWN_GLYPH}√{_OPEN}]| [_^]")
_SIZE = attrgetter("size")
# Mathematics is made of the same few symbols over and over.
_mend_short = lru_cache(maxsize=8192)(mend_run)


def pieces_of(runs: Sequence[Run], is_hidden: bool = False) -> list[Piece]:
    """The pieces in drawing order."""
    pieces: list[Piece] = []
    for group in run_groups(runs, is_hidden):
        piece = _piece(group)
        if not piece.text:
            continue
        if pieces and pieces[-1].size > 1.8 * piece.size and _is_drop_capital(pieces[-1], piece):
            _prepend(pieces.pop(), piece, runs)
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
    texts = [mend_run(run.text, run.font) if len(run.text) > 8 else _mend_short(run.text, run.font) for run in runs]
    main = runs[0] if len(runs) == 1 else _main_run(runs)
    text = compose_accents(texts[0] if len(runs) == 1 else _join(runs, texts, main)).strip()
    left, right = main.left, main.right
    terms: list[str] = []
    math = mono = bold = plain = 0
    is_term = False
    for (_, run_left, run_right, _, _, font, after_space), run_text in zip(runs, texts, strict=True):
        left, right = run_left if run_left < left else left, run_right if run_right > right else right
        length = len(run_text) - run_text.count(" ")
        was_term, is_term = is_term, False
        if font.math:
            math += length
        elif font.mono:
            mono += length
        elif font.bold:
            bold, is_term = bold + length, True
        else:
            plain, is_term = plain + length, font.italic
        if is_term:
            terms.append(terms.pop() + " " * after_space + run_text if was_term else run_text)
    # The baseline of a tall bracket or a big operator is at its top.
    piece = Piece(text, left, right, main.baseline + main.size * hangs(main), main.size, main.font)
    piece.all_bold, piece.opens_bold = bold > 4 * plain or (not plain and main.font.bold), runs[0].font.bold
    piece.math_characters, piece.mono_characters = math, mono
    if terms:
        piece.terms = tuple(map(compose_accents, terms))
    if _MAY_BE_DOUBTFUL.search(text):
        _mark_doubtful(piece)
    return piece


def _main_run(runs: list[Run]) -> Run:
    """The longest run of those that stand on the line itself."""
    upright = [run for run in runs if not run.font.stretchy and run.text != "√"] or runs
    largest = longest = max(upright, key=_SIZE)
    for run in upright:
        if len(run.text) > len(longest.text) and abs(run.baseline - largest.baseline) < 0.1 * largest.size:
            longest = run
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
            parts.append(_scripts(scripts, main, "".join(parts[-3:]), right))
            # H_2O is plain, but in x^ny only a space can show where the power ends.
            if parts[-1][-1:].isalnum() and text[:1].isalnum() and parts[-1][-1].isdigit() == text[0].isdigit():
                run = run._replace(left=run.left + main.size)
            right = max(script.right for script, _ in scripts)
            scripts = []
        if right is not None:
            gap = (run.left - right) / main.size
            is_between_words = len(text) > 1 and text[:2].isalpha() and parts[-1][-2:].isalpha() and not run.font.math
            if gap > (_TIGHT_SPACE if is_between_words else _WORD_SPACE) or (
                is_spaced and (gap > 0.1 or not run.font.math)
            ):
                parts.append(" ")
        parts.append(text)
        right = run.right
    if scripts:
        parts.append(_scripts(scripts, main, "".join(parts[-3:]), right))
    return "".join(parts)


def _scripts(scripts: list[tuple[Run, str]], main: Run, base: str, base_right: float | None) -> str:
    raised = [(run, text) for run, text in scripts if run.baseline < main.baseline]
    lowered = [(run, text) for run, text in scripts if run.baseline > main.baseline]
    above, below = _script_text(raised), _script_text(lowered)
    gap = 1.0 if base_right is None else (min(run.left for run, _ in scripts) - base_right) / main.size
    space = " " if gap > _WORD_SPACE else ""
    if above and below and gap > 0.09:
        # Stacked and clear of what precedes: a fraction, a binomial or an isotope. Only a drawn rule would tell.
        return f" {_OPEN}{_group(above)}/{_group(below)}{_CLOSE}"
    if not below and (_MARK.fullmatch(above) or _ORDINAL.search(f"{base[-8:]}^{above}")):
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
        and -line.size < line.left - capital.right < 1.5 * line.size
        and 0.5 * line.size < capital.baseline - line.baseline < capital.size
    )


def _prepend(capital: Piece, line: Piece, runs: Sequence[Run]) -> None:
    opening = capital.text + " " * _is_a_word(capital.text[-1], line.text, runs)
    line.text = opening + line.text
    line.unreadable = tuple((start + len(opening), end + len(opening)) for start, end in line.unreadable)


def _is_a_word(capital: str, line: str, runs: Sequence[Run]) -> bool:
    """The gap after a drop capital is the same in "A cell" and "After", so the page's other words decide."""
    following = _WHOLE_WORD.match(line.lower())
    if capital not in "AI" or not following or _ONE_WORD.fullmatch(capital.lower() + following[0]):
        return False
    words = _WHOLE_WORD.findall(" ".join(run.text for run in runs).lower())
    return words.count(following[0]) > 1 and capital.lower() + following[0] not in words
