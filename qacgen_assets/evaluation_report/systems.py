"""Gets a system's predictions, whichever way the system is given."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from qacgen_assets.book import Book
from qacgen_assets.evaluation_report.baselines import BASELINES, baseline_runs
from qacgen_assets.evaluation_report.callables import ask_callable
from qacgen_assets.evaluation_report.predictions import OnProgress, Run
from qacgen_assets.evaluation_report.predictions_file import read_predictions
from qacgen_resources.errors import InputError
from qacgen_resources.lake.rows.dataset import DatasetItem


@dataclass(frozen=True)
class Asking:
    """How live systems are asked."""

    headers: Mapping[str, str] = field(default_factory=dict)
    concurrency: int = 1
    on_progress: OnProgress = lambda *_: None


def runs_of(systems: Sequence[object], book: Book, items: Sequence[DatasetItem], asking: Asking) -> list[Run]:
    """A text names a baseline, a URL or a file. Files go first, so that a bad one costs no request to anything."""
    files = {place: _path(each) for place, each in enumerate(systems) if _is_file(each)}
    runs = {place: read_predictions(path, items) for place, path in files.items()}
    if built_in := {place: each for place, each in enumerate(systems) if isinstance(each, str) and each in BASELINES}:
        found = {run.system: run for run in baseline_runs(book, items, [*built_in.values()], asking.on_progress)}
        runs |= {place: found[name] for place, name in built_in.items()}
    urls = [each for place, each in enumerate(systems) if isinstance(each, str) and place not in runs]
    for place, system in enumerate(systems):
        if place in runs:
            continue
        if isinstance(system, str):
            from qacgen_assets.evaluation_report.endpoint import ask_endpoint

            runs[place] = ask_endpoint(
                system,
                items,
                # A key is meant for the first server, not for another that it is compared with.
                headers=asking.headers if _host(system) == _host(urls[0]) else {},
                timeout=book.settings.orchestrator.evaluation.request_timeout_seconds,
                concurrency=asking.concurrency,
                on_progress=asking.on_progress,
            )
        else:
            runs[place] = ask_callable(system, items, concurrency=asking.concurrency, on_progress=asking.on_progress)
    return [runs[place] for place in range(len(systems))]


def _is_file(system: object) -> bool:
    return isinstance(system, os.PathLike) or (isinstance(system, str) and not (system in BASELINES or "://" in system))


def _host(url: str) -> list[str]:
    return url.split("/")[:3]


def _path(system: object) -> Path:
    path = Path(system if isinstance(system, os.PathLike) else str(system)).expanduser()
    if isinstance(system, str) and not path.exists():
        raise InputError(f"{system}: no such file. Name a predictions file, a URL, or one of {', '.join(BASELINES)}.")
    return path
