"""Reads a Word document, as it stands with its tracked changes accepted."""

import re
from collections.abc import Iterator
from copy import deepcopy
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from lxml import etree

from qacgen_resources.readers.document import Document
from qacgen_resources.readers.markup.archive import open_archive, read_xml
from qacgen_resources.readers.markup.docx_math import M, equation_text
from qacgen_resources.readers.markup.docx_numbering import Numbering, W, value, whole_number
from qacgen_resources.readers.markup.finishing import as_document
from qacgen_resources.readers.markup.inline import apart_from, local_name, tidy
from qacgen_resources.readers.markup.list_labels import OWN_LABEL
from qacgen_resources.readers.markup.tables import holds_data
from qacgen_resources.readers.markup.tree import GAP, tree_blocks
from qacgen_resources.readers.symbol_font import inserted_symbol, symbol_text
from qacgen_resources.settings.orchestrator import ReadingSettings

_CODE_STYLE = re.compile(r"code|preformatted|verbatim|listing$")
_RUN_SIGNS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "object": GAP}
_NOT_SHOWN = ("del", "moveFrom", "pPr")


def read_docx(path: Path, settings: ReadingSettings) -> Document:
    page, title, language = docx_tree(path, settings)
    return as_document(tree_blocks(page), title, language, ())


def docx_tree(
    path: Path, settings: ReadingSettings, *, as_printed: bool = False
) -> tuple[etree._Element, str, str | None]:
    """The document as HTML, with its title and language. `as_printed` keeps the title and lists' labels as text."""
    with open_archive(path, settings) as archive:
        main = next(name for name in archive.namelist() if re.fullmatch(r"word/document\d*\.xml", name))
        body, styles, numbering, notes, properties = (
            _transitional(read_xml(archive, member))
            for member in (main, "word/styles.xml", "word/numbering.xml", "word/footnotes.xml", "docProps/core.xml")
        )
    converter = _Converter(styles, Numbering(numbering), notes, as_printed)
    page = etree.Element("body")
    converter.add_blocks(body, page)
    language = value(styles, "docDefaults/rPrDefault/rPr/lang")
    return page, converter.title or tidy(properties.findtext("{*}title") or ""), language


def _transitional(root: etree._Element) -> etree._Element:
    """Word's "Strict" format has the same elements in other namespaces."""
    if "purl.oclc.org" not in root.tag:
        return root
    strict = rb"http://purl.oclc.org/ooxml/(wordprocessingml|officeDocument)/(main|math)"
    text = re.sub(strict, rb"http://schemas.openxmlformats.org/\1/2006/\2", etree.tostring(root))
    return etree.fromstring(text, etree.XMLParser(resolve_entities=False, recover=True))


