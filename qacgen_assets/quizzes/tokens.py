"""Cuts a quiz request into the words that say what is wanted, and the rest."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from qacgen_assets.asking.cues import LANGUAGES, cue, entry, folded
from qacgen_assets.asking.spelling import meant_word

LABELS = ("format", "unsupported", "difficulty", "level", "type")
NOT = "not "
"""Opens the value of a label that is ruled out."""
_PIECE = re.compile(
    r"(?:(?<!\S)-)?\d+(?:,\d{3})+|(?:(?<!\S)-)?\d+(?:\.\d+)*|[^\W\d_]+(?:'[^\W\d_]+|\+\+|#(?!\w))?|[,;:.!?()+&§]"
)
_KEYWORD = rf"(?<!\w)(?:{cue('chapter', 'section').pattern})\s*"
_RANGE, _OR = cue("range").pattern, cue("alternative").pattern
_LONGEST_PHRASE = 4
_MOST_DIGITS = 9


@dataclass(frozen=True)
class Token:
    kind: str
    """A kind of `quiz_words` in the cues; or `number`, `mark` or `other`."""
    value: str
    word: str
    start: int
    end: int

    @property
    def rules_out(self) -> bool:
        return self.kind in LABELS and self.value.startswith(NOT)


def tokens_of(text: str, language: str, is_known: Callable[[str], bool]) -> list[Token]:
    """A word that `is_known` to the course is never taken for a slip: "protein structure" asks for no format."""
    plain = cue("aside").sub(lambda aside: " " * len(aside[0]), folded(text).replace("’", "'"))
    pieces = list(_PIECE.finditer(plain))
    vocabulary = {word for phrase in _phrases(language) for word in phrase}
    typed = [piece[0] for piece in pieces]
    meant = [word if word in vocabulary else meant_word(word, vocabulary) or word for word in typed]
    meant = [old if old != new and is_known(old) else new for old, new in zip(typed, meant, strict=True)]
    tokens = list(_with_whole_numbers(list(_matched(meant, pieces, language))))
    tokens = _with_ranges(list(_with_chapter_numbers(tokens, plain)), plain)
    return list(_with_halves(_with_negations(tokens, plain)))


def _matched(words: Sequence[str], pieces: Sequence[re.Match[str]], language: str) -> Iterator[Token]:
    phrases, at = _phrases(language), 0
    while at < len(words):
        length = next((n for n in range(_LONGEST_PHRASE, 0, -1) if tuple(words[at : at + n]) in phrases), 1)
        own = tuple(words[at : at + length])
        kind, value = phrases.get(own) or _unlisted(words[at])
        if (
            kind == "number"
            and at
            and (cue("chapter").fullmatch(words[at - 1]) or cue("section").fullmatch(words[at - 1]))
        ):
            kind = "other"
        yield Token(kind, value, " ".join(own), pieces[at].start(), pieces[at + len(own) - 1].end())
        at += len(own)


def _unlisted(word: str) -> tuple[str, str]:
    if re.fullmatch(r"-?\d[\d,]*", word):
        return "number", word.replace(",", "")[:_MOST_DIGITS]
    if word in "+&":
        return "joins", "and"
    return ("mark" if word in ",;:.!?()" else "padding" if word == "x" else "other"), word


def _with_whole_numbers(tokens: Sequence[Token]) -> Iterator[Token]:
    """Joins "twenty five" and "two dozen"."""
    held: Token | None = None
    for token in tokens:
        if held and held.kind == token.kind == "number" and held.word.isalpha() and token.word.isalpha():
            first, second = int(held.value), int(token.value)
            held = replace(held, value=str(first * second if second > first else first + second), end=token.end)
            continue
        if held:
            yield held
        held = token
    if held:
        yield held


def _with_chapter_numbers(tokens: Sequence[Token], text: str) -> Iterator[Token]:
    """No number of "chapters 2-4" or "chapters 2 and 3" is a count. The last of "chapter 3, 5 questions" is."""
    end, lacks_a_second = None, False
    for at, token in enumerate(tokens):
        is_number = token.kind == "number" or token.value[0].isdigit()
        if is_number and (keyword := re.search(rf"{_KEYWORD}$", text[: token.start])):
            token, end, lacks_a_second = replace(token, kind="other"), token.end, keyword[0].strip(" .").endswith("s")
        elif is_number and end is not None:
            link = text[end : token.start]
            is_range = re.fullmatch(rf"(?:{_RANGE})| (?=\w)(?:{_RANGE}) ", link)
            is_listed = re.fullmatch(rf"{cue('joins_topics').pattern}|,| (?:{_RANGE}|{_OR}) ", link)
            after = next((each.kind for each in tokens[at + 1 :] if each.kind not in ("number", "padding")), None)
            is_count = after in (*LABELS, "noun", "opens_topic") and not lacks_a_second
            if is_range or (is_listed and not is_count):
                token, end, lacks_a_second = replace(token, kind="other"), token.end, False
        yield token


def _with_ranges(tokens: Sequence[Token], text: str) -> list[Token]:
    """Makes one count of "5-10" or "three or four": the greater, since a quiz may fall short."""
    joined: list[Token] = []
    for token in tokens:
        at = max((at for at, each in enumerate(joined) if each.kind == "number"), default=None)
        link = "" if at is None else text[joined[at].end : token.start].strip()
        if at is not None and token.kind == "number" and re.fullmatch(f"{_RANGE}|{_OR}", link):
            joined[at:] = [replace(joined[at], value=max(joined[at].value, token.value, key=int), end=token.end)]
        else:
            joined.append(token)
    return joined


def _with_negations(tokens: Sequence[Token], text: str) -> list[Token]:
    """Makes one token of "non-MCQ" or "not too hard", and of the "or essay" that may follow it."""
    joined: list[Token] = []
    for token in tokens:
        if token.kind in LABELS:
            before = text[: token.start]
            negation = re.search(rf"\b(?:{cue('ruling_out').pattern})(?:{cue('degree').pattern})?$", before)
            if len(joined) > 1 and joined[-2].rules_out:
                negation = negation or re.search(rf"\b(?:{_OR}) $", before)
            if negation:
                joined = [each for each in joined if each.start < negation.start()]
                kind = "format" if token.kind == "unsupported" else token.kind
                token = Token(kind, NOT + token.value, text[negation.start() : token.end], negation.start(), token.end)
        joined.append(token)
    return joined


def _with_halves(tokens: Sequence[Token]) -> Iterator[Token]:
    """A "half" is a count in "half of them hard" and "half on fog", and a word in "half-life"."""
    for at, token in enumerate(tokens):
        after = next((each for each in tokens[at + 1 :] if each.kind != "padding"), None)
        if token.value == "half" and not (after and after.kind in (*LABELS, "opens_topic") and after.word != "of"):
            token = replace(token, value="padding")
        yield token


@cache
def _phrases(language: str) -> dict[tuple[str, ...], tuple[str, str]]:
    """Of all languages, since a short request may hide which it is in. Its own has the last word."""
    found: dict[tuple[str, ...], tuple[str, str]] = {}
    for each in sorted(LANGUAGES, key=lambda each: each == language):
        found |= {tuple(phrase.split()): ("number", str(value)) for phrase, value in entry(each, "numbers").items()}
        for kind, values in entry(each, "quiz_words").items():
            found |= {tuple(phrase.split()): (kind, value) for value, phrases in values.items() for phrase in phrases}
    return found
