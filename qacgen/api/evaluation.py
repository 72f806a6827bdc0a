"""Scores a RAG system against a dataset."""

import html
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from qacgen.api.dataset import Dataset, PathLike
from qacgen.evaluation_summary import summary
from qacgen.progress_display import ProgressDisplay
from qacgen.terminal import printable
from qacgen_assets.evaluation_report import evaluating
from qacgen_assets.evaluation_report.html_report import html_report
from qacgen_assets.evaluation_report.junit import junit_xml
from qacgen_assets.evaluation_report.result import Result
from qacgen_resources.errors import InputError

if TYPE_CHECKING:
    import pandas as pd


class _Retriever(Protocol):
    def retrieve(self, question: str, /) -> Any: ...


class _QueryEngine(Protocol):
    def query(self, question: str, /) -> Any: ...


System = str | PathLike | Callable[[str], Any] | _Retriever | _QueryEngine


class Evaluation:
    """What `evaluate` found. Printed, it is a table; in a notebook, the HTML report."""

    def __init__(self, result: Result) -> None:
        self._result = result
        self.metrics: dict[str, float] = dict(result.scored.metrics)
        self.passed: bool = result.passed
        """Whether every gate holds."""

    def to_dict(self) -> dict[str, Any]:
        """The document of `qacgen eval --json`."""
        return self._result.as_json()

    def to_pandas(self) -> "pd.DataFrame":
        """An item a row, by id, with its labels and scores."""
        import pandas as pd

        labels, scores = {"id", "question", "question_type", "difficulty", "chapter"}, self._result.scored.scores
        rows = [{**item.model_dump(include=labels), **scores[item.id]} for item in self._result.items]
        return pd.DataFrame(rows).set_index("id")

    def write_html(self, path: PathLike) -> None:
        _write(path, html_report(self._result))

    def write_junit(self, path: PathLike) -> None:
        _write(path, junit_xml(self._result))

    def __bool__(self) -> bool:
        """So that `assert evaluate(...)` can fail."""
        return self.passed

    def __repr__(self) -> str:
        return printable("\n".join([*summary(self._result), *self._result.notes]))

    def _repr_html_(self) -> str:
        page, style = html.escape(html_report(self._result)), "width: 100%; height: 40rem; border: 0"
        return f'<iframe sandbox title="Evaluation report" style="{style}" srcdoc="{page}"></iframe>'


def evaluate(
    dataset: Dataset,
    system: System = "hybrid",
    *,
    name: str | None = None,
    compare: System | list[System] | Mapping[str, System] | None = None,
    thresholds: Mapping[str, float | None] | None = None,
    save_baseline: bool = False,
    baseline_file: PathLike | None = None,
    judge: bool | str = False,
    base_url: str | None = None,
    max_cost: float | None = None,
    max_calls: int | None = None,
    headers: Mapping[str, str] | None = None,
    concurrency: int = 1,
) -> Evaluation:
    """Scores a function of the question, a LlamaIndex retriever or query engine, a baseline, a URL or a file.

    A function may be async. It returns an answer, a list of retrieved texts, or a mapping of `answer` and `contexts`.
    An exception that it raises fails that one item. `judge` is a model's name, or True for the book's critic.
    A failed gate raises nothing: see `passed`.
    """
    if not isinstance(dataset, Dataset):
        raise InputError("`evaluate` takes a whole dataset first, as in `qacgen.evaluate(qacgen.load(BOOK), system)`.")
    if concurrency < 1:
        raise InputError(f"concurrency={concurrency}: expected a whole number from 1 up.")
    model = judge if isinstance(judge, str) else None
    task = evaluating.Task(
        system,
        name,
        _others(compare),
        thresholds=thresholds or {},
        judge=evaluating.Judge(model, base_url, max_cost, max_calls) if judge or base_url else None,
        baseline_file=Path(baseline_file) if baseline_file else None,
        save_baseline=save_baseline,
        headers=headers or {},
        concurrency=concurrency,
    )
    with ProgressDisplay() as display:
        return Evaluation(evaluating.evaluate(dataset._book.reopened(), dataset._version, task, display))


def _others(compare: System | list[System] | Mapping[str, System] | None) -> dict[str | int, object]:
    if isinstance(compare, Mapping):
        return {str(name): system for name, system in compare.items()}
    return dict(enumerate(compare if isinstance(compare, list | tuple) else [] if compare is None else [compare]))


def _write(path: PathLike, text: str) -> None:
    file = Path(path).expanduser()
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8")
