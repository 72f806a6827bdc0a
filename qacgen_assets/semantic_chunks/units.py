"""Groups a topic's blocks into the units that a reader would not want cut."""

from collections.abc import Sequence
from dataclasses import dataclass

from qacgen_assets.semantic_chunks.evidence import (
    asks_something,
    is_apparatus,
    is_option,
    is_scrap,
    is_task,
    opens_options,
)
from qacgen_assets.semantic_chunks.labels import has_end_mark, opening_label
from qacgen_resources.lake.rows.text import Block, ChunkKind
from qacgen_resources.language.names import LabelKind

_ASIDES: dict[str, ChunkKind] = {"caption": "caption", "footnote": "note", "note": "note"}
_OPENERS: dict[LabelKind | None, ChunkKind] = {
    "definition": "definition", "theorem": "theorem", "proof": "theorem",
    "example": "example", "solution": "example", "exercise": "exercise",
}  # fmt: skip
_SECOND_HALF: dict[ChunkKind, LabelKind] = {"theorem": "proof", "example": "solution", "exercise": "solution"}
_DISPLAYS = ("equation", "code", "list", "table")
# How far to look for a unit's proof or solution, and for its end, in characters.
_UNMARKED_REACH = 3000
_MARKED_REACH = 10_000
_LONGEST_REMARK = 400
_LONGEST_STEP = 600
_LONGEST_RESULT = 200
_DISPLAY_KINDS: tuple[ChunkKind, ...] = ("table", "equation", "code")


@dataclass
class Unit:
    kind: ChunkKind
    blocks: list[Block]
    is_apparatus: bool = False
    """Learning objectives, a list of references or the like, which is no evidence."""


def find_units(blocks: Sequence[Block]) -> tuple[list[Unit], list[Unit]]:
    """The running text's units, and apart from them the captions and notes, which would interrupt it."""
    flow: list[Block] = []
    asides: list[Unit] = []
    for index, block in enumerate(blocks):
        label = opening_label(block)
        is_caption = label == "caption" and len(block.text) < 600
        beside = [blocks[place].kind for place in (index - 1, index + 1) if 0 <= place < len(blocks)]
        if len(block.text) == 1 and has_end_mark(block):
            flow.append(block.model_copy(update={"kind": "prose"}))
        elif (block.kind == "caption" or is_caption) and "table" in beside and not _names_figure(block):
            flow.append(block.model_copy(update={"kind": "caption"}))
        elif is_caption and block.kind != "heading":
            asides.append(Unit("caption", [block], is_scrap(block)))
        elif block.kind in _ASIDES and label not in _OPENERS and not (block.role and block.kind == "note"):
            asides.append(Unit(_ASIDES[block.kind], [block], is_scrap(block) or is_apparatus([block])))
        else:
            flow.append(block)
    return _flow_units(flow), asides


def _names_figure(block: Block) -> bool:
    return block.text[:3].lower() in ("fig", "abb", "рис")


def _flow_units(flow: list[Block]) -> list[Unit]:
    labels = [opening_label(block) for block in flow]
    units = []
    start = 0
    while start < len(flow):
        # The printed label outranks the markup, since LaTeX converters call every numbered box a theorem.
        role = flow[start].role
        kind = _OPENERS.get(labels[start]) or role
        if role:
            end = start + 1
            while end < len(flow) and flow[end].role == role and not flow[end].opens_role:
                end += 1
            if kind and end < len(flow) and labels[end] and labels[end] == _SECOND_HALF.get(kind):
                end = _labelled_end(flow, labels, end, kind)
        elif kind:
            end = _labelled_end(flow, labels, start, kind)
        else:
            end = _sentence_end(flow, labels, start)
        blocks = [block for block in flow[start:end] if block.kind != "heading"]
        if blocks:
            kind = kind or ("exercise" if is_task(blocks) else None)
            units.append(Unit(kind or _plain_kind(blocks), blocks, not kind and is_apparatus(blocks)))
        start = end
    return units


