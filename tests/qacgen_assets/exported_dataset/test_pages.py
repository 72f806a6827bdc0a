from qacgen_assets.exported_dataset.pages import Pages
from qacgen_resources.lake.rows.books import ChapterBlock
from qacgen_resources.lake.rows.items import Evidence
from qacgen_resources.lake.rows.text import Chunk, PageStart

TEXT = "Air is heavy. Water is wet."
TWO_PAGES = (PageStart(offset=0, page=4, label="iv"), PageStart(offset=14, page=5, label="v"))


def cite(start, end, chunk_pages=TWO_PAGES, book_pages=TWO_PAGES, book_text=TEXT):
    links = dict.fromkeys(("section", "parent_id", "previous_id", "next_id"))
    fields = {"book": "b", "level": "passage", "kind": "prose", "position": 0, "heading_path": (), "is_evidence": True}
    chunk = Chunk(id="c", chapter_key="air", text=TEXT, pages=chunk_pages, **fields, **links)
    pages = Pages([ChapterBlock(chapter_key="air", kind="prose", text=book_text, pages=book_pages)])
    found = pages.citation(Evidence(chunk_id="c", chapter_key="air", start=start, quote=TEXT[start:end]), chunk)
    return found.page, found.page_end, found.page_label, found.verified


def test_a_quote_gets_its_own_pages_not_its_chunks():
    assert cite(0, 13) == (4, 4, "iv", True)
    assert cite(14, 27) == (5, 5, "v", True)
    assert cite(0, 27) == (4, 5, "iv", True)


def test_a_quote_that_is_not_on_the_page_it_would_cite_is_not_verified():
    assert cite(14, 27, chunk_pages=TWO_PAGES[:1]) == (4, 4, "iv", False)
    assert cite(0, 13, book_text=TEXT.replace("heavy", "light")) == (4, 4, "iv", False)


def test_a_source_without_pages_is_checked_by_chapter():
    assert cite(0, 13, (), ()) == (None, None, None, True)
    assert cite(0, 13, (), (), "Other text.") == (None, None, None, False)
