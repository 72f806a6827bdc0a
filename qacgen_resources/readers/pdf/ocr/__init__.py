"""Reads scanned and garbled pages with Tesseract. A page that cannot be read is emptied, never passed on as it is."""

import sys
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from typing import NamedTuple

import pypdfium2

from qacgen_resources.errors import InputError
from qacgen_resources.language import detect_language, language_name
from qacgen_resources.model_store import thread_count
from qacgen_resources.readers.pdf.model import Page, Piece
from qacgen_resources.readers.pdf.ocr.hocr import Reading, parse_hocr
from qacgen_resources.readers.pdf.ocr.packs import (
    PACKS,
    indic_script_of,
    install_advice,
    languages_written_in,
    packs_for,
)
from qacgen_resources.readers.pdf.ocr.scans import inner_characters, shows_lines_of_text
from qacgen_resources.readers.pdf.ocr.soundness import garbled_pages
from qacgen_resources.readers.pdf.ocr.tesseract import Image, OcrFailed, Tesseract, render
from qacgen_resources.readers.pdf.page_labels import page_list
from qacgen_resources.settings.orchestrator import ReadingSettings

_LEGIBLE_CONFIDENCE = 60
_PROGRESS_STEP = 25


class OcrOutcome(NamedTuple):
    language: str | None
    warnings: list[str]


def recognise_pages(
    document: pypdfium2.PdfDocument, pages: Sequence[Page], name: str, settings: ReadingSettings
) -> OcrOutcome:
    """Replaces the pieces of the pages that need it. Raises InputError if most of the book does, and OCR cannot run."""
    garbled = garbled_pages(pages)
    filled = [page for page in pages if page.pieces or page.is_picture]
    wanted = filled if settings.ocr == "always" else _unsound(document, filled, garbled)
    if not wanted:
        return OcrOutcome(None, [])
    tesseract = Tesseract.find() if settings.ocr != "never" else None
    language = settings.language or _language(document, filled, wanted, garbled, tesseract)
    if tesseract is None or language is None or PACKS.get(language) not in tesseract.packs:
        remedy = "Set reading.ocr to auto." if settings.ocr == "never" else install_advice(language)
        cause = "a garbled text layer" if 2 * len(garbled) > len(wanted) else "no text layer"
        need = "reading.ocr is always" if settings.ocr == "always" else f"{cause} on {_listed(wanted)}"
        if 2 * len(wanted) > len(filled):
            raise InputError(f"{name} needs OCR: {need}. {remedy}")
        for page in wanted:
            page.pieces = [] if page.number in garbled else page.pieces
        return OcrOutcome(None, [f"Left out for want of OCR: {need}. {remedy}"])

    illegible = _recognise(document, wanted, tesseract, packs_for(language, tesseract.packs), name)
    read = [page for page in wanted if page.pieces]
    warnings = []
    if read:
        warnings.append(
            f"OCR in {language_name(language)} read {_listed(read)}; formulas and tables there may be wrong."
        )
    if illegible:
        warnings.append(
            f"OCR could not read {_listed(illegible)}, which are left out. Check the scan and reading.language."
        )
    return OcrOutcome(language, warnings)


def single_words(document: pypdfium2.PdfDocument, page: Page, language: str) -> list[Piece]:
    """The page read as one block. That finds lone numbers in the margins, which the analysis of its layout drops."""
    if tesseract := Tesseract.find():
        image = _image(document, page.number)
        with suppress(OcrFailed):
            hocr = tesseract.read(image, packs_for(language, tesseract.packs), as_one_block=True)
            reading = parse_hocr(hocr, image.scale, word_by_word=True)
            return [piece for piece in reading.pieces if not piece.unreadable]
    return []


def _listed(pages: Iterable[Page]) -> str:
    return page_list([page.number for page in pages])


def _unsound(document: pypdfium2.PdfDocument, filled: Sequence[Page], garbled: set[int]) -> list[Page]:
    # Slides, too, have a few words on a picture that covers the page.
    is_scan = 2 * sum(page.is_picture and not inner_characters(page) for page in filled) > len(filled)

    def holds_text(page: Page) -> bool:
        with closing(document[page.number - 1]) as source:
            return shows_lines_of_text(source)

    return [page for page in filled if page.number in garbled or (page.is_picture and (is_scan or holds_text(page)))]


