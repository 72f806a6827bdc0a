"""Finds a "Yes" or "No" that the answer's own sentence contradicts, which the verifier's support hardly feels."""

import re

from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_resources.language.sentences import sentence_spans
from qacgen_resources.language.words import content_words
from qacgen_resources.verifier.models import Models

_OPENING = re.compile(r"\W*(?P<word>yes|no|s[ií])\**(?:[,.;:!]| ?[–—]| -)[\s*]*+(?=\w)", re.IGNORECASE)
# The "Yes" or "No" may go with either the rule or its exception.
_EXCEPTION = re.compile(r"\b(?:but|(?:al)?though|except|unless|however|pero|aunque|salvo)\b", re.IGNORECASE)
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
    sentence, is_no = " ".join(said), opening["word"].lower() == "no"
    if _EXCEPTION.search(sentence):
        return False
    # The model knows English, and takes other languages' kindred words, as "compuesto" and "elemento", for the same.
    if is_no and language != "en" and set(content_words(question, language)) - set(content_words(sentence, language)):
        return False
    implied, contradicted = models.inference(sentence, _as_statement(question, said))
    return (implied if is_no else contradicted) > _CLEAR


def _as_statement(question: str, said: list[str]) -> str:
    """The verb goes behind the subject, which is taken to be the words that the answer starts with too."""
    verb, *asked = question.strip("¿?").split(" ")
    are_alike = [one.lower() == other.lower() for one, other in zip(asked[:-1], said, strict=False)]
    subject = [*are_alike, False].index(False)
    return " ".join([*asked[:subject], verb.lower() if subject else verb, *asked[subject:]]) + "."
