"""Reads and validates the config files."""

import os
from collections.abc import Mapping
from copy import deepcopy
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, TypeVar

import yaml
from pydantic import ValidationError

from qacgen_resources.errors import InputError
from qacgen_resources.lake.rows.items import Role
from qacgen_resources.settings.agents import EMBEDDED, AgentSettings, Endpoint, ProfileSettings, RoleSettings
from qacgen_resources.settings.base import Group
from qacgen_resources.settings.config_folder import SUFFIXES, file_names, files_for, find_folder, is_users_own
from qacgen_resources.settings.orchestrator import OrchestratorSettings
from qacgen_resources.settings.unique_keys import UniqueKeyLoader
from qacgen_resources.shipped_files import shipped

GroupT = TypeVar("GroupT", bound=Group)
ROLES: tuple[Role, ...] = ("generator", "answerer", "critic")


class Settings(Group):
    home: Path
    config_dir: Path | None
    agents: AgentSettings
    orchestrator: OrchestratorSettings

    def role(self, role: Role) -> RoleSettings:
        role_settings: RoleSettings = getattr(self.agents.models, role)
        return role_settings

    def endpoint(self, role: Role) -> Endpoint:
        """The role's own model, address and key, each falling back to `models.chat`."""
        own = self.role(role).model_dump(exclude={"temperature"}, exclude_none=True)
        chat = self.agents.models.chat
        if own.get("model") == EMBEDDED and chat.model != EMBEDDED:
            own.setdefault("base_url", None)  # the named model's server does not have the embedded one
        return chat.model_copy(update=own)

    @property
    def profile(self) -> Literal["lean", "thorough"]:
        if self.agents.profile != "auto":
            return self.agents.profile
        return "lean" if self.endpoint("generator").is_own_model else "thorough"

    @property
    def profile_settings(self) -> ProfileSettings:
        return self.agents.lean if self.profile == "lean" else self.agents.thorough

    def config_file(self, relative: str) -> Path:
        """The user's version of a file under `config/` if there is one, else the shipped one."""
        if self.config_dir and is_users_own(self.config_dir, relative):
            return self.config_dir / relative
        return shipped("config") / relative

    def config_files(self, folder: str) -> dict[str, Path]:
        """The files in force under this folder of `config/`, by their paths from `config/`."""
        names = file_names(shipped("config"), folder)
        if self.config_dir:
            names |= {name for name in file_names(self.config_dir, folder) if is_users_own(self.config_dir, name)}
        return {name: self.config_file(name) for name in sorted(names)}


def load_settings(
    home: Path | None = None,
    config_dir: Path | None = None,
    *,
    agents: Mapping[str, Any] | None = None,
    orchestrator: Mapping[str, Any] | None = None,
) -> Settings:
    """Later wins: the shipped files, the files in the user's config folder, then the given overrides."""
    home = find_home(home)
    config_dir = find_folder(config_dir, home)
    return Settings(
        home=home,
        config_dir=config_dir.resolve() if config_dir else None,
        agents=_load(AgentSettings, "agents", config_dir, agents or {}),
        orchestrator=_load(OrchestratorSettings, "orchestrator", config_dir, orchestrator or {}),
    )


def find_home(given: Path | None) -> Path:
    home = given or Path(os.environ.get("QACGEN_HOME") or "data_lake")
    try:
        return home.expanduser().resolve()
    except RuntimeError as error:
        raise InputError(f"{home}: not a usable home ({error}). Name another folder.") from error


def read_yaml(path: Path) -> dict[str, Any]:
    """A YAML mapping, from UTF-8, or UTF-16 with its byte order mark."""
    try:
        content = deepcopy(_parsed(path.read_bytes()))
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}).") from error
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise InputError(f"{path}{line}: not valid YAML ({error.problem}).") from error
    except yaml.YAMLError as error:
        raise InputError(f"{path}: not UTF-8 or UTF-16 text. Save it as UTF-8.") from error
    except ValueError as error:
        raise InputError(f"{path}: a value looks like a date, and is none ({error}). Put it in quotes.") from error
    if not isinstance(content, dict | None):
        raise InputError(f"{path}: expected lines of `key: value`.")
    return content or {}


@lru_cache(maxsize=256)
def _parsed(source: bytes) -> object:
    """Every step reads the settings and prompts again, since the user may have edited them."""
    return yaml.load(source, Loader=UniqueKeyLoader)


def _load(shape: type[GroupT], name: str, config_dir: Path | None, overrides: Mapping[str, Any]) -> GroupT:
    defaults = read_yaml(shipped("config") / f"{name}.yaml")
    source = _own_file(config_dir, name) if config_dir else None
    values = _overlay(_overlay(defaults, read_yaml(source) if source else {}), overrides)
    try:
        return shape.model_validate(values)
    except ValidationError as error:
        raise InputError(f"{source or 'settings'}: {_describe(error, defaults)}") from error


def _own_file(config_dir: Path, name: str) -> Path | None:
    files = {path.stem.lower(): path for path in sorted(config_dir.iterdir()) if path.suffix.lower() in SUFFIXES}
    if name not in files and (close := get_close_matches(name, files, n=1, cutoff=0.8)):
        raise InputError(f"{files[close[0]]}: qacgen reads no file of this name. Rename it to {name}.yaml.")
    # Notepad adds that suffix, and Windows hides it.
    if name not in files and (as_text := next(config_dir.glob(f"{name}.y*ml.txt"), None)):
        raise InputError(f"{as_text}: qacgen reads no file of this name. Rename it to {name}.yaml.")
    own = [path for path in files_for(config_dir / f"{name}.yaml") if is_users_own(config_dir, path.name)]
    if len(own) > 1:
        names = " and ".join(path.name for path in own)
        raise InputError(f"{config_dir}: {names} are for the same settings. Merge them into {name}.yaml.")
    return own[0] if own else None


def _overlay(base: Mapping[str, Any], top: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in top.items():
        # A group whose keys are all commented out reads as null, and means "no change".
        if isinstance(merged.get(key), Mapping) and isinstance(value, Mapping | None):
            merged[key] = _overlay(merged[key], value or {})
        else:
            merged[key] = value
    return merged


def _describe(error: ValidationError, defaults: Mapping[str, Any]) -> str:
    fault = error.errors()[0]
    path = [str(part) for part in fault["loc"] if part != "[key]"]
    key = ".".join(path)
    if fault["type"] != "extra_forbidden" and "[key]" not in fault["loc"]:
        return f"`{key}`: {fault['msg'].removeprefix('Value error, ')}."
    if fault["type"] == "string_type":
        return f"`{key}`: put this name in quotes."
    siblings: Any = defaults
    for part in path[:-1]:
        siblings = siblings.get(part, {})
    close = get_close_matches(path[-1].lower(), list(siblings), n=1)
    remedy = f"Did you mean `{close[0]}`?" if close else f"The keys there are: {', '.join(siblings)}."
    return f"unknown key `{key}`. {remedy if siblings else 'Remove it.'}"
