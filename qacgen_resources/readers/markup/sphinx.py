"""Puts the pages of a Sphinx book under the headings that list them, since Sphinx opens every page with an <h1>."""

from collections.abc import Callable
from statistics import median

from lxml import etree

from qacgen_resources.language.names import title_kind
from qacgen_resources.readers.markup.meaning import HEADING_RANKS
from qacgen_resources.readers.numbering import split_heading

_LISTED = ".//div[contains(@class, 'toctree-wrapper')]/ul/li/a/@href"
_LONGEST_SECTION = 10_000
"""In characters. Pages that are mostly longer are chapters, and what lists them is a part."""
_NEVER_READ = ("contents", "references")
"""Pages under such a title would be no evidence, whatever they teach."""


def nest_pages(pages: dict[str, etree._Element], target: Callable[[str, str], str]) -> None:
    """Takes each page that is a section out of `pages`. `target` gives the member that a page's link points to."""

    def listed(member: str, element: etree._Element) -> list[str]:
        names = dict.fromkeys(target(member, link).partition("#")[0] for link in element.xpath(_LISTED))
        return [name for name in names if name in pages and places[name] > places[member]]

    places = {member: place for place, member in enumerate(pages)}
    listers = [member for member, page in pages.items() if page.xpath(_LISTED)]
    total = sum(len(_text(page)) for page in pages.values()) if listers else 0
    for member in reversed(listers):
        page = pages[member]
        beneath = [pages[name] for name in listed(member, page)]
        # The title of a page that lists the whole book is the book's, so chapters can only be the headings beneath.
        is_root = not places[member] or sum(len(_text(each)) for each in (page, *beneath)) > 0.75 * total
        headings = [each for each in page.iter("h2" if is_root else "h1") if listed(member, each.getparent())]
        if any(title_kind(_text(heading)) in _NEVER_READ for heading in headings):
            continue
        if not _are_sections(beneath) or (is_root and not _divide_the_book(headings, page)):
            continue
        if is_root:
            _shift_headings(page, -1)
        for section in (heading.getparent() for heading in headings):
            for name in listed(member, section):
                _shift_headings(pages[name], 1)
                section.extend(pages.pop(name).findall("body/*"))


def _are_sections(pages: list[etree._Element]) -> bool:
    numbers = [split_heading(_text(title)).number for page in pages for title in page.iter("h1")]
    if not numbers or any(number and "." not in number for number in numbers):
        return False
    return all(numbers) or median(len(_text(page)) for page in pages) < _LONGEST_SECTION


def _divide_the_book(headings: list[etree._Element], root: etree._Element) -> bool:
    """Not if some pages are listed under none of them."""
    links = sum(len(heading.getparent().xpath(_LISTED)) for heading in headings)
    return len(headings) > 1 and links == len(root.xpath(_LISTED))


def _shift_headings(page: etree._Element, steps: int) -> None:
    for heading in list(page.iter(*HEADING_RANKS)):
        heading.tag = f"h{min(max(HEADING_RANKS[heading.tag] + steps, 1), 6)}"


def _text(element: etree._Element) -> str:
    return "".join(element.itertext())
