"""The prompt registry: versioned YAML files under `config/prompts/`, rendered into chat requests."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import StrictUndefined, Template, TemplateError
from jinja2.sandbox import SandboxedEnvironment
from pydantic import ValidationError

from qacgen_resources.errors import InputError
from qacgen_resources.hashing import content_hash
from qacgen_resources.lake.rows.items import Role
from qacgen_resources.llm.request import ChatRequest
from qacgen_resources.settings import Settings
from qacgen_resources.settings.base import Group
from qacgen_resources.settings.loading import read_yaml

# The tag that fences book text off, and the markers with which chat templates start a new turn.
_MARKUP = re.compile(r"<(?=\s*/?\s*(?:book|think|s|(?:start|end)_of_turn)\s*>|[|｜])|\[(?=/?INST\])", re.IGNORECASE)


class _Example(Group):
    inputs: dict[str, Any]
    reply: str


class _Prompt(Group):
    version: int
    system: str = ""
    examples: tuple[_Example, ...] = ()
    user: str

    @property
    def full_version(self) -> str:
        """The hash makes an edit count even if the number was not raised."""
        return f"{self.version}-{content_hash(self.model_dump(), length=8)}"


class Prompts:
    """A file `NAME.LANGUAGE.yaml` overlays `NAME.yaml` for books in that language."""

    def __init__(self, settings: Settings, language: str = "en") -> None:
        self._settings = settings
        self._language = language
        self._loaded: dict[str, _Prompt] = {}

    def request(self, name: str, role: Role, inputs: Mapping[str, Any], **fields: Any) -> ChatRequest:
        """`fields` are further fields of the request. Examples become earlier turns, so servers can cache them."""
        prompt = self._load(name)
        try:
            turns = [("system", _render(prompt.system, inputs))] if prompt.system else []
            for example in prompt.examples:
                turns += [("user", _render(prompt.user, example.inputs)), ("assistant", example.reply.strip())]
            turns.append(("user", _render(prompt.user, inputs)))
        except TemplateError as error:
            raise InputError(f"{self._path(name)}: {error}. Its inputs are: {', '.join(inputs)}.") from error
        messages = tuple({"role": speaker, "content": content} for speaker, content in turns)
        return ChatRequest(role=role, prompt=name, prompt_version=prompt.full_version, messages=messages, **fields)

    def extended(self, request: ChatRequest, name: str, inputs: Mapping[str, Any]) -> ChatRequest:
        """With another prompt's text after its own. An edit of that one leaves the plain requests as they were."""
        note = self.request(name, request.role, inputs, max_tokens=request.max_tokens)
        *earlier, last = request.messages
        return replace(
            request,
            prompt_version=f"{request.prompt_version}+{note.prompt_version}",
            messages=(*earlier, {**last, "content": f"{last['content']}\n\n{note.messages[-1]['content']}"}),
        )

    def fingerprint(self, *folders: str) -> str:
        """A hash of the prompts in these folders, blind to their comments and layout."""
        files = (file for folder in folders for file in self._settings.config_files(f"prompts/{folder}").items())
        return content_hash({name: read_yaml(path) for name, path in files})

    def _path(self, name: str) -> Path:
        return self._settings.config_file(f"prompts/{name}.yaml")

    def _load(self, name: str) -> _Prompt:
        if name not in self._loaded:
            values = read_yaml(self._path(name))
            if (translation := self._path(f"{name}.{self._language}")).exists():
                values |= read_yaml(translation)
            try:
                self._loaded[name] = _Prompt.model_validate(values)
            except ValidationError as error:
                fault = error.errors()[0]
                raise InputError(f"{self._path(name)}: `{fault['loc'][0]}`: {fault['msg']}.") from error
        return self._loaded[name]


def _render(source: str, inputs: Mapping[str, Any]) -> str:
    return _template(source).render(inputs).strip()


@cache
def _template(source: str) -> Template:
    environment = SandboxedEnvironment(undefined=StrictUndefined, finalize=_as_text, trim_blocks=True)
    return environment.from_string(source)


def _as_text(value: object) -> str:
    return _MARKUP.sub(lambda bracket: "‹" if bracket[0] == "<" else "(", str(value))
