"""An embedder on any OpenAI-compatible server."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from qacgen_resources.embedder.local_model import model_input
from qacgen_resources.embedder.memo import Memo
from qacgen_resources.embedder.vectors import unit
from qacgen_resources.errors import QacgenError
from qacgen_resources.llm.concurrently import concurrently
from qacgen_resources.llm.connection import Connection
from qacgen_resources.llm.faults import TRANSIENT, EndpointMisconfigured, Fault
from qacgen_resources.settings.agents import Endpoint
from qacgen_resources.settings.orchestrator import GatewaySettings

_FIRST_BATCH_SIZE = 128
_SHORTEST_CUT = 200
_BLANK = "."


class EndpointEmbedder:
    def __init__(self, endpoint: Endpoint, settings: GatewaySettings) -> None:
        self.name = endpoint.model
        self._connection = Connection(endpoint, settings)
        self._batch_size = _FIRST_BATCH_SIZE
        self._dimensions: int | None = None
        self._memo = Memo[str, np.ndarray]()

    @property
    def dimensions(self) -> int:
        return self._dimensions or self.embed([_BLANK]).shape[1]

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        if not texts:
            return np.empty((0, self._dimensions or 0), np.float32)
        # The API refuses an empty string.
        inputs = [model_input(text).strip() or _BLANK for text in texts]
        return np.array(self._memo.outputs(inputs, self._in_batches))

    def _in_batches(self, texts: list[str]) -> Iterator[np.ndarray]:
        # The first batch goes alone, so that the server's limit is found once.
        first, rest = texts[: self._batch_size], texts[self._batch_size :]
        yield from self._ask(first)
        batches = [rest[start : start + self._batch_size] for start in range(0, len(rest), self._batch_size)]
        for rows in concurrently(self._ask, batches, self._connection.concurrency):
            yield from rows

    def _ask(self, texts: list[str]) -> np.ndarray:
        """A refused batch is halved, and a single text that is too long is cut."""
        if len(texts) <= self._batch_size:
            body = {"model": self.name, "input": texts, "encoding_format": "float"}
            outcome = self._connection.request("embeddings", body)
            if not isinstance(outcome, Fault):
                return self._read(outcome, len(texts))
            if outcome.kind in TRANSIENT:
                raise QacgenError(f"{self._connection.name} keeps failing ({outcome.detail[:200]}). Run again later.")
            if len(texts) == 1:
                if len(texts[0]) > _SHORTEST_CUT and outcome.kind != "refused":
                    return self._ask([texts[0][: len(texts[0]) * 3 // 4]])
                raise self._misconfigured(outcome.detail[:200])
            if outcome.kind == "rejected":
                self._batch_size = min(self._batch_size, (len(texts) + 1) // 2)
        middle = len(texts) // 2
        return np.concatenate([self._ask(texts[:middle]), self._ask(texts[middle:])])

    def _read(self, reply: dict[str, Any], count: int) -> np.ndarray:
        try:
            # Some servers leave out an index of 0, or all of them.
            rows = sorted(reply["data"], key=lambda row: row.get("index") or 0)
            vectors = np.array([row["embedding"] for row in rows], np.float32)
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise self._misconfigured("its reply holds no vectors") from error
        if vectors.ndim != 2 or vectors.shape != (count, self._dimensions or vectors.shape[1]):
            raise self._misconfigured("its vectors differ from the texts in number, or from each other in size")
        if not (np.isfinite(vectors).all() and vectors.any(axis=1).all()):
            raise self._misconfigured("it gave a vector of zeros or NaN")
        self._dimensions = vectors.shape[1]
        return unit(vectors)

    def _misconfigured(self, cause: str) -> EndpointMisconfigured:
        return EndpointMisconfigured(
            f"{self._connection.name} cannot embed with `{self.name}` ({cause}). "
            "Name an embedding model in `models.embedder`."
        )
