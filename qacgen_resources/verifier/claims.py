"""Cuts an answer into the claims that it makes."""

import re

from qacgen_resources.language.sentences import sentence_spans
from qacgen_resources.language.words import content_words
from qacgen_resources.verifier.passage import Passage

_PHRASE_WORDS, _CUTTING_WORDS = 6, 25
_FEW_WORDS, _JOINED_WORDS = 4, 40
_POINTS_BACK = re.compile(
    r"^(?:it|its|they|their|he|she|that|so|est[aeo]s?|es[aeo]s?|ell[oa]s?)\b|\b(?:this|these|those|then|entonces)\b",
    re.IGNORECASE,
)
_SOURCE = r"(?:the\ )?(?:(?:given|provided|above)\ )?(?:passages?|context|text(?:book)?|book|documents?|information)"
_SOURCES = rf"{_SOURCE}(?:\ (?:provided|given))?(?:\ in\ {_SOURCE})?(?:\ \d+(?:(?:,\ ?|,?\ and\ |\ &\ )\d+)*)?"
# Numbering, citation marks and "according to the passage" assert nothing about the subject.
_FRAMING = re.compile(
    rf"""^(?:[-*•]|\(?\d{{1,2}}[.)]|step\ \d+[:.])\s+
      | \ ?(?<![\w\]])\[\d{{1,2}}\](?:\ ?\[\d{{1,2}}\])*(?=\.?$)
      | \ ?\((?:see\ |from\ )?{_SOURCES}(?:[,;]\ {_SOURCES})*\)
      | \b(?:based\ on|according\ to|as\ (?:stated|mentioned|described|noted)\ in)\ {_SOURCES}(?:[,:]|(?=\.|$))
      | ^{_SOURCES}\ (?:also\ )?(?:states|says|mentions|notes|explains|suggests)\ that
      | ^(?:sure|therefore|however|additionally|overall|in\ (?:summary|conclusion|addition)|finally|also|thus)[,!]""",
    re.IGNORECASE | re.VERBOSE,
)
_YES_OR_NO = re.compile(r"^\s*(yes|no|sí)[.!]\s+(?=[^\W\d])", re.IGNORECASE)
_TALK = frozenset(
    content_words(
        "passage context given provided answer question following steps information based hope helps sure", "en"
    )
)


def readings_of(answer: str) -> set[str]:
    """An opening "No." has no content word and so is no claim: the answer must also hold with it joined on."""
    return {answer, _YES_OR_NO.sub(r"\1, ", answer)}


def claims_of(answer: str, language: str) -> list[str]:
    """The answer's sentences without their framing. Those that only introduce or sign off are left out."""
    sentences = [" ".join(answer[start:end].split()) for start, end in sentence_spans(answer, language)]
    bare = [" ".join(_FRAMING.sub("", sentence).split()) for sentence in sentences]
    claims = [claim for claim in bare if set(content_words(claim, language)) - _TALK]
    return _joined(claims) or ([" ".join(sentences)] if sentences else [])


def _joined(claims: list[str]) -> list[str]:
    """A sentence that points back, or has only a few words, is read with its neighbour: alone it says too little."""
    joined: list[str] = []
    for claim in claims:
        lengths = (len(joined[-1].split()), len(claim.split())) if joined else ()
        if lengths and sum(lengths) <= _JOINED_WORDS and (min(lengths) <= _FEW_WORDS or _POINTS_BACK.search(claim)):
            joined[-1] += f" {claim}"
        else:
            joined.append(claim)
    return joined


def is_fragment(claims: list[str], passage: Passage) -> bool:
    """Whether an answer asserts nothing without its question: it is short, or is a piece cut out of a sentence."""
    text = " ".join(claims).rstrip(".")
    length = len(text.split())
    return length <= _PHRASE_WORDS or (
        length <= _CUTTING_WORDS and any(sentence.find(text) > 0 for sentence in passage.sentences)
    )
