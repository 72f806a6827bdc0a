"""Reads an EPUB: its pages in the order of the spine."""

import posixpath
import zipfile
from pathlib import Path
from urllib.parse import unquote

from lxml import etree

from qacgen_resources.errors import InputError
from qacgen_resources.readers.document import Document
from qacgen_resources.readers.markup.archive import open_archive, read_xml
from qacgen_resources.readers.markup.decoding import decode
from qacgen_resources.readers.markup.finishing import as_document
from qacgen_resources.readers.markup.html import parse_html
from qacgen_resources.readers.markup.inline import tidy
from qacgen_resources.readers.markup.meaning import HEADING_RANKS, emphasis_classes_in
from qacgen_resources.readers.markup.sphinx import nest_pages
from qacgen_resources.readers.markup.tree import tree_blocks
from qacgen_resources.settings.orchestrator import ReadingSettings

# An entry of the table of contents: its depth from 1, its title, and its target as "member#anchor".
_Entry = tuple[int, str, str]


def read_epub(path: Path, settings: ReadingSettings) -> Document:
    with open_archive(path, settings) as archive:
        present = set(archive.namelist())
        rootfile = read_xml(archive, "META-INF/container.xml").find(".//{*}rootfile")
        package_name = "" if rootfile is None else rootfile.get("full-path", "")
        package = read_xml(archive, package_name)
        items = {_target(package_name, item.get("href", "")): item for item in package.iterfind(".//{*}item")}
        members = {item.get("id"): member for member, item in items.items() if "html" in item.get("media-type", "html")}
        spine = [members[key] for ref in package.iterfind(".//{*}itemref") if (key := ref.get("idref")) in members]
        if not present.intersection(spine):
            raise InputError(f"{path.name} is damaged: it lists no pages that it holds. Download it again.")
        locked = read_xml(archive, "META-INF/encryption.xml").iterfind(".//{*}CipherReference")
        if {unquote(reference.get("URI", "")) for reference in locked}.intersection(spine):
            raise InputError(f"{path.name} is locked by digital rights management. Use an unprotected copy.")

        present = {member for member in present if archive.getinfo(member).file_size}
        warnings = [f"The page {member} is missing or empty." for member in spine if member not in present]
        pages = {}
        for member in dict.fromkeys(member for member in spine if member in present):
            text, decoding_warnings = decode(archive.read(member))
            pages[member], parse_warnings = parse_html(text)
            warnings += [*decoding_warnings, *parse_warnings]
        sheets = [archive.read(member).decode(errors="replace") for member in present if member.endswith(".css")]
        contents = _contents(archive, {member: item for member, item in items.items() if member in present})

    # Many e-books set their headings as styled paragraphs. Then only the table of contents tells the outline.
    if 2 * sum(1 for page in pages.values() for _ in page.iter(*HEADING_RANKS)) <= len(contents):
        _mark_headings(pages, contents)
    else:
        nest_pages(pages, _target)
    styles = emphasis_classes_in("}".join(sheets))
    blocks = [block for page in pages.values() for block in tree_blocks(page, styles)]
    title, language = (tidy(package.findtext(f".//{{*}}{field}") or "") or None for field in ("title", "language"))
    return as_document(blocks, title, language, tuple(warnings))


def _target(source: str, address: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(source), unquote(address)))


def _contents(archive: zipfile.ZipFile, items: dict[str, etree._Element]) -> list[_Entry]:
    """From EPUB 3's navigation page, else from EPUB 2's NCX."""
    for member, item in items.items():
        if "nav" in item.get("properties", "").split():
            page, _ = parse_html(decode(archive.read(member))[0])
            return [
                (len(list(link.iterancestors("li"))), tidy("".join(link.itertext())), _target(member, link.get("href")))
                for link in page.xpath("(//nav)[1]//li//a[@href]")
            ]
    for member in items:
        if member.endswith(".ncx"):
            return [
                (
                    len(list(content.iterancestors("{*}navPoint"))),
                    tidy(content.getparent().findtext("{*}navLabel/{*}text") or ""),
                    _target(member, content.get("src", "")),
                )
                for content in read_xml(archive, member).iterfind(".//{*}navPoint/{*}content")
            ]
    return []


def _mark_headings(pages: dict[str, etree._Element], contents: list[_Entry]) -> None:
    """Puts a heading at each entry's target, in place of the lines there that only repeat its title."""
    anchors = {}
    for member, page in pages.items():
        for element in page.iter(*HEADING_RANKS):
            element.tag = "p"
        for name in page.xpath("//body//a/@name") + page.xpath("//body//*/@id"):
            anchors[f"{member}#{name}"] = name.getparent()
        anchors[member] = page.find("body/*")
    for depth, title, target in contents:
        element = anchors.get(target, anchors.get(target.partition("#")[0]))
        if element is None:
            continue
        element = next(element.iterancestors("p"), element)
        heading = etree.Element(f"h{min(depth, 6)}")
        heading.text = title
        element.addprevious(heading)
        for line in element.xpath("(descendant-or-self::p | following-sibling::p[position() < 3])[position() < 3]"):
            if tidy("".join(line.itertext())).casefold() not in title.casefold():
                break
            line.set("hidden", "")
