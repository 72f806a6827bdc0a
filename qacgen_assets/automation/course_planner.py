"""Says which of a course's own assets are stale, as the planner does for a book's."""

from qacgen_assets.automation.planner import NOT_MADE, Work, changed_since, reasons_against
from qacgen_assets.course import Course
from qacgen_assets.stages import Stage

COURSE_STAGES = (Stage.TOPICS, Stage.GRAPH)


def plan_course(course: Course) -> list[Work]:
    """Each asset has a run of its own, so that one's failure does not hold up the next."""
    stale = ((stage, course_stale_reasons(course, stage)) for stage in COURSE_STAGES)
    return [Work((stage,), None, reasons) for stage, reasons in stale if reasons]


def course_stale_reasons(course: Course, stage: Stage) -> tuple[str, ...]:
    if not (course.sources("paper", "syllabus") if stage == Stage.TOPICS else course.books):
        return ()
    receipt = course.receipt(stage)
    if receipt is None:
        return (NOT_MADE,)
    now = course.inputs_of(stage) | course.settings_version(stage)
    return reasons_against(receipt, changed_since(receipt, now), course.lake)
