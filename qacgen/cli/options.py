"""The options that commands share."""

import json
from pathlib import Path
from typing import Annotated

import typer

Home = Annotated[
    Path | None,
    typer.Option("--home", metavar="DIR", help="Where books and datasets are kept. Else QACGEN_HOME, or ./data_lake."),
]
Config = Annotated[
    Path | None,
    typer.Option("--config", metavar="DIR", help="A folder with your own settings. Else QACGEN_CONFIG."),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document on stdout.")]


def print_json(document: object) -> None:
    """Escaped to ASCII, so that it survives any terminal's or pipe's encoding."""
    print(json.dumps(document, indent=2, allow_nan=False))
