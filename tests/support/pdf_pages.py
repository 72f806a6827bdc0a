"""Sets small PDFs line by line, so that a test decides where every line stands."""

from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from qacgen_resources.readers.pdf.reader import read_pdf
from qacgen_resources.settings.loading import load_settings

READING = load_settings().orchestrator.reading
WIDTH, HEIGHT, LEFT, MEASURE = 480, 680, 60, 360
ROMAN, BOLD, ITALIC, MONO = "Times-Roman", "Times-Bold", "Times-Italic", "Courier"

_SUBJECTS = (
    "river",
    "glacier",
    "estuary",
    "harbour",
    "meadow",
    "orchard",
    "volcano",
    "lagoon",
    "valley",
    "marsh",
    "forest",
)
_DEEDS = ("shapes", "feeds", "shelters", "cools", "drains", "borders", "outlasts")
_TIMES = ("through the long winter", "after every storm", "in a dry year", "for many centuries", "when the wind turns")


def prose(seed, sentences=4):
    """A paragraph unlike that of any other seed."""
    return " ".join(
        f"The {_SUBJECTS[n % 11]} {_DEEDS[n % 7]} the {_SUBJECTS[(n // 11 + 3) % 11]} {_TIMES[n % 5]}."
        for n in range(seed * 13, seed * 13 + sentences)
    )


class Sheet:
    def __init__(self, path, **options):
        self.path, self.canvas = path, Canvas(str(path), (WIDTH, HEIGHT), **options)
        self.y, self.page = 90, 1

    def put(self, text, x=LEFT, y=None, font=ROMAN, size=10):
        """Draws at a place, and gives where the text ends."""
        self.canvas.setFont(font, size)
        self.canvas.drawString(x, HEIGHT - (self.y if y is None else y), text)
        return x + stringWidth(text, font, size)

    def lines(self, *lines, x=LEFT, font=ROMAN, size=10, after=8):
        for line in lines:
            self.put(line, x, font=font, size=size)
            self.y += 1.2 * size
        self.y += after

    def paragraph(self, text, x=LEFT, width=MEASURE, font=ROMAN, size=10, after=8):
        self.lines(*wrapped(text, width, font, size), x=x, font=font, size=size, after=after)

    def mixed(self, *parts):
        """One line of (text, font, size, rise) parts, or plain strings."""
        x = LEFT
        for part in parts:
            text, font, size, rise = (part, ROMAN, 10, 0) if isinstance(part, str) else part
            x = self.put(text, x, self.y - rise, font, size)
        self.y += 20

    def heading(self, text, size=14, bookmark=None, depth=None, font=BOLD):
        self.y += size / 2
        if depth is not None:
            key = f"{self.page}-{self.y}"
            self.canvas.bookmarkHorizontal(key, 0, HEIGHT - self.y + size)
            self.canvas.addOutlineEntry(bookmark or text, key, depth)
        self.lines(text, font=font, size=size, after=6)

    def turn(self):
        self.canvas.showPage()
        self.y, self.page = 90, self.page + 1

    def save(self):
        self.canvas.save()
        return self.path

    def read(self, **settings):
        return read_pdf(self.save(), READING.model_copy(update=settings))


def wrapped(text, width=MEASURE, font=ROMAN, size=10):
    return simpleSplit(text, font, size, width)


def texts(document, kind=None):
    return [block.text for block in document.blocks if kind in (None, block.kind)]


def outline(document, deepest=2):
    return [
        (block.level, block.number, block.text)
        for block in document.blocks
        if block.kind == "heading" and block.level <= deepest
    ]
