"""The options that commands share."""

import json
import os
from pathlib import Path
from typing import Annotated

import typer


def _folder(name: str) -> Path:
    if not name:  # as from a variable that is not set; Path would read it as the current folder
        raise typer.BadParameter("it is empty. Name a folder, or leave the option out.")
    return Path(name)


Home = Annotated[
    Path | None,
    typer.Option(
        "--home",
        metavar="DIR",
        parser=_folder,
        help="Where books and datasets are kept. Else QACGEN_HOME, or ./data_lake.",
    ),
]
Config = Annotated[
    Path | None,
    typer.Option(
        "--config",
        metavar="DIR",
        parser=_folder,
        help="A folder with your own settings. Else QACGEN_CONFIG, or what `init` wrote.",
    ),
]
Course = Annotated[str | None, typer.Option("--course", metavar="ID", help="Else the only course, or `default`.")]
CourseOfBook = Annotated[
    str | None, typer.Option("--course", metavar="ID", help="If several courses have such a book.")
]
TokensFile = Annotated[
    Path | None,
    typer.Option(
        "--tokens", metavar="FILE", envvar="QACGEN_TOKENS", help="One token a line, followed by the courses it grants."
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document on stdout.")]


def print_json(document: object) -> None:
    """Escaped to ASCII, so that it survives any terminal's or pipe's encoding."""
    print(json.dumps(document, indent=2, allow_nan=False))


def names_a_folder(out: str) -> bool:
    """By its closing slash, which a `Path` would drop."""
    return out.endswith(("/", os.sep))
