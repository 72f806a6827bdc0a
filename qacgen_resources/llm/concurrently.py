"""Runs work that waits on a model in several threads."""

from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextvars import copy_context
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")


def concurrently(work: Callable[[Job], Result], jobs: Sequence[Job], workers: int) -> list[Result]:
    """Results in order. After an error no job starts, but those under way finish, so that paid replies are kept."""
    if workers == 1 or len(jobs) <= 1:
        return [work(job) for job in jobs]
    pool = ThreadPoolExecutor(workers)
    try:
        futures = [pool.submit(copy_context().run, work, job) for job in jobs]
        wait(futures, return_when=FIRST_EXCEPTION)
    finally:
        pool.shutdown(cancel_futures=True)
    # Jobs start in order, so a failed one comes before any that was cancelled.
    return [future.result() for future in futures]
