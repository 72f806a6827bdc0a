"""Turns Tesseract's hOCR into the pieces that a text layer would have given."""

import re
from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple
from xml.etree import ElementTree

from qacgen_resources.readers.pdf.model import Font, Piece
from qacgen_resources.readers.pdf.ocr.tesseract import OcrFailed

_LINE_CLASSES = ("ocr_line", "ocr_header", "ocr_caption", "ocr_textfloat")
_NOISE_CONFIDENCE = 45
_DOUBTFUL_CONFIDENCE = 30
_CELL_GAP = 2.5
_SPACE_BETWEEN_IDEOGRAPHS = re.compile("(?<=[\u3000-\u30ff\u3400-\u9fff]) (?=[\u3000-\u30ff\u3400-\u9fff])")


class _Word(NamedTuple):
    text: str
    left: float
    right: float
    confidence: float


class _Line(NamedTuple):
    words: list[_Word]
    left: float
    baseline: float
    slope: float
    size: float


class Reading(NamedTuple):
    pieces: list[Piece]
    confidence: float
    """The mean over all characters, from 0 to 100; 100 for a page on which nothing was seen."""


def parse_hocr(hocr: str, scale: float, *, word_by_word: bool = False) -> Reading:
    try:
        root = ElementTree.fromstring(hocr)
    except ElementTree.ParseError as error:
        raise OcrFailed("its output is not hOCR") from error
    lines = [
        line for element in root.iter() if element.get("class") in _LINE_CLASSES and (line := _line(element)).words
    ]
    if not lines:
        return Reading([], 100.0)
    skew = median(line.slope for line in lines)
    pieces: list[Piece] = []
    for line in lines:
        for index, words in enumerate(([word] for word in line.words) if word_by_word else _cells(line)):
            if word_by_word or not _is_noise(words):
                pieces.append(_piece(words, line, skew, scale))
                pieces[-1].follows, pieces[-1].order = index > 0, len(pieces) - 1
    return Reading(pieces, _confidence([word for line in lines for word in line.words]))


def _properties(element: ElementTree.Element) -> dict[str, list[float]]:
    fields = (field.split() for field in element.get("title", "").split(";"))
    wanted = ("bbox", "baseline", "x_size", "x_wconf")
    return {field[0]: [float(value) for value in field[1:]] for field in fields if field and field[0] in wanted}


def _line(element: ElementTree.Element) -> _Line:
    words = []
    for child in element:
        if text := "".join(child.itertext()).strip():
            found = _properties(child)
            words.append(_Word(text, found["bbox"][0], found["bbox"][2], found["x_wconf"][0]))
    found = _properties(element)
    left, top, _, bottom = found["bbox"]
    slope, rise = found.get("baseline", (0.0, 0.0))
    # A line without a baseline runs sideways.
    return _Line(
        words if "baseline" in found else [], left, bottom + rise, slope, found.get("x_size", [bottom - top])[0]
    )


def _cells(line: _Line) -> Iterator[list[_Word]]:
    cell = line.words[:1]
    for word in line.words[1:]:
        if max(word.left - cell[-1].right, cell[-1].left - word.right) > _CELL_GAP * line.size:
            yield cell
            cell = []
        cell.append(word)
    yield cell


def _confidence(words: Sequence[_Word]) -> float:
    return sum(word.confidence * len(word.text) for word in words) / sum(len(word.text) for word in words)


def _is_noise(words: Sequence[_Word]) -> bool:
    """Specks, rules and the hatching of pictures come back as short, unsure words."""
    letters = sum(character.isalnum() for word in words for character in word.text)
    return not letters or _confidence(words) < (_NOISE_CONFIDENCE if letters > 4 else 70)


def _piece(words: Sequence[_Word], line: _Line, skew: float, scale: float) -> Piece:
    text, doubtful = "", []
    for word in words:
        is_unspaced = not text or _SPACE_BETWEEN_IDEOGRAPHS.search(f"{text[-1]} {word.text[0]}")
        text += word.text if is_unspaced else f" {word.text}"
        if word.confidence < _DOUBTFUL_CONFIDENCE:
            doubtful.append((len(text) - len(word.text), len(text)))
    return Piece(
        text,
        left=(min(word.left for word in words) + skew * line.baseline) / scale,
        right=(max(word.right for word in words) + skew * line.baseline) / scale,
        baseline=(line.baseline - skew * line.left) / scale,
        size=max(round(line.size / scale, 1), 1.0),
        font=Font(""),
        unreadable=tuple(doubtful),
    )
