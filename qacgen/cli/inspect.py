"""`qacgen inspect`: shows how a file is read, before anything is paid for."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from qacgen.cli.options import Config, Home, Json, print_json
from qacgen.terminal import say

_Parser = Literal["native", "marker"]


def inspect(
    file: Annotated[Path, Argument(metavar="FILE", help="A PDF, EPUB, DOCX, HTML, Markdown or text file.")],
    parser: Annotated[_Parser | None, Option(help="The PDF reader. Else reading.parser in the config.")] = None,
    home: Home = None,
    config: Config = None,
    as_json: Json = False,
) -> None:
    """Show a file's outline, chunks and warnings. Uses no model and writes nothing."""
    from qacgen_assets.semantic_chunks.inspection import inspect_file
    from qacgen_assets.semantic_chunks.outline_report import outline_lines
    from qacgen_resources.settings.loading import load_settings

    overrides = {"reading": {"parser": parser}} if parser else None
    inspection = inspect_file(file.expanduser(), load_settings(home, config, orchestrator=overrides))
    if as_json:
        print_json(inspection.as_json())
    else:
        say("\n".join(outline_lines(inspection)))
