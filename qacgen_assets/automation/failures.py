"""Carries an error from a step, on whichever worker, back to the launch, with its message and exit status."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from qacgen_resources.errors import BudgetExceeded, QacgenError
from qacgen_resources.llm.faults import EndpointDown, EndpointMisconfigured

if TYPE_CHECKING:
    import dagster as dg


class RunFailed(QacgenError):
    def __init__(self, message: str, exit_status: int = 1, *, ends_launch: bool = False) -> None:
        super().__init__(message)
        self.exit_status = exit_status
        self.ends_launch = ends_launch
        """Whether any other chapter or book would only meet the same fault."""
        self.step: str | None = None
        """The asset that failed, if one did."""

    @property
    def metadata(self) -> dict[str, int | bool]:
        """What a step's failure event carries, for `failure_of` to read back."""
        return {"exit_status": self.exit_status, "ends_launch": self.ends_launch}


def as_run_failure(error: QacgenError | OSError) -> RunFailed:
    if isinstance(error, RunFailed):
        return error
    if isinstance(error, OSError):
        cause = f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error)
        failure = RunFailed(f"{cause}. Finished work is kept: put that right and run again.", ends_launch=True)
    else:
        ends_launch = isinstance(error, BudgetExceeded | EndpointDown | EndpointMisconfigured)
        failure = RunFailed(str(error), error.exit_status, ends_launch=ends_launch)
    failure.__cause__ = error
    return failure


@contextmanager
def reported_failures() -> Iterator[None]:
    import dagster as dg

    try:
        yield
    except (QacgenError, OSError) as error:
        failure = as_run_failure(error)
        raise dg.Failure(str(failure), metadata=failure.metadata, allow_retries=False) from error


def failure_of(events: Sequence["dg.DagsterEvent"]) -> RunFailed:
    """Why a run did not succeed, with the step's traceback as a note."""
    event = next((event for event in events if event.is_step_failure), None)
    if event is None:
        ending = next((event.message for event in reversed(events) if event.message), None)
        return RunFailed(f"A Dagster run ended early: {ending}", ends_launch=True)
    error, reported = event.step_failure_data.error, event.step_failure_data.user_failure_data
    if reported and "exit_status" in reported.metadata:
        exit_status, ends_launch = (reported.metadata[name].value for name in ("exit_status", "ends_launch"))
        failure = RunFailed(reported.description or "", int(str(exit_status)), ends_launch=bool(ends_launch))
    else:
        cause = (error.cause or error).message.strip().partition("\n")[0] if error else "no error was recorded"
        failure = RunFailed(f"{event.step_key} failed: {cause}\nAdd --debug to see the traceback.")
    failure.step = event.step_key
    if error:
        failure.add_note(error.to_string())
    return failure
