import pytest

from qacgen_resources.errors import InputError
from qacgen_resources.readers import read_book
from tests.support.sources import PROSE, READING, outline, texts, write_zip

PACKAGE = """<package xmlns="http://www.idpf.org/2007/opf"><metadata xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:title>The Sea</dc:title></metadata><manifest><item id="w" href="text/a.xhtml" media-type="application/xhtml+xml"/>
<item id="t" href="text/the%20tides.xhtml" media-type="application/xhtml+xml"/>
<item id="n" href="toc.ncx" media-type="application/x-dtbncx+xml"/></manifest>
<spine><itemref idref="t"/><itemref idref="w"/></spine></package>"""
CONTENTS = """<ncx xmlns="http://www.daisy.org/z3986/2005/ncx/"><navMap>
<navPoint><navLabel><text>1 Tides</text></navLabel><content src="text/the%20tides.xhtml"/>
<navPoint><navLabel><text>The Moon</text></navLabel><content src="text/the%20tides.xhtml#moon"/></navPoint></navPoint>
<navPoint><navLabel><text>2 Waves</text></navLabel><content src="text/a.xhtml"/></navPoint></navMap></ncx>"""


def read_epub(folder, chapter="h1", section="h2", **changes):
    members = {
        "META-INF/container.xml": '<container><rootfile full-path="book/package.opf"/></container>',
        "book/package.opf": PACKAGE,
        "book/toc.ncx": CONTENTS,
        "book/text/a.xhtml": f"<html><body><{chapter}>2 Waves</{chapter}><p>Waves break.</p></body></html>",
        "book/text/the tides.xhtml": f'<?xml version="1.0"?><html><body><{chapter}>1 Tides</{chapter}>'
        f'<{section} id="moon">The Moon</{section}><p>{PROSE}</p></body></html>',
    } | changes
    return read_book(write_zip(folder / "sea.epub", {name: text for name, text in members.items() if text}), READING)


@pytest.mark.parametrize("tags", [("h1", "h2"), ("p", "p")])
def test_the_outline_comes_from_headings_or_else_from_the_contents(tmp_path, tags):
    book = read_epub(tmp_path, *tags)
    assert (book.title, book.pages) == ("The Sea", None)
    assert outline(book) == [("body", "1", "Tides", [(None, "The Moon")]), ("body", "2", "Waves", [])]
    assert texts(book) == [("prose", PROSE.strip()), ("prose", "Waves break.")]


def test_a_missing_page_is_a_warning(tmp_path):
    assert "a.xhtml is missing" in read_epub(tmp_path, **{"book/text/a.xhtml": None}).warnings[0]


def test_encrypted_pages_are_refused_but_encrypted_fonts_are_not(tmp_path):
    locked = '<encryption><CipherReference URI="{}"/></encryption>'
    assert read_epub(tmp_path, **{"META-INF/encryption.xml": locked.format("book/font.otf")}).title == "The Sea"
    with pytest.raises(InputError, match="digital rights management"):
        read_epub(tmp_path, **{"META-INF/encryption.xml": locked.format("book/text/a.xhtml")})


def test_the_contents_may_point_to_a_named_anchor(tmp_path):
    page = f'<html><body><p>1 Tides</p><p>{PROSE}</p><a name="moon"></a><p>The Moon</p><p>It pulls.</p></body></html>'
    blocks = read_epub(tmp_path, "p", **{"book/text/the tides.xhtml": page}).chapters[0].blocks
    assert [block.heading_path for block in blocks if block.kind == "prose"] == [("Tides",), ("Tides", "The Moon")]
