"""What the models and the wording say about a row, as named numbers for the calibration to weigh."""

import math
import re
from itertools import pairwise

from qacgen_resources.language.numbers import NUMBER_WORDS
from qacgen_resources.language.words import words
from qacgen_resources.verifier.models import Models
from qacgen_resources.verifier.passage import Passage
from qacgen_resources.verifier.reader_model import Span

Signals = dict[str, float]

# A model's time grows with its input, so each reads only so many words of the context.
_READER_WORDS, _YES_NO_WORDS, _INFERENCE_WORDS = 90, 60, 60
_ANSWER_WORDS = 45
_CLAIMS_READ = 4
_NO_SPAN = -12.0
_NEGATIONS = frozenset(
    """not no never neither nor none cannot without nothing unlike
    nunca ni sin ningún ninguna ninguno tampoco""".split()  # noqa: SIM905
)
_DIRECTIONS = frozenset(
    "more less most few before after above below over under más menos antes después".split()  # noqa: SIM905
)
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
# From three: "one" and "two" are often a writer's own count of what the passage lists.
_NUMBER_WORDS = {
    word: str(value)
    for spelt in (NUMBER_WORDS["en"][3:], NUMBER_WORDS["es"][3:11])  # "once" is an English word too
    for value, word in enumerate(spelt, 3)
}


def answer_spans(models: Models, question: str, passage: Passage) -> list[Span]:
    """The same for every answer to a question, so that judging several answers costs one reading."""
    return models.spans(question, passage.excerpt(question, _READER_WORDS))


def question_signals(models: Models, question: str, passage: Passage) -> Signals:
    asked = set(passage.stems(question))
    return {
        "best_span": _bounded(answer_spans(models, question, passage)[0].log_odds),
        "question_novelty": _share_outside(asked, passage),
        "question_new_number": _has_new_number(question, passage.text),
        "question_new_negation": float(_negated(question) and not _negated(passage.excerpt(question, 1))),
    }


def phrase_signals(models: Models, question: str, answer: str, passage: Passage) -> Signals:
    """Whether these few words are the passage's answer."""
    excerpt = passage.excerpt(f"{question} {answer}", _YES_NO_WORDS)
    prompt = f"{excerpt}\nQuestion: {question}\nAnswer: {answer}\nIs this answer correct?"
    new = set(passage.stems(answer)) - set(passage.stems(question))
    return {
        **_span_signals(models, question, answer, passage),
        "yes_no": models.yes_no(prompt),
        "answer_novelty": _share_outside(new, passage),
        "answer_new_number": _has_new_number(answer, f"{passage.text} {question}"),
    }


def responsive_signals(models: Models, question: str, answer: str, passage: Passage) -> Signals:
    """Whether an explanation addresses the question.

    Shown the passage, the yes/no model approves of any sentence in it, so here it sees the answer alone.
    """
    opening = " ".join(answer.split()[:_ANSWER_WORDS])
    prompt = f'Does the sentence "{opening}" provide a valid answer to the question "{question}"?'
    return {
        **_span_signals(models, question, answer, passage),
        "addresses": models.yes_no(prompt),
        "span_in_answer": min(_bounded(models.spans(question, opening)[0].log_odds), 3.0),
        "answer_length": math.log(len(opening.split())),
    }


def _span_signals(models: Models, question: str, answer: str, passage: Passage) -> Signals:
    asked = set(passage.stems(question))
    spans = answer_spans(models, question, passage)
    agreeing = [span.log_odds for span in spans if _agreement(span.text, answer, asked, passage) >= 0.5]
    return {
        **question_signals(models, question, passage),
        "agreeing_span": _bounded(max(agreeing, default=_NO_SPAN)),
        "span_agreement": _agreement(spans[0].text, answer, asked, passage),
    }


def wording_signals(claim: str, question: str, passage: Passage) -> Signals:
    """How much of a claim is new to the passage. Words taken from the question are not new."""
    excerpt = _premise(claim, passage)
    stems, asked = passage.stems(claim), set(passage.stems(question))
    new = {stem for stem in stems if stem not in passage.vocabulary and stem not in asked}
    pairs = set(pairwise(stems))
    return {
        "new_words": math.log1p(len(new)),
        "new_pairs": len(pairs - set(pairwise(passage.stems(excerpt)))) / max(len(pairs), 1),
        "new_number": _has_new_number(claim, f"{passage.text} {question}"),
    }


def claims_to_read(claims: list[str], question: str, passage: Passage) -> list[str]:
    """Those furthest from the passage's wording, and any that a small word may have turned round.

    The rest of a long answer is judged by wording alone, which is blind to stop words such as "not" and "before".
    """

    def novelty(claim: str) -> float:
        found = wording_signals(claim, question, passage)
        return found["new_pairs"] + found["new_words"] + found["new_number"]

    # What leads into a list is no whole statement.
    statements = [claim for claim in claims if not claim.endswith(":")] or claims
    ranked = sorted(statements, key=novelty, reverse=True)
    turned = [claim for claim in ranked[_CLAIMS_READ:] if _bearing(claim) != _bearing(passage.excerpt(claim, 1))]
    return ranked[:_CLAIMS_READ] + turned


def _bearing(text: str) -> tuple[bool, frozenset[str]]:
    return _negated(text), _DIRECTIONS.intersection(words(text))


def claim_signals(models: Models, claim: str, question: str, passage: Passage) -> Signals:
    implied, contradicted = models.inference(_premise(claim, passage), claim)
    return {**wording_signals(claim, question, passage), "implied": implied, "contradicted": max(contradicted, -3.0)}


def _premise(claim: str, passage: Passage) -> str:
    """A long claim draws on more sentences."""
    return passage.excerpt(claim, min(max(3 * len(claim.split()), _INFERENCE_WORDS), 2 * _INFERENCE_WORDS))


def _agreement(span: str, answer: str, asked: set[str], passage: Passage) -> float:
    """The share of the shorter one's words that the other has too, leaving out the question's own."""
    first, second = (set(passage.stems(text)) - asked or set(words(text)) for text in (span, answer))
    return len(first & second) / max(min(len(first), len(second)), 1)


def _share_outside(stems: set[str], passage: Passage) -> float:
    return sum(stem not in passage.vocabulary for stem in stems) / max(len(stems), 1)


def _has_new_number(text: str, source: str) -> float:
    numbers = _numbers(text)
    return float(bool(numbers) and not numbers <= _numbers(source))


def _numbers(text: str) -> set[str]:
    spelt = {_NUMBER_WORDS[word] for word in words(text) if word in _NUMBER_WORDS}
    return spelt | {re.sub(r"[.,]", "", number) for number in _NUMBER.findall(text)}


def _negated(text: str) -> bool:
    return any(word in _NEGATIONS or word.endswith("n't") for word in words(text))


def _bounded(log_odds: float) -> float:
    return min(max(log_odds, _NO_SPAN), -_NO_SPAN)
