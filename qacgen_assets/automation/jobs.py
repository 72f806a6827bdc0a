"""The jobs in the Dagster UI."""

from pathlib import Path

import dagster as dg

from qacgen_assets.automation.dead_runs import claim_run
from qacgen_assets.automation.failures import reported_failures
from qacgen_assets.automation.instance import UPDATE_TAG
from qacgen_assets.automation.launch import Launch
from qacgen_assets.automation.order import Order, quote
from qacgen_assets.automation.report import run_report
from qacgen_assets.choices import with_caps
from qacgen_assets.lineage.history import item_history
from qacgen_assets.lineage.story import tell
from qacgen_assets.partitions import BOOKS
from qacgen_assets.preview import code_block
from qacgen_assets.run_config import LineageConfig, UpdateConfig
from qacgen_assets.step import HomeResource, launch_id_of
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.names import split_partition


class _RunLog:
    """Reports a launch in its run's log."""

    def __init__(self, context: dg.OpExecutionContext) -> None:
        self._log = context.log
        self._last = ""

    def note(self, text: str) -> None:
        self._log.info(text)

    def progress(self, task: str, done: int, total: int) -> None:
        if (line := f"{task}: {done} of {total}") != self._last:
            self._last = line
            self.note(line)


@dg.op
def bring_up_to_date(context: dg.OpExecutionContext, home: HomeResource, config: UpdateConfig) -> None:
    """Plans the book, and launches a run for each stale partition."""
    with reported_failures():
        lake = Lake(with_caps(home.open().settings, config.max_cost_usd, config.max_calls))
        claim_run(context.instance, context.run, lake)
        order = Order(
            split_partition(context.partition_key)[0],
            **config.model_dump(include={"chapters", "questions", "per_chapter", "formats", "weight_by"}),
            **config.model_dump(include={"kind", "year", "examiner"}),
            like=Path(config.like) if config.like else None,
            options=config.model_dump(include={"model", "base_url", "profile"}),
        )
        quoted, log = quote(lake, order), _RunLog(context)
        for note in (*quoted.notes, quoted.describe()):
            log.note(note)
        quoted.check_endpoints()
        launch = Launch(lake, log, launch_id_of(context.run), context.instance)
        outcome = launch.update(quoted)
        if outcome.failure:
            raise outcome.failure
        context.add_output_metadata({"report": dg.MetadataValue.json(run_report([outcome], launch.usage))})


@dg.op
def take_out_of_index(context: dg.OpExecutionContext, home: HomeResource) -> None:
    with reported_failures():
        lake = home.open()
        claim_run(context.instance, context.run, lake)
        Launch(lake, _RunLog(context), instance=context.instance).retire(split_partition(context.partition_key)[0])


@dg.op
def trace_item(context: dg.OpExecutionContext, home: HomeResource, config: LineageConfig) -> None:
    with reported_failures():
        history = item_history(home.open(), config.item_id, config.course)
    story = tell(history, with_prompts=False)
    context.log.info(story)
    runs = {f"{made['asset']}, {made['partition']}": made["run_id"] for made in history["materializations"]}
    context.add_output_metadata(
        {
            "history": dg.MetadataValue.md(code_block(story)),
            "json": dg.MetadataValue.json(history),
            **{name: dg.MetadataValue.dagster_run(run_id) for name, run_id in runs.items()},
        }
    )


@dg.job(partitions_def=BOOKS, executor_def=dg.in_process_executor, tags={UPDATE_TAG: "book"})
def update_book() -> None:
    """Brings a whole book up to date, from its file in raw/ to a dataset version, doing only what is stale."""
    bring_up_to_date()


@dg.job(partitions_def=BOOKS, executor_def=dg.in_process_executor)
def retire_book() -> None:
    """Takes a book whose file has left raw/ out of the index and the partitions. Its versions stay."""
    take_out_of_index()


@dg.job(executor_def=dg.in_process_executor)
def item_lineage() -> None:
    """Shows an item's whole history, as `qacgen lineage` does."""
    trace_item()
