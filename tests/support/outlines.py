"""Outlines of books that have no text."""

from qacgen_resources.lake.rows.books import Outline, OutlineChapter


def chapter(key, capacity=10, number=None, title=None, kind="body"):
    versions = {"text_version": "", "layout_version": ""}
    return OutlineChapter(
        key=key, number=number, title=title or key, kind=kind, page=1, sections=(), capacity=capacity, **versions
    )


def outline(*chapters):
    return Outline(title="Book", language="en", pages=1, warnings=(), chapters=chapters)
