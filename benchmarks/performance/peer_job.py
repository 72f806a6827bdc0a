"""What both peers' jobs share. It runs in the peers' environments, so it imports nothing of qacgen's."""

import argparse
import json
import random
import time
import traceback
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

Chunk = TypeVar("Chunk")
Item = tuple[str, str, Sequence[str]]
"""Question, answer and contexts."""

MODEL = "embedded"
CHUNK_TOKENS = 256  # about the size of qacgen's passages
ITEMS_PER_CHUNK = 3  # LlamaIndex's default
OUTPUT_TOKENS = 384
TIMEOUT_SECONDS = 1200


def job_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser()
    parser.add_argument("pages", type=Path)
    parser.add_argument("items", type=Path)
    parser.add_argument("base_url")
    parser.add_argument("deadline", type=float, help="the Unix time after which no further chunk is begun")
    return parser.parse_args()


def work_through(chunks: Sequence[Chunk], write: Callable[[Chunk], Iterable[Item]], job: argparse.Namespace) -> None:
    """In a random order, so that the chunks reached are a fair sample. An error costs one chunk, and not the run."""
    for chunk in random.Random(0).sample(list(chunks), len(chunks)):
        try:
            for question, answer, contexts in write(chunk):
                with job.items.open("a") as items:
                    print(json.dumps({"question": question, "answer": answer, "context": list(contexts)}), file=items)
        except Exception:
            traceback.print_exc()
        if time.time() > job.deadline:
            return
