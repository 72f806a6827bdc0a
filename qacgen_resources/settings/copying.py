"""Copies the shipped config for editing, and brings an earlier copy up to date."""

import json
from enum import Enum, auto
from pathlib import Path

from upath import UPath

from qacgen_resources.errors import InputError
from qacgen_resources.lake.storage import publish
from qacgen_resources.settings.config_folder import RECORD, file_hash, file_names, files_for, recorded_hashes
from qacgen_resources.settings.loading import load_settings
from qacgen_resources.shipped_files import shipped


class Outcome(Enum):
    WRITTEN = auto()
    CURRENT = auto()
    UPDATED = auto()
    REMOVED = auto()
    KEPT = auto()
    KEPT_BUT_SHIPPED_CHANGED = auto()


def copy_config(folder: Path) -> dict[str, Outcome]:
    """What became of each file. One that the user has written or edited is never changed."""
    defaults = shipped("config")
    _refuse_unfit(folder, defaults)
    recorded = recorded_hashes(folder)
    wanted = {name: file_hash(defaults / name) for name in file_names(defaults)}
    present = {name: file_hash(folder / name) for name in file_names(folder) & {*wanted, *recorded}}
    # Settings may stand in agents.yml or Agents.yaml, which a new agents.yaml would only obscure.
    present |= {name: "" for name in wanted.keys() - present if files_for(folder / name)}
    outcomes = {
        name: _outcome(present.get(name), recorded.get(name), wanted.get(name)) for name in sorted(wanted | present)
    }
    for name, outcome in outcomes.items():
        if outcome in (Outcome.WRITTEN, Outcome.UPDATED):
            publish(UPath(folder.resolve() / name), (defaults / name).read_bytes())
        elif outcome is Outcome.REMOVED:
            (folder / name).unlink()
    # An edited file keeps the hash of its original, so that a later change of the shipped one can be told.
    originals = {name: was for name, was in recorded.items() if outcomes.get(name) is Outcome.KEPT_BUT_SHIPPED_CHANGED}
    publish(UPath(folder.resolve() / RECORD), json.dumps(wanted | originals, indent=1, sort_keys=True).encode() + b"\n")
    return outcomes


def _outcome(present: str | None, recorded: str | None, wanted: str | None) -> Outcome:
    if present is None:
        return Outcome.WRITTEN
    if present == wanted:
        return Outcome.CURRENT
    if present == recorded:
        return Outcome.UPDATED if wanted else Outcome.REMOVED
    return Outcome.KEPT if recorded in (None, wanted) else Outcome.KEPT_BUT_SHIPPED_CHANGED


def _refuse_unfit(folder: Path, defaults: Path) -> None:
    if folder.resolve() == defaults.resolve():
        raise InputError(f"{folder} holds qacgen's own defaults. Edit them there, or name a new folder with --config.")
    if folder.is_dir():
        try:
            load_settings(config_dir=folder)
        except InputError as error:
            raise InputError(f"{error}\nNothing was written. Mend that, or name a new folder with --config.") from error
    elif folder.exists():
        raise InputError(f"{folder} is a file. Name a folder with --config.")
