"""What the studio's pages cost with 100 items and with 10,000: `python -m benchmarks.studio_pages`.

The scripted server writes items for the sample book, and their rows are copied under new ids until there are enough.
Times are the server's CPU time, which other work on the machine disturbs less than the clock's.
"""

import argparse
import shutil
import time
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from starlette.testclient import TestClient

from qacgen.studio.app import build_app
from qacgen.studio.state import Studio
from qacgen_assets.exported_dataset.assembly import assemble
from qacgen_assets.exported_dataset.publishing import publish_dataset, to_jsonl
from qacgen_assets.stages import Stage
from qacgen_resources.lake.book_store import TABLE
from qacgen_resources.lake.rows.items import JudgedItem
from qacgen_resources.lake.rows.negatives import ItemNegatives
from tests.support.homes import Home
from tests.support.scripted_author import author
from tests.support.scripted_server import ScriptedServer

SIZES = (100, 10_000)
ROUNDS = 21
BOOK = "/books/default/sample"


def item_id(number: int) -> str:
    return f"sample-{number:012}"


def inflate(home: Home, size: int) -> None:
    """Publishes a version of so many items."""
    book = home.book()
    negatives = {row.item_id: row for row in book.rows(Stage.NEGATIVES, ItemNegatives)}
    originals = zip(range(size), cycle(item for item in book.judged() if item.status == "accepted"), strict=False)
    items, rows = [], []
    for number, item in originals:
        items.append(item.model_copy(update={"id": item_id(number), "question": f"{item.question} ({number})"}))
        rows.append(negatives[item.id].model_copy(update={"item_id": items[-1].id}))

    def replace(stage, key, row_type, table):
        files = {TABLE: book.store_table(stage, row_type, table)}
        book.commit(book.receipt(stage, key).model_copy(update={"files": files}))

    for key in book.counts:
        replace(Stage.JUDGED, key, JudgedItem, [item for item in items if item.chapter_key == key])
    replace(Stage.NEGATIVES, None, ItemNegatives, rows)
    assembly = assemble(book := book.reopened())
    publish_dataset(book, assembly, book.receipt(Stage.EXPORT), to_jsonl(assembly.items))


def requests(client: TestClient, size: int, turn: int) -> dict:
    item = item_id(turn * size // ROUNDS)

    def accept():
        decided = client.post(f"{BOOK}/decisions", json={"item": item, "action": "accept", "revision": 0})
        return client.get(decided.json()["go"])

    return {
        "A page of the review queue": lambda: client.get(f"{BOOK}/review?item={item}"),
        "Accept, and show the next item": accept,
        "A new search": lambda: client.get(f"{BOOK}/review?q=air+{turn % 10}"),
        "The overview": lambda: client.get(BOOK),
        "Downloads": lambda: client.get(f"{BOOK}/downloads"),
        "A lineage": lambda: client.get(f"{BOOK}/items/{item}"),
    }


def timed(request) -> float:
    started = time.process_time()
    request().raise_for_status()
    return 1000 * (time.process_time() - started)


def built(folder: Path) -> dict[int, Home]:
    """Homes that the folder has already are used again, without their decisions."""
    with ScriptedServer(author) as server:
        first = Home(folder / "first", server)
        if not first.path.exists():
            first.json("run", "--sample", "--per-chapter", "5")
            for size in SIZES:
                inflate(first.copy_to(folder / str(size), server), size)
        homes = {size: Home(folder / str(size), server) for size in SIZES}
    for home in homes.values():
        shutil.rmtree(home.path / "reviews", ignore_errors=True)
    return homes


def main(folder: Path) -> None:
    homes = built(folder)
    clients = {size: TestClient(build_app(Studio(home.settings)), "http://localhost") for size, home in homes.items()}
    # Imports and templates are paid for once a process, by whichever page comes first.
    warm = TestClient(build_app(Studio(homes[SIZES[0]].settings)), "http://localhost")
    once = {"Loading the book, once": BOOK, "A version's first lineage": f"{BOOK}/items/{item_id(0)}"}
    for path in (*once.values(), f"{BOOK}/review"):
        warm.get(path)
    times = {name: {size: [timed(partial(clients[size].get, path))] for size in SIZES} for name, path in once.items()}
    for turn in range(ROUNDS):
        for size in SIZES:
            for name, request in requests(clients[size], size, turn).items():
                times.setdefault(name, {}).setdefault(size, []).append(timed(request))
    print(f"| Median ms | {' | '.join(f'{size:,} items' for size in SIZES)} |\n|---|---|---|")
    for name, by_size in times.items():
        print(f"| {name} | {' | '.join(f'{median(by_size[size]):,.0f}' for size in SIZES)} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="A folder in which to leave the homes for the next time.")
    with TemporaryDirectory() as temporary:
        main(parser.parse_args().keep or Path(temporary))
