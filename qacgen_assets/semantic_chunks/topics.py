"""Divides a chapter at its headings, and tells from each heading what stands beneath it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from qacgen_assets.semantic_chunks.evidence import asks_something
from qacgen_assets.semantic_chunks.labels import opening_label
from qacgen_resources.lake.rows.text import Block, Chapter
from qacgen_resources.language.names import LabelKind, TitleKind, has_words_of_its_own, may_head_tasks, title_kind

_APPARATUS = ("contents", "references", "objectives", "exercise", "maybe_exercise", "summary", "glossary", "notes")
_CREDITS = ("front", "back")
_TASK = re.compile(
    r"^\(?(?:\d+(?:[.-]\d+)?|[a-e])[.):]|[?？]\s*$|_{3}|^(?:Use|Refer to) .{0,60} to answer the (?:next|following)\b",
    re.MULTILINE,
)
_FIELD_TO_FILL_IN = re.compile(r"(?:names?|date|class(?: time)?|period|(?:lab )?partners?|nombres?|fecha):[ _]*", re.I)
_INTRODUCES = re.compile(r"^[^:]{20,}:$|\b(?:as shown|as follows|like this)\b")
_FEWEST_HEADWORDS = 3
_LONGEST_LABEL = 200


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
        if block.kind != "heading":
            if _is_past_objectives(topics[-1], block):
                parent = above[-2][1] if len(above) > 1 else topics[0]
                topics.append(
                    Topic(topics[-1].section, topics[-1].heading_path[:-1] or parent.heading_path, parent.kind)
                )
                if above:  # nor are the lesser headings that follow part of the box
                    above[-1] = (above[-1][0], topics[-1])
            topics[-1].blocks.append(block)
        elif level > 2 and topics[-1].kind == "glossary" and above and level > above[-1][0]:
            topics[-1].blocks.append(block.model_copy(update={"kind": "prose", "terms": (block.text,)}))
        elif level > 2 and (opening_label(block) or _interrupts_example(blocks, index)):
            topics[-1].blocks.append(block)
        elif level < 2:
            above.clear()
            # A part's introduction speaks of several chapters, and belongs to none.
            topics.append(Topic(None, (chapter.title,), "front" if level == 0 else chapter_kind))
        else:
            while above and above[-1][0] >= level:
                above.pop()
            parent = above[-1][1] if above else topics[0]
            own = _heading_kind(block.text, _beneath(blocks, index), is_numbered=bool(block.number))
            if own in _CREDITS and block.number:
                own = None
            kind = parent.kind if parent.kind == "exercise" else own or parent.kind
            topics.append(Topic(block if level == 2 else parent.section, (*parent.heading_path, block.text), kind))
            above.append((level, topics[-1]))
    return topics


def _is_past_objectives(topic: Topic, block: Block) -> bool:
    """Objectives are a list in a box; the prose after it is the chapter's own again, though no heading says so."""
    is_after_list = bool(topic.blocks) and topic.blocks[-1].kind == "list"
    return (
        topic.kind in ("objectives", "contents") and is_after_list and block.kind == "prose" and len(block.text) > 150
    )


def _interrupts_example(blocks: Sequence[Block], index: int) -> bool:
    """Whether a minor heading, such as a tip's, stands between an example and one of its solutions."""
    return _nearest_label(blocks[index + 1 : index + 16]) == "solution" and _nearest_label(
        blocks[max(index - 15, 0) : index][::-1]
    ) in ("example", "solution")


def _nearest_label(blocks: Sequence[Block]) -> LabelKind | None:
    for block in blocks:
        if block.kind == "heading" and (block.level or 0) <= 2:
            break
        if (label := opening_label(block)) and label != "caption":
            return label
    return None


def _beneath(blocks: Sequence[Block], index: int) -> Sequence[Block]:
    """A sample of what a heading stands over."""
    level = blocks[index].level or 0
    following = blocks[index + 1 : index + 40]
    ends = (place for place, block in enumerate(following) if block.kind == "heading" and (block.level or 0) <= level)
    return following[: next(ends, None)]


def _heading_kind(title: str, beneath: Sequence[Block], *, is_numbered: bool = False) -> TitleKind | None:
    kind = title_kind(title)
    if _is_a_worksheet(title, beneath):
        return "exercise"
    if kind == "glossary" and not is_numbered and _has_headwords(beneath):
        return kind
    if may_head_tasks(title):
        return "exercise" if _share(beneath, _is_task) >= 0.4 else None
    # A section on references in a programming language, or on the objectives of a policy, is ordinary prose.
    is_ambiguous = kind in _CREDITS or (kind in ("references", "objectives", "contents") and " " not in title)
    is_ambiguous = is_ambiguous or title.lower() in ("key concepts", "key terms", "vocabulary")
    if is_ambiguous and _share(beneath, _is_exposition) > 0.5:
        return None
    if kind in ("references", "exercise") and has_words_of_its_own(title) and _share(beneath, _only_explains) > 0.8:
        return None
    return kind if kind in _APPARATUS or kind in _CREDITS else None


def _is_a_worksheet(title: str, beneath: Sequence[Block]) -> bool:
    """It opens with places for the student's name and class. Its title may be that of any section."""
    fields, is_after_a_sentence = 0, False
    for block in beneath[:6]:
        text = block.text
        if len(text) >= _LONGEST_LABEL or _INTRODUCES.search(text) or (block.kind == "heading" and text != title):
            break
        # A text may speak of a form's fields, but leaves no blanks to write in.
        if not _FIELD_TO_FILL_IN.sub("", text) and ("_" in text or not is_after_a_sentence):
            fields += len(_FIELD_TO_FILL_IN.findall(text))
        is_after_a_sentence |= text.endswith(".")
    return fields >= 2


def _has_headwords(beneath: Sequence[Block]) -> bool:
    return sum(block.kind == "heading" for block in beneath) >= _FEWEST_HEADWORDS


def _share(blocks: Sequence[Block], test: Callable[[Block], bool]) -> float:
    """The share of the running text that passes the test."""
    running = [block for block in blocks if block.kind in ("prose", "list")]
    return sum(len(block.text) for block in running if test(block)) / max(sum(len(b.text) for b in running), 1)


def _is_task(block: Block) -> bool:
    return bool(_TASK.search(block.text)) or opening_label(block) == "exercise"


def _is_exposition(block: Block) -> bool:
    text = block.text
    return block.kind == "prose" and len(text) > 200 and not re.search(r"\b(?:1[5-9]|20)\d\d\b|https?:|www\.", text)


def _only_explains(block: Block) -> bool:
    return _is_exposition(block) and not (_is_task(block) or asks_something(block))
