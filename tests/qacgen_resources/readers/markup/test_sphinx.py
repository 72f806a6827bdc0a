import pytest

from qacgen_resources.readers import read_book
from tests.support.sources import PROSE, READING, write_zip


def section(level, title, *listed, inner="", size=3):
    links = "".join(f'<li><a href="{name}.xhtml">{name}</a></li>' for name in listed)
    toctree = f'<div class="toctree-wrapper compound"><ul>{links}</ul></div>'
    return f"<section><h{level}>{title}</h{level}><p>{PROSE * size}</p>{toctree}{inner}</section>"


def chapters(folder, **pages):
    """The title of each body chapter, with those of its sections."""
    items = "".join(f'<item id="{name}" href="{name}.xhtml"/>' for name in pages)
    spine = "".join(f'<itemref idref="{name}"/>' for name in pages)
    members = {
        "META-INF/container.xml": '<container><rootfile full-path="content.opf"/></container>',
        "content.opf": f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>",
    } | {f"{name}.xhtml": f"<html><body>{page}</body></html>" for name, page in pages.items()}
    book = read_book(write_zip(folder / "sea.epub", members), READING)
    return {c.title: [each.title for each in c.sections] for c in book.chapters if c.kind == "body"}


def leaves(size=3, titles=("Moon", "Sun", "Wind", "Surf")):
    return {
        name: section(1, title, inner=section(2, "Method"), size=size)
        for name, title in zip("abcd", titles, strict=True)
    }


def index(*listed, inner=""):
    return section(1, "The Sea", *listed, inner=inner, size=0)


GROUPS = section(2, "Tides", "a", "b") + section(2, "Waves", "c", "d")
NESTED = {"Tides": ["Moon", "Sun"], "Waves": ["Wind", "Surf"]}
FLAT = {title: ["Method"] for title in ("Moon", "Sun", "Wind", "Surf")}


def test_the_headings_that_list_pages_on_the_first_page_are_chapters(tmp_path):
    assert chapters(tmp_path, index=index(inner=GROUPS), **leaves()) == NESTED


@pytest.mark.parametrize("numbers", [[""] * 6, ["1.", "1.1.", "1.2.", "2.", "2.1.", "2.2."]])
def test_the_pages_that_a_chapter_lists_are_its_sections(tmp_path, numbers):
    tides, moon, sun, waves, wind, surf = map(
        "{} {}".format, numbers, ("Tides", "Moon", "Sun", "Waves", "Wind", "Surf")
    )
    a, b, c, d = leaves(titles=(moon, sun, wind, surf)).values()
    pages = {"t": section(1, tides, "a", "b"), "a": a, "b": b, "w": section(1, waves, "c", "d"), "c": c, "d": d}
    assert chapters(tmp_path, index=index("t", "w"), **pages) == NESTED


@pytest.mark.parametrize(
    "pages",
    [
        {"index": index(*"abcd"), **leaves()},
        {"index": index(inner=section(2, "Contents", "a", "b", "c") + section(2, "More", "d")), **leaves()},
        {"index": index("guide"), "guide": section(1, "Guide", *"abcd"), **leaves()},
        {"index": index(inner=GROUPS), **leaves(size=120)},
        {"index": index(inner=GROUPS), **leaves(titles=("1. Moon", "2. Sun", "3. Wind", "4. Surf"))},
    ],
    ids=["under the title", "under the contents", "under one page", "long", "numbered"],
)
def test_pages_that_are_chapters_stay_so(tmp_path, pages):
    assert FLAT.items() <= chapters(tmp_path, **pages).items()


@pytest.mark.parametrize("title", ["Contents", "References"])
def test_pages_are_not_lost_with_the_page_that_lists_them(tmp_path, title):
    a, b, c, d = leaves().values()
    pages = {"w": section(1, "Waves", "c", "d"), "c": c, "d": d, "t": section(1, title, "a", "b"), "a": a, "b": b}
    expected = {"Waves": ["Wind", "Surf"], "Moon": ["Method"], "Sun": ["Method"]}
    assert chapters(tmp_path, index=index("w", "t"), **pages) == expected
