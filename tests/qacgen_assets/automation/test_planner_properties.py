"""The plan for any mix of changed settings and damaged tables. test_counts.py has the properties of the counts."""

from contextlib import ExitStack

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qacgen_assets.automation.planner import plan
from qacgen_assets.book import Book
from qacgen_assets.choices import with_values
from qacgen_assets.stages import Stage
from qacgen_resources.lake.home import Lake

pytestmark = pytest.mark.slow

CHAPTERS = ("air-pressure-and-heat", "water-in-the-air", "wind-and-storms")
# The assets that share a run, in their order.
RUNS = (
    (Stage.RAW, Stage.PARSED),
    (Stage.CHUNKS, Stage.EMBEDDINGS),
    (Stage.CANDIDATES, Stage.JUDGED),
    (Stage.NEGATIVES, Stage.EXPORT, Stage.EVALUATION),
)
# Another value for a setting, and the assets that read it.
CHANGES = {
    "orchestrator.budget.max_calls": (5, []),
    "orchestrator.gateway.max_concurrency": (3, []),
    "orchestrator.questions_per_book": (7, []),
    "agents.models.chat.base_url": ("http://127.0.0.1:1/v1", []),
    "agents.thorough.gates.composite": (0.3, []),
    "orchestrator.reading.ocr": ("never", [Stage.PARSED]),
    "orchestrator.chunking.target_characters": (700, [Stage.CHUNKS]),
    "agents.models.embedder.model": ("another", [Stage.EMBEDDINGS, Stage.NEGATIVES, Stage.EVALUATION]),
    "agents.seed": (9, [Stage.CANDIDATES, Stage.JUDGED, Stage.NEGATIVES]),
    "agents.lean.gates.composite": (0.3, [Stage.JUDGED]),
    "agents.retrieval.alpha": (0.9, [Stage.JUDGED, Stage.EVALUATION]),
    "agents.negatives.passages": (1, [Stage.NEGATIVES]),
    "orchestrator.evaluation.tokens_per_rank": (99, [Stage.EVALUATION]),
}
TABLES = [
    (Stage.NEGATIVES, None),
    *((stage, key) for stage in (Stage.CHUNKS, Stage.CANDIDATES, Stage.JUDGED) for key in CHAPTERS),
]


@pytest.fixture(scope="module")
def book(first_run, tmp_path_factory):
    return first_run.copy_to(tmp_path_factory.mktemp("planned"), first_run.server).book()


def partitions_of(book, stage):
    if stage in RUNS[1]:
        return book.chapter_keys
    return CHAPTERS if stage in RUNS[2] else [None]


@settings(max_examples=40)
@given(st.sets(st.sampled_from(sorted(CHANGES)), max_size=3), st.sets(st.sampled_from(TABLES), max_size=3))
def test_each_touched_partition_is_planned_once_from_its_first_stale_asset_and_no_other_is(book, changed, damaged):
    lake = Lake(with_values(book.lake.settings, {name: CHANGES[name][0] for name in changed}))
    with ExitStack() as repairs:
        for stage, key in damaged:
            table = lake.root / book.receipt(stage, key).files["table"].path
            repairs.callback(table.write_bytes, table.read_bytes())
            table.write_bytes(b"damaged")
        works = plan(Book(lake, book.id))

    stale = damaged | {
        (stage, key) for name in changed for stage in CHANGES[name][1] for key in partitions_of(book, stage)
    }
    expected = [
        (run[min(places) :], key)
        for run in RUNS
        for key in partitions_of(book, run[0])
        if (places := [place for place, stage in enumerate(run) if (stage, key) in stale])
    ]
    assert [(work.stages, work.chapter_key) for work in works] == expected
    for work in works:
        assert ("damaged" in work.reasons) == ((work.stages[0], work.chapter_key) in damaged) and work.reasons
