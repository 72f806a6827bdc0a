import re

from hypothesis import given
from hypothesis import strategies as st

from qacgen_assets.parsed_markdown.chapter_slugs import chapter_slugs
from qacgen_resources.lake.rows.text import Chapter


def slugs(*titles):
    fields = {"number": None, "kind": "body", "page": None, "sections": (), "blocks": ()}
    return chapter_slugs([Chapter(title=title, **fields) for title in titles])


def test_a_slug_reads_like_its_title():
    assert slugs("Newton’s Laws", "¿Por qué?", "Review", "Review") == ["newtons-laws", "por-que", "review", "review-2"]


def test_a_title_in_another_script_keeps_its_slug_when_a_chapter_is_put_in_front():
    assert slugs("潮汐", "জোয়ার")[1] == slugs("জোয়ার")[0]


@given(st.lists(st.one_of(st.text(), st.sampled_from(["a", "a 2", "CON", "../..", "x" * 300]))))
def test_slugs_are_unique_and_safe(titles):
    found = slugs(*titles)
    assert len(set(found)) == len(titles)
    assert all(re.fullmatch(r"[a-z0-9][a-z0-9-]{0,63}", slug) and slug != "con" for slug in found)
