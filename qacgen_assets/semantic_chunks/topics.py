"""Divides a chapter at its headings, and tells from each heading what stands beneath it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from qacgen_assets.semantic_chunks.labels import opening_label
from qacgen_resources.lake.rows.text import Block, Chapter
from qacgen_resources.language.names import TitleKind, title_kind

_APPARATUS = ("contents", "references", "objectives", "exercise", "maybe_exercise", "summary", "glossary", "notes")
_CREDITS = ("front", "back")
_TASK = re.compile(r"^\(?(?:\d+(?:[.-]\d+)?|[a-e])[.):]|[?？]\s*$|_{3}", re.MULTILINE)


@dataclass
class Topic:
    """The text between two headings. The heading of an example or a theorem stays among the blocks."""

    section: Block | None
    heading_path: tuple[str, ...]
    kind: TitleKind | None
    """What the nearest telling heading above makes of it; None for ordinary text."""
    blocks: list[Block] = field(default_factory=list)


def split_topics(chapter: Chapter) -> list[Topic]:
    """In reading order. Topics without text are kept, so that every section has one."""
    blocks = chapter.blocks
    chapter_kind = _heading_kind(chapter.title, blocks) if chapter.kind != "body" or not chapter.number else None
    if chapter_kind in _CREDITS:
        chapter_kind = None
    topics = [Topic(None, (chapter.title,), chapter_kind)]
    above: list[tuple[int, Topic]] = []
    for index, block in enumerate(blocks):
        level = block.level or 0
        if block.kind != "heading" or (level > 2 and opening_label(block)):
            topics[-1].blocks.append(block)
        elif level < 2:
            above.clear()
            # A part's introduction speaks of several chapters, and belongs to none.
            topics.append(Topic(None, (chapter.title,), "front" if level == 0 else chapter_kind))
        else:
            while above and above[-1][0] >= level:
                above.pop()
            parent = above[-1][1] if above else topics[0]
            own = _heading_kind(block.text, _beneath(blocks, index))
            kind = parent.kind if parent.kind == "exercise" else own or parent.kind
            topics.append(Topic(block if level == 2 else parent.section, (*parent.heading_path, block.text), kind))
            above.append((level, topics[-1]))
    return topics


def _beneath(blocks: Sequence[Block], index: int) -> Sequence[Block]:
    """A sample of what a heading stands over."""
    level = blocks[index].level or 0
    following = blocks[index + 1 : index + 40]
    ends = (place for place, block in enumerate(following) if block.kind == "heading" and (block.level or 0) <= level)
    return following[: next(ends, None)]


def _heading_kind(title: str, beneath: Sequence[Block]) -> TitleKind | None:
    kind = title_kind(title)
    if kind == "maybe_exercise":
        return "exercise" if _share(beneath, _is_task) >= 0.4 else None
    # A section on references in a programming language, or on the objectives of a policy, is ordinary prose.
    if kind in ("references", "objectives", "contents", *_CREDITS) and _share(beneath, _is_exposition) > 0.5:
        return None
    return kind if kind in _APPARATUS or kind in _CREDITS else None


def _share(blocks: Sequence[Block], test: Callable[[Block], bool]) -> float:
    """The share of the running text that passes the test."""
    running = [block for block in blocks if block.kind in ("prose", "list")]
    return sum(len(block.text) for block in running if test(block)) / max(sum(len(b.text) for b in running), 1)


def _is_task(block: Block) -> bool:
    return bool(_TASK.search(block.text)) or opening_label(block) == "exercise"


def _is_exposition(block: Block) -> bool:
    text = block.text
    return block.kind == "prose" and len(text) > 200 and not re.search(r"\b(?:1[5-9]|20)\d\d\b|https?:|www\.", text)
