"""Great Expectations suites over pandas frames, reported as Dagster asset checks."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

import dagster as dg

from qacgen_assets.stages import Stage

if TYPE_CHECKING:
    import pandas as pd

Frames = Mapping[str, "pd.DataFrame"]
Expectation = tuple[str, dict[str, Any]]
ROWS = "rows"

# Great Expectations keeps its context and its current batch in globals.
_one_at_a_time = threading.Lock()


@dataclass(frozen=True)
class Check:
    name: str
    description: str
    """What holds when it passes."""
    expectations: Sequence[Expectation]
    blocking: bool = True
    frame: str = ROWS


def is_true(column: str, mostly: float = 1.0) -> Expectation:
    return "ExpectColumnValuesToBeInSet", {"column": column, "value_set": [True], "mostly": mostly}


def between(column: str, low: float | None, high: float | None = None, mostly: float = 1.0) -> Expectation:
    return "ExpectColumnValuesToBeBetween", {"column": column, "min_value": low, "max_value": high, "mostly": mostly}


def unique(column: str) -> Expectation:
    return "ExpectColumnValuesToBeUnique", {"column": column}


def row_count(low: int | None, high: int | None = None) -> Expectation:
    return "ExpectTableRowCountToBeBetween", {"min_value": low, "max_value": high}


def frame(records: Sequence[Mapping[str, Any]]) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame(list(records))


def check_specs(stage: Stage, checks: Sequence[Check]) -> list[dg.AssetCheckSpec]:
    return [
        dg.AssetCheckSpec(check.name, asset=stage.value, description=check.description, blocking=check.blocking)
        for check in checks
    ]


def run_checks(checks: Sequence[Check], frames: Frames) -> list[dg.AssetCheckResult]:
    results = []
    for check in checks:
        table = frames[check.frame]
        # A frame without rows has no columns either, and what is asked of each row holds of none.
        expectations = [(kind, given) for kind, given in check.expectations if len(table) or "column" not in given]
        faults = _faults(check.name, expectations, table)
        results.append(
            dg.AssetCheckResult(
                check_name=check.name,
                passed=not faults,
                severity=dg.AssetCheckSeverity.ERROR if check.blocking else dg.AssetCheckSeverity.WARN,
                description="; ".join(faults) or check.description,
                metadata={
                    "rows": len(table),
                    "expectations": dg.MetadataValue.json([{kind: given} for kind, given in check.expectations]),
                },
            )
        )
    return results


def _faults(name: str, expectations: Sequence[Expectation], table: "pd.DataFrame") -> list[str]:
    if not expectations:
        return []
    with _one_at_a_time:
        import great_expectations as gx

        suite = gx.ExpectationSuite(name, [getattr(gx.expectations, kind)(**given) for kind, given in expectations])
        outcome = _batch_definition().get_batch({"dataframe": table}).validate(suite)
    return [_describe(result, table) for result in outcome.results if not result.success]


@cache
def _batch_definition() -> Any:
    import great_expectations as gx
    from great_expectations.data_context.types.base import ProgressBarsConfig

    context = gx.get_context(mode="ephemeral")
    context.variables.progress_bars = ProgressBarsConfig(globally=False)
    return (
        context.data_sources.add_pandas("lake").add_dataframe_asset("table").add_batch_definition_whole_dataframe("all")
    )


def _describe(result: Any, table: "pd.DataFrame") -> str:
    found, subject = result.result, result.expectation_config.kwargs.get("column", "rows")
    if "unexpected_count" not in found:
        return f"{subject}: {found.get('observed_value', 'could not be checked')}"
    examples = table["id"].iloc[found.get("partial_unexpected_index_list", [])[:3]] if "id" in table else []
    such_as = f" ({', '.join(map(str, examples))})" if len(examples) else ""
    return f"`{subject}` fails in {found['unexpected_count']} of {found['element_count']} rows{such_as}"
