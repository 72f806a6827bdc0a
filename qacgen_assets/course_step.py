"""A step that makes one of a course's assets from its published corpus version."""

from collections.abc import Iterator
from contextlib import contextmanager

import dagster as dg

from qacgen_assets.automation.dead_runs import claim_run
from qacgen_assets.automation.failures import reported_failures
from qacgen_assets.base_step import BaseStep
from qacgen_assets.course import Course
from qacgen_assets.step import HomeResource
from qacgen_resources.errors import QacgenError
from qacgen_resources.lake.names import checked_name


class CourseStep(BaseStep):
    def __init__(self, context: dg.AssetExecutionContext, course: Course) -> None:
        super().__init__(context, course)
        self.course = course
        # Taken first, so that the receipt names the tables that the step goes on to read.
        self._made_from = course.inputs_of(self.stage), course.settings_version(self.stage)

    def made_from(self) -> tuple[dict[str, str], dict[str, str]]:
        return self._made_from


@contextmanager
def open_course_step(context: dg.AssetExecutionContext, home: HomeResource) -> Iterator[CourseStep]:
    with reported_failures():
        lake, name = home.open(), checked_name(context.partition_key, "The course")
        claim_run(context.instance, context.run, lake)
        with lake.lock(f"{context.asset_key.to_user_string()}/{name}"):
            course = Course(lake, name)
            if not course.sources():
                raise QacgenError(f"The course `{name}` has no source yet. Run the job update_book, or `qacgen run`.")
            yield CourseStep(context, course)
