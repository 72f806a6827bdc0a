"""What is known about a language's wording: one YAML file of patterns for each language, beside this module."""

import re
from functools import cache
from pathlib import Path

from qacgen_resources.settings.loading import read_yaml

_FOLDER = Path(__file__).parent


class Phrasing:
    """`any.yaml` holds what is true of all languages; a language without a file of its own has only that."""

    def __init__(self, language: str) -> None:
        self._sources: dict[str, list[str]] = {}
        self._compiled: dict[str, list[re.Pattern[str]]] = {}
        for path in (_FOLDER / "any.yaml", _FOLDER / f"{language}.yaml"):
            for name, sources in (read_yaml(path) if path.exists() else {}).items():
                self._sources.setdefault(name, []).extend(sources)

    def knows(self, name: str) -> bool:
        return name in self._sources

    def texts(self, name: str) -> list[str]:
        """The entries of a list that holds plain text, not patterns."""
        return self._sources.get(name, [])

    def find(self, name: str, text: str) -> re.Match[str] | None:
        """The match of the first pattern that has one."""
        return next((match for pattern in self._patterns(name) if (match := pattern.search(text))), None)

    def find_all(self, name: str, text: str) -> list[re.Match[str]]:
        return [match for pattern in self._patterns(name) for match in pattern.finditer(text)]

    def count(self, name: str, text: str) -> int:
        return len(self.find_all(name, text))

    def without(self, name: str, text: str) -> str:
        for pattern in self._patterns(name):
            text = pattern.sub(lambda match: match.groupdict().get("keep") or "", text)
        return text

    def _patterns(self, name: str) -> list[re.Pattern[str]]:
        if name not in self._compiled:
            self._compiled[name] = [re.compile(source, re.IGNORECASE) for source in self.texts(name)]
        return self._compiled[name]


@cache
def phrasing(language: str) -> Phrasing:
    return Phrasing(language)
