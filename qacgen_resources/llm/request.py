"""What callers hand to the gateway, and what they get back."""

import json
import re
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from qacgen_resources.lake.rows.items import ModelCall, Role

Failure = Literal["refused", "cut", "malformed", "context_overflow"]
_LITERAL = re.compile(r'"(?:\\["\\n]|[^"\\\n])*"')
TOO_LONG = "prompt too long"
"""`context_overflow` in words. No such reply is cached."""


@dataclass(frozen=True)
class ChatRequest:
    role: Role
    prompt: str
    prompt_version: str
    messages: tuple[dict[str, str], ...]
    max_tokens: int
    attempt: int = 0
    """Another number asks for another sample of the same prompt."""
    temperature: float | None = None
    """Null means the role's."""
    stop: tuple[str, ...] = ()
    schema: type[BaseModel] | None = None
    grammar: str | None = None
    """GBNF. It is sent to the embedded model only, and there takes the place of the schema's constraint."""

    @property
    def only_reply(self) -> str | None:
        """The text that the grammar allows, if it allows no other."""
        grammar = self.grammar or ""
        if _LITERAL.sub("", grammar).strip() != "root ::=":
            return None
        return "".join(json.loads(literal, strict=False) for literal in _LITERAL.findall(grammar))


@dataclass(frozen=True)
class Reply:
    text: str
    """Without the model's thinking and the white space around it; otherwise as it was written."""
    parsed: BaseModel | None
    """An instance of the request's schema, if it has one and there is no failure."""
    call: ModelCall
    failure: Failure | None
