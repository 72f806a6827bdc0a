import tarfile
from pathlib import Path

import pytest

from qacgen_resources.lake.home import FORMAT

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_a_home_of_each_released_format_is_read_and_continued(fresh, number):
    with tarfile.open(Path(__file__).parents[2] / f"fixtures/format-{number}.tar.xz") as archive:
        archive.extractall(fresh.folder, filter="data")
    published = {path: content for path, content in fresh.snapshot().items() if "datasets" in path.parts}

    (book,) = fresh.json("status")["books"]
    assert [(each["version"], each["items"], each["damaged"]) for each in book["versions"]] == [
        ("v1", 3, False),
        ("v2", 3, False),
    ]
    assert not [each for each in book["stale"] if {"not made yet", "damaged"} & set(each["reasons"])]
    history = fresh.json("lineage", fresh.json("diff", "sample")["retired"][0]["id"])
    assert history["status"] == "retired" and history["chunks"][0]["text"]
    assert history["attempts"][0]["calls"][0]["messages"]

    assert fresh.json("run", "--questions", "4")["datasets"][0]["items"] == 4
    assert {item["chapter"] for item in fresh.items()} == {"2"}
    assert published.items() <= fresh.snapshot().items()
