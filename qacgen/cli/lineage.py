"""`qacgen lineage`."""

from typing import Annotated

from typer import Argument, Option

from qacgen.cli.options import Config, CourseOfBook, Home, Json, print_json
from qacgen.terminal import say


def lineage(
    item_id: Annotated[str, Argument(metavar="ITEM_ID", help="Of a current, retired or rejected item.")],
    prompts: Annotated[bool, Option("--prompts", help="Print each prompt in full. --json always has them.")] = False,
    course: CourseOfBook = None,
    home: Home = None,
    config: Config = None,
    as_json: Json = False,
) -> None:
    """Show an item's whole history, back to the book's file."""
    from qacgen_assets.lineage.history import item_history
    from qacgen_assets.lineage.story import tell
    from qacgen_resources.lake.home import Lake
    from qacgen_resources.settings import load_settings

    history = item_history(Lake(load_settings(home, config)), item_id, course)
    if as_json:
        print_json(history)
    else:
        say(tell(history, with_prompts=prompts))
