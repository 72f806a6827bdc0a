"""The verifier's models behind one memo, sharing the cores."""

import threading
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from qacgen_resources.encodable import encodable
from qacgen_resources.model_store import thread_count
from qacgen_resources.turns import Turnstile
from qacgen_resources.verifier.inference_model import InferenceModel
from qacgen_resources.verifier.reader_model import ReaderModel, Span
from qacgen_resources.verifier.yes_no_model import YesNoModel

_MEMO_ROWS = 20_000
_MODEL_OF = {"yes_no": YesNoModel, "spans": ReaderModel, "inference": InferenceModel}


class Models:
    """Rows are never batched: on a CPU that is no quicker, and no padding can move a score."""

    def __init__(self, side_by_side: bool = False) -> None:
        """One row takes all cores, or each core takes a row of its own, which does more if many are waiting."""
        rows = thread_count() if side_by_side else 1
        self._running = Turnstile(rows)
        self._loading = threading.Lock()
        self._loaded: Callable[[Any], Any] = cache(lambda kind: kind(rows, thread_count() // rows))
        self._remembered = lru_cache(_MEMO_ROWS)(self.run)

    def yes_no(self, prompt: str) -> float:
        return float(self._remembered("yes_no", prompt))

    def spans(self, question: str, passage: str) -> list[Span]:
        return [Span(*span) for span in self._remembered("spans", question, passage)]

    def inference(self, passage: str, claim: str) -> tuple[float, float]:
        implied, contradicted = self._remembered("inference", passage, claim)
        return implied, contradicted

    def run(self, task: str, *texts: str) -> Any:
        with self._loading:
            model = self._loaded(_MODEL_OF[task])
        with self._running.turn():
            return (model.spans if task == "spans" else model.log_odds)(*map(encodable, texts))
