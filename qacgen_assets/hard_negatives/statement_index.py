"""Finds the book's statements that are near a question, by shared words and by place."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from qacgen_assets.hard_negatives.statements import Kind, Statement
from qacgen_assets.hard_negatives.terms import head_of
from qacgen_resources.lake.rows.text import Chunk
from qacgen_resources.language.words import content_words

# Beside these, a rare word that is shared is worth about 5 and a common one about 2.
_SAME_CHAPTER_WORTH, _SAME_SECTION_WORTH = 4.0, 2.0
_OTHER_NUMBER = re.compile(r"^[^(]{,50}\((?:plural|singular)\W+([\w -]+)\)")
_FEW = 100
"""With no more statements of a kind than this, every one is a candidate."""


class StatementIndex:
    def __init__(self, statements: Iterable[Statement], passages: Sequence[Chunk], language: str) -> None:
        self._statements = list(statements)
        self._passages = {passage.id: passage for passage in passages}
        self._of_kind: dict[Kind, list[int]] = defaultdict(list)
        self._with_stem: dict[tuple[Kind, str], list[int]] = defaultdict(list)
        self._in_chapter: dict[tuple[Kind, str], list[int]] = defaultdict(list)
        self._definitions: dict[frozenset[str], Statement] = {}
        for place, statement in enumerate(self._statements):
            is_a_definition = statement.kind not in ("reason", "action")
            if is_a_definition and (
                statement.about_stems not in self._definitions or statement.chunk.kind == "glossary"
            ):
                self._definitions[statement.about_stems] = statement
                for form in _OTHER_NUMBER.findall(statement.sentence) if statement.chunk.kind == "glossary" else ():
                    self._definitions[frozenset(content_words(form, language))] = statement
            self._of_kind[statement.kind].append(place)
            self._in_chapter[statement.kind, statement.chunk.chapter_key].append(place)
            for stem in statement.stems | (statement.about_stems if is_a_definition else set()):
                self._with_stem[statement.kind, stem].append(place)
        self._classes = Counter(
            frozenset(content_words(head_of(each.text), language)) for each in self._definitions.values()
        )

    def definition_of(self, stems: frozenset[str]) -> Statement | None:
        return self._definitions.get(stems) if stems else None

    def defined_as(self, stems: frozenset[str]) -> int:
        """How many terms the book defines as such a thing."""
        return self._classes[stems]

    def near(self, kind: Kind, stems: set[str], chunk_id: str) -> list[Statement]:
        """Nearest first, to the stems and to that passage."""
        scores: dict[int, float] = defaultdict(float)
        if passage := self._passages.get(chunk_id):
            for place in self._in_chapter.get((kind, passage.chapter_key), ()):
                is_beside = self._statements[place].chunk.parent_id == passage.parent_id
                scores[place] = _SAME_CHAPTER_WORTH + _SAME_SECTION_WORTH * is_beside
        if len(self._of_kind[kind]) <= _FEW:
            scores.update({place: scores[place] for place in self._of_kind[kind]})
        for stem in sorted(stems):
            places = self._with_stem.get((kind, stem), ())
            for place in places:
                scores[place] += math.log(1 + len(self._of_kind[kind]) / len(places))
        return [self._statements[place] for place in sorted(scores, key=lambda place: (-scores[place], place))]
