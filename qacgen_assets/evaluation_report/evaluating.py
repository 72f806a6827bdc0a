"""One evaluation from start to end. The command, the Python API and the asset all come here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from qacgen_assets.automation.progress import Reporter
from qacgen_assets.book import Book
from qacgen_assets.choices import with_caps, with_judge
from qacgen_assets.evaluation_report import gates
from qacgen_assets.evaluation_report.intervals import differences
from qacgen_assets.evaluation_report.judged_scores import with_judged_scores
from qacgen_assets.evaluation_report.predictions import Run
from qacgen_assets.evaluation_report.predictions_file import to_jsonl
from qacgen_assets.evaluation_report.result import SAVED, Comparison, Result
from qacgen_assets.evaluation_report.saved_baseline import SavedBaseline, baseline_path, read_baseline, write_baseline
from qacgen_assets.evaluation_report.scoring import JUDGED_METRICS, Scored, means, score_run
from qacgen_assets.evaluation_report.systems import is_live, runs_of
from qacgen_assets.evaluation_report.tuning import tune
from qacgen_assets.toolkit_for_run import new_launch_id, open_toolkit
from qacgen_resources.errors import InputError, QacgenError
from qacgen_resources.lake.rows.dataset import DatasetItem
from qacgen_resources.lake.versions import Version

if TYPE_CHECKING:
    from qacgen_resources.toolkit import Toolkit


@dataclass(frozen=True)
class Judge:
    """Without a model, the book's critic."""

    model: str | None = None
    base_url: str | None = None
    max_cost_usd: float | None = None
    max_calls: int | None = None


@dataclass(frozen=True)
class Task:
    system: object
    """Anything that `systems.runs_of` takes. With `tune`, the tuned search is compared with it."""
    name: str | None = None
    compare: Mapping[str | int, object] = field(default_factory=dict)
    """By name, or by a number for one that keeps its own."""
    tune: bool = False
    thresholds: Mapping[str, float | None] = field(default_factory=dict)
    judge: Judge | None = None
    baseline_file: Path | None = None
    save_baseline: bool = False
    save_predictions: Path | None = None
    headers: Mapping[str, str] = field(default_factory=dict)
    concurrency: int = 1
    """Of the questions to a live system."""


def evaluate(book: Book, version: Version, task: Task, reporter: Reporter) -> Result:
    """Whatever can be refused is refused before any system is asked."""
    settings, items, on_progress = book.settings.orchestrator.evaluation, version.items(), reporter.progress
    configured = gates.checked_thresholds(settings.thresholds, "`evaluation.thresholds`")
    asked = gates.checked_thresholds(task.thresholds, "--threshold")
    if not task.judge and (metric := next((m for m in JUDGED_METRICS if asked.get(m) is not None), None)):
        raise InputError(f"--threshold: {metric} needs a judge. Add --judge, or name one with --model.")
    saved = _saved_baseline(book, items, task)
    launch_id = new_launch_id("eval")
    toolkit = _open_judge(book, version, task.judge, launch_id) if task.judge else None

    tuning, tuned = tune(book, items, on_progress) if task.tune else (None, None)
    systems = [task.system, *task.compare.values()]
    runs = runs_of(systems, book, items, headers=task.headers, concurrency=task.concurrency, on_progress=on_progress)
    live = [run for run, system in zip(runs, systems, strict=True) if is_live(system)]
    names = [task.name, *(name if isinstance(name, str) else None for name in task.compare)]
    if tuned:
        runs, names = [tuned, *runs], [None, *names]
    runs = _named(runs, names)
    if task.save_predictions:
        task.save_predictions.write_text(to_jsonl(runs[0]), encoding="utf-8")
    scored = [score_run(run, items, settings.tokens_per_rank) for run in runs]
    if toolkit:
        try:
            scored = [with_judged_scores(each, items, toolkit, on_progress) for each in scored]
        except BaseException as error:
            # On this machine even with a shared lake, since --predictions reads a local file.
            _keep_replies(live, book.settings.home / "launches" / launch_id, error, reporter)
            raise

    result = compared(book, version, items, scored)
    own_gates = [gates.prediction_gate(scored[0]), *gates.threshold_gates(scored[0], configured, asked)]
    result = replace(result, gates=own_gates, tuning=tuning)
    if toolkit:
        result = replace(result, judge=toolkit.settings.endpoint("critic").model, usage=toolkit.gateway.usage)
    # A built-in baseline is a yardstick, and is not held to the level of the user's own system.
    if saved and (task.baseline_file or saved.built_in or not runs[0].is_built_in):
        result = _against(result, saved)
    if task.save_baseline:
        result = _saved(result, task)
    for note in result.notes:
        reporter.note(note)
    return result


