"""The quality of generated items, on chapters that played no part in tuning.

    python -m benchmarks.quality generate --work FOLDER [--config DIR] [--only BOOK:CHAPTER…]
    python -m benchmarks.quality sheet --work FOLDER > sheet.jsonl
    python -m benchmarks.quality report --work FOLDER [--labels labels.jsonl]
    python -m benchmarks.quality ablate --work FOLDER [--config DIR]

`sheet` lists accepted items and first drafts, shuffled and unmarked, for a labeller. A label is
{"key": …, "valid": true|false, "type_fits": true|false, "level_fits": true|false, "fault": "…"}.
FOLDER keeps the index and the model's replies, so a second run asks nothing again.
"""

import argparse
import json
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from benchmarks.quality_ablation import ablate
from benchmarks.quality_sample import SAMPLE, Run, generate, load_runs
from qacgen_assets.candidate_questions.plan import Plan
from qacgen_assets.judged_triplets.wording import claims_of
from qacgen_resources.hashing import content_hash
from qacgen_resources.lake.rows.items import JudgedItem
from qacgen_resources.settings import load_settings


def sheet_row(item: JudgedItem, question: str, answer: str, quotes: Sequence[str]) -> dict[str, Any]:
    row = {"book": item.book, "question": question, "answer": answer, "quotes": list(quotes)}
    return {"key": content_hash(row, length=8), **row}


def accepted_rows(runs: Sequence[Run]) -> Iterator[dict[str, Any]]:
    for item in (item for run in runs for item in run.accepted):
        row = sheet_row(item, item.question, item.answer, [quote.quote for quote in item.evidence])
        yield row | {"type": item.question_type, "level": item.cognitive_level}


def draft_rows(runs: Sequence[Run]) -> Iterator[dict[str, Any]]:
    """A draft that was stopped before the answerer wrote has no answer, and its question alone is labelled."""
    for run in runs:
        slots = Plan(run.chunks, run.requested, run.language, load_settings()).slots
        for item in run.items:
            first, slot = item.attempts[0], slots[item.slot]
            evidence = item.evidence if len(item.attempts) == 1 else slot.evidence
            row = sheet_row(item, first.question, first.answer, [quote.quote for quote in evidence])
            yield row | ({"type": "unanswerable"} if slot.question_type == "unanswerable" else {})


def print_sheet(runs: Sequence[Run]) -> None:
    rows = list({row["key"]: row for row in [*draft_rows(runs), *accepted_rows(runs)]}.values())
    random.Random(0).shuffle(rows)
    for row in rows:
        print(json.dumps(row, ensure_ascii=False))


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
            share(sum(len(claims_of(item.answer, item.language)) > 1 for item in items), len(items)),
            "{} of {}".format(*map(sum, zip(*map(sections_covered, group), strict=True))),
            share(sum(verdicts), len(verdicts)),
        ]
        print("| " + " | ".join(map(str, cells)) + " |")
    print_totals(runs, labels)


def sections_covered(run: Run) -> tuple[int, int]:
    usable = {slot.section for slot in Plan(run.chunks, run.requested, run.language, load_settings()).slots.values()}
    section_of = {chunk.id: chunk.parent_id for chunk in run.chunks}
    covered = {section_of[quote.chunk_id] for item in run.accepted if item.answerable for quote in item.evidence}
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("step", choices=["generate", "sheet", "report", "ablate"])
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--config", type=Path)
    parser.add_argument("--labels", type=Path)
    parser.add_argument("--only", nargs="*", default=list(SAMPLE), choices=list(SAMPLE))
    options = parser.parse_args()
    if options.step == "generate":
        for name in options.only:
            generate(name, load_settings(options.work, options.config)).save(options.work)
        return
    runs = [run for run in load_runs(options.work) if run.name in options.only]
    if options.step == "sheet":
        print_sheet(runs)
    elif options.step == "ablate":
        ablate(runs, options.work, options.config)
    else:
        lines = options.labels.read_text(encoding="utf-8").splitlines() if options.labels else []
        print_report(runs, {label["key"]: label for label in map(json.loads, lines)})


if __name__ == "__main__":
    main()
