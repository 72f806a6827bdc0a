"""The kinds of source that a course holds, and the words by which people name them."""

import re
from typing import Literal

from qacgen_resources.errors import InputError

Kind = Literal["book", "notes", "syllabus", "paper"]
EVIDENCE_KINDS: tuple[Kind, ...] = ("book", "notes")

_SPELLINGS: dict[Kind, str] = {
    "book": "(text|course)?books?",
    "notes": "(lecture|class|course)?notes?|lectures?|handouts?",
    "syllabus": "syllabus(es)?|syllabi|curriculum|curricula",
    "paper": "(past)?((exam|question)?papers?|exams?)",
}


def kind_called(word: str) -> Kind | None:
    letters = re.sub(r"[\s_-]", "", word.casefold())
    return next((kind for kind, spellings in _SPELLINGS.items() if re.fullmatch(spellings, letters)), None)


def checked_kind(word: str) -> Kind:
    if kind := kind_called(word):
        return kind
    raise InputError(f"--kind {word!r}: no such kind. Choose from {', '.join(_SPELLINGS)}.")
