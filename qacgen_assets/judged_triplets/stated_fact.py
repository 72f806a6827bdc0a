"""A short answer and its question as one statement, so that what the question takes for granted is checked too."""

from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_assets.judged_triplets.wording import is_phrase


def stated_fact(question: str, answer: str, language: str) -> str | None:
    """None unless the answer can take the place of the question's opening words, or date the rest."""
    if not is_phrase(answer):
        return None
    words = phrasing(language)
    question, answer = words.without("setting", question).rstrip("?"), answer.rstrip(".")
    if asked := words.find("asks_for_the_subject", question):
        return f"{answer} {asked['rest']}."
    if (asked := words.find("asks_for_the_time", question)) and (year := words.find("is_a_year", answer)):
        return words.texts("dates")[0].format(asked["rest"], year["year"])
    return None
