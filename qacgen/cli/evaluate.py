"""`qacgen eval`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Exit, Option

from qacgen.cli.options import Config, CourseOfBook, Home, Json, print_json
from qacgen.terminal import say
from qacgen_resources.errors import InputError

_Baseline = Literal["bm25", "dense", "hybrid", "rerank"]
_Texts = list[str] | None
_INPUTS_IN_A_HOME = ("datasets", "raw", "sources", "books", "reviews")


def evaluate(
    book: Annotated[str, Argument(metavar="BOOK")],
    predictions: Annotated[Path | None, Option(metavar="FILE", help="JSONL of id, answer and contexts.")] = None,
    url: Annotated[str | None, Option("--url", metavar="URL", help="Gets a POST of id and question.")] = None,
    baseline: Annotated[_Baseline | None, Option(help="A built-in retriever; hybrid if nothing is named.")] = None,
    compare: Annotated[_Texts, Option(metavar="SYSTEM", help="A baseline, file or URL to compare with.")] = None,
    tune: Annotated[bool, Option("--tune", help="Find the best weight of dense against lexical search.")] = False,
    version: Annotated[str | None, Option(metavar="V", help="Else the latest version.")] = None,
    threshold: Annotated[_Texts, Option(metavar="METRIC=MIN", help="Fail below it, as in recall@5=0.8.")] = None,
    save_baseline: Annotated[bool, Option("--save-baseline", help="Later runs fail if they fall from this.")] = False,
    baseline_file: Annotated[Path | None, Option(metavar="FILE", help="Keep the saved baseline here.")] = None,
    judge: Annotated[bool, Option("--judge", help="Add the judged scores, by the book's critic.")] = False,
    model: Annotated[str | None, Option(metavar="M", help="Add them, by this model.")] = None,
    base_url: Annotated[str | None, Option(metavar="URL", help="The judge's OpenAI-compatible server.")] = None,
    max_cost: Annotated[float | None, Option(min=0, metavar="USD", help="A hard cap for the judge.")] = None,
    max_calls: Annotated[int | None, Option(min=0, metavar="N", help="A hard cap for the judge.")] = None,
    header: Annotated[_Texts, Option(metavar="'NAME: VALUE'", help="Sent to --url.")] = None,
    concurrency: Annotated[int, Option(min=1, max=256, metavar="N", help="Requests to --url at once.")] = 4,
    report: Annotated[Path | None, Option(metavar="FILE", help="Write the HTML report.")] = None,
    junit: Annotated[Path | None, Option(metavar="FILE", help="Write the gates as JUnit XML.")] = None,
    save_predictions: Annotated[Path | None, Option(metavar="FILE", help="Write what the system returned.")] = None,
    course: CourseOfBook = None,
    home: Home = None,
    config: Config = None,
    as_json: Json = False,
) -> None:
    """Score a RAG system against a dataset version. The exit status is 1 if a gate fails.

    --compare, --threshold and --header may be repeated.
    """
    from qacgen.evaluation_summary import summary
    from qacgen.progress_display import ProgressDisplay
    from qacgen_assets.book import Book
    from qacgen_assets.evaluation_report import evaluating
    from qacgen_assets.evaluation_report.html_report import html_report
    from qacgen_assets.evaluation_report.junit import junit_xml
    from qacgen_assets.exported_dataset.lookup import book_version
    from qacgen_resources.lake.home import Lake
    from qacgen_resources.settings import load_settings

    named = [system for system in (predictions, url, baseline) if system is not None]
    if len(named) > 1:
        raise InputError("--predictions, --url and --baseline each name the system. Give one, and --compare the rest.")
    if tune and (predictions or url):
        raise InputError("--tune weighs qacgen's own search. Name your system with --compare.")
    if url is not None and "://" not in url:
        raise InputError("--url: not an HTTP address. Give one such as http://localhost:8000/ask.")
    thresholds, headers = _thresholds(threshold or []), _headers(header or [])
    lake = Lake(load_settings(home, config))
    evaluated = Book(lake, lake.find_book(book, course))
    chosen = book_version(lake, evaluated.id, version)
    read = [predictions, baseline_file, *map(Path, compare or [])]
    report, junit, save_predictions = _outputs([report, junit, save_predictions], read, lake.settings.home)
    task = evaluating.Task(
        named[0] if named else "hybrid",
        compare=dict(enumerate(compare or [])),
        tune=tune,
        thresholds=thresholds,
        judge=evaluating.Judge(model, base_url, max_cost, max_calls) if judge or model or base_url else None,
        baseline_file=baseline_file,
        save_baseline=save_baseline,
        save_predictions=save_predictions,
        headers=headers,
        concurrency=concurrency,
    )
    with ProgressDisplay() as display:
        result = evaluating.evaluate(evaluated, chosen, task, display)
    for path, render in ((report, html_report), (junit, junit_xml)):
        if path:
            path.write_text(render(result), encoding="utf-8")
    if as_json:
        print_json(result.as_json())
    else:
        say("\n".join([*summary(result), *([f"Report: {report}"] if report else [])]))
    if not result.passed:
        raise Exit(1)


def _thresholds(given: list[str]) -> dict[str, float | None]:
    thresholds: dict[str, float | None] = {}
    for entry in given:
        metric, _, minimum = entry.partition("=")
        try:
            thresholds[metric.rstrip("> ")] = float(minimum)
        except ValueError:
            raise InputError(f"--threshold {entry}: expected a metric and its least score, as in mrr=0.7.") from None
    return thresholds


def _headers(given: list[str]) -> dict[str, str]:
    if not all(":" in entry for entry in given):
        raise InputError('--header: expected "Name: value".')
    return {name.strip(): value for name, _, value in (entry.partition(":") for entry in given)}


def _outputs(written: list[Path | None], read: list[Path | None], home: Path) -> list[Path | None]:
    """Checked before the work starts, which may be long or paid for."""
    taken = {path.expanduser().resolve() for path in read if path}
    paths = [path and path.expanduser() for path in written]
    for path in filter(None, paths):
        if path.resolve() in taken or any(path.resolve().is_relative_to(home / name) for name in _INPUTS_IN_A_HOME):
            raise InputError(f"{path}: writing here would overwrite an input or another output. Name another file.")
        if path.is_dir():
            raise InputError(f"{path}: a folder. Name a file to write.")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"{path}: cannot be written ({error.strerror}). Name another file.") from error
        taken.add(path.resolve())
    return paths
