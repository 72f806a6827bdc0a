"""Runs a qacgen command as it is, with clocks around its models, its checks and Dagster.

python -m benchmarks.performance.stopwatch OUT.json [--then-load-all] run …
"""

import json
import os
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import Any

from benchmarks.performance.measuring import covered_seconds, own_peak_mb

STOPWATCH = (sys.executable, "-m", "benchmarks.performance.stopwatch")
_spans: dict[str, list[tuple[float, float, float]]] = defaultdict(list)
"""By activity: the start, the end, and the CPU seconds that its thread spent outside other activities."""
_thread = threading.local()


def time_by_activity(spans: dict[str, list[list[float]]], start: float, end: float) -> dict[str, dict[str, float]]:
    """Of the part of a run between two moments. A model's native threads are not in its `cpu_seconds`."""
    times = {}
    for activity, all_spans in spans.items():
        inside = [(max(a, start), min(b, end), cpu / (b - a)) for a, b, cpu in all_spans if max(a, start) < min(b, end)]
        times[activity] = {
            "seconds": covered_seconds((a, b) for a, b, _ in inside),
            "cpu_seconds": sum((b - a) * load for a, b, load in inside),
        }
    return times


def step_spans(home: Path, since: float) -> dict[str, list[tuple[float, float]]]:
    """By asset, from Dagster's own records."""
    from qacgen_assets.automation.instance import open_instance

    spans = defaultdict(list)
    with open_instance(home / "dagster") as instance:
        for run in instance.get_run_records(ascending=True):
            steps = instance.get_run_step_stats(run.dagster_run.run_id) if (run.start_time or 0) >= since else []
            for step in (step for step in steps if step.start_time and step.end_time):
                spans[step.step_key].append((step.start_time, step.end_time))
    return spans


@contextmanager
def _clock(activity: str) -> Iterator[None]:
    inner = vars(_thread).setdefault("inner", [0.0])
    inner.append(0.0)
    started, cpu_at_start = time.time(), time.thread_time()
    try:
        yield
    finally:
        cpu = time.thread_time() - cpu_at_start
        _spans[activity].append((started, time.time(), cpu - inner.pop()))
        inner[-1] += cpu


def _clock_calls(owner: Any, name: str, activity: str) -> None:
    original = getattr(owner, name)

    @wraps(original)
    def clocked(*arguments: Any, **keywords: Any) -> Any:
        with _clock(activity):
            return original(*arguments, **keywords)

    setattr(owner, name, clocked)


def _clock_steps() -> None:
    """An asset yields to Dagster and is resumed, so each of its turns is clocked apart."""
    from dagster._core.execution.plan import compute

    original = compute.iterate_with_context

    def clocked(context: Callable[[], Any], events: Iterator[Any]) -> Iterator[Any]:
        def turns() -> Iterator[Any]:
            while True:
                with _clock("assets"):
                    event = next(events, None)
                if event is None:
                    return
                yield event

        return original(context, turns())

    compute.iterate_with_context = clocked


def _set_clocks() -> None:
    # A first run has these from indexing, so they are not held against a run that starts with an index.
    import great_expectations  # noqa: F401
    import lancedb  # noqa: F401

    from qacgen_assets import checking

    _clock_calls(checking, "run_checks", "checks")

    from qacgen_assets.automation.runner import Runner
    from qacgen_resources.embedder.embedded import EmbeddedEmbedder
    from qacgen_resources.llm.transport import Transport
    from qacgen_resources.verifier.embedded import EmbeddedVerifier

    _clock_steps()
    _clock_calls(Runner, "_run", "dagster")
    _clock_calls(Transport, "open", "writer")
    _clock_calls(Transport, "send", "writer")
    _clock_calls(EmbeddedEmbedder, "embed", "embedder")
    for measure in ("support", "entailment", "answerability", "read"):
        _clock_calls(EmbeddedVerifier, measure, "verifier")


def _load_all_models() -> None:
    """Whichever the run did not need, and ragas."""
    import qacgen_assets.judged_triplets.ragas_metrics  # noqa: F401
    from qacgen_resources.embedder import ENGLISH, MULTILINGUAL, cross_encoder, embedded_embedder
    from qacgen_resources.verifier import embedded_verifier

    question, text = "What do leaves make?", "Leaves make sugar from air and water. They need light to do so."
    for name in (ENGLISH, MULTILINGUAL):
        embedded_embedder(name).embed([text])
    cross_encoder.relevance(question, [text])
    embedded_verifier().support(
        [(question, "sugar", text), (question, "Plants use the sun to build their food.", text)]
    )


def main() -> None:
    from qacgen.cli.interrupts import repeat_dropped_interrupts
    from qacgen.cli.main import app

    out = Path(sys.argv.pop(1))
    if then_load_all := sys.argv[1] == "--then-load-all":
        sys.argv.pop(1)
    _set_clocks()
    repeat_dropped_interrupts()
    try:
        app(prog_name="qacgen")
    except SystemExit as ending:
        figures = {"ended_at": time.time(), "peak_mb": own_peak_mb(), "spans": dict(_spans)}
        out.write_text(json.dumps(figures))
        if then_load_all:
            _load_all_models()
            out.write_text(json.dumps(figures | {"peak_mb_with_all_models": own_peak_mb()}))
        sys.stdout.flush()
        os._exit(int(ending.code or 0))  # after a Ctrl-C, an orderly exit would wait for every queued call


if __name__ == "__main__":
    main()
