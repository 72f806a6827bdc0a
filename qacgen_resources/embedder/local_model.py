"""How the small BERT models run: loaded on first use, one input at a time on each core."""

import threading
from collections.abc import Callable, Hashable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from qacgen_resources.encodable import encodable
from qacgen_resources.llm.concurrently import concurrently
from qacgen_resources.model_store import thread_count

if TYPE_CHECKING:
    from tokenizers import Tokenizer

Input = TypeVar("Input", bound=Hashable)
Output = TypeVar("Output")

_MAX_TOKENS = 512
_MAX_CHARACTERS = 16 * _MAX_TOKENS
_REMEMBERED = 8192


class LocalModel(Generic[Input, Output]):
    """On a CPU a batch is slower than its single inputs, and in int8 it lets one input change the result of another.

    Each run has one thread, so no thread spins while it waits, and results don't depend on the number of cores.
    """

    def __init__(self, load: Callable[[], Callable[[Input], Output]]) -> None:
        self._load = load
        self._run: Callable[[Input], Output] | None = None
        self._loading = threading.Lock()
        self._remembered: dict[Input, Output] = {}

    def run_each(self, inputs: Sequence[Input]) -> list[Output]:
        """Only new inputs go to the threads, which take longer to start than a known one takes to look up."""
        known = self._remembered
        if new := [each for each in dict.fromkeys(inputs) if each not in known]:
            with self._loading:
                self._run = self._run or self._load()
            known.update(zip(new, concurrently(self._run, new, thread_count()), strict=True))
        if len(known) > _REMEMBERED:
            self._remembered = {}  # a new one, since other threads may still read this
        return [known[each] for each in inputs]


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
