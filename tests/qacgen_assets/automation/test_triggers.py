import errno

import dagster as dg
import pytest

from qacgen_assets.automation.launch import update_lock
from qacgen_assets.automation.raw_watch import look_at_raw, stale_books
from qacgen_assets.course import Course
from qacgen_assets.definitions import build_definitions
from qacgen_assets.stages import Stage
from qacgen_resources.lake.names import BookId

pytestmark = pytest.mark.slow

SAMPLE = BookId("default", "sample")


class Watcher:
    def __init__(self, home):
        self.lake, self.memory = home.book().lake, {}

    def at(self, second):
        look = look_at_raw(self.lake, self.memory, second)
        self.memory = look.memory
        return look.changed, look.removed


def run_job(home, name, config=None, **options):
    job = build_definitions(home.settings).resolve_job_def(name)
    with home.instance() as instance:
        return job.execute_in_process(config, instance, partition_key=SAMPLE.partition, **options)


def materialize(home, chapter, *stages, **config):
    job = build_definitions(home.settings).get_implicit_global_asset_job_def()
    with home.instance() as instance:
        return job.execute_in_process(
            {"ops": {stages[0].value: {"config": config}}},
            instance,
            partition_key=SAMPLE.chapter_partition(chapter) if chapter else SAMPLE.partition,
            asset_selection=[dg.AssetKey(stage.value) for stage in stages],
            raise_on_error=False,
        )


def test_a_file_is_taken_up_once_after_it_has_stopped_growing(published):
    watcher, file = Watcher(published), published.path / "raw/biology/cells.pdf"
    file.parent.mkdir()
    for second in (0, 20, 40):
        file.write_bytes(b"x" * (second + 1))
        assert watcher.at(second) == ([], [])
    assert watcher.at(50) == ([], [])
    assert watcher.at(60) == ([BookId("biology", "cells")], [])
    assert watcher.at(600) == ([], [])


def test_a_changed_file_waits_for_the_run_on_its_book(published):
    watcher = Watcher(published)
    (published.path / "raw/default/sample.pdf").write_bytes(b"another edition")
    with watcher.lake.lock(update_lock(SAMPLE)):
        assert watcher.at(0) == watcher.at(60) == ([], [])
    assert watcher.at(70) == ([SAMPLE], [])


def test_a_removed_book_leaves_the_index_and_partitions_but_keeps_its_versions(published):
    watcher = Watcher(published)
    (published.path / "raw/default/sample.pdf").unlink()
    assert (watcher.at(0), watcher.at(60)) == (([], []), ([], [SAMPLE]))
    assert run_job(published, "retire_book").success
    with published.instance() as instance:
        assert instance.get_dynamic_partitions("books") == instance.get_dynamic_partitions("chapters") == []
    assert "No book of the course" in published.command("search", "wind").stderr
    assert published.json("status")["books"][0]["state"] == "removed"
    assert published.json("lineage", published.items()[0]["id"])["versions"] == ["v1"]


def test_the_schedule_asks_only_for_stale_books_and_its_job_keeps_to_the_configured_budget(published):
    def scheduled():
        definitions = build_definitions(published.settings)
        with published.instance() as instance:
            context = dg.build_schedule_context(
                instance, resources=definitions.resources, repository_def=definitions.get_repository_def()
            )
            tick = definitions.resolve_schedule_def("update_all_books").evaluate_tick(context)
        return [request.partition_key for request in tick.run_requests]

    assert scheduled() == []
    published.configure({"seed": 1}, budget={"max_calls": 4})
    assert scheduled() == [SAMPLE.partition]
    with pytest.raises(dg.Failure, match="cap of 4 model calls"):
        run_job(published, "update_book")
    assert len(published.server.requests) == 4


def test_an_asset_refuses_stale_inputs_and_its_config_is_remembered(published):
    assert materialize(published, "wind-and-storms", Stage.CANDIDATES, questions=6).success
    refused = materialize(published, None, Stage.EXPORT)
    (failure,) = refused.get_step_failure_events()
    assert "judged_triplets of wind-and-storms is stale (count changed" in failure.step_failure_data.error.message
    assert refused.get_asset_materialization_events() == []
    assert run_job(published, "update_book").success
    assert [item["chapter"] for item in published.items()].count("3") == 6


def test_a_failed_blocking_check_is_shown_and_materializes_nothing(published, monkeypatch):
    from qacgen_assets.semantic_chunks import asset

    chunk_chapter, before = asset.chunk_chapter, published.book().receipt(Stage.CHUNKS, "wind-and-storms")
    monkeypatch.setattr(asset, "chunk_chapter", lambda *given, **named: chunk_chapter(*given, **named)[:-4])
    result = materialize(published, "wind-and-storms", Stage.CHUNKS, Stage.EMBEDDINGS)
    failed = {check.check_name for check in result.get_asset_check_evaluations() if not check.passed}
    assert failed == {"text_covered", "unique_ids"} and result.get_asset_materialization_events() == []
    assert published.book().receipt(Stage.CHUNKS, "wind-and-storms") == before


def test_a_file_that_cannot_be_read_stops_neither_the_sensor_nor_the_schedule_nor_status(published, monkeypatch):
    watcher, open_file = Watcher(published), type(published.book().lake.raw).open
    (published.path / "raw/default/tides.md").write_text("# Tides")

    def refusing(path, *arguments, **options):
        if path.name == "sample.pdf":
            raise PermissionError(errno.EACCES, "Permission denied", str(path))
        return open_file(path, *arguments, **options)

    monkeypatch.setattr(type(watcher.lake.raw), "open", refusing)
    watcher.at(0)
    assert watcher.at(60)[0] == stale_books(watcher.lake) == [SAMPLE, BookId("default", "tides")]
    sample, tides = published.json("status")["books"]
    assert (sample["state"], tides["state"]) == ("error", "stale")
    assert sample["error"] == f"{watcher.lake.raw}/default/sample.pdf: Permission denied."


@pytest.mark.parametrize("folder", ["default", "default/books"])
def test_a_folder_that_cannot_be_read_retires_no_book_and_stops_no_other(published, monkeypatch, folder):
    watcher = Watcher(published)
    locked, iterdir = watcher.lake.raw / folder, type(watcher.lake.raw).iterdir
    locked.mkdir(exist_ok=True)
    (published.path / "raw/default/sample.pdf").rename(published.path / "raw" / folder / "sample.pdf")
    (published.path / "raw/sea").mkdir()
    (published.path / "raw/sea/tides.md").write_text("# Tides\n\nThe Moon pulls the sea towards it twice a day.")

    def refusing(path):
        if path == locked:
            raise PermissionError(errno.EACCES, "Permission denied", str(path))
        return iterdir(path)

    monkeypatch.setattr(type(locked), "iterdir", refusing)
    message = f"{locked}: this folder cannot be read, so its books are passed over. Change its permissions."
    watcher.at(0)
    assert watcher.at(60) == ([SAMPLE, BookId("sea", "tides")], [])
    sample, tides = published.json("status")["books"]
    assert (sample["state"], sample["error"], tides["state"]) == ("error", message, "stale")
    assert message in published.command("status").stderr
    result = published.command("run", "--index-only")
    assert result.exit_code == 2 and f"sample: {message}" in result.stderr
    assert run_job(published, "retire_book").success
    assert list(Course(watcher.lake, "default").entries) == ["sample"]
    monkeypatch.setattr(type(locked), "iterdir", iterdir)
    assert [book["state"] for book in published.json("status")["books"]] == ["current", "current"]
