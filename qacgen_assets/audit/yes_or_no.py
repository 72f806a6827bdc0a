"""Judges a "Yes" or "No", which the verifier's support hardly feels."""

import re

from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_resources.language.sentences import sentence_spans
from qacgen_resources.language.words import content_words
from qacgen_resources.verifier.calibration import from_log_odds
from qacgen_resources.verifier.models import Models
from qacgen_resources.verifier.passage import passage_of

_OPENING = re.compile(r"\W*(?P<word>yes|no|s[ií])\**(?:[,.;:!]| ?[–—]| -)[\s*]*+(?=\w)", re.IGNORECASE)
# The "Yes" or "No" may go with either the rule or its exception.
_EXCEPTION = re.compile(r"\b(?:but|(?:al)?though|except|unless|however|pero|aunque|salvo)\b", re.IGNORECASE)
# Either word may agree with "Doesn't it…?"
_DENIAL = re.compile(r"\b(?:(?:can)?not|no|never|nunca)\b|n['’]t\b", re.IGNORECASE)
_CLEAR = 3.0  # log-odds, about 95%
_MOST_WORDS = 60
_BARE = re.compile(r"\W*(?:(?P<yes>yes|true|s[ií]|verdadero)|no|fals[eo])\W*", re.IGNORECASE)
_CONTEXT_WORDS = 120


def support_if_bare(question: str, answer: str, context: str, language: str, models: Models) -> float | None:
    """None for any other answer, and for "True" as a value that a question asks for.

    Both models must agree. One says "no" to what the context leaves open, and the other misreads a question's order.
    """
    if not (bare := _BARE.fullmatch(answer)):
        return None
    clauses = (question, question.rpartition(", ")[2])
    asked = next((each for each in clauses if phrasing(language).find("yes_or_no", each)), None)
    if not asked:
        return None
    excerpt = passage_of(context).excerpt(question, _CONTEXT_WORDS)
    for_yes = models.yes_no(f"{excerpt}\nQuestion: {question}\nYes or no?")
    words = excerpt.split()
    statement = _as_statement(asked, *(words[start:] for start in range(len(words))))
    implied, contradicted = models.inference(excerpt, question.removesuffix(asked) + statement)
    return from_log_odds(min(for_yes, implied) if bare["yes"] else min(-for_yes, contradicted))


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


def _as_statement(question: str, *said: list[str]) -> str:
    """The verb goes behind the subject, which is taken to be the most words that one of `said` starts with too."""
    verb, *asked = question.strip("¿?").split(" ")
    subject = max((_alike_at_start(asked[:-1], words) for words in said), default=0)
    return " ".join([*asked[:subject], verb.lower() if subject else verb, *asked[subject:]]) + "."


def _alike_at_start(words: list[str], others: list[str]) -> int:
    return [*(one.lower() == other.lower() for one, other in zip(words, others, strict=False)), False].index(False)
