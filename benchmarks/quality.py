"""The quality of generated items, on a fixed sample of chapters from five books.

    python -m benchmarks.quality generate --home FOLDER [--config DIR] [--only BOOK…]
    python -m benchmarks.quality sheet --home FOLDER > sheet.jsonl
    python -m benchmarks.quality negatives --home FOLDER > negatives.jsonl
    python -m benchmarks.quality report --home FOLDER [--labels FILE…]
    python -m benchmarks.quality ablate --home FOLDER [--labels FILE…] [--only BOOK…]

With `--other-kinds`, each step takes five other books instead.
`sheet` lists accepted items and first drafts, shuffled and unmarked, for a labeller. A label is
{"key": …, "valid": true|false, "type_fits": true|false, "level_fits": true|false, "fault": "…"}.
Of a negative, `valid` says that the answer is wrong, or that the passage does not answer.
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from benchmarks.quality_ablation import ablate
from benchmarks.quality_sample import CHAPTERS, OTHER_KINDS, SAMPLE, Run, generate, load_runs
from benchmarks.quality_sheet import accepted_rows, draft_rows, negative_rows, print_rows, read_labels
from qacgen_assets.judged_triplets.wording import sentences_of


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / whole:.0%})" if whole else "none"


def print_report(runs: Sequence[Run], labels: dict[str, dict[str, Any]]) -> None:
    print("| Chapter | Accepted | Slots tried | Types | Largest type | Several sentences | Sections | Valid |")
    print("|---" * 8 + "|")
    for name, group in [*((run.name, [run]) for run in runs), ("all", runs)]:
        items = [item for run in group for item in run.accepted]
        types = Counter(item.question_type for item in items)
        verdicts = [labels[row["key"]]["valid"] for row in accepted_rows(group) if row["key"] in labels]
        cells = [
            name,
            f"{len(items)} of {sum(run.requested for run in group)}",
            sum(len(run.items) for run in group),
            len(types),
            f"{max(types.values(), default=0) / max(len(items), 1):.0%}",
            share(sum(len(sentences_of(item.answer, item.language)) > 1 for item in items), len(items)),
            "{} of {}".format(*map(sum, zip(*map(sections_covered, group), strict=True))),
            share(sum(verdicts), len(verdicts)),
        ]
        print("| " + " | ".join(map(str, cells)) + " |")
    print_totals(runs, labels)
    print_negatives(runs, labels)


def sections_covered(run: Run) -> tuple[int, int]:
    usable = {slot.section for slot in run.slots().values()}
    section_of = {chunk.id: chunk.parent_id for chunk in run.chunks}
    quotes = (quote for item in run.accepted if item.answerable for quote in item.evidence)
    covered = {section_of[quote.chunk_id] for quote in quotes if quote.chunk_id in section_of}  # some join two chapters
    return len(covered & usable), len(usable)


def print_totals(runs: Sequence[Run], labels: dict[str, dict[str, Any]]) -> None:
    items = [item for run in runs for item in run.items]
    accepted = [item for run in runs for item in run.accepted]
    drafts = [labels[row["key"]]["valid"] for row in draft_rows(runs) if row["key"] in labels]
    print("\nValid first drafts:", share(sum(drafts), len(drafts)))
    print("Drafts accepted at first try:", share(sum(len(item.attempts) == 1 for item in accepted), len(items)))
    for field in ("type_fits", "level_fits"):
        fits = [labels[row["key"]][field] for row in accepted_rows(runs) if row["key"] in labels]
        print(f"{field}:", share(sum(fits), len(fits)))
    print("Types:", dict(Counter(item.question_type for item in accepted).most_common()))
    print("Levels:", dict(Counter(item.cognitive_level for item in accepted).most_common()))
    print("Rejections:", dict(Counter(item.reasons[0] for item in items if item.reasons).most_common()))
    calls = [call for item in items for attempt in item.attempts for call in attempt.calls]
    for role in sorted({call.role for call in calls}):
        own = [call for call in calls if call.role == role]
        totals = (len(own), sum(call.input_tokens for call in own), sum(call.output_tokens for call in own))
        print(
            f"{role}: calls, input and output tokens per accepted item:", [round(n / len(accepted), 1) for n in totals]
        )
    print(f"Writer's seconds per accepted item: {sum(call.seconds for call in calls) / len(accepted):.1f}")


def print_negatives(runs: Sequence[Run], labels: dict[str, dict[str, Any]]) -> None:
    items = [item for run in runs for item in run.exported]
    citations = [citation.verified for item in items for citation in item.citations]
    print("Quotes found on their page:", share(sum(citations), len(citations)))
    wrong = [len(item.hard_negatives) for item in items if item.answerable]
    print(f"Wrong answers per answerable item: {sum(wrong) / len(wrong):.2f}", dict(sorted(Counter(wrong).items())))
    for kind in ("wrong_answer", "passage"):
        read = [labels[row["key"]]["valid"] for row in negative_rows(runs) if kind in row and row["key"] in labels]
        print(f"Sound negatives ({kind}):", share(sum(read), len(read)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("step", choices=["generate", "sheet", "negatives", "report", "ablate"])
    parser.add_argument("--home", type=Path, required=True)
    parser.add_argument("--config", type=Path)
    parser.add_argument("--labels", type=Path, nargs="*", default=[])
    parser.add_argument("--only", nargs="*", default=list(SAMPLE), choices=list(CHAPTERS))
    parser.add_argument("--other-kinds", dest="only", action="store_const", const=list(OTHER_KINDS))
    options = parser.parse_args()
    if options.step == "generate":
        for book in options.only:
            generate(book, options.home, options.config)
        return
    runs = [run for run in load_runs(options.home, options.config) if run.book.id.book in options.only]
    if options.step == "sheet":
        print_rows([*draft_rows(runs), *accepted_rows(runs)], shuffled=True)
    elif options.step == "negatives":
        print_rows(list(negative_rows(runs)), shuffled=False)
    elif options.step == "ablate":
        ablate(runs, read_labels(options.labels), options.config)
    else:
        print_report(runs, read_labels(options.labels))


if __name__ == "__main__":
    main()
