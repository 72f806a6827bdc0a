"""Gives each chapter of a new edition the key that it had in the last one."""

import re
from collections.abc import Mapping, Sequence
from itertools import count

_PHRASE_WORDS = 5
# The share of the shorter chapter's phrases that the other must have too.
_SAME_CHAPTER = 0.4
_SAME_TITLE_BONUS = 0.5


def match_keys(slugs: Sequence[str], texts: Sequence[str], earlier: Mapping[str, tuple[str, str]]) -> list[str]:
    """`earlier` gives each old key's slug and text. Text decides, so a chapter may be renamed, moved or renumbered."""
    old_phrases = {key: _phrases(text) for key, (_, text) in earlier.items()}
    pairs = []
    for place, (slug, text) in enumerate(zip(slugs, texts, strict=True)):
        phrases = _phrases(text) if earlier else set()
        for key, old in old_phrases.items():
            shared, same_title = len(phrases & old), slug == earlier[key][0]
            if same_title or shared > _SAME_CHAPTER * min(len(phrases), len(old)):
                likeness = shared / (len(phrases) + len(old) - shared or 1)
                pairs.append((-likeness - _SAME_TITLE_BONUS * same_title, place, key))
    keys: dict[int, str] = {}
    for _, place, key in sorted(pairs):
        if place not in keys and key not in keys.values():
            keys[place] = key
    for place, slug in enumerate(slugs):
        if place not in keys:
            names = (slug if number == 1 else f"{slug}-{number}" for number in count(1))
            keys[place] = next(name for name in names if name not in keys.values())
    return [keys[place] for place in range(len(slugs))]


def _phrases(text: str) -> set[int]:
    words = re.findall(r"\w+", text.casefold())
    return {hash(phrase) for phrase in zip(*(words[start:] for start in range(_PHRASE_WORDS)), strict=False)}
