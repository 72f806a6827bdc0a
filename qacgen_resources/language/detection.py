"""Tells which language a text is in."""

from collections import Counter
from functools import cache
from typing import Any

import stopwordsiso

from qacgen_resources.language.codes import NAMES
from qacgen_resources.language.words import stop_words, words

_SAMPLE_PIECES = 20
_PIECE_CHARACTERS = 500
_FEWEST_WORDS_TO_COUNT = 80


def detect_language(text: str) -> str:
    """An ISO 639-1 code; "en" for a text without letters. A long text is sampled from end to end."""
    sample = _sample(text)
    if not any(character.isalpha() for character in sample):
        return "en"
    return _by_stop_words(sample) or str(_identifier().classify(sample)[0])


def _sample(text: str) -> str:
    step = len(text) // _SAMPLE_PIECES
    if step <= _PIECE_CHARACTERS:
        return text
    return " ".join(text[start : start + _PIECE_CHARACTERS] for start in range(0, len(text), step))


def _by_stop_words(sample: str) -> str | None:
    """The language whose stop words clearly lead. This spares most books the second that the model takes to load."""
    # Single letters are as often variables as words.
    counts = Counter(word for word in words(sample) if len(word) > 1 and not word[0].isdigit())
    if counts.total() < _FEWEST_WORDS_TO_COUNT:
        return None
    shares = {
        language: sum(counts[word] for word in counts.keys() & stop_words(language)) / counts.total()
        for language in stopwordsiso.langs()
    }
    best, second = sorted(shares, key=shares.__getitem__, reverse=True)[:2]
    return best if shares[best] >= 0.28 and shares[best] >= 1.3 * shares[second] else None


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE)
    identifier.set_languages([code for code in NAMES if code in identifier.nb_classes])
    return identifier
