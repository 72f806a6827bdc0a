"""What a book's asset does around its own logic: lock its partition, see that its inputs are current, open models."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import dagster as dg

from qacgen_assets.automation.dead_runs import claim_run
from qacgen_assets.automation.failures import reported_failures
from qacgen_assets.automation.planner import inputs_of, plan_phase, stale_reasons
from qacgen_assets.automation.progress import Tally
from qacgen_assets.base_step import BaseStep
from qacgen_assets.base_step import Events as Events
from qacgen_assets.book import Book
from qacgen_assets.choices import SETTING_OF, choose, with_caps
from qacgen_assets.embeddings.seal import seal_index
from qacgen_assets.stages import Stage
from qacgen_assets.toolkit_for_run import open_toolkit
from qacgen_assets.unusable_replies import UNUSABLE
from qacgen_resources.errors import QacgenError
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.names import split_partition
from qacgen_resources.llm.usage import Usage
from qacgen_resources.settings import load_settings

if TYPE_CHECKING:
    from qacgen_resources.toolkit import Toolkit

LAUNCH_TAG = "qacgen/launch"
PREVIEW_ROWS = 8


class HomeResource(dg.ConfigurableResource):
    """A home and its config folder. Settings are read afresh for each step, so an edit needs no restart."""

    path: str
    config_dir: str | None = None

    def open(self) -> Lake:
        return Lake(load_settings(Path(self.path), Path(self.config_dir) if self.config_dir else None))


def launch_id_of(run: dg.DagsterRun) -> str:
    """Runs with one launch id share one budget. A re-execution inherits its parent's tags, but starts its own."""
    shared = None if run.parent_run_id else run.tags.get(LAUNCH_TAG) or run.tags.get("dagster/backfill")
    return shared or run.run_id


class Step(BaseStep):
    def __init__(self, context: dg.AssetExecutionContext, book: Book, config: Mapping[str, Any]) -> None:
        super().__init__(context, book)
        self.book = book
        self._chapter_key = split_partition(context.partition_key)[1]
        self.launch_id = launch_id_of(context.run)
        self._config = config

    @property
    def chapter_key(self) -> str:
        assert self._chapter_key, "only a chapter's asset asks for its chapter"
        return self._chapter_key

    @cached_property
    def toolkit(self) -> "Toolkit":
        settings = with_caps(self.book.settings, self._config.get("max_cost_usd"), self._config.get("max_calls"))
        toolkit = open_toolkit(settings, self.book.id.course, self.book.read_outline.language, self.launch_id)
        toolkit.check_language()
        seal_index(self.book)
        return toolkit

    @cached_property
    def tally(self) -> Tally:
        return Tally(self.book, self.launch_id, self.stage, self._chapter_key)

    def require(self, stage: Stage, chapter_key: str | None = None) -> None:
        """Stops the step if what it would read is stale."""
        if reasons := stale_reasons(self.book, stage, chapter_key):
            what = f"{stage} of {chapter_key}" if chapter_key else stage
            raise QacgenError(
                f"{self.book.id}: {what} is stale ({', '.join(reasons)}). Materialize it, or run the job update_book."
            )

    def require_phases(self, *phases: tuple[Stage, ...]) -> None:
        for phase in phases:
            for work in plan_phase(self.book, phase):
                self.require(work.stages[0], work.chapter_key)

    def made_from(self) -> tuple[dict[str, str], dict[str, str]]:
        return inputs_of(self.book, self.stage, self._chapter_key), self.book.settings_version(self.stage)

    @property
    def usage(self) -> Usage:
        return self.toolkit.gateway.usage if "toolkit" in vars(self) else Usage()

    @property
    def own_counts(self) -> dict[str, int]:
        causes = self.toolkit.gateway.unusable.values() if "toolkit" in vars(self) else ()
        return dict(Counter(UNUSABLE + cause for cause in causes))


@contextmanager
def open_step(context: dg.AssetExecutionContext, home: HomeResource, config: dg.Config) -> Iterator[Step]:
    with reported_failures():
        lake = home.open()
        book_id, chapter_key = split_partition(context.partition_key)
        lake.create()
        claim_run(context.instance, context.run, lake)
        with lake.lock(f"{context.asset_key.to_user_string()}/{context.partition_key}"):
            given = config.model_dump(exclude_none=True)
            if options := {name: value for name, value in given.items() if name in SETTING_OF}:
                with Book(lake, book_id).changing_request() as book:
                    book.remember(choose(lake.settings, book.request, options))
            book = Book(lake, book_id)
            if chapter_key and chapter_key not in book.chapter_keys:
                raise QacgenError(f"{book_id} has no chapter {chapter_key} now. Run the job update_book.")
            yield Step(context, book, given)
