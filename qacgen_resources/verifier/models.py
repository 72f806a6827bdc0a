"""The verifier's models behind one lock and one memo."""

import threading
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from qacgen_resources.encodable import encodable
from qacgen_resources.verifier.inference_model import InferenceModel
from qacgen_resources.verifier.reader_model import ReaderModel, Span
from qacgen_resources.verifier.yes_no_model import YesNoModel

_MEMO_ROWS = 20_000


class Models:
    """Rows go through one at a time: on a CPU that is as quick as a batch, and no padding can move a score."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._loaded: Callable[[Any], Any] = cache(lambda kind: kind())
        self._remembered = lru_cache(_MEMO_ROWS)(self.run)

    def yes_no(self, prompt: str) -> float:
        return float(self._remembered("yes_no", prompt))

    def spans(self, question: str, passage: str) -> list[Span]:
        return [Span(*span) for span in self._remembered("spans", question, passage)]

    def inference(self, passage: str, claim: str) -> tuple[float, float]:
        implied, contradicted = self._remembered("inference", passage, claim)
        return implied, contradicted

    def run(self, task: str, *texts: str) -> Any:
        texts = tuple(map(encodable, texts))
        with self._lock:
            if task == "yes_no":
                return self._loaded(YesNoModel).log_odds(*texts)
            if task == "spans":
                return self._loaded(ReaderModel).spans(*texts)
            return self._loaded(InferenceModel).log_odds(*texts)