def _language(
    document: pypdfium2.PdfDocument,
    filled: Sequence[Page],
    wanted: Sequence[Page],
    garbled: set[int],
    tesseract: Tesseract | None,
) -> str | None:
    """From the sound pages if they are most of the book; else from the script, and a trial reading in it."""
    sound = [page for page in filled if page.number not in garbled and not page.is_picture]
    if 2 * len(sound) > len(filled):
        return detect_language(_text(sound[:: len(sound) // 30 + 1]))
    script = indic_script_of(_text([page for page in wanted if page.number in garbled][:5]))
    if tesseract is None:
        return languages_written_in(script)[0] if script else None
    text = ""
    # Pages from the middle, as covers and title pages say little.
    for number in dict.fromkeys(wanted[len(wanted) * quarter // 4].number for quarter in (2, 1, 3)):
        image = _image(document, number)
        languages = languages_written_in(script)
        reading = _trial(tesseract, image, languages)
        if script is None and (reading is None or reading.confidence < 80):
            languages = languages_written_in(script := tesseract.orientation(image)[1])
            reading = _trial(tesseract, image, languages)
        text += " ".join(piece.text for piece in reading.pieces) + " " if reading else ""
        if len(text) > 800:
            break
    found = detect_language(text) if len(text) > 100 else None
    return found if found in languages else languages[0]


def _trial(tesseract: Tesseract, image: Image, languages: Sequence[str]) -> Reading | None:
    installed = next((language for language in languages if PACKS[language] in tesseract.packs), None)
    with suppress(OcrFailed):
        return _read(tesseract, image, packs_for(installed, tesseract.packs))[0] if installed else None
    return None


def _text(pages: Iterable[Page]) -> str:
    return " ".join(piece.text for page in pages for piece in page.pieces if not piece.font.mono)


def _image(document: pypdfium2.PdfDocument, number: int) -> Image:
    with closing(document[number - 1]) as source:
        return render(source)


def _read(tesseract: Tesseract, image: Image, packs: str) -> tuple[Reading, Image]:
    reading = parse_hocr(tesseract.read(image, packs), image.scale)
    if (reading.confidence < _LEGIBLE_CONFIDENCE or not reading.pieces) and (turn := tesseract.orientation(image)[0]):
        turned = image.turned(turn)
        second = parse_hocr(tesseract.read(turned, packs), image.scale)
        if second.pieces and second.confidence >= _LEGIBLE_CONFIDENCE:
            return second, turned
    return reading, image


def _recognise(
    document: pypdfium2.PdfDocument, pages: Sequence[Page], tesseract: Tesseract, packs: str, name: str
) -> list[Page]:
    """Gives the pages that stayed illegible."""
    illegible = []
    for done, (page, job) in enumerate(_jobs(document, pages, tesseract, packs)):
        if done % _PROGRESS_STEP == 0 and len(pages) > 3:
            print(f"{name}: OCR of page {done + 1} of {len(pages)}.", file=sys.stderr)
        page.pieces, page.recognised = [], True
        try:
            reading, image = job.result()
        except OcrFailed:
            illegible.append(page)
            continue
        page.height, page.width = (side / image.scale for side in image.pixels.shape)
        if reading.confidence >= _LEGIBLE_CONFIDENCE:
            page.pieces = reading.pieces
        else:
            illegible.append(page)
    return illegible


def _jobs(
    document: pypdfium2.PdfDocument, pages: Sequence[Page], tesseract: Tesseract, packs: str
) -> Iterator[tuple[Page, Future[tuple[Reading, Image]]]]:
    """Pages are rendered in this thread, and only a few ahead of those being read."""
    workers = thread_count()
    running: deque[tuple[Page, Future[tuple[Reading, Image]]]] = deque()
    with ThreadPoolExecutor(workers) as pool:
        for page in pages:
            running.append((page, pool.submit(_read, tesseract, _image(document, page.number), packs)))
            if len(running) > workers:
                yield running.popleft()
        yield from running
