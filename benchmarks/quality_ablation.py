"""What Reflexion, Self-RAG and HyDE add and cost: the sample's own first drafts, judged again with one of them off."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from benchmarks.quality_sample import Run
from benchmarks.quality_sheet import Row, item_row
from qacgen_assets.candidate_questions.duplicates import question_memory
from qacgen_assets.candidate_questions.generator import Generator
from qacgen_assets.judged_triplets.examination import Examiner, Outcome
from qacgen_assets.judged_triplets.reflexion import RepairLoop
from qacgen_assets.toolkit_for_run import open_toolkit
from qacgen_resources.lake.rows.items import Attempt
from qacgen_resources.settings import load_settings

SETUPS: dict[str, dict[str, Any]] = {
    "All steps": {},
    "No Reflexion": {"max_iterations": 1},
    "No Reflexion, no Self-RAG": {"max_iterations": 1, "answerer": {"self_rag": False}},
    "No Reflexion, no HyDE": {"max_iterations": 1, "answerer": {"hyde": "never"}},
}


def ablate(runs: Sequence[Run], labels: dict[str, Row], config: Path | None) -> None:
    """A call counts with the tokens that it first took, even when it now comes from the cache.

    Accepted items without a label are listed after the table, for the labeller.
    """
    unlabelled: dict[str, Row] = {}
    print("| Set-up | Drafts | Accepted | Labelled | Valid | Tokens per accepted item |\n" + "|---" * 6 + "|")
    for name, lean in SETUPS.items():
        results = [(run, *result) for run in runs for result in judge_again(run, config, lean)]
        rows = [
            item_row(run.book.id.book, outcome.item.question, outcome.item.answer, outcome.item.evidence)
            for run, outcome, _ in results
            if not outcome.verdict.reasons
        ]
        verdicts = [labels[row["key"]]["valid"] for row in rows if row["key"] in labels]
        unlabelled |= {row["key"]: row for row in rows if row["key"] not in labels}
        calls = [call for _, _, attempts in results for attempt in attempts for call in attempt.calls]
        tokens = sum(call.input_tokens + call.output_tokens for call in calls) / len(rows)
        print(
            f"| {name} | {len(results)} | {len(rows)} | {len(verdicts)} | {sum(verdicts)} | {tokens:,.0f} |", flush=True
        )
    for row in unlabelled.values():
        print(json.dumps(row, ensure_ascii=False))


def judge_again(run: Run, config: Path | None, lean: dict[str, Any]) -> list[tuple[Outcome, list[Attempt]]]:
    """Each draft on its own: no check for duplicates, and a second draft even where a run would take a new slot."""
    settings = load_settings(run.book.settings.home, config, agents={"lean": lean})
    toolkit = open_toolkit(settings, run.book.id.course, run.book.read_outline.language)
    slots, generator = run.slots(), Generator(run.chunks, toolkit, [])
    loop = RepairLoop(Examiner(run.chunks, question_memory(toolkit, []), toolkit), toolkit)
    own = [slots[item.slot] for item in run.items if item.slot in slots]  # the others join two chapters
    return [loop.settle(generator.draft(slot), slot, generator) for slot in own]
