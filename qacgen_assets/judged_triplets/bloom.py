"""Gives a question the Bloom level that its wording shows. The cues are in bloom_cues.yaml."""

import re
from functools import cache
from pathlib import Path
from typing import get_args

import yaml

from qacgen_resources.lake.rows.items import CognitiveLevel


def bloom_level(question: str, language: str) -> CognitiveLevel:
    """A language without cues is read with the English ones, so most of its questions come out as "remember"."""
    text = " ".join(question.lower().replace("¿", "").replace("’", "'").split())
    return next((level for level, cue in _cues(language) if cue.search(text)), "remember")


@cache
def _cues(language: str) -> list[tuple[CognitiveLevel, re.Pattern[str]]]:
    """From the highest level down."""
    languages = yaml.safe_load(Path(__file__).with_name("bloom_cues.yaml").read_bytes())
    cues = languages.get(language, languages["en"])
    commanded = rf"(?:^|[.?!:;,] |\b(?:{cues['lead_ins']}) )"
    patterns = []
    for level in get_args(CognitiveLevel)[:0:-1]:
        pattern = rf"{commanded}(?:{cues[level]['orders']})\b"
        if phrases := cues[level].get("phrases"):
            pattern += rf"|\b(?:{phrases})\b"
        patterns.append((level, re.compile(pattern)))
    return patterns
