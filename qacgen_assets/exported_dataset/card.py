"""The dataset card: what a version covers, how it is mixed, how hard it is, and what it cost."""

import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from qacgen_assets.preview import markdown_table, plain
from qacgen_resources.lake.rows.dataset import DatasetItem, Manifest
from qacgen_resources.lake.versions import PARQUET
from qacgen_resources.settings import Settings

_LABELS = {"Format": "format", "Type": "question_type", "Level": "cognitive_level", "Difficulty": "difficulty"}
_METRICS = ("recall@1", "recall@5", "mrr", "ndcg@10")


@dataclass(frozen=True)
class Published:
    """A version that an export draws on."""

    manifest: Manifest
    baselines: Mapping[str, Mapping[str, float]] | None
    """Each baseline's metrics, if the version has been evaluated."""


def dataset_card(manifest: Manifest, items: Sequence[DatasetItem], settings: Settings) -> str:
    """The card that is published with a version, before that can have been evaluated."""
    shares = settings.agents.generator
    parts = [
        _front_matter(f"{manifest.title} ({manifest.version})", items, {"test": PARQUET}),
        f"# {plain(manifest.title)}: questions, answers and contexts",
        _origin(manifest),
        _authors(items),
        "## Coverage",
        _coverage(manifest),
        "## Mix",
        "A label describes the question as it was written. What the book or the model could not deliver of one "
        "label is its shortfall; other labels took those places where they could.",
        *([_counts("Format", {"Items": items})] if any(item.format != "open" for item in items) else []),
        _mix("Type", [item.question_type for item in items], dict(shares.type_shares), manifest.requested),
        _mix("Level", [item.cognitive_level for item in items], dict(shares.level_shares), manifest.requested),
        _mix("Difficulty", [item.difficulty for item in items], dict(shares.difficulty_shares), manifest.requested),
        "## Hardness",
        _hardness(items),
        "## Baseline scores",
        _ranks(items),
        "## Rejected drafts",
        _rejections(manifest),
        "## Cost",
        _cost(manifest),
    ]
    return "\n\n".join(parts) + "\n"


def export_card(
    title: str, splits: Mapping[str, Sequence[DatasetItem]], paths: Mapping[str, str], sources: Sequence[Published]
) -> str:
    """The card of some items of one version, or of several books' versions."""
    items = [item for part in splits.values() for item in part]
    sizes = ", ".join(f"{len(part)} in `{name}`" for name, part in splits.items())
    apart = " No passage is evidence in two splits." if len(splits) > 1 else ""
    parts = [
        _front_matter(title, items, paths),
        f"# {plain(title)}: questions, answers and contexts",
        f"{len(items)} of the {sum(source.manifest.items for source in sources)} items published: {sizes}.{apart}",
        _authors(items),
        "## Mix",
        *(_counts(kind, splits) for kind in _LABELS),
        "## Hardness",
        _hardness(items),
    ]
    for source in sources:
        manifest = source.manifest
        parts += [
            f"## Source: {plain(manifest.title)}",
            f"{_origin(manifest)} The figures below are of that whole version, and of qacgen's own passages.",
            "### Coverage",
            _coverage(manifest),
            "### Baseline scores",
            _baselines(source.baselines),
            "### Rejected drafts",
            _rejections(manifest),
            "### Cost",
            _cost(manifest),
        ]
    return "\n\n".join(parts) + "\n"


def _front_matter(name: str, items: Sequence[DatasetItem], paths: Mapping[str, str]) -> str:
    """Hugging Face's. A JSON string is a YAML string too."""
    shown = "".join(character for character in name if character.isprintable())
    lines = [
        f"pretty_name: {json.dumps(shown, ensure_ascii=False)}",
        f"language: {json.dumps(sorted({item.language for item in items}))}",
        "task_categories: [question-answering, text-retrieval]",
        "configs:\n  - config_name: default\n    data_files:",
        *(f"      - split: {split}\n        path: {path}" for split, path in paths.items()),
    ]
    return "\n".join(["---", *lines, "---"])


def _origin(manifest: Manifest) -> str:
    return (
        f"Version {manifest.version}, published {manifest.created_at}: {manifest.items} items, of {manifest.requested} "
        f"asked for, made by qacgen from {plain(manifest.source.file)} (SHA-256 `{manifest.source.sha256}`)."
    )


