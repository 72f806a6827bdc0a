"""Finds the sums that a book works out, which are the evidence for calculations."""

import re
from collections.abc import Iterator, Sequence

from qacgen_assets.candidate_questions.sentences import Sentence
from qacgen_assets.candidate_questions.slots import DOUBT, Slot
from qacgen_resources.language.numbers import numbers_missing

# A slash before a digit only divides. If it could be part of a unit too, each fraction would double the search.
_AMOUNT = r"\(?\d[\d.,]*(?: ?[^\W\d](?:[\w^%]|/(?!\d)){0,11})?\)?"
_SUM = re.compile(rf"{_AMOUNT}(?: ?[-+−×*/÷·] ?{_AMOUNT})+ ?(?:=|≈) ?[-−]?\d")
_SIGN = re.compile(r"[<>≤≥∈∼_]|\^(?!\d)|=(?! ?[-−]?\d)")  # an "=" before a number only gives a value
_SIGNS_PER_DOUBT = 2  # a small model can't make a problem out of algebra
_MAX_CHARACTERS = 700


def worked_sums(sentences: Sequence[Sentence], language: str) -> Iterator[Slot]:
    """The passage's first sum, with the text before it that gives its data; a later one would need its result."""
    position = next((at for at, sentence in enumerate(sentences) if _SUM.search(sentence.text)), None)
    if position is None or sentences[position].text.startswith(("```", "|")):
        return
    first = position
    while first > 0 and sentences[position].end - sentences[first - 1].start <= _MAX_CHARACTERS:
        first -= 1
        if not sentences[first].is_readable:
            first += 1
            break
    run = tuple(sentences[first : position + 1])
    data, *_ = _SUM.split(text := " ".join(sentence.text for sentence in run))
    if len(run) > 1 and run[-1].is_readable and re.search(r"\d", data):
        operands = re.sub("[-−]", " ", text[len(data) :].partition("=")[0])  # a minus there subtracts
        unstated = set(numbers_missing(operands, data, language))
        doubts = len(unstated) + len(_SIGN.findall(text)) // _SIGNS_PER_DOUBT
        yield Slot("calculation", "apply", (run,), (0.7 if run[0].chunk.kind == "example" else 0.5) * DOUBT**doubts)
