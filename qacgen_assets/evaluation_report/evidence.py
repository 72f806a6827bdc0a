"""What a retriever has to find for an item."""

from collections import defaultdict
from dataclasses import dataclass

from qacgen_assets.evaluation_report.spans import Range, Span, length_of, letters
from qacgen_resources.lake.rows.dataset import DatasetItem
from qacgen_resources.language.sentences import sentence_spans
from qacgen_resources.language.words import content_words

RELEVANT = 0.5
"""A text with this share of a target is a hit."""
_ALL, _NONE = 0.9, 0.1
# A shorter sentence could stand anywhere in the book, so it is looked for together with its neighbour.
_SHORTEST_SPAN = 40

Held = dict[Span, list[Range]]


@dataclass(frozen=True, eq=False)
class Target:
    """The quotes in one passage of the evidence, or the answering sentence of a pooled positive."""

    passage: bytes
    spans: tuple[Span, ...]
    pooled: bool

    def held_by(self, text: bytes) -> Held:
        return {span: ranges for span in self.spans if (ranges := span.held_by(text))}

    def share(self, held: Held) -> float:
        """From 0 to 1. A few letters more or fewer make no difference at either end."""
        share = sum(length_of(held.get(span, ())) for span in self.spans) / sum(len(span.text) for span in self.spans)
        return 1.0 if share >= _ALL else 0.0 if share < _NONE else share


def targets_of(item: DatasetItem) -> list[Target]:
    """Those of the evidence first. An unanswerable item has none."""
    passages = [letters(passage.text) for passage in item.context]
    quoted: dict[bytes, list[Span]] = defaultdict(list)
    for citation in item.citations:
        if quote := letters(citation.quote):
            home = next((passage for passage in passages if quote in passage), quote)
            quoted[home] += _spans(citation.quote, item.language)
    targets = [Target(passage, tuple(spans), False) for passage, spans in quoted.items()]
    for positive in item.pooled_positives if targets else ():
        if sentence := letters(_answering_sentence(item, positive.text)):
            targets.append(Target(letters(positive.text), (Span(sentence),), True))
    return targets


def targets_in(text: str, language: str) -> list[Target]:
    """The whole text as one target, or none if it has no letters."""
    return [Target(whole, tuple(_spans(text, language)), False)] if (whole := letters(text)) else []


def _spans(text: str, language: str) -> list[Span]:
    return [Span(letters(sentence)) for sentence in _sentences(text, language)]


def _sentences(text: str, language: str) -> list[str]:
    sentences: list[str] = []
    for start, end in sentence_spans(text, language):
        if sentences and min(len(letters(part)) for part in (sentences[-1], text[start:end])) < _SHORTEST_SPAN:
            sentences[-1] += f" {text[start:end]}"
        else:
            sentences.append(text[start:end])
    return sentences or [text]


def _answering_sentence(item: DatasetItem, passage: str) -> str:
    """A pooled positive is judged whole. The sentence nearest to the answer and the question stands for it."""
    answer, question = (set(content_words(text, item.language)) for text in (item.answer, item.question))

    def overlap(sentence: str) -> int:
        words = set(content_words(sentence, item.language))
        return 2 * len(words & (answer - question)) + len(words & question)

    return max(_sentences(passage, item.language), key=overlap)
