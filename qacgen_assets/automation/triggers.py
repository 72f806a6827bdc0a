"""The sensor and the schedule. Both only start update_book, so they share the CLI's planner and budget."""

import json
import time

import dagster as dg

from qacgen_assets.automation.dead_runs import fail_dead_runs
from qacgen_assets.automation.jobs import retire_book, update_book
from qacgen_assets.automation.raw_watch import look_at_raw, stale_books
from qacgen_assets.partitions import BOOKS
from qacgen_assets.step import HomeResource
from qacgen_resources.lake.names import BookId
from qacgen_resources.settings.orchestrator import AutomationSettings

_NIGHTLY = "0 3 * * *"


def raw_folder_sensor(settings: AutomationSettings) -> dg.SensorDefinition:
    @dg.sensor(
        jobs=[update_book, retire_book],
        minimum_interval_seconds=min(settings.settle_seconds, 30),
        default_status=dg.DefaultSensorStatus.RUNNING if settings.watch_raw else dg.DefaultSensorStatus.STOPPED,
    )
    def raw_folder(context: dg.SensorEvaluationContext, home: HomeResource) -> dg.SensorResult:
        """Takes up books that appear, change or vanish in raw/, once their files have stopped changing."""
        lake = home.open()
        fail_dead_runs(context.instance, lake)
        look = look_at_raw(lake, json.loads(context.cursor or "{}"), time.time())
        books = [book.partition for book in (*look.changed, *look.removed)]
        return dg.SensorResult(
            run_requests=[
                *(_request(update_book, book) for book in look.changed),
                *(_request(retire_book, book) for book in look.removed),
            ],
            dynamic_partitions_requests=[BOOKS.build_add_request(books)] if books else [],
            skip_reason=None if books else "Nothing new has settled in raw/.",
            cursor=json.dumps(look.memory),
        )

    return raw_folder


def update_schedule(settings: AutomationSettings) -> dg.ScheduleDefinition:
    @dg.schedule(
        job=update_book,
        cron_schedule=settings.schedule or _NIGHTLY,
        default_status=dg.DefaultScheduleStatus.RUNNING if settings.schedule else dg.DefaultScheduleStatus.STOPPED,
    )
    def update_all_books(context: dg.ScheduleEvaluationContext, home: HomeResource) -> list[dg.RunRequest]:
        """Brings every stale book up to date, whatever made it stale."""
        stale = stale_books(home.open())
        context.instance.add_dynamic_partitions("books", [book.partition for book in stale])
        return [_request(update_book, book, run_key=book.partition) for book in stale]

    return update_all_books


def _request(job: dg.JobDefinition, book: BookId, run_key: str | None = None) -> dg.RunRequest:
    return dg.RunRequest(run_key=run_key, job_name=job.name, partition_key=book.partition)
