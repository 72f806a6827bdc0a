"""How well the syllabus matches each family of questions."""

import re
from collections.abc import Iterable, Sequence
from itertools import filterfalse

import numpy as np

from qacgen_assets.exam_topics.rows import Place
from qacgen_assets.exam_topics.section_map import Asked, Match
from qacgen_resources.lake.rows.text import Block

_MOST_ENTRIES = 1000
_LEAST_LIKENESS = 0.5
_SLOT = "(?i:week|unit|lecture|topic|module|chapter|semana|tema|unidad)"
# The lines of a schedule are often read as one paragraph.
_BREAK = re.compile(rf"\n|\||[;•]|(?<=[a-z)][.?]) | (?=(?=[A-Z]){_SLOT} \d)")
_SCHEDULING = re.compile(rf"^\W*(?:(?:{_SLOT} )?\d[\d.–-]*\b)?\W*")
_EXCLUDES = re.compile(
    r"\bnot (?:be )?(?:examinable|examined|assessed|covered)\b|\bno (?:entra|se evalúa)n?\b", re.IGNORECASE
)


def syllabus_entries(blocks: Iterable[Block]) -> list[Asked]:
    """Its headings, list items, cells and sentences, and the members of a list in one of those."""
    entries: dict[str, None] = {}
    for block in blocks:
        for line in filterfalse(_EXCLUDES.search, _BREAK.split(block.text)):
            members = re.split(r"[,:] | [-–—] ", line)
            texts = (_SCHEDULING.sub("", text).strip() for text in ([line, *members] if len(members) > 2 else [line]))
            entries.update(dict.fromkeys(text for text in texts if re.search(r"[^\W\d]{3}", text)))
    return [Asked(text) for text in list(entries)[:_MOST_ENTRIES]]


def syllabus_match(place: Place | None, vectors: np.ndarray, listed: Sequence[Match], entries: np.ndarray) -> float:
    """1 if an entry is about the family's section or is near its questions, 0.5 if about its chapter, and else 0."""
    if any(match.place == place for match in listed) or (entries @ vectors.T).max() >= _LEAST_LIKENESS:
        return 1.0
    chapter = (place.book, place.chapter_key) if place else None
    return 0.5 if any((match.place.book, match.place.chapter_key) == chapter for match in listed) else 0.0
