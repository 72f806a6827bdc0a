"""How the small BERT models run: loaded on first use, one input at a time on each core."""

import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Generic

from qacgen_resources.embedder.memo import Input, Memo, Output
from qacgen_resources.encodable import encodable
from qacgen_resources.llm.concurrently import concurrently
from qacgen_resources.model_store import thread_count

if TYPE_CHECKING:
    from tokenizers import Tokenizer

_MAX_TOKENS = 512
_MAX_CHARACTERS = 16 * _MAX_TOKENS


class LocalModel(Generic[Input, Output]):
    """On a CPU a batch is slower than its single inputs, and in int8 it lets one input change the result of another.

    Each run has one thread, so no thread spins while it waits, and results don't depend on the number of cores.
    """

    def __init__(self, load: Callable[[], Callable[[Input], Output]]) -> None:
        self._load = load
        self._run: Callable[[Input], Output] | None = None
        self._loading = threading.Lock()
        self._memo = Memo[Input, Output]()

    def run_each(self, inputs: Sequence[Input]) -> list[Output]:
        return self._memo.outputs(inputs, self._run_new)

    def _run_new(self, inputs: list[Input]) -> list[Output]:
        with self._loading:
            self._run = self._run or self._load()
        return concurrently(self._run, inputs, thread_count())


def load_tokenizer(folder: Path) -> "Tokenizer":
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(_MAX_TOKENS)
    # A book that prints "[SEP]" means the letters.
    tokenizer.encode_special_tokens = True
    return tokenizer


def model_input(text: str) -> str:
    """No more than a model can read."""
    return encodable(text[:_MAX_CHARACTERS])