def _labelled_end(flow: list[Block], labels: list[LabelKind | None], start: int, kind: ChunkKind) -> int:
    """A unit runs through its proof or solution to its end mark; without one, to where the text moves on."""
    last_part = _last_part(flow, labels, start, kind)
    stop, is_reached = _next_stop(flow, labels, last_part, _MARKED_REACH)
    if is_reached and has_end_mark(flow[stop - 1]):
        return stop
    end = _sentence_end(flow, labels, last_part)
    if labels[last_part] not in ("proof", "solution") and kind not in ("example", "exercise"):
        return end
    # Half a proof is worse than one with a remark after it; and between two exercises stands nothing else.
    _, is_near = _next_stop(flow, labels, last_part, _UNMARKED_REACH)
    if is_near and (kind == "theorem" or (kind == "exercise" and labels[stop : stop + 1] == ["exercise"])):
        return stop
    if kind != "exercise" or last_part != start:
        return _working_end(flow, labels, end, stop)
    while end < stop and len(flow[end].text) <= _LONGEST_STEP and asks_something(flow[end]):
        end = _sentence_end(flow, labels, end)
    return end


def _last_part(flow: list[Block], labels: list[LabelKind | None], start: int, kind: ChunkKind) -> int:
    """Where the unit's proof or solution starts; its last, since an example in several parts has one for each."""
    while kind in _SECOND_HALF and labels[start] != "proof":
        stop, is_near = _next_stop(flow, labels, start, _UNMARKED_REACH)
        if not is_near or labels[stop : stop + 1] != [_SECOND_HALF[kind]]:
            break
        start = stop
    return start


def _working_end(flow: list[Block], labels: list[LabelKind | None], end: int, stop: int) -> int:
    """Working goes on for as long as it shows formulas or code, with only a short remark between them."""
    place, remark = end, 0
    while place < stop and remark <= _LONGEST_REMARK:
        step = flow[place : (place := _sentence_end(flow, labels, place))]
        if any(block.kind in _DISPLAYS or "=" in block.text for block in step) and len(step[0].text) <= _LONGEST_STEP:
            end, remark = place, 0
        else:
            remark += sum(len(block.text) for block in step)
    # A short line with a number in it states the result.
    is_result = end < stop and len(flow[end].text) < _LONGEST_RESULT and any(map(str.isdigit, flow[end].text))
    return end + is_result


def _next_stop(flow: list[Block], labels: list[LabelKind | None], start: int, reach: int) -> tuple[int, bool]:
    """The index after the next end mark, or of the next label, and whether either lies within reach."""
    for index in range(start + 1, len(flow)):
        if has_end_mark(flow[index - 1]) or labels[index] in _OPENERS or flow[index].role:
            return index, True
        reach -= len(flow[index].text)
        if reach < 0:
            return index, False
    return len(flow), True


def _sentence_end(flow: list[Block], labels: list[LabelKind | None], start: int) -> int:
    """The end of a paragraph, with the displays that it introduces and the text that carries on after them."""
    end = start + 1
    while end < len(flow) and labels[end] not in _OPENERS and not flow[end].role:
        if not _carries_on(flow[end - 1], flow[end], is_label=end == start + 1 and labels[start] in _OPENERS):
            break
        end += 1
    return end


def _carries_on(before: Block, block: Block, is_label: bool) -> bool:
    if is_label and (before.kind == "heading" or len(before.text) < 25):
        return True
    if before.text in before.terms or (len(block.text) == 1 and has_end_mark(block)):
        return True
    if (is_option(block) and before.kind in ("prose", "list")) or opens_options(before, block):
        return True
    if "caption" in (before.kind, block.kind):
        return "table" in (before.kind, block.kind)
    is_open = before.text.rstrip()[-1:] not in '.!?。।"”)'
    if block.kind in ("equation", "code"):
        return before.kind != "table"
    if block.kind == "list":
        return before.kind in ("list", "equation") or (before.kind == "prose" and is_open)
    if block.kind == "table":
        return before.kind == "prose" and before.text.endswith(":")
    return before.text.endswith(":") or (before.kind in _DISPLAYS and block.text[:1].islower())


def _plain_kind(blocks: Sequence[Block]) -> ChunkKind:
    kinds = {block.kind for block in blocks}
    return next((kind for kind in _DISPLAY_KINDS if kind in kinds), "prose")
