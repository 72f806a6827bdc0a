import io

import pypdfium2
import pytest
from PIL import Image, ImageOps

from qacgen.studio.highlights import quote_boxes
from qacgen.studio.pdf_pages import PdfPages
from tests.support.pdf_pages import READING, Sheet
from tests.support.poppler import words_under


@pytest.fixture
def highlighted(tmp_path, program):
    """Sets lines on a page, and gives the words under a quote's boxes, and the boxes."""
    program("pdftotext")

    def highlight(lines, quote, before=""):
        sheet = Sheet(tmp_path / "page.pdf")
        sheet.lines(*lines, size=12)
        sheet.canvas.save()
        boxes = quote_boxes(PdfPages(sheet.path, READING).printed(1), quote, before)
        return " ".join(words_under(sheet.path, 1, boxes)), boxes

    return highlight


def test_a_quote_gets_a_box_for_each_line_and_no_other_words(highlighted):
    lines = ["Rivers flood. Warm air holds more mois-", "ture than cold air. Snow melts."]
    words, boxes = highlighted(lines, "Warm air holds more moisture than cold air.")
    assert (words, len(boxes)) == ("Warm air holds more mois- ture than cold air.", 2)


def test_of_a_repeated_sentence_the_one_after_the_right_words_is_boxed(highlighted):
    lines = ["In winter it snows. The river rises.", "In spring it thaws. The river rises."]
    first, second = (highlighted(lines, "The river rises.", before)[1] for before in ("it snows.", "spring it thaws."))
    assert first[0].top < second[0].top


def test_a_caption_inside_a_sentence_is_left_out(highlighted):
    lines = [
        "Glaciers carve valleys because",
        "Figure 2: A map of Norway with its many fjords",
        "they drag stones along.",
    ]
    words, _ = highlighted(lines, "Glaciers carve valleys because they drag stones along.")
    assert words == "Glaciers carve valleys because they drag stones along."


def test_a_quote_that_is_not_there_gets_no_box(highlighted):
    assert highlighted(["Warm air holds more moisture than cold air."], "Deserts cool quickly at night.")[1] == []


def test_a_scrap_of_the_quote_is_not_taken_for_it(highlighted):
    assert highlighted(["12"], "About 12 percent of the water evaporates on the way down.")[1] == []


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_the_box_lies_on_the_ink_of_a_cropped_and_turned_page(tmp_path, degrees):
    sheet = Sheet(tmp_path / "upright.pdf")
    sheet.lines("Fog forms at dawn", size=14)
    sheet.canvas.save()
    document = pypdfium2.PdfDocument(sheet.path)
    document[0].set_cropbox(40, 300, 400, 650)
    document[0].set_rotation(degrees)
    document.save(tmp_path / "turned.pdf")
    pdf = PdfPages(tmp_path / "turned.pdf", READING)
    picture = Image.open(io.BytesIO(pdf.picture(1))).convert("L")
    ink = [edge / picture.size[at % 2] for at, edge in enumerate(ImageOps.invert(picture).getbbox())]
    edges = list(zip(*quote_boxes(pdf.printed(1), "Fog forms at dawn"), strict=True))
    assert [*map(min, edges[:2]), *map(max, edges[2:])] == pytest.approx(ink, abs=0.015)


def test_on_a_scan_the_boxes_come_from_ocr(tmp_path, program):
    program("tesseract")
    sheet = Sheet(tmp_path / "printed.pdf")
    sheet.lines("Rivers flood in spring. Warm air holds more", "moisture than cold air. Snow melts early.", size=14)
    sheet.canvas.save()
    Image.open(io.BytesIO(PdfPages(sheet.path, READING).picture(1))).save(tmp_path / "scan.pdf", resolution=200)
    scan, quote = PdfPages(tmp_path / "scan.pdf", READING), "Warm air holds more moisture than cold air."
    assert quote_boxes(scan.printed(1), quote) == []
    assert " ".join(words_under(sheet.path, 1, quote_boxes(scan.recognised(1, "en"), quote))) == quote
