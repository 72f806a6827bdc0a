"""Reads a PDF's bookmarks and finds the headings that they point to."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pypdfium2
import pypdfium2.raw as pdfium

from qacgen_resources.language.names import label_kind
from qacgen_resources.readers.pdf.outline.candidates import Heading, best_match

_SOUND_SHARE = 0.6
_COUNTED = re.compile(r"(?P<word>[^\W\d]+) (?P<number>\d+)(?:: |$)")


@dataclass(slots=True)
class Bookmark:
    title: str
    depth: int
    page: int
    height: float | None
    """Of its target, in points from the foot of the page."""
    has_target: bool = True
    """One without takes the page and height of its first child."""
    heading: Heading | None = None


def read_bookmarks(document: pypdfium2.PdfDocument) -> list[Bookmark]:
    bookmarks: list[Bookmark] = []
    untargeted: list[tuple[str, int]] = []
    for entry in document.get_toc():
        try:
            title = " ".join(entry.get_title().replace("\x00", "").split())
        except UnicodeDecodeError:
            continue
        untargeted = [(name, depth) for name, depth in untargeted if depth < entry.level]
        destination = entry.get_dest()
        index = destination.get_index() if destination else None
        if title and destination and index is not None and index < len(document):
            mode, view = destination.get_view()
            place = {pdfium.PDFDEST_VIEW_XYZ: view[1:2], pdfium.PDFDEST_VIEW_FITH: view[:1]}.get(mode)
            page, height = index + 1, place[0] if place else None
            bookmarks += [Bookmark(name, depth, page, height, has_target=False) for name, depth in untargeted]
            bookmarks.append(Bookmark(title, entry.level, page, height))
            untargeted = []
        elif title:
            untargeted.append((title, entry.level))
    others = [bookmark for bookmark in bookmarks if not _names_its_sheet(bookmark)]
    return others if 2 * (len(bookmarks) - len(others)) > len(document) else bookmarks


def _names_its_sheet(bookmark: Bookmark) -> bool:
    """PowerPoint writes "Slide 4: Tides" for the fourth page, in the user's language."""
    match = _COUNTED.match(bookmark.title)
    return match is not None and match["number"] == str(bookmark.page) and label_kind(match["word"]) is None


def locate(bookmarks: Sequence[Bookmark], candidates: Mapping[int, Sequence[Heading]]) -> None:
    taken: set[Heading] = set()
    for index, bookmark in enumerate(bookmarks):
        if bookmark.has_target:
            # A target is often set just before the page breaks.
            pages = range(bookmark.page, bookmark.page + 2)
        else:
            earliest = next((other.page for other in reversed(bookmarks[:index]) if other.has_target), 1)
            pages = range(bookmark.page, earliest - 1, -1)
        # A section may be named as its chapter, and match better than a title that is printed with a subtitle.
        has_namesake = any(
            (other.title, other.page) == (bookmark.title, bookmark.page) and other.depth == 1 > bookmark.depth
            for other in bookmarks[index + 1 : index + 6]
        )
        for page in pages:
            free = [
                heading
                for heading in candidates.get(page, ())
                if heading not in taken and (heading.stands_out or page == bookmark.page)
            ]
            if has_namesake:
                free = [heading for heading in free if heading.name.depth < 2] or free
            if heading := best_match(bookmark.title, free):
                bookmark.heading = heading
                taken.add(heading)
                break


def are_sound(bookmarks: Sequence[Bookmark]) -> bool:
    """Not if they name sheets or merged files, or point to pages where their titles do not stand."""
    upper = [bookmark for bookmark in bookmarks if bookmark.depth < 2 and (bookmark.has_target or bookmark.heading)]
    found = sum(bookmark.heading is not None for bookmark in upper)
    return found >= max(2, _SOUND_SHARE * len(upper))