def compared(book: Book, version: Version, items: Sequence[DatasetItem], scored: Sequence[Scored]) -> Result:
    """The first system beside the others, without gates."""
    first, *others = scored
    comparisons = [Comparison(each.run.system, each.scores, differences(first.scores, each.scores)) for each in others]
    notes = dict.fromkeys(note for each in scored for note in each.notes)
    return Result(book, version, items, first, comparisons, notes=list(notes))


def _named(runs: Sequence[Run], names: Sequence[str | None]) -> list[Run]:
    named: dict[str, Run] = {}
    for place, (run, name) in enumerate(zip(runs, names, strict=True), 1):
        name = name or run.system
        name = f"{name} ({place})" if name in (*named, SAVED) else name
        named[name] = replace(run, system=name)
    return list(named.values())


def _keep_replies(runs: Sequence[Run], folder: Path, error: BaseException, reporter: Reporter) -> None:
    """Says where each is. Asked again, a system may reply otherwise, and the verdicts paid for would not apply."""
    for place, run in enumerate(runs, 1):
        folder.mkdir(parents=True, exist_ok=True)
        (path := folder / f"predictions-{place}.jsonl").write_text(to_jsonl(run), encoding="utf-8")
        note = f"The replies of {run.system} are kept in {path}. To resume, score that file in its place."
        if isinstance(error, QacgenError):
            error.args = (f"{error}\n{note}",)
        else:
            reporter.note(note)


def _open_judge(book: Book, version: Version, judge: Judge, launch_id: str) -> "Toolkit":
    configured = with_caps(book.lake.settings, judge.max_cost_usd, judge.max_calls)
    settings = with_judge(configured, book.request, {"model": judge.model, "base_url": judge.base_url})
    toolkit = open_toolkit(settings, book.id.course, version.manifest.language, launch_id)
    if toolkit.settings.endpoint("critic").is_own_model and not judge.model:
        raise InputError("--judge: no model is named for this book's critic. Name a judge with --model.")
    toolkit.gateway.check_reachable(["critic"])
    return toolkit


def _saved_baseline(book: Book, items: Sequence[DatasetItem], task: Task) -> SavedBaseline | None:
    """The one to compare with. Saving accepts a new level, so the old one is then no gate."""
    path = baseline_path(book, task.baseline_file)
    if task.save_baseline:
        if task.baseline_file and path.exists() and path.stat().st_size:
            read_baseline(path)  # so that no other kind of file is overwritten
        return None
    saved, tokens = read_baseline(path), book.settings.orchestrator.evaluation.tokens_per_rank
    if saved is None and task.baseline_file:
        raise InputError(f"{path}: no such file. Add --save-baseline to write it.")
    if saved and saved.tokens_per_rank != tokens:
        raise InputError(f"{path}: scored with {saved.tokens_per_rank} tokens a rank, not {tokens}. Save it anew.")
    if saved and not any(saved.scores.get(item.id) for item in items):
        raise InputError(f"{path}: saved on {saved.book} {saved.version}, which has none of these items. Save it anew.")
    return saved


def _against(result: Result, saved: SavedBaseline) -> Result:
    shared = {item.id: saved.scores[item.id] for item in result.items if item.id in saved.scores}
    changes, max_fall = differences(result.scored.scores, shared), result.book.settings.orchestrator.evaluation.max_fall
    notes = [f"The saved baseline is {saved.system} on {saved.version}."]
    if len(shared) < len(result.items):
        notes[0] += f" It has {len(shared):,} of these {len(result.items):,} items, and only those are compared."
    if not result.judge and means(shared).keys() & JUDGED_METRICS:
        notes[0] += " Its judged scores are not checked without --judge."
    return replace(
        result,
        comparisons=[*result.comparisons, Comparison(SAVED, shared, changes)],
        gates=[*result.gates, *gates.regression_gates(shared, changes, max_fall, is_judged=bool(result.judge))],
        notes=[*result.notes, *notes],
    )


def _saved(result: Result, task: Task) -> Result:
    path = baseline_path(result.book, task.baseline_file)
    if not gates.prediction_gate(result.scored).passed:
        return replace(result, notes=[*result.notes, "No baseline was saved, since no prediction was usable."])
    write_baseline(path, result.as_baseline())
    return replace(result, notes=[*result.notes, f"Saved as the baseline, in {path}."])
