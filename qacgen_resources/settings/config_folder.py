"""The user's config folder: where it is, and which of its files count.

`qacgen init` records the hash of each file that it copies. A copy that still has that hash says nothing of the user's
wishes, so the shipped file is used in its place, and an upgrade's prompts and thresholds reach everyone who kept them.
"""

import hashlib
import os
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from qacgen_resources.errors import InputError

USUAL_NAME = "config"
RECORD = ".qacgen-init.json"
SUFFIXES = (".yaml", ".yml")

_Hashes = TypeAdapter(dict[str, str])


def named_folder(given: Path | None) -> Path | None:
    name = given or os.environ.get("QACGEN_CONFIG")
    return Path(name).expanduser() if name else None


def find_folder(given: Path | None, home: Path) -> Path | None:
    """The folder that is named, else one that `init` wrote beside the home, else one that it wrote here."""
    if folder := named_folder(given):
        if not folder.is_dir():
            raise InputError(f"{folder}: no such config folder. Name another, or have `qacgen init` write it.")
        return folder
    # Other programs keep a config/agents.yaml too, so a folder without the record is never taken unasked.
    usual = (home.parent / USUAL_NAME, Path(USUAL_NAME))
    return next((folder for folder in usual if os.access(folder / RECORD, os.R_OK)), None)


def recorded_hashes(folder: Path) -> dict[str, str]:
    """Of the files that `init` copied, by their paths in the folder."""
    try:
        return _Hashes.validate_json((folder / RECORD).read_bytes())
    except FileNotFoundError:
        return {}
    except ValidationError as error:
        raise InputError(f"{folder / RECORD}: damaged. Delete it and run `qacgen init`; your edits stay.") from error


def file_hash(path: Path) -> str:
    """Blind to line ends, which git changes between systems."""
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()[:16]


def is_users_own(folder: Path, name: str) -> bool:
    """Whether the folder has this file, and the user has written or edited it."""
    if not (folder / name).exists():
        return False
    copied = recorded_hashes(folder).get(name)
    return copied is None or copied != file_hash(folder / name)


def files_for(path: Path) -> list[Path]:
    """The files that have this one's name, in any case and with either suffix."""
    names = {f"{path.stem.lower()}{suffix}" for suffix in SUFFIXES}
    return sorted(each for each in path.parent.glob("*") if each.name.lower() in names)


def file_names(folder: Path, under: str = "") -> set[str]:
    return {path.relative_to(folder).as_posix() for path in (folder / under).rglob("*.yaml")}
