"""Lays out an inspection for a terminal."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from rich.cells import cell_len, set_cell_size

from qacgen_assets.semantic_chunks.inspection import Inspection
from qacgen_resources.lake.rows.text import Chapter, Chunk
from qacgen_resources.language.codes import language_name

_TITLE_WIDTH = 56
# A book's text must not be able to move the cursor or reverse the line.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def outline_lines(inspection: Inspection) -> list[str]:
    """The outline with counts of passages, then their kinds, then the warnings, where they will be seen."""
    book = inspection.book
    body = sum(chapter.kind == "body" for chapter in book.chapters)
    extent = _counted(book.pages, "page") if book.pages else "no pages (cited by section)"
    lines = [book.title, f"{language_name(book.language)}, {extent}, {_counted(body, 'chapter')}", ""]
    lines.append(_row("", "page" if book.pages else "", "chunks", "evidence"))
    kinds: Counter[str] = Counter()
    for chapter, chunks in zip(book.chapters, inspection.chunks, strict=True):
        lines += _chapter_lines(chapter, chunks)
        kinds.update(chunk.kind for chunk in chunks if chunk.level == "passage")
    evidence = sum(chunk.is_evidence for chunks in inspection.chunks for chunk in chunks)
    lines += [
        "",
        f"{_counted(kinds.total(), 'chunk')}: " + ", ".join(f"{n:,} {kind}" for kind, n in kinds.most_common()),
    ]
    lines.append(f"{evidence:,} of them can be evidence for questions.")
    lines += [f"Warning: {warning}" for warning in inspection.warnings] or ["No warnings."]
    return [_CONTROL.sub(" ", line) for line in lines]


def _chapter_lines(chapter: Chapter, chunks: Sequence[Chunk]) -> Iterator[str]:
    passages = [chunk for chunk in chunks if chunk.level == "passage"]
    mark = "" if chapter.kind == "body" else f"({chapter.kind}) "
    yield _counts_row(mark + _name(chapter.number, chapter.title), chapter.page, passages)
    if chapter.kind == "body":
        children = defaultdict(list)
        for passage in passages:
            children[passage.parent_id].append(passage)
        parents = (chunk for chunk in chunks if chunk.level == "section")
        for section, parent in zip(chapter.sections, parents, strict=True):
            yield _counts_row("    " + _name(section.number, section.title), section.page, children[parent.id])


def _counts_row(name: str, page: int | None, passages: Sequence[Chunk]) -> str:
    return _row(name, str(page or ""), str(len(passages)), str(sum(passage.is_evidence for passage in passages)))


def _row(name: str, page: str, chunks: str, evidence: str) -> str:
    fitted = set_cell_size(name, _TITLE_WIDTH - 1) + ("…" if cell_len(name) >= _TITLE_WIDTH else " ")
    return f"{fitted} {page:>5} {chunks:>7} {evidence:>9}"


def _name(number: str | None, title: str) -> str:
    return f"{number} {title}" if number else title


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
