"""Sets an exam paper as a PDF, and notes what is true of each question as it is drawn."""

from collections import Counter
from typing import NamedTuple

import pypdfium2
from PIL import Image
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.utils import ImageReader, simpleSplit
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, Table

WIDTH, HEIGHT = A4
DOTS = "." * 120


class Truth(NamedTuple):
    number: str
    marks: float | None
    page: int | None


class Score(NamedTuple):
    """`right` counts the questions whose number, marks and page are all right."""

    true: int
    found: int
    right: int


def scored(truth, questions):
    found = Counter(Truth(q.number, q.marks, q.page) for q in questions)
    return Score(len(truth), found.total(), (found & Counter(truth)).total())


def scan_of(path, pages=None):
    """A copy that holds only pictures of the pages, each a little askew."""
    copy = Canvas(str(target := path.with_name(f"scanned_{path.name}")), A4)
    for page in list(pypdfium2.PdfDocument(path))[pages or slice(None)]:
        picture = page.render(200 / 72, grayscale=True).to_pil().rotate(0.4, Image.BICUBIC, fillcolor=255)
        copy.drawImage(ImageReader(picture), 0, 0, WIDTH, HEIGHT)
        copy.showPage()
    copy.save()
    return target


class ExamSheet:
    def __init__(self, path, font="Helvetica", size=11, furniture=lambda sheet: None):
        self.path, self.canvas = path, Canvas(str(path), A4, invariant=True)
        self.font, self.size, self.furniture = font, size, furniture
        self.bold = {"Times-Roman": "Times-Bold"}.get(font, f"{font}-Bold")
        self.left, self.right, self.y, self.page = 56, WIDTH - 56, 80, 1
        self.truth = []

    def put(self, text, x, y=None, bold=False, align="left"):
        self.canvas.setFont(self.bold if bold else self.font, self.size)
        draw = {"left": "drawString", "right": "drawRightString", "centre": "drawCentredString"}[align]
        getattr(self.canvas, draw)(x, HEIGHT - (y or self.y), text)

    def centred(self, *lines, right=None):
        for line in lines:
            self.put(line, (self.left + self.right) / 2, bold=True, align="centre")
            if right:
                self.put(right, self.right, align="right")
            self.y += 2 * self.size

    def text(self, text, labels=(), depth=0, right=None, bold=False, truth=None, after=0.7):
        """Each label hangs one step further in. `truth` holds the marks of the questions that start here."""
        labels = (labels,) if isinstance(labels, str) else labels
        x = self.left + 26 * (depth + len(labels))
        lines = simpleSplit(text, self.font, self.size, self.right - x - (36 if right else 0)) or [""]
        if self.y + 14 * len(lines) > HEIGHT - 70:
            self.turn()
        self.note(truth)
        for step, label in enumerate(labels):
            self.put(label, self.left + 26 * (depth + step))
        for line in lines:
            self.put(line, x, bold=bold)
            self.y += 1.25 * self.size
        if right:
            self.put(right, self.right, self.y - 1.25 * self.size, align="right")
        self.y += after * self.size

    def note(self, truth):
        self.truth += [Truth(number, marks, self.page) for number, marks in (truth or {}).items()]

    def row(self, *cells, depth=1):
        left = self.left + 26 * depth
        for at, cell in enumerate(cells):
            self.put(cell, left + at * (self.right - left) / len(cells))
        self.y += 1.5 * self.size

    def table(self, rows, widths, truth=None, align="BOTTOM"):
        style = ParagraphStyle("cell", fontName=self.font, fontSize=self.size, leading=1.2 * self.size)
        rules = [("GRID", (0, 0), (-1, -1), 0.5, "black"), ("VALIGN", (0, 0), (-1, -1), align)]
        table = Table([[Paragraph(cell, style) for cell in row] for row in rows], widths, style=rules)
        _, height = table.wrapOn(self.canvas, WIDTH, HEIGHT)
        table.drawOn(self.canvas, self.left, HEIGHT - self.y - height)
        self.y += height + 2 * self.size
        self.note(truth)

    def turn(self):
        self.furniture(self)
        self.canvas.showPage()
        self.y, self.page = 80, self.page + 1

    def finish(self):
        self.furniture(self)
        self.canvas.save()
        return self.truth
