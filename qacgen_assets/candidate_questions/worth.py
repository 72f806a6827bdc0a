"""How likely a sentence is to be worth a question: it makes sense alone, and a teacher would examine it.

The weights are a logistic model that `benchmarks/evidence.py --fit` wrote.
"""

import json
import math
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from qacgen_assets.candidate_questions.phrasing import phrasing
from qacgen_assets.candidate_questions.sentences import Sentence, is_in_a_scene
from qacgen_assets.candidate_questions.topics import Topics
from qacgen_resources.language.words import content_words, stop_words, words
from qacgen_resources.verifier.calibration import probability

WEIGHTS_FILE = Path(__file__).with_name("worth.json")

_WORDINGS = (
    *("defines", "may_define", "attributes", "contrasts", "sets_condition", "gives_reason", "has_role"),
    *("speaks_generally", "opens_with_a_given", "names_a_symbol", "speaks_as_we", "speaks_of_someone"),
    *("demonstrative", "tells_the_past", "keeps_time", "names_a_holder"),
)
_COUNTED_WORDINGS = ("personal", "hedges", "says_little", "takes_as_given")
_MARKS = {
    "semicolons": re.compile(";"),
    "quotation_marks": re.compile('[“"«]'),
    "years": re.compile(r"\b(?:1[5-9]|20)\d\d\b"),
    "numbers": re.compile(r"\d+"),
    "names": re.compile(r"(?<=[a-zà-ÿ,] )[A-ZÀ-Þ][a-zà-ÿ]+"),
    "symbols": re.compile(r"[=_^+<>{}\[\]∈≤]"),
}
_USUAL_WORDS = 20
_OPENING_WORDS = 3


def worth(sentence: Sentence, passage: Sequence[Sentence], topics: Topics, language: str) -> float:
    estimate = probability(_weights(), signals_of(sentence, passage, topics, language))
    # The weights are for whole chapters. A few lines of notes have no key words to show, however sound they are.
    return math.sqrt(estimate) if topics.is_short else estimate


def signals_of(sentence: Sentence, passage: Sequence[Sentence], topics: Topics, language: str) -> dict[str, float]:
    return {
        **_wording_signals(sentence.statement, language),
        **_subject_signals(sentence, topics, language),
        "in_a_scene": float(is_in_a_scene(sentence, passage, language)),
        "general_neighbours": 2 * sum(each.is_general for each in passage) / len(passage),
        "paragraph_length": math.log(sum(each.paragraph == sentence.paragraph for each in passage)),
        **{f"in_{kind}": float(sentence.chunk.kind == kind) for kind in ("summary", "theorem", "code")},
    }


def _wording_signals(text: str, language: str) -> dict[str, float]:
    patterns, own = phrasing(language), words(text) or [""]
    length = math.log(len(own) / _USUAL_WORDS)
    return {
        **{name: float(bool(patterns.find(name, text))) for name in _WORDINGS},
        **{name: math.log1p(patterns.count(name, text)) for name in _COUNTED_WORDINGS},
        **{name: math.log1p(len(mark.findall(text))) for name, mark in _MARKS.items()},
        "length": length,
        "odd_length": length**2,
        "opens_with_its_subject": float(own[0] not in stop_words(language)),
        "opens_with_a_long_word": max(map(len, own[:5])) / 5,
    }


def _subject_signals(sentence: Sentence, topics: Topics, language: str) -> dict[str, float]:
    stems = content_words(sentence.statement, language)
    heading = set(content_words(" ".join(sentence.chunk.heading_path), language))
    return {
        "centrality": 2 * topics.centrality(sentence.statement),
        "key_words": math.log1p(len(topics.key_words & set(stems))),
        "opens_with_a_key_word": float(bool(topics.key_words & set(stems[:_OPENING_WORDS]))),
        "heading_words": math.log1p(len(heading & set(stems))),
        "opens_with_the_heading": float(bool(heading & set(stems[:_OPENING_WORDS]))),
        "stressed_term": float(sentence.has_stressed_term),
    }


@cache
def _weights() -> dict[str, float]:
    return dict(json.loads(WEIGHTS_FILE.read_text(encoding="utf-8")))
