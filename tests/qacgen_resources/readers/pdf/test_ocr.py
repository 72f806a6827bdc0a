import pypdfium2
import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader

from qacgen_resources.errors import InputError
from qacgen_resources.readers.pdf.model import Font, Page, Piece
from qacgen_resources.readers.pdf.ocr.soundness import garbled_pages
from qacgen_resources.readers.pdf.ocr.tesseract import Tesseract
from qacgen_resources.readers.pdf.reader import read_pdf
from tests.support.pdf_pages import HEIGHT, LEFT, READING, ROMAN, WIDTH, Sheet, prose, texts, wrapped

SPANISH = (
    "La marea sube y baja dos veces al día porque la Luna atrae el agua de los océanos. En la costa, los pescadores "
    "conocen las horas del año en que el mar se retira, y por eso salen cuando la playa está más ancha. "
    "Los niños buscan conchas entre las rocas mientras el agua vuelve poco a poco hasta el muelle del pueblo."
)
FRENCH = (
    "La mer monte et descend deux fois par jour parce que la Lune attire les eaux. Sur la côte, les pêcheurs "
    "connaissent les heures où elle se retire, et ils sortent quand la plage est la plus large. "
    "Les enfants cherchent des coquillages dans les rochers pendant que le soir tombe sur le port."
)


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr("qacgen_resources.readers.pdf.ocr.tesseract.user_cache_path", lambda name: tmp_path / name)


@pytest.fixture
def tesseract(program):
    program("tesseract")


@pytest.fixture
def no_tesseract(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))


def _scan(sheet, text, turn=0, stamp=""):
    original = Sheet(sheet.path.with_name("original.pdf"))
    original.paragraph(text, size=12)
    picture = pypdfium2.PdfDocument(original.save())[0].render(3, grayscale=True).to_pil()
    sheet.canvas.drawImage(ImageReader(picture.rotate(turn)), 0, 0, WIDTH, HEIGHT)
    sheet.put(stamp, y=400, size=12)
    sheet.turn()


def _typed(sheet, *seeds):
    for seed in seeds:
        sheet.paragraph(prose(seed))
        sheet.turn()


def _scrambled(text):
    return "".join(chr(ord(character) - 29) if character.isalpha() else character for character in text)


def test_only_the_scanned_page_of_a_book_goes_to_ocr(sheet, tesseract):
    _typed(sheet, 1)
    _scan(sheet, prose(2, 9))
    _typed(sheet, 3)
    document = sheet.read()
    assert [(block.text, block.pages[0].page) for block in document.blocks] == [
        (prose(1), 1),
        (prose(2, 9), 2),
        (prose(3), 3),
    ]
    assert document.warnings == ("OCR in English read page 2; formulas and tables there may be wrong.",)


def test_a_scan_is_read_in_its_own_language_and_only_once(sheet, tesseract, monkeypatch):
    _scan(sheet, SPANISH)
    document = sheet.read()
    assert (document.language, texts(document)) == ("es", [SPANISH])

    run = Tesseract._run
    monkeypatch.setattr(
        Tesseract, "_run", lambda self, arguments, data=b"": pytest.fail("ran again") if data else run(self, arguments)
    )
    assert read_pdf(sheet.path, READING) == document


def test_a_scan_that_lies_upside_down_is_turned(sheet, tesseract):
    _scan(sheet, prose(2, 8), turn=180)
    assert texts(sheet.read(language="en")) == [prose(2, 8)]


def test_a_garbled_layer_is_replaced_by_what_the_page_shows(sheet, tesseract):
    hidden = sheet.canvas.beginText(LEFT, 300)
    hidden.setTextRenderMode(3)
    hidden.textLines([_scrambled(line) for line in wrapped(prose(1, 8))])
    sheet.canvas.drawText(hidden)
    _scan(sheet, prose(1, 8))
    assert texts(sheet.read(language="en")) == [prose(1, 8)]


def test_the_sound_layer_of_an_earlier_ocr_is_used_and_has_no_superscripts(sheet, no_tesseract):
    for row, line in enumerate(wrapped(prose(1))):
        x = LEFT
        for index, word in enumerate(line.split()):
            hidden = sheet.canvas.beginText(x, 590 - 12 * row + 1.5 * (index % 2))
            hidden.setTextRenderMode(3)
            hidden.setFont(ROMAN, 10 - 2 * (index % 2))
            hidden.textOut(word + " ")
            sheet.canvas.drawText(hidden)
            x += sheet.canvas.stringWidth(word + " ", ROMAN, 10)
    _scan(sheet, prose(1))
    assert texts(sheet.read()) == [prose(1)]


def test_without_tesseract_a_scan_is_refused_with_what_to_install(sheet, no_tesseract):
    _scan(sheet, prose(1))
    with pytest.raises(InputError, match=r"book\.pdf needs OCR: no text layer on page 1\..*apt install tesseract-ocr"):
        sheet.read()


