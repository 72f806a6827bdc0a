"""Text whose sentences are numbered, so that a model cites by number and never retypes a quote."""

from collections.abc import Iterable, Sequence

from qacgen_assets.candidate_questions.sentences import Sentence, quote_of, split_sentences
from qacgen_resources.lake.rows.items import Evidence
from qacgen_resources.lake.rows.text import Chunk


class NumberedText:
    """Leaves out what could not be read, and what is addressed to a model."""

    def __init__(self, passages: Sequence[Chunk], language: str) -> None:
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
