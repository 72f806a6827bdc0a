"""Where a PDF's words stand according to Poppler, which shares no code with the PDFium that the studio uses."""

import html
import re
import subprocess
import unicodedata

_WORD = re.compile(r'<word xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)">(.*?)</word>')


def letters(text):
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text).lower())


def words_under(pdf, page, boxes):
    """The words whose middle lies in a box: left, top, right and bottom, in shares of the page."""
    command = ["pdftotext", "-bbox", "-cropbox", "-f", str(page), "-l", str(page), str(pdf), "-"]
    found = subprocess.run(command, capture_output=True, text=True, errors="replace", check=True).stdout
    width, height = map(float, re.search(r'<page width="(.+?)" height="(.+?)"', found).groups())
    words = [
        ((float(left) + float(right)) / 2 / width, (float(top) + float(bottom)) / 2 / height, html.unescape(text))
        for left, top, right, bottom, text in _WORD.findall(found)
    ]
    return [text for box in boxes for x, y, text in sorted(words) if box[0] <= x <= box[2] and box[1] <= y <= box[3]]
