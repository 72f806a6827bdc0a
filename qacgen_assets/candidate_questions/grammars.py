"""Grammars (GBNF) that hold the embedded model to one question of the kind asked for, with no chatter around it."""

import json
import re
from collections.abc import Sequence

from qacgen_assets.candidate_questions.phrasing import phrasing

_QUESTION = r'[^?\n]+ "?"'
ONE_QUESTION = f"root ::= {_QUESTION}"
_MAX_EVERYDAY_LETTERS = 7
_WITH_ANSWER = {
    "factoid": r'root ::= "Q: " {question} "\nA: " [^\n]+',
    "calculation": r'root ::= "Q: " {question} "\nSum: " [-+*/^()., 0-9]+ "\nA: " [^\n]+',
}


def grammar_for(prompt: str, terms: Sequence[str], language: str) -> str:
    words = phrasing(language)
    is_everyday_word = len(terms) == 1 and " " not in terms[0] and len(terms[0]) <= _MAX_EVERYDAY_LETTERS
    if terms and (frames := words.texts(f"frames_{prompt}{'_in_field' * is_everyday_word}")):
        return "root ::= " + " | ".join(_filled(frame, terms) for frame in frames)
    openings = " | ".join(map(_literal, words.texts(f"opens_{prompt}")))
    question = f"({openings}) {_QUESTION}" if openings else _QUESTION
    return _WITH_ANSWER.get(prompt, "root ::= {question}").format(question=question)


def _filled(frame: str, terms: Sequence[str]) -> str:
    def spellings(placeholder: re.Match[str]) -> str:
        # A term that opened its sentence has a capital, and the model knows best whether it is a name.
        term = terms[int(placeholder[1]) - 1]
        return f"({_literal(term)} | {_literal(term[0].lower() + term[1:])})"

    return re.sub(r"TERM(\d)", spellings, frame)


def _literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
