"""Finds a "Yes" or "No" that the answer's own sentence contradicts, which the verifier's support hardly feels."""

import re

from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_resources.language.sentences import sentence_spans
from qacgen_resources.verifier.models import Models

# "Yes, but…" goes on to the exception.
_OPENING = re.compile(
    r"\W*(?P<word>yes|no|s[ií])\**(?:[,.;:!]| ?[–—]| -)[\s*]*+"
    r"(?!(?:but|(?:al)?though|except|unless|however|pero|aunque|salvo)\b)(?=\w)",
    re.IGNORECASE,
)
# Either word may agree with "Doesn't it…?"
_DENIAL = re.compile(r"\b(?:(?:can)?not|no|never|nunca)\b|n['’]t\b", re.IGNORECASE)
_CLEAR = 3.0  # log-odds, about 95%
_MOST_WORDS = 60


def contradicts_itself(question: str, answer: str, language: str, models: Models) -> bool:
    """Only the answer is read: whether the context bears its sentence out is for the verifier to say."""
    opening = _OPENING.match(answer)
    if not (opening and phrasing(language).find("yes_or_no", question)) or _DENIAL.search(question):
        return False
    rest = answer[opening.end() :]
    start, end = next(iter(sentence_spans(rest, language)), (0, len(rest)))
    said = rest[start:end].split()[:_MOST_WORDS]
    implied, contradicted = models.inference(" ".join(said), _as_statement(question, said))
    return (implied if opening["word"].lower() == "no" else contradicted) > _CLEAR


def _as_statement(question: str, said: list[str]) -> str:
    """The verb goes behind the subject, which is taken to be the words that the answer starts with too."""
    verb, *asked = question.strip("¿?").split(" ")
    are_alike = [one.lower() == other.lower() for one, other in zip(asked[:-1], said, strict=False)]
    subject = [*are_alike, False].index(False)
    return " ".join([*asked[:subject], verb.lower() if subject else verb, *asked[subject:]]) + "."
