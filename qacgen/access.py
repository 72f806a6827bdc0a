"""Which courses a token grants. The studio and the MCP server both ask here."""

import hashlib
import re
import secrets
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from qacgen_resources.errors import InputError

_SHORTEST_TOKEN = 16
_LARGEST_FILE = 2**20
_ALL = "*"
_WORD = re.compile(r"[^\s,;]+")
_COMMENT = re.compile(r"(^|\s)#.*")


@dataclass(frozen=True)
class Grant:
    courses: frozenset[str] | None
    """None for all, now and later."""

    @property
    def is_total(self) -> bool:
        return self.courses is None

    def allows(self, course: str) -> bool:
        return self.courses is None or course in self.courses


EVERY_COURSE = Grant(None)


class Tokens:
    """Holds only digests, so that no log or traceback can show a token."""

    def __init__(self, grants: Mapping[str, Grant]) -> None:
        self._grants = [(_digest(token), grant) for token, grant in grants.items()]

    def grant(self, given: str) -> Grant | None:
        """Compares with every token, each in constant time."""
        digest = _digest(given)
        matches = [grant for known, grant in self._grants if secrets.compare_digest(known, digest)]
        return matches[0] if matches else None


def read_tokens(token: str | None, courses: Sequence[str] = (), file: Path | None = None) -> Tokens | None:
    """`token` grants `courses`, or all if none is named. None if there is neither a token nor a file."""
    grants = _read_file(file) if file else {}
    if token is not None:
        _check(token, "--token")
        grants[token] = _grant(courses or [_ALL])
    return Tokens(grants) if grants else None


def _read_file(file: Path) -> dict[str, Grant]:
    """A message names a line and never quotes it, since any word of it may be a secret."""
    from qacgen_resources.readers.markup.decoding import decode

    try:
        with file.expanduser().open("rb") as stream:
            content = stream.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(f"--tokens: the file cannot be read ({error.strerror}). Check its path.") from None
    if len(content) > _LARGEST_FILE:
        raise InputError(f"{file} is over 1 MB, so it is no list of tokens. Name another file.")
    grants: dict[str, Grant] = {}
    for number, line in enumerate(decode(content)[0].split("\n"), 1):
        words = [word.strip("\"'") for word in _WORD.findall(_COMMENT.sub("", line))]
        if not (words and words[0]):
            continue
        token, *courses = words
        place = f"{file}, line {number}"
        _check(token, place)
        if not courses:
            raise InputError(f"{place}: the token has no course. Name its courses after it, or {_ALL} for all.")
        if token in grants:
            raise InputError(f"{place}: this token is listed twice. Put all of its courses on one line.")
        grants[token] = _grant(courses)
    if not grants:
        raise InputError(f"{file} lists no token. Write one a line, followed by its courses.")
    return grants


def _grant(courses: Sequence[str]) -> Grant:
    return EVERY_COURSE if _ALL in courses else Grant(frozenset(unicodedata.normalize("NFC", name) for name in courses))


def _check(token: str, place: str) -> None:
    if not (len(token) >= _SHORTEST_TOKEN and token.isascii() and token.isprintable()):
        raise InputError(f"{place}: use at least {_SHORTEST_TOKEN} ASCII characters that nobody could guess.")


def _digest(token: str) -> bytes:
    return hashlib.sha256(token.encode(errors="backslashreplace")).digest()
