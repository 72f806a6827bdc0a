"""What callers hand to the gateway, and what they get back."""

from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from qacgen_resources.lake.rows.items import ModelCall, Role

Failure = Literal["refused", "cut", "malformed", "context_overflow"]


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


@dataclass(frozen=True)
class Reply:
    text: str
    """Without the model's thinking and the white space around it; otherwise as it was written."""
    parsed: BaseModel | None
    """An instance of the request's schema, if it has one and there is no failure."""
    call: ModelCall
    failure: Failure | None
