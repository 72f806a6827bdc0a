"""Fits the verifier's calibration on the tuning rows: five logistic models."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.fuzz import partial_ratio
from scipy.optimize import minimize
from scipy.special import expit

from benchmarks.labels_cases import Case
from qacgen_resources.verifier import signals
from qacgen_resources.verifier.calibration import Weights
from qacgen_resources.verifier.claims import claims_of, is_fragment
from qacgen_resources.verifier.models import Models
from qacgen_resources.verifier.passage import passage_of

# The sign that each weight must have, so that a small sample can't reward a fault.
_SIGNS = {
    "question": {"best_span": 1, "question_novelty": -1, "question_new_number": -1, "question_new_negation": -1},
    "phrase": {
        "yes_no": 1, "best_span": 1, "agreeing_span": 1, "span_agreement": 1, "answer_novelty": -1,
        "answer_new_number": -1, "question_new_number": -1, "question_new_negation": -1,
    },
    "responsive": {
        "addresses": 1, "span_in_answer": 1, "span_agreement": 1, "answer_length": 1, "best_span": 1,
    },
    "claim": {"implied": 1, "contradicted": -1, "new_words": -1, "new_pairs": -1, "new_number": -1},
    "wording": {"new_words": -1, "new_pairs": -1, "new_number": -1},
}  # fmt: skip
# What a wrong row that passes costs, against a right one that fails. This sets where a score of 0.5 falls.
_COST_OF_PASSING_WRONG = {"question": 1.0, "phrase": 3.0, "responsive": 0.7, "claim": 1.0, "wording": 0.3}
# The share of each source in a fit, where it isn't 1. ExpertQA's labels also judge citations, which makes them noisy.
_SHARES = {("phrase", "squad2"): 2.0, ("claim", "textbook"): 2.0, ("claim", "expertqa"): 0.3}
_SHRINKAGE = 1.0


class Example(NamedTuple):
    model: str
    source: str
    found: signals.Signals
    label: bool


def fit(cases: Sequence[Case], models: Models) -> Weights:
    examples = [example for case in cases for example in _examples(case, models)]
    return {name: _logistic(name, [each for each in examples if each.model == name]) for name in _SIGNS}


def _examples(case: Case, models: Models) -> Iterator[Example]:
    passage, question = passage_of(case.context), case.question
    if case.answerable is not None:
        yield Example("question", case.source, signals.question_signals(models, question, passage), case.answerable)
    if not (claims := claims_of(case.answer, passage.language)):
        return
    answer = " ".join(claims)
    if is_fragment(claims, passage):
        if case.source not in ("ragtruth", "expertqa"):
            yield Example("phrase", case.source, signals.phrase_signals(models, question, answer, passage), case.right)
        return
    if case.source != "expertqa" and (case.right or case.fault == "beside" or case.answerable is False):
        found = signals.responsive_signals(models, question, answer, passage)
        yield Example("responsive", case.source, found, case.right)
    if case.source in ("textbook", "ragtruth", "expertqa"):
        read = signals.claims_to_read(claims, question, passage)
        for claim in claims:
            if (label := _claim_label(case, claim, claims)) is None:
                continue
            yield Example("wording", case.source, signals.wording_signals(claim, question, passage), label)
            if claim in read:
                yield Example("claim", case.source, signals.claim_signals(models, claim, question, passage), label)


def _claim_label(case: Case, claim: str, claims: Sequence[str]) -> bool | None:
    """None where the source doesn't say which claim is at fault."""
    if case.right or case.fault == "beside":
        return True
    if case.faulty_spans:
        return not any(partial_ratio(span, claim) >= 85 for span in case.faulty_spans)
    return False if len(claims) == 1 or (case.fault == "added" and claim == claims[-1]) else None


def _logistic(name: str, examples: Sequence[Example]) -> dict[str, float]:
    signs = _SIGNS[name]
    table = np.array([[each.found[signal] for signal in signs] for each in examples])
    labels = np.array([each.label for each in examples])
    # Within a label, each source weighs by its share and the root of its size; then the labels weigh by their cost.
    sizes = Counter((each.source, each.label) for each in examples)
    weights = np.array(
        [_SHARES.get((name, each.source), 1) / sizes[each.source, each.label] ** 0.5 for each in examples]
    )
    weights[labels] /= weights[labels].sum()
    weights[~labels] *= _COST_OF_PASSING_WRONG[name] / weights[~labels].sum()
    weights *= len(examples) / weights.sum()
    # Signals of 0 or 1 keep their scale, or a rare one would be all but free of shrinkage.
    scales = np.maximum(table.std(0), 1.0)

    def loss(values: np.ndarray) -> tuple[float, np.ndarray]:
        log_odds = table @ values[1:] + values[0]
        errors = weights * (expit(log_odds) - labels)
        misfit = weights @ (np.logaddexp(0, log_odds) - labels * log_odds)
        pull = _SHRINKAGE * values[1:] * scales**2
        return misfit + pull @ values[1:] / 2, np.r_[errors.sum(), errors @ table + pull]

    bounds = [(None, None), *((0, None) if sign > 0 else (None, 0) for sign in signs.values())]
    values = minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds).x
    return {signal: round(float(value), 3) for signal, value in zip(["bias", *signs], values, strict=True)}
