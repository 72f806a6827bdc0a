"""How requests are worded: one YAML file of patterns and replies for each language, beside this module.

Patterns see folded text: in lower case and without accents, which people often leave out.
"""

import re
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

from qacgen_resources.language.words import stop_words, words
from qacgen_resources.settings.loading import read_yaml

LANGUAGES = ("en", "es")


def folded(text: str) -> str:
    """Letter for letter, so that a match's offsets hold in the text too."""
    if text.isascii():
        return text.lower()
    return "".join(unicodedata.normalize("NFD", letter.lower())[0] for letter in text)


def language_of(request: str) -> str:
    """Too short for a detector, so its function words decide, and English wins a tie."""
    text = folded(request)
    votes = {
        language: sum(word in function_words(language) for word in words(text))
        + len(re.findall(entry(language, "gives_language_away"), text))
        for language in LANGUAGES
    }
    return max(LANGUAGES, key=votes.__getitem__)


@cache
def function_words(language: str) -> frozenset[str]:
    return frozenset(map(folded, stop_words(language)))


def entry(language: str, name: str) -> Any:
    return _file(language)[name]


@cache
def cue(*names: str) -> re.Pattern[str]:
    """Any of the named patterns, in any language: a request may mix them."""
    sources = (source for name in names for language in LANGUAGES for source in entry(language, name))
    return re.compile("|".join(f"(?:{source})" for source in sources))


def reply(name: str, language: str, **values: str) -> str:
    return str(entry(language, "replies")[name]).format(**values)


@cache
def _file(language: str) -> dict[str, Any]:
    return read_yaml(Path(__file__).parent / f"{language}.yaml")
