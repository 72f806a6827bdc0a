"""Measures how faithfully and how fast PDFs are read: `python -m benchmarks.reading BOOKS [PART...]`.

BOOKS is a folder of PDFs, with true outlines and transcriptions under truth/. The method is in docs/reading.md.
"""

import argparse
import sys
from pathlib import Path

from benchmarks import reading_marker, reading_ocr, reading_outline, reading_pages, reading_speed

PARTS = {
    "outline": reading_outline.report,
    "pages": reading_pages.report,
    "ocr": reading_ocr.report,
    "speed": reading_speed.report_speed,
    "scale": reading_speed.report_scale,
}


# Needs the marker extra, so it runs only when it is named.
OPTIONAL_PARTS = {"marker": reading_marker.report}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", type=Path)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default; or marker")
    parser.add_argument("--only", default="", help="only the books whose file name holds this text")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS) - set(OPTIONAL_PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    books = sorted(path for path in arguments.books.glob("*.pdf") if arguments.only in path.name)
    if not books:
        parser.error(f"no PDF in {arguments.books}")
    missed = [miss for part in arguments.parts or PARTS for miss in (PARTS | OPTIONAL_PARTS)[part](books)]
    print("\nTargets missed:", *missed or ["none"], sep="\n  ")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
