"""`qacgen diff`."""

from typing import Annotated

from typer import Argument

from qacgen.cli.options import Config, CourseOfBook, Home, Json, print_json
from qacgen.terminal import say


def diff(
    book: Annotated[str, Argument(metavar="BOOK")],
    first: Annotated[str | None, Argument(metavar="V1", help="Else the last version but one.")] = None,
    second: Annotated[str | None, Argument(metavar="V2", help="Else the latest version.")] = None,
    course: CourseOfBook = None,
    home: Home = None,
    config: Config = None,
    as_json: Json = False,
) -> None:
    """Show the items kept, moved, changed, added and retired between two versions."""
    from dataclasses import asdict

    from qacgen_assets.exported_dataset.lookup import book_version
    from qacgen_assets.lineage.differences import differences
    from qacgen_resources.lake.home import Lake
    from qacgen_resources.lake.versions import Versions
    from qacgen_resources.settings import load_settings

    lake = Lake(load_settings(home, config))
    book_id = lake.find_book(book, course)
    new, published = book_version(lake, book_id, second or None), Versions(lake, book_id).all()
    old = book_version(lake, book_id, first) if first else published[-2] if len(published) > 1 else None
    groups = differences(old.items() if old else [], new.items())
    if as_json:
        listed = {name: [asdict(change) for change in changes] for name, changes in groups.items()}
        print_json({**asdict(book_id), "from": old and old.name, "to": new.name, **listed})
        return
    totals = ", ".join(f"{len(changes)} {name}" for name, changes in groups.items())
    say(f"{book_id}, {old.name if old else 'nothing'} to {new.name}: {totals}.")
    for name, changes in groups.items():
        for change in changes if name != "kept" else ():
            say(f"\n{name} {change.id} (chapter {change.chapter})\n  {change.question}")
            for field, before in change.before.items():
                say(f"  {field}: {before} -> {change.after[field]}")