def test_a_missing_language_pack_is_named(sheet, tesseract, monkeypatch):
    installed = Tesseract.find()
    installed.packs = frozenset({"eng", "osd"})
    monkeypatch.setattr(Tesseract, "find", lambda: installed)
    _scan(sheet, FRENCH)
    with pytest.raises(InputError, match=r"French pack.*tesseract-ocr-fra"):
        sheet.read()


@pytest.mark.parametrize(("ocr", "remedy"), [("auto", "apt install"), ("never", "Set reading.ocr to auto")])
def test_without_ocr_a_garbled_page_is_left_out_with_a_warning(sheet, no_tesseract, ocr, remedy):
    _typed(sheet, 1, 2)
    sheet.paragraph(_scrambled(prose(3)))
    document = sheet.read(ocr=ocr)
    assert texts(document) == [prose(1), prose(2)]
    assert "a garbled text layer on page 3" in document.warnings[0]
    assert remedy in document.warnings[0]


def test_a_long_notice_in_the_margin_does_not_hide_a_scan(sheet, no_tesseract):
    sheet.y = 650
    sheet.paragraph("Lent by the library for private study. No part may be copied or passed on. " * 4, size=6)
    _scan(sheet, prose(1))
    with pytest.raises(InputError, match="needs OCR: no text layer on page 1"):
        sheet.read()


def test_slides_on_a_background_picture_keep_their_own_text(sheet, no_tesseract):
    for seed in range(3):
        sheet.canvas.drawImage(ImageReader(Image.new("L", (8, 8), 230)), 0, 0, WIDTH, HEIGHT)
        sheet.y = 200
        sheet.paragraph(prose(seed, 3), width=150, size=14)
        sheet.turn()
    document = sheet.read()
    assert (texts(document), document.warnings) == ([prose(seed, 3) for seed in range(3)], ())


def test_a_scan_with_a_word_stamped_across_it_is_read_whole(sheet, tesseract):
    _scan(sheet, prose(2, 9), stamp="Library copy")
    assert texts(sheet.read(language="en")) == [prose(2, 9), "Library copy"]


def test_pictures_and_blank_pages_need_no_ocr(sheet, no_tesseract):
    sheet.canvas.drawImage(ImageReader(Image.radial_gradient("L")), 0, 0, WIDTH, HEIGHT)
    sheet.turn()
    sheet.turn()
    _typed(sheet, 1, 2)
    assert sheet.read().warnings == ()


@pytest.mark.parametrize(
    ("line", "is_garbled"),
    [
        ("Ïðèëèâ íà÷èíàåòñÿ óòðîì êîãäà ëóíà ñòîèò âûñîêî", True),
        ("the \ufffd\ufffd\ufffd ri\ufffd\ufffds and f\ufffd\ufffdls t\ufffd\ufffdce", True),
        ("িদেন ǯজায়ার িফের আেস ǯভােরর িদেক", True),
        ("Avgvi †mvbvi evsjv Avwg †Zvgvq fv‡jvevwm wPiw`b", True),
        ("Uif ujef sjtft boe gbmmt uxjdf fwfsz ebz cfdbvtf", True),
        ("দিনে জোয়ার ফিরে আসে ভোরের দিকে", False),
        ("Прилив начинается утром, когда луна стоит высоко", False),
        ("Die Gezeitenkräfte verschieben selbstverständlich Wassermassen durchs Meer", False),
        ("Příliv začíná ráno, když měsíc stojí vysoko nad čtvrtí", False),
        ("Thủy triều lên xuống hai lần mỗi ngày ở vùng biển", False),
        ("潮は一日に二回、 満ち引きを繰り返します。 月の引力が原因です。", False),
        ("The mRNA leaves the nucleus, and NADPH feeds the cycle in plants", False),
    ],
)
def test_garbled_text_is_told_from_sound_text_in_any_script(line, is_garbled):
    pieces = [Piece(line, 60, 400, 90 + 12 * row, 10, Font("Serif")) for row in range(5)]
    assert garbled_pages([Page(1, WIDTH, HEIGHT, pieces)]) == ({1} if is_garbled else set())


@pytest.mark.parametrize(("garbled", "is_marked"), [(1, False), (5, True)])
def test_one_odd_word_condemns_its_line_only_in_a_garbled_book(garbled, is_marked):
    pages = []
    for number in range(1, 11):
        text = prose(number, 10)
        lines = ["HTML Basics", "NaOH", *wrapped(_scrambled(text) if number <= garbled else text)]
        pages.append(Page(number, WIDTH, HEIGHT, [Piece(line, 60, 400, 90, 10, Font("Serif")) for line in lines]))
    assert garbled_pages(pages) == set(range(1, garbled + 1))
    assert [bool(piece.unreadable) for piece in pages[-1].pieces[:2]] == [is_marked] * 2
