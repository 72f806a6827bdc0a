"""Reads a PDF's bookmarks and finds the headings that they point to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pypdfium2
import pypdfium2.raw as pdfium

from qacgen_resources.readers.pdf.outline.candidates import Heading, best_match

_SOUND_SHARE = 0.6


@dataclass(slots=True)
class Bookmark:
    title: str
    depth: int
    page: int
    height: float | None
    """Of its target, in points from the foot of the page."""
    heading: Heading | None = None


def read_bookmarks(document: pypdfium2.PdfDocument) -> list[Bookmark]:
    bookmarks: list[Bookmark] = []
    for entry in document.get_toc():
        try:
            title = " ".join(entry.get_title().replace("\x00", "").split())
        except UnicodeDecodeError:
            continue
        destination = entry.get_dest()
        index = destination.get_index() if destination else None
        if title and destination and index is not None and index < len(document):
            mode, view = destination.get_view()
            place = {pdfium.PDFDEST_VIEW_XYZ: view[1:2], pdfium.PDFDEST_VIEW_FITH: view[:1]}.get(mode)
            bookmarks.append(Bookmark(title, entry.level, index + 1, place[0] if place else None))
    return bookmarks


def locate(bookmarks: Sequence[Bookmark], candidates: Mapping[int, Sequence[Heading]]) -> None:
    taken: set[Heading] = set()
    for bookmark in bookmarks:
        # A target is often set just before the page breaks.
        for page in (bookmark.page, bookmark.page + 1):
            free = [
                heading
                for heading in candidates.get(page, ())
                if heading not in taken and (heading.stands_out or page == bookmark.page)
            ]
            if heading := best_match(bookmark.title, free):
                bookmark.heading = heading
                taken.add(heading)
                break


def are_sound(bookmarks: Sequence[Bookmark]) -> bool:
    """Not if they name sheets or merged files, or point to pages where their titles do not stand."""
    upper = [bookmark for bookmark in bookmarks if bookmark.depth < 2]
    found = sum(bookmark.heading is not None for bookmark in upper)
    return found >= max(2, _SOUND_SHARE * len(upper))
