"""The work that is done for each item, in a course of a given size. Each size gets a process of its own.

The index, the duplicate check, the miner and the tables are the real ones. Hashed words stand in for the embedder,
shared words for the verifier, and the book's sentences for what the writer would have made of them.
"""

import random
import re
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle, groupby, islice
from pathlib import Path

import numpy as np

from benchmarks.performance.measuring import resident_mb
from qacgen_assets.candidate_questions.duplicates import question_memory
from qacgen_assets.hard_negatives.mining import Miner
from qacgen_assets.toolkit_for_run import open_index, open_toolkit
from qacgen_resources.embedder.vectors import unit
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.names import DEFAULT_COURSE
from qacgen_resources.lake.rows.items import JudgedItem
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.lake.tables import from_parquet, to_parquet
from qacgen_resources.language.sentences import sentence_spans
from qacgen_resources.settings import load_settings
from tests.support.answered_items import accepted_item

_ITEMS_PER_PASSAGE = 6
_QUESTIONS_CHECKED, _ITEMS_MINED = 200, 50
_SUBJECT = re.compile(r"[a-z]{5,}")


class _HashedWords:
    name, dimensions = "hashed-words", 384

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        vectors = np.full((len(texts), self.dimensions), 1e-3, np.float32)
        for vector, text in zip(vectors, texts, strict=True):
            np.add.at(vector, [zlib.crc32(word.encode()) % self.dimensions for word in _SUBJECT.findall(text)] or 0, 1)
        return unit(vectors)


class _SharedWords:
    name = "shared-words"

    def support(self, rows: Sequence[Sequence[str]]) -> list[float]:
        return [float(set(claim.lower().split()) <= set(context.lower().split())) for *_, claim, context in rows]

    entailment = answerability = support


def seconds_an_item(passages: Sequence[Chunk], books: int, items_a_book: int, home: Path) -> dict[str, float]:
    """CPU seconds for each step, and the process's growth in megabytes. Each book takes the next of the passages."""
    settings = load_settings(home, agents={"negatives": {"closed_book": False}})
    toolkit, index = open_toolkit(settings, DEFAULT_COURSE, "en"), open_index(Lake(settings))
    toolkit.embedder, toolkit.verifier = _HashedWords(), _SharedWords()
    figures: dict[str, float] = {}

    @contextmanager
    def timing(name: str, count: int) -> Iterator[None]:
        started = time.process_time()
        yield
        figures[name] = (time.process_time() - started) / count

    def put(book: list[Chunk]) -> None:
        for key, chapter in groupby(book, key=lambda passage: passage.chapter_key):
            index.put_chapter(DEFAULT_COURSE, book[0].book, key, list(chapter), toolkit.embedder, "en")
        index.finish_book(DEFAULT_COURSE, book[0].book)

    put(warm_up := [passage.model_copy(update={"book": "warm-up"}) for passage in passages[:20]])
    _mine(Miner(warm_up, toolkit), from_parquet(JudgedItem, to_parquet(JudgedItem, _items(warm_up, 3))))
    before, source, total = resident_mb(), cycle(passages), books * items_a_book
    size = min(items_a_book // _ITEMS_PER_PASSAGE, len(passages))
    shelf = [[each.model_copy(update={"book": f"book-{n}"}) for each in islice(source, size)] for n in range(books)]
    with timing("Indexing", total):
        for book in shelf:
            put(book)
    items = [_items(book, items_a_book) for book in shelf]
    with timing("Writing and reading tables", total):
        for own in items:
            from_parquet(JudgedItem, to_parquet(JudgedItem, own))
    # The pipeline compares the questions of one book, and `audit` all that it is given.
    for scope, asked in (("a book", items[0]), ("the course", [item for own in items for item in own])):
        asked = random.Random(0).sample(asked, len(asked))
        new, known = asked[: (count := min(_QUESTIONS_CHECKED, len(asked) // 2))], asked[count:]
        memory = question_memory(toolkit, [item.question for item in known])
        with timing(f"Duplicates: one more question, against those of {scope}", count):
            for item in new:
                if not memory.repeated(item.question, item.answer):
                    memory.add(item.question, answer=item.answer)
    # The same items at every size: those of the first book's opening passages.
    sample = _items(shelf[0][:_ITEMS_MINED], 2 * _ITEMS_MINED)
    with timing("Negatives: preparing a book", items_a_book):
        _mine(miner := Miner(shelf[0], toolkit), sample[:5])
    with timing("Negatives: mining one more item", len(sample[5:_ITEMS_MINED])):
        _mine(miner, sample[5:_ITEMS_MINED])
    return {**figures, "megabytes": (resident_mb() - before) / total}


def _mine(miner: Miner, items: Sequence[JudgedItem]) -> None:
    for item in items:
        miner.row(item, None, may_ask_model=False)


def _items(book: Sequence[Chunk], count: int) -> list[JudgedItem]:
    """A sentence is the answer, and a few of its words are the question."""
    dice = random.Random(book[0].book)
    spans = [(passage, span) for passage in book for span in sentence_spans(passage.text, "en")]
    sentences = [(passage, passage.text[start:end]) for passage, (start, end) in spans]
    usable = [(passage, text, words) for passage, text in sentences if len(words := _SUBJECT.findall(text)) >= 6]
    return [
        accepted_item(f"Why {' '.join(dice.sample(words, 5))}?", text, passage, quote=text, question_type="reasoning")
        for passage, text, words in islice(cycle(usable), count)
    ]