def _authors(items: Sequence[DatasetItem]) -> str:
    def named(values: set[str]) -> str:
        return plain(", ".join(sorted(values)))

    reviews = [item.review for item in items if item.review]
    reviewed = (
        f"a person has reviewed {len(reviews)} of them, edited {sum(review.edited for review in reviews)}, and kept "
        f"{sum(bool(review.faults) for review in reviews)} that the critic finds fault with"
    )
    return (
        f"Written by {named({item.metadata.model for item in items})}, and scored by "
        f"{named({item.metadata.scored_by for item in items})}. Each quote was found again where it is cited. "
        f"Models wrote and judged these items, and {reviewed if reviews else 'no person has reviewed them'}. "
        "Quotes and passages are the book's text, and remain under its licence."
    )


def _coverage(manifest: Manifest) -> str:
    rows = [
        [c.chapter, c.title, c.requested, c.items, f"{c.sections_covered} of {c.sections}"] for c in manifest.chapters
    ]
    return markdown_table(["Chapter", "Title", "Asked for", "Items", "Sections cited"], rows)


def _counts(kind: str, columns: Mapping[str, Sequence[DatasetItem]]) -> str:
    counts = [Counter(getattr(item, _LABELS[kind]) for item in items) for items in columns.values()]
    whole = sum(counts, Counter())
    rows = [[label, *(c[label] for c in counts), f"{n / whole.total():.0%}"] for label, n in whole.most_common()]
    return markdown_table([kind, *columns, "Share"], rows)


def _mix(kind: str, labels: Sequence[str], shares: dict, requested: int) -> str:
    counts, whole = Counter(labels), sum(shares.values()) or 1
    aims = {label: round(requested * shares.get(label, 0) / whole) for label in {**shares, **counts}}
    rows = [
        [label, counts[label], f"{counts[label] / len(labels):.0%}", aim, max(aim - counts[label], 0) or ""]
        for label, aim in aims.items()
    ]
    return markdown_table([kind, "Items", "Share", "Aim", "Shortfall"], rows)


def _hardness(items: Sequence[DatasetItem]) -> str:
    measures: list[tuple[str, Callable[[DatasetItem], float | None], str]] = [
        ("The question's content words that are in its evidence", lambda i: i.hardness.word_overlap, ".0%"),
        ("Answered rightly without the book", lambda i: i.hardness.closed_book_correct, ".0%"),
        ("Wrong answers an item", lambda i: len(i.hard_negatives), ".1f"),
        ("Negative passages an item", lambda i: len(i.negative_contexts), ".1f"),
        ("Pooled positives an item", lambda i: len(i.pooled_positives), ".1f"),
    ]
    rows = []
    for name, measure, style in measures:
        values = [value for item in items if item.answerable and (value := measure(item)) is not None]
        rows.append([name, format(fmean(values), style) if values else "not measured", len(values)])
    return markdown_table(["Measure", "Mean", "Answerable items measured"], rows)


def _ranks(items: Sequence[DatasetItem]) -> str:
    # An item's ranks are measured together with its overlap. Without that, a null rank is no miss.
    measured = [item.hardness for item in items if item.answerable and item.hardness.word_overlap is not None]
    if not measured:
        return "Not measured."
    searches = {"BM25": [h.bm25_rank for h in measured], "Dense": [h.dense_rank for h in measured]}
    rows = [
        [
            name,
            *(f"{fmean(rank is not None and rank <= depth for rank in ranks):.0%}" for depth in (1, 5, 10)),
            f"{fmean(1 / rank if rank else 0 for rank in ranks):.2f}",
        ]
        for name, ranks in searches.items()
    ]
    table = markdown_table(["Search", "Evidence first", "In the first 5", "In the first 10", "MRR"], rows)
    return (
        f"{table}\n\nOver {len(measured)} answerable items, counting no pooled positive. `qacgen eval` counts those, "
        "and adds hybrid and reranked search; the card of `qacgen export --format hf` holds its scores."
    )


def _baselines(scores: Mapping[str, Mapping[str, float]] | None) -> str:
    if not scores:
        return "Not measured: this version has no evaluation report."
    rows = [
        [name, *(f"{metrics[metric]:.2f}" if metric in metrics else "" for metric in _METRICS)]
        for name, metrics in scores.items()
    ]
    return markdown_table(["Baseline", *_METRICS], rows)


def _rejections(manifest: Manifest) -> str:
    return markdown_table(["First reason", "Drafts"], manifest.rejected.items()) if manifest.rejected else "None."


def _cost(manifest: Manifest) -> str:
    usage = manifest.usage
    price = "at an unknown price" if usage.cost_usd is None else f"{usage.cost_usd:.4f} US dollars"
    return (
        f"{usage.calls:,} model calls, {usage.input_tokens:,} input and {usage.output_tokens:,} output tokens, "
        f"{price}. That counts the calls recorded with these items, rejected drafts and negatives, whichever run paid."
    )