class _Converter:
    """Builds the HTML tree of a document."""

    def __init__(self, styles: etree._Element, numbering: Numbering, notes: etree._Element, as_printed: bool) -> None:
        self._as_printed = as_printed
        self._styles = {style.get(f"{W}styleId"): style for style in styles.iter(f"{W}style")}
        self._numbering = numbering
        self._notes = {note.get(f"{W}id"): note for note in notes.iter(f"{W}footnote")}
        self.title: str | None = None

    def add_blocks(self, source: etree._Element, target: etree._Element) -> None:
        for element in _shown(source, ("p", "tbl")):
            if local_name(element) == "tbl":
                self._add_table(element, etree.SubElement(target, "table"))
                continue
            self._add_paragraph(element, target)
            # A text box is stored twice, the second time as a fallback for old versions of Word.
            for box in _shown(element, ("txbxContent", "Fallback")):
                if local_name(box) == "txbxContent":
                    self.add_blocks(box, etree.SubElement(target, "aside"))
            for reference in _shown(element, ("footnoteReference",)):
                if (note := self._notes.pop(reference.get(f"{W}id"), None)) is not None:
                    self.add_blocks(note, etree.SubElement(target, "div", {"class": "footnote"}))

    def _add_table(self, table: etree._Element, target: etree._Element) -> None:
        tops: dict[int, etree._Element] = {}
        merged = []
        for row in _shown(table, ("tr",)):
            cells, column = etree.SubElement(target, "tr"), whole_number(value(row, "trPr/gridBefore"), 0)
            for cell in _shown(row, ("tc",)):
                width = whole_number(value(cell, "tcPr/gridSpan"), 1)
                self.add_blocks(cell, added := etree.SubElement(cells, "td", colspan=str(width)))
                if value(cell, "tcPr/vMerge") in ("", "continue") and column in tops and not len(added):
                    merged.append((added, tops[column]))
                else:
                    tops[column] = added
                column += width
        # In a layout or an exam paper, a repeated cell would be a second paragraph or question.
        if not self._as_printed and holds_data(target):
            for added, top in merged:
                added.extend(map(deepcopy, top))

    def _add_paragraph(self, paragraph: etree._Element, target: etree._Element) -> None:
        style_id = value(paragraph, "pPr/pStyle")
        # Word stores its own styles under their English names in every language.
        style = (value(self._styles.get(style_id), "name") or style_id or "").lower()
        runs = [self._run(run) for run in _shown(paragraph, ("r", "oMath", "oMathPara"))]
        text = "".join(text for _, text in runs)
        if _CODE_STYLE.search(style):
            last = next(target.iterchildren(reversed=True), None)
            listing = last if last is not None and last.tag == "pre" else etree.SubElement(target, "pre")
            etree.SubElement(listing, "span").text = text + "\n"
            return
        depth = whole_number(self._setting(paragraph, style_id, "pPr/numPr/ilvl"), 0)
        list_id = self._setting(paragraph, style_id, "pPr/numPr/numId") or ""
        # An exam's question may be a bare number above its parts.
        if not (text.replace(GAP, "").strip() or (self._as_printed and list_id)) or style.startswith("toc "):
            return
        if style == "title" and not (self.title or self._as_printed):
            self.title = tidy(text)
            return
        named = re.fullmatch(r"heading ?([1-9])", style)
        rank = int(named[1]) if named else whole_number(self._setting(paragraph, style_id, "pPr/outlineLvl"), 9) + 1
        label = self._numbering.label(list_id, depth)
        if rank < 10 or self._as_printed:
            element = etree.SubElement(target, f"h{min(rank, 6)}" if rank < 10 else "p")
            element.text = f"{label} " if label and label != "-" else None
        elif label:
            element = _list_item(target, label, depth)
        elif {tag for tag, text in runs if text.strip()} == {"var"}:
            element = etree.SubElement(target, "div", {"class": "equation"})
        else:
            element = etree.SubElement(target, "figcaption" if style.endswith("caption") else "p")
        _add_runs(element, runs)

    def _run(self, run: etree._Element) -> tuple[str, str]:
        """The HTML tag for a run, and its text."""
        if run.tag in (f"{M}oMath", f"{M}oMathPara"):
            return "var", equation_text(run)
        if run.find(f"{W}rPr") is None:
            return "span", "".join(_run_part(part, None) for part in run)
        style_id = value(run, "rPr/rStyle")
        font = self._setting(run, style_id, "rPr/rFonts", "ascii")
        text = "".join(_run_part(part, font) for part in run)
        is_on = {
            key: self._setting(run, style_id, f"rPr/{key}") in ("", "1", "true", "on") for key in ("b", "i", "vanish")
        }
        raised = {"superscript": "sup", "subscript": "sub"}.get(self._setting(run, style_id, "rPr/vertAlign") or "")
        return raised or ("b" if is_on["b"] or is_on["i"] else "span"), "" if is_on["vanish"] else text

    def _setting(self, element: etree._Element, style_id: str | None, path: str, attribute: str = "val") -> str | None:
        """The element's own setting, else that of its style or of a style which that is based on."""
        found = value(element, path, attribute)
        for _ in range(10):
            if found is not None or style_id not in self._styles:
                break
            found, style_id = value(self._styles[style_id], path, attribute), value(self._styles[style_id], "basedOn")
        return found


def _run_part(part: etree._Element, font: str | None) -> str:
    name = local_name(part)
    if name == "t":
        return symbol_text(part.text or "") if font == "Symbol" else part.text or ""
    if name == "sym":
        return inserted_symbol(part.get(f"{W}font"), part.get(f"{W}char", ""))
    return _RUN_SIGNS.get(name, "")


def _shown(parent: etree._Element, names: tuple[str, ...]) -> Iterator[etree._Element]:
    """The outermost elements of these names, through wrappers such as links, content controls and insertions."""
    for child in parent:
        if local_name(child) in names:
            yield child
        elif len(child) and local_name(child) not in _NOT_SHOWN:
            yield from _shown(child, names)


def _list_item(target: etree._Element, label: str, depth: int) -> etree._Element:
    tag = "ul" if label == "-" else "ol"
    last = next(target.iterchildren(reversed=True), None)
    if last is not None and int(last.get("depth", depth)) < depth:
        return _list_item(last[-1], label, depth)
    if last is None or (last.tag, last.get("depth")) != (tag, str(depth)):
        last = etree.SubElement(target, tag, depth=str(depth))
    return etree.SubElement(last, "li", {OWN_LABEL: label})


def _add_runs(element: etree._Element, runs: list[tuple[str, str]]) -> None:
    """Word breaks runs anywhere, even inside a word, so those that look alike are joined again."""
    before = ""
    for tag, alike in groupby((run for run in runs if run[1]), key=itemgetter(0)):
        text = "".join(text for _, text in alike)
        etree.SubElement(element, tag).text = before = apart_from(before, text) if tag == "var" else text
