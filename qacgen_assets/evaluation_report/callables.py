"""Asks a RAG system in this process: a function, or a retriever, query engine or chain."""

import asyncio
import inspect
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from typing import Any

from qacgen_assets.evaluation_report.predictions import Malformed, OnProgress, Prediction, Run, failure, prediction_from
from qacgen_resources.errors import InputError
from qacgen_resources.lake.rows.dataset import DatasetItem, asked
from qacgen_resources.language.words import is_unspaced, words
from qacgen_resources.llm.concurrently import concurrently

_MOST_WORDS_A_TOKEN = 3


def ask_callable(system: Any, items: Sequence[DatasetItem], *, concurrency: int, on_progress: OnProgress) -> Run:
    """With a concurrency of 1 it is called in the caller's thread. An exception fails that one item."""
    call = entry_point(system)
    name = getattr(system, "__name__", type(system).__name__).strip("<>")
    done = count(1)
    tuple_lengths: set[int] = set()

    def ask(item: DatasetItem) -> Prediction:
        try:
            result = call(asked(item))
            if inspect.isawaitable(result) or isinstance(result, AsyncIterator):
                result = asyncio.run_coroutine_threadsafe(_awaited(result), loop).result()
            if isinstance(result, tuple) and all(isinstance(each, str) for each in result):
                tuple_lengths.add(len(result))
            prediction = prediction_from(_drained(result) if isinstance(result, Iterator) else result)
        except Malformed as error:
            prediction = failure(f"the result {error}")
        except Exception as error:
            prediction = failure(f"{type(error).__name__}: {error}")
        on_progress(f"Asking {name}", next(done), len(items))
        return prediction

    with _own_loop() as loop:
        predictions = concurrently(ask, items, concurrency)
    note = f"{name}: a tuple of two texts was read as two contexts. For an answer, return (answer, [context])."
    by_id = {item.id: prediction for item, prediction in zip(items, predictions, strict=True)}
    return Run(name, by_id, notes=(note,) if tuple_lengths == {2} else ())


def entry_point(system: Any) -> Callable[[str], Any]:
    """Raises InputError if it has none."""
    if hasattr(system, "to_parquet"):
        raise InputError("A table cannot be asked a question. Save it as CSV or Parquet, and pass the file's path.")
    # A query engine can retrieve too, but then gives no answer.
    for call in (
        *(getattr(system, name, None) for name in ("query", "retrieve")),
        system,
        getattr(system, "invoke", None),
    ):
        if callable(call):
            return call
    remedy = "Pass its `as_retriever()` or `as_query_engine()`." if hasattr(system, "as_retriever") else ""
    raise InputError(
        f"A {type(system).__name__} cannot be asked a question. "
        + (remedy or "Pass a function of the question, a retriever or query engine, a file, a URL or a baseline.")
    )


async def _awaited(result: Awaitable[Any] | AsyncIterator[Any]) -> Any:
    return iter([piece async for piece in result]) if isinstance(result, AsyncIterator) else await result


def _drained(stream: Iterator[Any]) -> object:
    """An answer comes in tokens, which keep the spaces between them. Anything else is contexts."""
    pieces = list(stream)
    if not (pieces and all(isinstance(piece, str) for piece in pieces)):
        return pieces
    text = "".join(pieces)
    has_its_spaces = len(text.split()) < 2 or any(piece != piece.strip() for piece in pieces) or is_unspaced(text)
    return text if has_its_spaces and len(words(text)) <= _MOST_WORDS_A_TOKEN * len(pieces) else pieces


@contextmanager
def _own_loop() -> Iterator[asyncio.AbstractEventLoop]:
    """In a thread, since a notebook's loop is busy with this very call; and one for all items, which clients need."""
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    try:
        yield loop
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
