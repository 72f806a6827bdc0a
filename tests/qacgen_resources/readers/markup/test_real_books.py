import json
import re

from qacgen_resources.readers import read_book
from tests.support.sources import DEFAULTS, texts


def test_the_biology_book_has_its_true_outline_and_no_markup(shared):
    book = read_book(shared / "books/biology_openstax_concepts.md", DEFAULTS.reading)
    truth = map(json.loads, (shared / "books/truth/biology_openstax_concepts.toc.jsonl").read_text().splitlines())
    found = [(each.number, each.title) for chapter in book.chapters[1:] for each in (chapter, *chapter.sections)]
    assert found == [(entry["number"], re.sub(r"[\\*]", "", entry["title"])) for entry in truth]
    assert [text for _, text in texts(book) if re.search(r"</?[a-z]+[ >]|\{:|\]\(|\*\*|&#?\w+;|\[link", text)] == []


def test_the_history_book_has_its_25_chapters_without_its_parts(shared):
    book = read_book(shared / "books/history_united_states_beard.html", DEFAULTS.reading)
    numbers = [chapter.number for chapter in book.chapters if chapter.kind == "body"]
    assert (len(numbers), numbers[0], numbers[-1], book.language) == (25, "I", "XXV", "en")


def test_the_epub_has_its_chapters_between_preface_and_appendices(shared):
    book = read_book(shared / "books/cs_python_for_informatics.epub", DEFAULTS.reading)
    assert [chapter.number for chapter in book.chapters if chapter.kind == "body"] == [str(n) for n in range(1, 17)]
    assert [chapter.number for chapter in book.chapters if chapter.kind == "back"] == [*"ABCD", None]
