"""What Reflexion, Self-RAG and HyDE add and cost: the sample's own first drafts, judged again with one of them off."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from benchmarks.quality_sample import Run, open_toolkit
from qacgen_assets.candidate_questions.duplicates import question_memory
from qacgen_assets.candidate_questions.generator import Generator
from qacgen_assets.candidate_questions.plan import Plan
from qacgen_assets.judged_triplets.examination import Examiner
from qacgen_assets.judged_triplets.reflexion import RepairLoop
from qacgen_resources.lake.rows.items import Attempt
from qacgen_resources.settings import load_settings

SETUPS: dict[str, dict[str, Any]] = {
    "defaults": {},
    "no Reflexion": {"max_iterations": 1},
    "no Reflexion, no Self-RAG": {"max_iterations": 1, "answerer": {"self_rag": False}},
    "no Reflexion, no HyDE": {"max_iterations": 1, "answerer": {"hyde": "never"}},
}


def ablate(runs: Sequence[Run], work: Path, config: Path | None) -> None:
    """A call counts with the tokens and seconds that it first took, even when it now comes from the cache."""
    print("| Set-up | Drafts | Accepted | Tokens per accepted item | Writer's seconds per accepted item |")
    print("|---" * 5 + "|")
    for name, lean in SETUPS.items():
        histories = [history for run in runs for history in judge_again(run, work, config, lean)]
        accepted = sum(not history[-1].reasons for history in histories)
        calls = [call for history in histories for attempt in history for call in attempt.calls]
        tokens = sum(call.input_tokens + call.output_tokens for call in calls) / accepted
        seconds = sum(call.seconds for call in calls) / accepted
        print(f"| {name} | {len(histories)} | {accepted} | {tokens:,.0f} | {seconds:.1f} |", flush=True)


def judge_again(run: Run, work: Path, config: Path | None, lean: dict[str, Any]) -> list[list[Attempt]]:
    """Each draft on its own: without the check for duplicates, which would tie it to the others' fate."""
    settings = load_settings(work, config, agents={"lean": lean})
    toolkit = open_toolkit(settings, run.language)
    slots = Plan(run.chunks, run.requested, run.language, settings).slots
    generator = Generator(run.chunks, toolkit, [])
    loop = RepairLoop(Examiner(run.chunks, question_memory(toolkit, []), toolkit), toolkit)
    return [loop.settle(generator.draft(slots[item.slot]), slots[item.slot], generator)[1] for item in run.items]
