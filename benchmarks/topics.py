"""Past papers: how many questions are split right, and how many are mapped to the right section.

    python -m benchmarks.topics [--scans] [--home DIR]

`--home` names a home in whose default course the biology book is indexed as `biology`.
"""

import argparse
import json
import random
import re
import tempfile
import time
from collections import Counter
from pathlib import Path

from benchmarks.retrieval_book import BOOK, FILE_STEM
from qacgen_assets.course import Course
from qacgen_assets.exam_topics.families import leaves_of
from qacgen_assets.exam_topics.section_map import Asked, SectionMap
from qacgen_assets.exam_topics.splitting.paper import split_paper
from qacgen_resources.lake.home import Lake
from qacgen_resources.readers import read_book
from qacgen_resources.settings import load_settings
from tests.support import exam_layouts, exam_papers
from tests.support.exam_sheet import scan_of, scored

SHARED = Path(__file__).parents[2] / "shared"
READING = load_settings().orchestrator.reading
OTHER_SUBJECTS = ("philosophy_ethics_2022.pdf", "physics_art_of_modelling_2018.pdf", "cs_think_python_2e.pdf")
_ASKING = re.compile(
    r"(?:^|(?<=[.?] ))(?:What|Why|How|Which|Explain|Write|Show|Find|Calculate|Describe)\b[^.?\n]{30,200}[.?]"
)


def questions_of(path: Path) -> list:
    return split_paper(path, READING, paper=path.stem, file=path.name)[1]


def splitting(with_scans: bool) -> None:
    print("paper: true, found, right")
    print("shared:", *scored(exam_layouts.SHARED_TRUTH, questions_of(SHARED / exam_layouts.SHARED_PAPER)))
    with tempfile.TemporaryDirectory() as folder:
        for layout in exam_papers.LAYOUTS:
            truth = layout(path := Path(folder) / "paper.pdf")
            print(f"{layout.__name__}:", *scored(truth, questions_of(path)))
            if with_scans and layout in exam_layouts.LAYOUTS:
                print("  scanned:", *scored(truth, questions_of(scan_of(path))))


def mapping(home: Path) -> None:
    lines = (SHARED / "books" / "truth" / f"{FILE_STEM}.review_questions.jsonl").read_text("utf-8").splitlines()
    rows = [json.loads(line) for line in lines]
    # A paper prints a question's options with it.
    options = [sorted([row["answer"], *row["distractors"]]) if row["type"] == "mcq" else [] for row in rows]
    asked = [Asked(" ".join([r["question"].replace("\\_", "_"), *own])) for r, own in zip(rows, options, strict=True)]
    started = time.process_time()
    sections = SectionMap(Course(Lake(load_settings(home)), "default"))
    outcomes: Counter[str] = Counter()
    for row, match in zip(rows, sections.matches(asked, BOOK), strict=True):
        section = match and (match.place.section or "")
        is_near = section and section.split(".")[0] == row["section"].split(".")[0]
        outcomes[
            "unmapped" if not match else "right" if section == row["section"] else "chapter" if is_near else "wrong"
        ] += 1
    print(f"{len(rows)} review questions in {time.process_time() - started:.0f} CPU seconds: {dict(outcomes)}")
    for name in OTHER_SUBJECTS:
        blocks = (block for chapter in read_book(SHARED / "books" / name, READING).chapters for block in chapter.blocks)
        found = sorted({sentence for block in blocks for sentence in _ASKING.findall(block.text)})
        foreign = [Asked(text) for text in random.Random(1).sample(found, min(len(found), 60))]
        print(f"{name}: {sum(map(bool, sections.matches(foreign, BOOK)))} of {len(foreign)} mapped")
    leaves = leaves_of(questions_of(SHARED / exam_layouts.SHARED_PAPER))
    for name, match in zip(leaves, sections.matches(list(leaves.values()), BOOK), strict=True):
        print(name, match and match.place.section)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scans", action="store_true")
    parser.add_argument("--home", type=Path)
    arguments = parser.parse_args()
    splitting(arguments.scans)
    if arguments.home:
        mapping(arguments.home)


if __name__ == "__main__":
    main()
