"""Turns one topic into passages, each with its kind and whether it is evidence."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from qacgen_assets.semantic_chunks.cutting import cut_units
from qacgen_assets.semantic_chunks.evidence import is_readable
from qacgen_assets.semantic_chunks.glossary import as_entries
from qacgen_assets.semantic_chunks.joined_text import JoinedText
from qacgen_assets.semantic_chunks.labels import with_label_set_off
from qacgen_assets.semantic_chunks.splitters import Embed, split_with_llama_index
from qacgen_assets.semantic_chunks.topics import Topic
from qacgen_assets.semantic_chunks.units import Unit, find_units
from qacgen_resources.lake.rows.text import Block, ChunkKind, PagedText
from qacgen_resources.language.names import TitleKind
from qacgen_resources.settings.orchestrator import ChunkingSettings

_KIND_UNDER: dict[TitleKind | None, ChunkKind] = {
    "exercise": "exercise", "summary": "summary", "glossary": "glossary", "notes": "note",
}  # fmt: skip
_EVIDENCE_UNDER = (None, "summary", "glossary")
_RUNNING = ("prose", "equation", "code")
_WHOLE = ("definition", "theorem", "example", "equation", "table", "code")
_DEFINES = re.compile(
    r",? (?:is|are|refers to|means|es|son|est|sont|ist|sind|é|são|è) "
    r"(?:an?|the|defined|el|la|las?|los|l[e']s?|una?|une|ein\w*|d[eia]\w|uma?|[oa]s?)\b"
)


@dataclass(frozen=True)
class Passage:
    content: PagedText
    kind: ChunkKind
    is_evidence: bool


def topic_passages(topic: Topic, language: str, settings: ChunkingSettings, embed: Embed | None) -> Iterator[Passage]:
    """The running text in order, then its captions and notes."""
    flow, asides = find_units(as_entries(topic.blocks) if topic.kind == "glossary" else topic.blocks)
    imposed = _KIND_UNDER.get(topic.kind)
    keeps_units = settings.splitter == "structure"
    if topic.kind in _EVIDENCE_UNDER:
        runs = [*_runs(flow, keeps_units and not imposed), *_aside_runs(asides)]
    else:
        runs = [run for run in (flow, asides) if run]
    for run in runs:
        joined = JoinedText([with_label_set_off(block) for unit in run for block in unit.blocks])
        if keeps_units:
            ranges = cut_units(
                joined, run, [unit.kind in _WHOLE and topic.kind in _EVIDENCE_UNDER for unit in run], language, settings
            )
        else:
            ranges = split_with_llama_index(joined.text, language, settings, embed)
        unit_kinds = [unit.kind for unit in run for _ in unit.blocks]
        for start, end in (joined.trimmed(*found) for found in ranges):
            if start == end:
                continue
            content, touched = joined.slice(start, end), joined.block_range(start, end)
            kinds = {unit_kinds[index] for index in touched}
            own = _kind(content, kinds, [joined.blocks[index] for index in touched])
            kind = "exercise" if "exercise" in kinds else imposed or own
            is_usable = topic.kind in _EVIDENCE_UNDER and kind != "exercise" and not run[0].is_apparatus
            yield Passage(content, kind, is_usable and is_readable(content))


def _runs(units: Sequence[Unit], keeps_apart: bool) -> list[list[Unit]]:
    """Stretches whose units may share a passage. Evidence never shares one with what is not."""
    runs: list[list[Unit]] = []
    for unit in units:
        last = runs[-1][-1] if runs else None
        if (
            last
            and (last.is_apparatus, last.kind == "exercise") == (unit.is_apparatus, unit.kind == "exercise")
            and (not keeps_apart or (last.kind in _RUNNING and unit.kind in _RUNNING))
        ):
            runs[-1].append(unit)
        else:
            runs.append([unit])
    return runs


def _aside_runs(asides: Sequence[Unit]) -> list[list[Unit]]:
    """Each caption or note is a passage. Those that are no evidence are only gathered, so that no text is lost."""
    scraps = [Unit("note", aside.blocks, True) for aside in asides if aside.is_apparatus]
    alone = [[aside] for aside in asides if not aside.is_apparatus]
    return [*alone, scraps] if scraps else alone


def _kind(content: PagedText, unit_kinds: set[ChunkKind], blocks: Sequence[Block]) -> ChunkKind:
    if len(unit_kinds) == 1 and unit_kinds.isdisjoint(_RUNNING):
        return next(iter(unit_kinds))
    if any(block.kind == "equation" for block in blocks):
        return "equation"
    if 3 * sum(len(block.text) for block in blocks if block.kind == "code") >= len(content.text):
        return "code"
    is_one_paragraph = sum(block.kind == "prose" for block in blocks) == 1
    return "definition" if is_one_paragraph and _opens_by_defining(content) else "prose"


def _opens_by_defining(content: PagedText) -> bool:
    """As in "A **tide** is the…": the passage starts with a term that the book emphasises, and says what it is."""
    term = content.terms[0] if content.terms else ""
    place = content.text.find(term, 0, len(term) + 5)
    is_asked = "?" in content.text.partition(". ")[0]
    return bool(term and place >= 0 and not is_asked and _DEFINES.match(content.text, place + len(term)))
