"""Gets a system's predictions, whichever way the system is given."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from qacgen_assets.book import Book
from qacgen_assets.evaluation_report.baselines import BASELINES, baseline_runs
from qacgen_assets.evaluation_report.callables import ask_callable, entry_point
from qacgen_assets.evaluation_report.predictions import OnProgress, Run
from qacgen_assets.evaluation_report.predictions_file import read_predictions
from qacgen_resources.errors import InputError
from qacgen_resources.lake.rows.dataset import DatasetItem


def runs_of(
    systems: Sequence[object],
    book: Book,
    items: Sequence[DatasetItem],
    *,
    headers: Mapping[str, str],
    concurrency: int,
    on_progress: OnProgress,
) -> list[Run]:
    """A text names a baseline, a URL or a file. Live systems are asked last, so a bad one costs no request."""
    urls = [system for system in systems if isinstance(system, str) and "://" in system]
    runs: dict[int, Run] = {}
    built_in: dict[int, str] = {}
    live: dict[int, Callable[..., Run]] = {}
    for place, system in enumerate(systems):
        if not isinstance(system, str | os.PathLike):
            entry_point(system)
            live[place] = partial(ask_callable, system)
        elif isinstance(system, str) and system in BASELINES:
            built_in[place] = system
        elif isinstance(system, str) and system in urls:
            # A key is meant for the first server, not for another that it is compared with.
            live[place] = _endpoint(system, headers if _host(system) == _host(urls[0]) else {}, book)
        else:
            runs[place] = read_predictions(_path(system), items)
    if built_in:
        found = {run.system: run for run in baseline_runs(book, items, [*built_in.values()], on_progress)}
        runs |= {place: found[name] for place, name in built_in.items()}
    runs |= {place: ask(items, concurrency=concurrency, on_progress=on_progress) for place, ask in live.items()}
    return [runs[place] for place in range(len(systems))]


def is_live(system: object) -> bool:
    return "://" in system if isinstance(system, str) else not isinstance(system, os.PathLike)


def _endpoint(url: str, headers: Mapping[str, str], book: Book) -> Callable[..., Run]:
    from qacgen_assets.evaluation_report.endpoint import ask_endpoint, check_request

    check_request(url, headers)
    timeout = book.settings.orchestrator.evaluation.request_timeout_seconds
    return partial(ask_endpoint, url, headers=headers, timeout=timeout)


def _host(url: str) -> list[str]:
    return url.split("/")[:3]


def _path(system: str | os.PathLike[str]) -> Path:
    path = Path(system).expanduser()
    if isinstance(system, str) and not path.exists():
        raise InputError(f"{system}: no such file. Name a predictions file, a URL, or one of {', '.join(BASELINES)}.")
    return path
