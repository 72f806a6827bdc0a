"""What the studio's pages cost with 100 items and with 10,000: `python -m benchmarks.studio_pages`.

The scripted server writes items for the sample book, and their rows are copied under new ids until there are enough.
Times are the server's CPU time, which other work on the machine disturbs less than the clock's.
"""

import argparse
import time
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


def inflate(home: Home, size: int) -> list[str]:
    """Publishes a version of so many items, and gives their ids."""
    book = home.book()
    negatives = {row.item_id: row for row in book.rows(Stage.NEGATIVES, ItemNegatives)}
    originals = zip(range(size), cycle(item for item in book.judged() if item.status == "accepted"), strict=False)
    items, rows = [], []
    for number, item in originals:
        items.append(item.model_copy(update={"id": f"sample-{number:012}", "question": f"{item.question} ({number})"}))
        rows.append(negatives[item.id].model_copy(update={"item_id": items[-1].id}))

    def replace(stage, key, row_type, table):
        files = {TABLE: book.store_table(stage, row_type, table)}
        book.commit(book.receipt(stage, key).model_copy(update={"files": files}))

    for key in book.counts:
        replace(Stage.JUDGED, key, JudgedItem, [item for item in items if item.chapter_key == key])
    replace(Stage.NEGATIVES, None, ItemNegatives, rows)
    assembly = assemble(book := book.reopened())
    publish_dataset(book, assembly, book.receipt(Stage.EXPORT), to_jsonl(assembly.items))
    return [item.id for item in items]


def requests(client: TestClient, ids: list[str], turn: int) -> dict:
    item = ids[turn * len(ids) // ROUNDS]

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


def main(folder: Path) -> None:
    with ScriptedServer(author) as server:
        first = Home(folder / "first", server)
        first.json("run", "--sample", "--per-chapter", "5")
    homes = {size: first.copy_to(folder / str(size), server) for size in SIZES}
    ids = {size: inflate(home, size) for size, home in homes.items()}
    clients = {size: TestClient(build_app(Studio(home.settings)), "http://localhost") for size, home in homes.items()}
    TestClient(build_app(Studio(first.settings)), "http://localhost").get(f"{BOOK}/review")
    times = {"Loading the book, once": {size: [timed(lambda c=clients[size]: c.get(BOOK))] for size in SIZES}}
    for turn in range(ROUNDS):
        for size in SIZES:
            for name, request in requests(clients[size], ids[size], turn).items():
                times.setdefault(name, {}).setdefault(size, []).append(timed(request))
    print(f"| Median ms | {' | '.join(f'{size:,} items' for size in SIZES)} |\n|---|---|---|")
    for name, by_size in times.items():
        print(f"| {name} | {' | '.join(f'{median(by_size[size]):,.0f}' for size in SIZES)} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="A new folder in which to leave the homes.")
    with TemporaryDirectory() as temporary:
        main(parser.parse_args().keep or Path(temporary))
