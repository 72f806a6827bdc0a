"""The dataset card: what a version covers, how it is mixed, how hard it is, and what it cost."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from statistics import fmean

from qacgen_assets.preview import markdown_table, plain
from qacgen_resources.lake.rows.dataset import DatasetItem, Manifest
from qacgen_resources.lake.versions import PARQUET
from qacgen_resources.settings import Settings

_FRONT_MATTER = """---
pretty_name: {name}
language: [{language}]
task_categories: [question-answering, text-retrieval]
configs:
  - config_name: default
    data_files:
      - split: test
        path: {parquet}
---"""


def dataset_card(manifest: Manifest, items: Sequence[DatasetItem], settings: Settings) -> str:
    shares = settings.agents.generator
    name = json.dumps(f"{manifest.title} ({manifest.version})", ensure_ascii=False)
    coverage = [
        [
            chapter.chapter,
            chapter.title,
            chapter.requested,
            chapter.items,
            f"{chapter.sections_covered} of {chapter.sections}",
        ]
        for chapter in manifest.chapters
    ]
    parts = [
        _FRONT_MATTER.format(name=name, language=json.dumps(manifest.language), parquet=PARQUET),
        f"# {plain(manifest.title)}: questions, answers and contexts",
        _introduction(manifest, items),
        "## Coverage",
        markdown_table(["Chapter", "Title", "Asked for", "Items", "Sections cited"], coverage),
        "## Mix",
        "A label describes the question as it was written. What the book or the model could not deliver of one "
        "label is its shortfall; other labels took those places where they could.",
        _mix("Type", [item.question_type for item in items], dict(shares.type_shares), manifest.requested),
        _mix("Level", [item.cognitive_level for item in items], dict(shares.level_shares), manifest.requested),
        _mix("Difficulty", [item.difficulty for item in items], dict(shares.difficulty_shares), manifest.requested),
        "## Hardness",
        _hardness([item for item in items if item.answerable]),
        "## Rejected drafts",
        markdown_table(["First reason", "Drafts"], manifest.rejected.items()) if manifest.rejected else "None.",
        "## Cost",
        _cost(manifest),
    ]
    return "\n\n".join(parts) + "\n"


def _introduction(manifest: Manifest, items: Sequence[DatasetItem]) -> str:
    def named(values: set[str]) -> str:
        return plain(", ".join(sorted(values)))

    return (
        f"Version {manifest.version}, published {manifest.created_at}: {manifest.items} items, of {manifest.requested} "
        f"asked for, made by qacgen from {plain(manifest.source.file)} (SHA-256 `{manifest.source.sha256}`).\n\n"
        f"Written by {named({item.metadata.model for item in items})}, and scored by "
        f"{named({item.metadata.scored_by for item in items})}. Each quote was found again where it is cited. "
        "Models wrote and judged these items, and no person has reviewed them. "
        "Quotes and passages are the book's text, and remain under its licence."
    )


def _mix(kind: str, labels: Sequence[str], shares: dict, requested: int) -> str:
    counts, whole = Counter(labels), sum(shares.values()) or 1
    aims = {label: round(requested * shares.get(label, 0) / whole) for label in {**shares, **counts}}
    rows = [
        [label, counts[label], f"{counts[label] / len(labels):.0%}", aim, max(aim - counts[label], 0) or ""]
        for label, aim in aims.items()
    ]
    return markdown_table([kind, "Items", "Share", "Aim", "Shortfall"], rows)


def _hardness(items: Sequence[DatasetItem]) -> str:
    def within(rank: int | None, depth: int) -> bool:
        return rank is not None and rank <= depth

    measures: list[tuple[str, Callable[[DatasetItem], float | None], str]] = [
        ("The question's content words that are in its evidence", lambda i: i.hardness.word_overlap, ".0%"),
        ("Evidence first under BM25", lambda i: within(i.hardness.bm25_rank, 1), ".0%"),
        ("Evidence in BM25's first five", lambda i: within(i.hardness.bm25_rank, 5), ".0%"),
        ("Evidence first under dense search", lambda i: within(i.hardness.dense_rank, 1), ".0%"),
        ("Evidence in dense search's first five", lambda i: within(i.hardness.dense_rank, 5), ".0%"),
        ("Answered rightly without the book", lambda i: i.hardness.closed_book_correct, ".0%"),
        ("Wrong answers an item", lambda i: len(i.hard_negatives), ".1f"),
        ("Negative passages an item", lambda i: len(i.negative_contexts), ".1f"),
        ("Pooled positives an item", lambda i: len(i.pooled_positives), ".1f"),
    ]
    rows = []
    for name, measure, style in measures:
        values = [value for value in map(measure, items) if value is not None]
        rows.append([name, format(fmean(values), style) if values else "not measured", len(values)])
    return markdown_table(["Measure", "Mean", "Answerable items measured"], rows)


def _cost(manifest: Manifest) -> str:
    usage = manifest.usage
    price = "at an unknown price" if usage.cost_usd is None else f"{usage.cost_usd:.4f} US dollars"
    return (
        f"{usage.calls:,} model calls, {usage.input_tokens:,} input and {usage.output_tokens:,} output tokens, "
        f"{price}. That counts the calls recorded with these items, rejected drafts and negatives, whichever run paid."
    )
