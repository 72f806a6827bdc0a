"""Rows for an item's hard negatives and its measured hardness."""

from qacgen_resources.lake.rows.base import Row
from qacgen_resources.lake.rows.items import ModelCall

OPTIONS = 4


class WrongAnswer(Row):
    text: str
    strategy: str
    plausibility: float
    claim: str | None = None
    """Of an explanation: the sentence that is false."""
    source: str | None = None
    """The book's sentence about something else from which it was borrowed."""
    reason: str | None = None
    """Why it is wrong, in the words of the model that wrote it."""


class JudgedPassage(Row):
    """A passage found near a question, with the verdict on whether it answers it."""

    chunk_id: str
    similarity: float
    answerability: float | None
    """Null if the verdict could not be read."""


class Hardness(Row):
    word_overlap: float | None = None
    """The share of the question's content words that occur in its evidence."""
    bm25_rank: int | None = None
    """The evidence's 1-based rank in the book; null if it is not among the results searched."""
    dense_rank: int | None = None
    closed_book_correct: bool | None = None
    """Whether the model answers rightly with no book."""


class ItemNegatives(Row):
    item_id: str
    item_hash: str
    """Of the question, answer and quotes that the row was mined for."""
    passages_hash: str
    """Of the passages that held the quotes."""
    corpus_hash: str
    """Of all the book's passages. The three hashes tell what a later run has to look at again."""
    wrong_answers: tuple[WrongAnswer, ...]
    negative_passages: tuple[JudgedPassage, ...]
    pooled_positives: tuple[JudgedPassage, ...]
    """Passages other than the evidence that also answer the question."""
    non_answering: tuple[JudgedPassage, ...]
    """Every pooled passage that was judged not to answer, so that none is judged twice."""
    undecided: tuple[JudgedPassage, ...]
    """Pooled passages that were judged, and are too doubtful to carry either label."""
    hardness: Hardness
    calls: tuple[ModelCall, ...]
    options: tuple[str, ...] = ()
    """Of a multiple-choice item: the answer and three wrong ones, or none if no sound set was found."""
    answer_index: int | None = None
    option_reasons: tuple[str, ...] = ()
