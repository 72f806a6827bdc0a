import shutil
import threading
import time
from contextlib import contextmanager
from datetime import timedelta

import dagster as dg
import pytest

from qacgen.course import course_retriever
from qacgen_assets.automation import launch
from qacgen_assets.automation.batch import Batch
from qacgen_assets.automation.order import Order
from qacgen_assets.course import Course
from qacgen_assets.definitions import build_definitions
from qacgen_assets.embeddings import corpus
from qacgen_assets.embeddings.seal import seal_index
from qacgen_assets.toolkit_for_run import open_index
from qacgen_resources.index import store
from qacgen_resources.index.database import DamagedIndex
from qacgen_resources.index.layout import book_folder
from qacgen_resources.index.operations import keyword_search
from qacgen_resources.lake.home import Lake
from qacgen_resources.lake.receipt_store import ReceiptStore
from tests.support.homes import Home
from tests.support.indexed_books import CELLS, WordEmbedder, put
from tests.support.scripted_author import author
from tests.support.scripted_server import ScriptedServer

pytestmark = pytest.mark.slow

BEFORE = frozenset({("birds", "wren"), ("birds", "finch"), ("fish", "carp")})
AFTER = frozenset({("birds", "heron"), ("birds", "stork"), ("moths", "tussock")})


def write(home, book, *animals):
    chapters = (
        f"# {number} Place {number}\n\nThe {animal} is an animal that lives near the water and feeds in the morning.\n"
        for number, animal in enumerate(animals, 1)
    )
    (home.path / "raw/zoo").mkdir(parents=True, exist_ok=True)
    (home.path / f"raw/zoo/{book}.md").write_text("\n".join(chapters))


def seen(retriever):
    return frozenset((found.book, found.text.split()[1]) for found in keyword_search(retriever, "animal", 20))


class Interrupting:
    """Ends the launch as soon as a task has begun, with nothing cleared up."""

    def __init__(self, task=None):
        self.task = task

    def note(self, text):
        pass

    def progress(self, task, done, total):
        if task == self.task and done:
            raise KeyboardInterrupt


def ingest(home, until=None):
    lake = Lake(home.settings)
    batch = Batch(lake, [Order(book_id, index_only=True) for book_id in lake.raw_files()], Interrupting(until))
    batch.launch(retire_removed=True)
    assert not batch.failures


@contextmanager
def reading(retriever):
    """Gives each state that a reader saw meanwhile, or its error."""
    states, stop = [], threading.Event()

    def read():
        while not stop.wait(0.05):
            try:
                states.append(seen(retriever))
            except Exception as error:
                states.append(error)

    thread = threading.Thread(target=read)
    thread.start()
    try:
        yield states
    finally:
        stop.set()
        thread.join()


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    with ScriptedServer(author) as server:
        home = Home(tmp_path_factory.mktemp("zoo"), server)
        write(home, "birds", "wren", "finch")
        write(home, "fish", "carp")
        ingest(home)
        yield home


@pytest.fixture
def home(built, tmp_path):
    return built.copy_to(tmp_path, built.server)


def test_a_new_edition_a_new_book_and_a_removal_reach_readers_at_once_even_across_an_interruption(home, monkeypatch):
    lake = Lake(home.settings)
    # As in a home from before there were corpus versions.
    (lake.course_folder("zoo") / "corpus.json").unlink()
    following = course_retriever(lake, "zoo")
    write(home, "birds", "heron", "stork")
    write(home, "moths", "tussock")
    (home.path / "raw/zoo/fish.md").unlink()

    with reading(following) as states:
        with pytest.raises(KeyboardInterrupt):
            ingest(home, until="zoo/moths: storing the book")
        earlier = Course(lake, "zoo")
        assert seen(following) == BEFORE
        assert "stork" in home.book("birds", "zoo").all_chunks()[-1].text
        assert "finch" in earlier.source("birds").all_chunks()[-1].text
        assert {"asset": "corpus", "chapter": None, "reasons": ["not published yet"]} in (
            home.json("status")["books"][0]["stale"]
        )
        ingest(home)
        time.sleep(0.2)

    assert set(states) == {BEFORE, AFTER} and states == sorted(states, key=AFTER.__eq__)
    assert seen(earlier.retriever()) == BEFORE
    assert Course(lake, "zoo").corpus.number == earlier.corpus.number + 1
    assert open_index(lake).books("zoo") == ["birds", "fish", "moths"]
    monkeypatch.setattr(corpus, "LONGEST_SEARCH", timedelta(0))
    corpus.sweep_departed(lake, "zoo")
    assert open_index(lake).books("zoo") == ["birds", "moths"]


def test_the_published_table_outlives_another_embedder_and_any_pruning(home, monkeypatch):
    lake = Lake(home.settings)
    monkeypatch.setattr(store, "LONGEST_SEARCH", timedelta(seconds=0.05))
    for dimensions in (16, 32):
        put(open_index(lake), CELLS, course="zoo", book="fish", key="place-1", embedder=WordEmbedder("new", dimensions))
        (home.book("fish", "zoo").folder / "index_seal.json").unlink()
        time.sleep(0.2)
        seal_index(home.book("fish", "zoo"))
    assert seen(course_retriever(lake, "zoo")) == BEFORE


def test_a_lost_index_is_named_and_published_again_once_it_is_rebuilt(home):
    shutil.rmtree(home.path / "index" / book_folder("zoo", "fish"))
    following = course_retriever(Lake(home.settings), "zoo")
    with pytest.raises(DamagedIndex, match="`fish` is missing"):
        seen(following)
    ingest(home)
    assert seen(following) == BEFORE


def test_a_book_that_becomes_a_syllabus_is_no_longer_searched(home):
    assert home.json("run", "--book", "fish", "--kind", "syllabus")["sources"][0]["kind"] == "syllabus"
    assert {book for book, _ in seen(course_retriever(Lake(home.settings), "zoo"))} == {"birds"}
    assert home.json("status")["books"][1]["stale"] == []


def test_indexing_a_chapter_reads_no_more_receipts_in_a_longer_book(home, monkeypatch):
    write(home, "birds", "wren", "finch", "heron", "stork")
    ingest(home)
    book, read, receipt = home.book("birds", "zoo"), set(), ReceiptStore.receipt
    keys = book.chapter_keys
    job = build_definitions(home.settings).get_implicit_global_asset_job_def()
    monkeypatch.setattr(ReceiptStore, "receipt", lambda store, *key: read.update(key[1:]) or receipt(store, *key))
    with home.instance() as instance:
        partition, assets = book.partition_of(keys[-1]), [dg.AssetKey("embeddings")]
        assert job.execute_in_process(instance=instance, partition_key=partition, asset_selection=assets).success
    assert read - {None} == {keys[0], keys[-1]}


def test_a_launch_plans_a_course_once_for_all_its_unchanged_books(home, monkeypatch):
    planned = []
    monkeypatch.setattr(launch, "course_stale_reasons", lambda course, stage: planned.append(stage))
    ingest(home)
    assert planned == list(launch.COURSE_STAGES)


def test_another_embedder_indexes_every_chapter_anew(home):
    home.configure({"models": {"embedder": {"model": "other"}}})
    ingest(home)
    retriever = course_retriever(Lake(home.settings), "zoo")
    assert seen(retriever) == BEFORE and retriever.table("birds").model == "other"
    assert [book["stale"] for book in home.json("status")["books"]] == [[], []]
