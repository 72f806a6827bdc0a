"""Groups a topic's blocks into the units that a reader would not want cut."""

from collections.abc import Sequence
from dataclasses import dataclass

from qacgen_assets.semantic_chunks.evidence import is_apparatus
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
_STATEMENT_REACH = 2500
_UNMARKED_REACH = 3000
_MARKED_REACH = 10_000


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
        if (block.kind == "caption" or is_caption) and "table" in beside and not _names_figure(block):
            flow.append(block.model_copy(update={"kind": "caption"}))
        elif is_caption and block.kind != "heading":
            asides.append(Unit("caption", [block]))
        elif block.kind in _ASIDES and label not in _OPENERS and not (block.role and block.kind == "note"):
            asides.append(Unit(_ASIDES[block.kind], [block], is_apparatus([block])))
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
        kind = flow[start].role or _OPENERS.get(labels[start])
        if flow[start].role:
            end = start + 1
            while end < len(flow) and flow[end].role == kind and not flow[end].opens_role:
                end += 1
        elif kind:
            end = _labelled_end(flow, labels, start, kind)
        else:
            end = _sentence_end(flow, labels, start)
        blocks = [block for block in flow[start:end] if block.kind != "heading"]
        if blocks:
            units.append(Unit(kind or _plain_kind(blocks), blocks, not kind and is_apparatus(blocks)))
        start = end
    return units


def _labelled_end(flow: list[Block], labels: list[LabelKind | None], start: int, kind: ChunkKind) -> int:
    """A unit runs through its proof or solution to its end mark; without one, to where the text moves on."""
    last_part = start
    if kind in _SECOND_HALF and labels[start] != _SECOND_HALF[kind]:
        stop, is_reached = _next_stop(flow, labels, start, _STATEMENT_REACH)
        if is_reached and stop < len(flow) and labels[stop] == _SECOND_HALF[kind]:
            last_part = stop
    while True:
        stop, is_reached = _next_stop(flow, labels, last_part, _MARKED_REACH)
        # An example in several parts has a solution after each.
        if not (is_reached and stop < len(flow) and labels[stop] == "solution" and kind in ("example", "exercise")):
            break
        last_part = stop
    if is_reached and has_end_mark(flow[stop - 1]):
        return stop
    is_worked = labels[last_part] in ("proof", "solution") or kind in ("example", "exercise")
    next_label = labels[stop] if stop < len(flow) else None
    # Text that runs straight up to the next of its kind, or to a heading, has no room for anything else.
    if is_worked and is_reached and sum(len(block.text) for block in flow[last_part:stop]) <= _UNMARKED_REACH:
        is_series = next_label in ("example", "exercise") or kind == "exercise"
        if is_series or _is_mostly_working(flow[last_part:stop]):
            return stop
    end = _sentence_end(flow, labels, last_part)
    while is_worked and end < stop and _is_mostly_working(flow[end : (further := _sentence_end(flow, labels, end))]):
        end = further
    return end


def _next_stop(flow: list[Block], labels: list[LabelKind | None], start: int, reach: int) -> tuple[int, bool]:
    """The index after the next end mark, or of the next label, and whether either lies within reach."""
    for index in range(start + 1, len(flow)):
        if has_end_mark(flow[index - 1]) or labels[index] in _OPENERS or flow[index].role:
            return index, True
        reach -= len(flow[index].text)
        if reach < 0:
            return index, False
    return len(flow), True


def _is_mostly_working(blocks: Sequence[Block]) -> bool:
    """Whether the blocks calculate rather than explain."""
    explaining = (block for block in blocks if block.kind not in _DISPLAYS and "=" not in block.text)
    return sum(len(block.text) for block in explaining) <= 250 * sum(block.kind in _DISPLAYS for block in blocks) + sum(
        len(block.text) // 2 for block in blocks if "=" in block.text
    )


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


_DISPLAY_KINDS: tuple[ChunkKind, ...] = ("table", "equation", "code")
