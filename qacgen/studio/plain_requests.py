"""The questions and quizzes that have been asked for since the studio started."""

import threading
import uuid
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

from qacgen.studio.runs import Run
from qacgen.studio.tasks import Ask
from qacgen_resources.errors import InputError
from qacgen_resources.settings import Settings

_KEPT = 50
_MOST_UNFINISHED = 10


class PlainRequests:
    """One question and one quiz are worked on at a time, since each loads the models. The others wait in order."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._runs: dict[tuple[str, type[Ask]], dict[str, Run[Ask]]] = defaultdict(dict)
        self._lanes: dict[type[Ask], ThreadPoolExecutor] = defaultdict(lambda: ThreadPoolExecutor(1))
        self._lock = threading.Lock()

    def of(self, course: str, kind: type[Ask]) -> dict[str, Run[Ask]]:
        """By id, the latest first."""
        with self._lock:
            return dict(reversed(self._runs[course, kind].items()))

    def start(self, task: Ask, max_cost_usd: float | None) -> str:
        """Gives its id, or that of the same request if it is still being worked on."""
        with self._lock:
            runs = self._runs[task.course, type(task)]
            unfinished = {key: run for key, run in runs.items() if run.is_running}
            if same := [key for key, run in unfinished.items() if run.task == task]:
                return same[0]
            if len(unfinished) >= _MOST_UNFINISHED:
                raise InputError(f"{_MOST_UNFINISHED} requests are waiting already. Try again when one has finished.")
            for old in [key for key in runs if key not in unfinished][:-_KEPT]:
                del runs[old]
            key = uuid.uuid4().hex[:12]
            runs[key] = Run(self._settings, task, max_cost_usd, lane=self._lanes[type(task)])
            return key

    def close(self) -> None:
        # Those that wait go first, or they would start as the others stop.
        for runs in self._runs.values():
            for run in reversed(runs.values()):
                run.stop()
