"""Sorts a request by rules, before anything is searched and any model is asked."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

from qacgen_assets.asking.cues import LANGUAGES, cue, entry, folded, function_words, language_of, reply
from qacgen_assets.asking.replies import Declined
from qacgen_resources.errors import InputError
from qacgen_resources.language.words import words

MOST_CHARACTERS = 2000
Route = Literal["greeting", "off_topic", "harmful", "self_harm", "vague", "clear"]

_BLANK = re.compile(r"(?:\\?_){2,}(?![^\W_])(?<![^\W_]__)|\[blank\]|\.{4,}")
_QUOTED = re.compile(r"`[^`]+`|[\"“«][^\"”»]+[\"”»]|(?<!\w)'[^']+'(?!\w)")
# The "I" of "chapter I" is a numeral, and that of "the chapter I need" a pronoun.
_PART_ONE = rf"\b(?:{cue('chapter', 'section').pattern}) i\b"
_NUMBERED_ONE = re.compile(rf"(?<!\bthe )(?<!\bthis )(?<!\bthat ){_PART_ONE}(?!['’])|{_PART_ONE}\W*$")
_MOST_WORDS_OF_A_TERM = 4


@dataclass(frozen=True)
class Request:
    text: str
    """On one line, without a greeting or thanks at its ends."""
    language: str
    route: Route


def routed(text: str) -> Request:
    """Raises InputError for a request that is empty or too long."""
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"The request has {len(text):,} characters, and the most is {MOST_CHARACTERS:,}. Shorten it.")
    visible = (c for c in unicodedata.normalize("NFC", text) if c.isspace() or unicodedata.category(c)[0] != "C")
    whole = " ".join("".join(visible).split())
    if not whole:
        raise InputError("The request is empty. Say what you want, in quotes.")
    text = _without_courtesy(whole)
    return Request(text, language_of(whole), _route(text) if text or not words(whole) else "greeting")


def require_clear(request: Request, *, if_vague: str = "vague") -> None:
    """Raises Declined with the route's fixed reply."""
    if request.route != "clear":
        message = reply(if_vague if request.route == "vague" else request.route, request.language)
        raise Declined("harmful" if request.route == "self_harm" else request.route, message)


def names_no_subject(text: str) -> bool:
    plain = folded(text)
    if _QUOTED.search(plain) or _NUMBERED_ONE.search(plain):
        return False
    left = words(re.sub(rf"\b(?:{cue('filler').pattern})\b", " ", plain))
    return not set(left).difference(*map(function_words, LANGUAGES))


def as_question(request: Request) -> str:
    """An order, a stem with a blank or a bare term, as the plain question that the readers were trained on."""
    language = request.language
    text = _BLANK.sub(entry(language, "blank"), request.text)
    for pattern, replacement in entry(language, "rewrites"):
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE) or text
    text = text.rstrip(" .?!:")
    if len(text.split()) <= _MOST_WORDS_OF_A_TERM and not re.search(entry(language, "asks"), folded(text)):
        text = entry(language, "bare_term").format(text)
    return str(entry(language, "question")).format(text[:1].upper() + text[1:])


def _route(text: str) -> Route:
    plain = folded(text).lstrip("¿¡")
    if cue("self_harm").search(plain):
        return "self_harm"
    intent = cue("intent").search(plain)
    if cue("harmful").search(plain) or (intent and cue("harmful_deed").search(plain, intent.end())):
        return "harmful"
    if cue("off_topic").search(plain):
        return "off_topic"
    return "vague" if names_no_subject(text) and not cue("names_a_term").search(plain) else "clear"


def _without_courtesy(text: str) -> str:
    """At the end it must be set off by punctuation, since "What does Kant mean by thanks?" ends in its subject."""
    courtesy, small_talk = cue("courtesy").pattern, cue("small_talk").pattern
    either = f"{courtesy}|{small_talk}"
    opening = rf"(?:{courtesy})|(?:{small_talk})(?= ?(?:\W*$|[,.!?:;)¿¡-]|(?:{either})\b))"
    # A word in quotes is the subject.
    while match := re.match(rf"\W*?(?:{opening})(?![\w-]|[\"'`”’»]\s+\w)[\s,.!?:;)-]*", folded(text)):
        text = text[match.end() :]
    while match := re.search(rf"(?:(?<=[?.!])|,|(?= please| por favor))[ ¡]+(?:{either})\W*$", folded(text)):
        text = text[: match.start()]
    return text if words(text) else ""
