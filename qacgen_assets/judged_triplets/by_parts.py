"""Verifies a question about terms as one plain "What is…?" for each term, where the whole question fails.

An extractive reader looks for one span that answers, and two separate definitions hold none.
"""

from collections.abc import Callable
from typing import Protocol

from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_resources.verifier import Verifier

_CLEAR = 0.8


class Verifying(Protocol):
    @property
    def language(self) -> str: ...

    @property
    def verifier(self) -> Verifier: ...


def parts_of(question: str, language: str) -> list[str]:
    """Empty for a question that is not about the meaning of terms."""
    words = phrasing(language)
    match = words.find("asks_about_terms", question)
    return [words.texts("asks_for_term")[0].format(term) for term in match.groups()] if match else []


def answerability(question: str, context: str, judge: Verifying) -> float:
    return _whole_or_by_parts(question, judge, lambda asked: judge.verifier.answerability([(asked, context)]))


def support(question: str, answer: str, context: str, judge: Verifying) -> float:
    return _whole_or_by_parts(question, judge, lambda asked: judge.verifier.support([(asked, answer, context)]))


def _whole_or_by_parts(question: str, judge: Verifying, score: Callable[[str], list[float]]) -> float:
    whole, parts = score(question)[0], parts_of(question, judge.language)
    if whole >= _CLEAR or not parts:
        return whole
    return max(whole, min(score(part)[0] for part in parts))
