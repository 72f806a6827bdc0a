"""Opens a PDF, or says why it cannot be opened."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pypdfium2
import pypdfium2.raw as pdfium

from qacgen_resources.errors import InputError
from qacgen_resources.readers.source import checked_head
from qacgen_resources.settings.orchestrator import ReadingSettings

# PDFium must not be entered from two threads at once, even for different files.
_PDFIUM_LOCK = threading.RLock()
_TAIL_BYTES = 2**16


@contextmanager
def open_pdf(path: Path, settings: ReadingSettings) -> Iterator[pypdfium2.PdfDocument]:
    """The document, if it is whole, needs no password and is within the limits."""
    if b"%PDF-" not in checked_head(path, settings, path.name):
        raise InputError(f"{path.name} is not a PDF: it has no PDF header. Download or export it again.")
    with _PDFIUM_LOCK:
        try:
            document = pypdfium2.PdfDocument(path)
        except pypdfium2.PdfiumError as error:
            raise InputError(f"{path.name} {_cause(path, error.err_code)}") from error
        try:
            if _is_truncated(path):
                raise InputError(f"{path.name} {_cause(path, None)}")
            if len(document) > settings.max_pages:
                raise InputError(
                    f"{path.name} has {len(document):,} pages, over the limit of {settings.max_pages:,}. "
                    "Split it, or raise reading.max_pages."
                )
            yield document
        finally:
            document.close()


def _is_truncated(path: Path) -> bool:
    """Whether the file lacks its end marker. PDFium still opens some such files, with pages missing."""
    with path.open("rb") as file:
        end, tail = file.seek(0, os.SEEK_END), b""
        # Transfers and disk images pad files with zeros.
        while end and len(tail) < _TAIL_BYTES:
            start = max(end - _TAIL_BYTES, 0)
            file.seek(start)
            tail, end = (file.read(end - start) + tail).rstrip(b"\0"), start
    _, marker, rest = tail.rpartition(b"%%EOF" if b"startxref" not in tail else b"startxref")
    # A file made for the web has an early marker too, followed by the objects of its pages.
    return not marker or b" obj" in rest


def _cause(path: Path, code: int | None) -> str:
    if code == pdfium.FPDF_ERR_PASSWORD:
        return "is password-protected. Save a copy without the password, for example with `qpdf --decrypt`."
    if code == pdfium.FPDF_ERR_SECURITY:
        return "is encrypted by a rights-management scheme that cannot be opened. Use an unprotected copy."
    if _is_truncated(path):
        return "is truncated: the end of the PDF is missing. Download or copy it again."
    if code == pdfium.FPDF_ERR_SUCCESS:
        return "has no pages. Export it again."
    return "is damaged: its PDF structure cannot be read. Download or export it again."
