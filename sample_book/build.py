"""Sets the sample book as a PDF. Run `python -m sample_book.build` after changing book.md.

The same source and reportlab version give the same bytes. Tests build changed editions with `build_pdf`.
"""

import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

from reportlab.lib import colors
from reportlab.lib.enums import TA_CENTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, PageBreak, PageTemplate, Paragraph, Spacer, Table
from reportlab.platypus.tableofcontents import TableOfContents

SOURCE = Path(__file__).with_name("book.md")
PDF = Path(__file__).parents[1] / "data_lake" / "raw" / "default" / "sample.pdf"

_WIDTH, _HEIGHT, _MARGIN = 504, 720, 60
_TITLE_PAGES = 1
# These fonts come with reportlab, so the build needs none from the system.
_FONTS = {"normal": "Vera", "bold": "VeraBd", "italic": "VeraIt", "boldItalic": "VeraBI"}
_BODY = ParagraphStyle("body", fontName="Vera", fontSize=10, leading=14, spaceAfter=9, allowWidows=0)
_ITEM = ParagraphStyle("item", _BODY, leftIndent=16, firstLineIndent=-16, spaceAfter=4)
_EQUATION = ParagraphStyle("equation", _BODY, fontName="VeraIt", alignment=TA_CENTER)
_CAPTION = ParagraphStyle("caption", _BODY, fontSize=9, alignment=TA_CENTER, spaceBefore=6, keepWithNext=1)
_TITLE = ParagraphStyle("title", fontName="VeraBd", fontSize=28, leading=34, alignment=TA_CENTER)
_CHAPTER = ParagraphStyle("chapter", fontName="VeraBd", fontSize=20, leading=26, spaceAfter=18)
_SECTION = ParagraphStyle("section", _CHAPTER, fontSize=13, leading=17, spaceBefore=14, spaceAfter=8, keepWithNext=1)


def sample_markdown() -> str:
    return SOURCE.read_text(encoding="utf-8")


def build_pdf(markdown: str, path: Path, *, bookmarks: bool = True) -> Path:
    """Sets Markdown written like book.md: a title, `#` chapters, `##` sections, and one paragraph a line."""
    for font in _FONTS.values():
        pdfmetrics.registerFont(TTFont(font, f"{font}.ttf"))
    pdfmetrics.registerFontFamily("Vera", **_FONTS)
    first, *paragraphs = re.split(r"\n{2,}", markdown.strip())
    title = first.removeprefix("# ")
    contents = TableOfContents(
        levelStyles=[
            ParagraphStyle("listed chapter", _BODY, fontName="VeraBd", spaceBefore=8),
            ParagraphStyle("listed section", _BODY, leftIndent=18),
        ]
    )
    story = [Spacer(0, 170), Paragraph(escape(title), _TITLE), PageBreak(), Paragraph("Contents", _CHAPTER), contents]
    story += [flowable for paragraph in paragraphs for flowable in _flowables(paragraph)]
    _Book(path, title, bookmarks).multiBuild(story)
    return path


def _flowables(paragraph: str) -> Iterator[Flowable]:
    if paragraph.startswith("# "):
        yield PageBreak()
        yield Paragraph(escape(paragraph[2:]), _CHAPTER)
    elif paragraph.startswith("## "):
        yield Paragraph(escape(paragraph[3:]), _SECTION)
    elif paragraph.startswith("|"):
        yield _table(paragraph)
    elif paragraph.startswith("$$"):
        yield Paragraph(escape(paragraph.strip("$")), _EQUATION)
    elif paragraph.startswith("1. "):
        yield from (Paragraph(_inline(item), _ITEM) for item in paragraph.split("\n"))
    else:
        yield Paragraph(_inline(paragraph), _CAPTION if re.match(r"Table [\d.]+:", paragraph) else _BODY)


def _inline(text: str) -> str:
    return re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", escape(text, quote=False))


def _table(paragraph: str) -> Table:
    head, _, *rows = ([cell.strip() for cell in line.strip("|").split("|")] for line in paragraph.split("\n"))
    style = [
        ("FONT", (0, 0), (-1, -1), "Vera", 9),
        ("FONT", (0, 0), (-1, 0), "VeraBd", 9),
        ("RIGHTPADDING", (0, 0), (-1, -1), 18),
        ("LINEABOVE", (0, 0), (-1, 1), 0.6, colors.black),
        ("LINEBELOW", (0, -1), (-1, -1), 0.6, colors.black),
        ("NOSPLIT", (0, 0), (-1, -1)),
    ]
    return Table([head, *rows], style=style, spaceAfter=16)


class _Book(BaseDocTemplate):
    """Adds bookmarks, entries in the contents, running heads and page numbers."""

    def __init__(self, path: Path, title: str, bookmarks: bool) -> None:
        super().__init__(str(path), pagesize=(_WIDTH, _HEIGHT), title=title, author="qacgen", lang="en", invariant=1)
        frame = Frame(_MARGIN, _MARGIN, _WIDTH - 2 * _MARGIN, _HEIGHT - 2 * _MARGIN, 0, 0, 0, 0)
        self.addPageTemplates(PageTemplate(frames=[frame], onPageEnd=self._finish_page))
        self._bookmarks = bookmarks
        self._chapter, self._chapter_page = "", 0

    def afterFlowable(self, flowable: Flowable) -> None:
        if not isinstance(flowable, Paragraph) or flowable.style not in (_CHAPTER, _SECTION):
            return
        text, depth = flowable.getPlainText(), int(flowable.style is _SECTION)
        if not depth:
            self._chapter, self._chapter_page = text, self.page
        if text != "Contents":
            self.notify("TOCEntry", (depth, escape(text), self.page - _TITLE_PAGES))
        if self._bookmarks:
            key = f"{self.page} {text}"
            self.canv.bookmarkHorizontalAbsolute(key, self.frame._y + flowable.height + flowable.getSpaceAfter())
            self.canv.addOutlineEntry(text, key, depth)

    def _finish_page(self, canvas: Any, _: BaseDocTemplate) -> None:
        if self.page <= _TITLE_PAGES:
            return
        canvas.setFont("Vera", 9)
        # The printed number differs from the position in the file, as it does in most books.
        canvas.drawCentredString(_WIDTH / 2, _MARGIN - 30, str(self.page - _TITLE_PAGES))
        if self.page != self._chapter_page:
            canvas.setFont("VeraIt", 8.5)
            canvas.drawString(_MARGIN, _HEIGHT - _MARGIN + 24, self._chapter if self.page % 2 else self.title)


if __name__ == "__main__":
    print(build_pdf(sample_markdown(), PDF))
