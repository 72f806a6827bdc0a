"""Text whose sentences are numbered, so that a model cites by number and never retypes a quote."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from pydantic import Field

from qacgen_assets.candidate_questions.sentences import Sentence, quote_of, split_sentences
from qacgen_resources.lake.rows.items import Evidence
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.language.sentences import sentence_spans
from qacgen_resources.language.words import content_words

SentenceNumber = Annotated[int, Field(ge=0, le=999)]
_TRUSTED_CITATIONS, _TRUSTED_FOR_EACH_CLAIM = 2, 2


class NumberedText:
    """Leaves out what could not be read, and what is addressed to a model."""

    def __init__(self, passages: Sequence[Chunk], language: str) -> None:
        self._language = language
        self._sentences = [
            sentence for passage in passages for sentence in split_sentences(passage, language) if sentence.is_readable
        ]

    def __str__(self) -> str:
        lines = []
        for position, sentence in enumerate(self._sentences):
            starts_passage = position > 0 and sentence.chunk.id != self._sentences[position - 1].chunk.id
            lines.append("\n" * starts_passage + f"[{position + 1}] {sentence.text}")
        return "\n".join(lines)

    def number_of(self, sentence: Sentence) -> int:
        return [(each.chunk.id, each.start) for each in self._sentences].index((sentence.chunk.id, sentence.start)) + 1

    def proof_of(self, answer: str, cited: Iterable[int]) -> tuple[Evidence, ...]:
        """The cited sentences; and, since models miscount, the nearest one for each claim that they leave bare."""
        words = dict(enumerate((sentence.words for sentence in self._sentences), start=1))
        numbers = {number for number in cited if number in words}
        spans = sentence_spans(answer, self._language)
        claims = [frozenset(content_words(answer[start:end], self._language)) for start, end in spans]
        # A model that cites all in sight has chosen nothing.
        if len(numbers) > _TRUSTED_CITATIONS + _TRUSTED_FOR_EACH_CLAIM * len(claims):
            numbers = {max(sorted(numbers), key=lambda number: len(claim & words[number])) for claim in claims}
        for claim in claims:
            shared = {number: len(claim & own) for number, own in words.items()}
            nearest = max(shared, key=shared.__getitem__, default=0)
            covered = claim & {word for number in numbers for word in words[number]}
            if shared.get(nearest, 0) > 2 * len(covered):
                numbers = {number for number in numbers if words[number] & set(content_words(answer, self._language))}
                numbers.add(nearest)
        return self.quotes(numbers)

    def quotes(self, numbers: Iterable[int]) -> tuple[Evidence, ...]:
        """Neighbouring sentences make one quote. Numbers that are not in the text are passed over."""
        runs: list[list[Sentence]] = []
        for number in sorted(set(numbers)):
            if not 1 <= number <= len(self._sentences):
                continue
            sentence = self._sentences[number - 1]
            if runs and _follows(runs[-1][-1], sentence):
                runs[-1].append(sentence)
            else:
                runs.append([sentence])
        return tuple(map(quote_of, runs))


def _follows(earlier: Sentence, later: Sentence) -> bool:
    is_same_paragraph = (earlier.chunk.id, earlier.paragraph) == (later.chunk.id, later.paragraph)
    return is_same_paragraph and not later.chunk.text[earlier.end : later.start].strip()
