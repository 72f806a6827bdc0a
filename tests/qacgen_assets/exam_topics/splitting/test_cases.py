"""Each case in cases.txt is a typed paper under a line that gives its questions' numbers and marks."""

from pathlib import Path

import pytest

from qacgen_assets.exam_topics.splitting.paper import split_paper
from tests.support.sources import READING

CASES = [case.split("\n", 1) for case in Path(__file__).with_name("cases.txt").read_text("utf-8").split("=== ")[1:]]


@pytest.mark.parametrize(("head", "text"), CASES, ids=[head.rpartition(": ")[0] for head, _ in CASES])
def test_a_typed_paper_gives_its_questions_and_marks(tmp_path, head, text):
    (path := tmp_path / "paper.md").write_text(text, "utf-8")
    _, questions = split_paper(path, READING, paper="paper", file=path.name)
    found = [f"{q.number.replace(' ', '_')}={q.marks if q.marks is None else format(q.marks, 'g')}" for q in questions]
    assert " ".join(found) == head.rpartition(": ")[2]
