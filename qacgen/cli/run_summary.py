"""What `qacgen run` prints when it ends."""

from dataclasses import asdict
from typing import Any

from qacgen.cli.options import print_json
from qacgen.terminal import duration, say, source_in_words, usage_in_words, warn
from qacgen_assets.automation.batch import Batch
from qacgen_assets.automation.launch import Outcome
from qacgen_assets.automation.report import run_report
from qacgen_assets.judged_triplets.rejections import in_words
from qacgen_assets.unusable_replies import unusable_replies
from qacgen_resources.lake.rows.dataset import DatasetItem
from qacgen_resources.llm.usage import Usage

_SAMPLES = 3


def print_estimates(batch: Batch, as_json: bool) -> None:
    if not batch.quotes and batch.failures:
        return
    total = sum((quote.estimate.usage for quote in batch.quotes), Usage())
    if not as_json:
        say(
            f"Dry run: about {usage_in_words(total)}. Nothing was written." if total.calls else "Dry run: no new items."
        )
        return
    books = [
        {
            **asdict(quote.book.id),
            "requested": quote.estimate.requested,
            "chapters": quote.estimate.by_chapter,
            **_figures(quote.estimate.items, quote.estimate.usage),
        }
        for quote in batch.quotes
    ]
    estimate = _figures(sum(quote.estimate.items for quote in batch.quotes), total) | {"books": books}
    print_json({**run_report([], Usage()), "estimate": estimate, "errors": _errors(batch)})


def print_outcomes(batch: Batch, as_json: bool) -> None:
    report = run_report(batch.outcomes, batch.usage)
    done = [outcome for outcome in batch.outcomes if outcome.has_dataset]
    for outcome in done:
        if unusable := unusable_replies(outcome.book):
            warn(
                f"{outcome.book.id}: some of the model's replies were of no use ({unusable}), so items, negatives or "
                "scores may be missing. Another model or `seed` writes the unreviewed items anew."
            )
    if as_json:
        print_json({**report, "errors": _errors(batch)})
        return
    for outcome, dataset in zip(done, report["datasets"], strict=True):
        _print_dataset(outcome, dataset)
    for book in (outcome.book for outcome in batch.outcomes if not outcome.failure and not outcome.has_dataset):
        details = source_in_words(book.kind, book.year, book.examiner)
        say(f"\n{book.id.book} ({details}) is in the course `{book.id.course}`.")
    say(f"\nThis run: {usage_in_words(batch.usage)}, {duration(batch.seconds)}.")
    for dataset in report["datasets"]:
        say(f"Dataset: {dataset['path']}")


def _figures(items: int, usage: Usage) -> dict[str, Any]:
    return {"items": items, **{name: value for name, value in asdict(usage).items() if name != "cached_calls"}}


def _errors(batch: Batch) -> list[dict[str, Any]]:
    return [
        {**asdict(book_id), "message": str(failure), "exit_status": failure.exit_status}
        for book_id, failure in batch.failures.items()
    ]


def _print_dataset(outcome: Outcome, dataset: dict[str, Any]) -> None:
    state = "published" if dataset["new"] else "is up to date"
    say(f"\n{outcome.book.id} {dataset['version']} {state}: {dataset['items']} of {dataset['requested']} items.")
    if list(dataset["formats"]) != ["open"]:
        shares = (f"{count['items']} of {count['requested']} {name}" for name, count in dataset["formats"].items())
        say(f"  By format: {', '.join(shares)}.")
    reviewed_out = sum(dataset["rejected"].get(reason, 0) for reason in ("discarded", "evidence_changed"))
    if (short := dataset["requested"] - dataset["items"] - reviewed_out) > 0:
        say(f"  {short} short: the chapters' usable evidence or the tries ran out.")
    if dataset["rejected"]:
        say(f"  Drafts rejected: {in_words(dataset['rejected'])}.")
    if dataset["new"]:
        for item in _samples(outcome.book.versions.named(dataset["version"]).items()):
            page = f", page {item.citations[0].page}" if item.citations and item.citations[0].page else ""
            say(f"\n  Q: {' '.join(item.question.split())}\n  A: {' '.join(item.answer.split())}")
            if item.options:
                say(f"  Not: {'; '.join(' '.join(each.split()) for each in item.options if each != item.answer)}")
            say(f"     {item.question_type}, chapter {item.chapter}{page}, {item.id}")


def _samples(items: list[DatasetItem]) -> list[DatasetItem]:
    """Evenly spread, not the best."""
    answerable = [item for item in items if item.answerable] or items
    return answerable[:: max(len(answerable) // _SAMPLES, 1)][:_SAMPLES]
