import dagster as dg
from pydantic import Field

from qacgen_assets.automation.planner import INDEXING
from qacgen_assets.checking import check_specs
from qacgen_assets.partitions import BOOKS, across_partitions
from qacgen_assets.preview import plain
from qacgen_assets.rubric_report.checks import CHECKS, frames
from qacgen_assets.rubric_report.rubric import DEFAULT_RUBRIC
from qacgen_assets.run_config import BudgetConfig
from qacgen_assets.stages import Stage
from qacgen_assets.step import Events, HomeResource, open_step
from qacgen_assets.toolkit_for_run import open_toolkit
from qacgen_resources.llm.usage import Usage
from qacgen_resources.settings import Settings
from qacgen_resources.toolkit import Toolkit


class StudyConfig(BudgetConfig):
    baseline: str = Field("", description="The path of your question bank, as CSV or JSONL.")
    judges: list[str] = Field([], description="Up to two of MODEL, MODEL@URL and `verifier`.")
    rubric: str = Field(DEFAULT_RUBRIC, description="The name of a file under rubrics/.")
    chapters: str | None = Field(None, description="Only the bank's questions on these chapters.")
    limit: int | None = Field(None, gt=0, description="The most questions to study, drawn at random.")


@dg.asset(
    partitions_def=BOOKS,
    deps=[across_partitions(Stage.EMBEDDINGS)],
    group_name="qacgen",
    kinds={"parquet", "json"},
    check_specs=check_specs(Stage.RUBRIC, CHECKS),
)
def rubric_report(context: dg.AssetExecutionContext, home: HomeResource, config: StudyConfig) -> Events:
    """One row is a judge's score, on one criterion, of a bank's question or of the item written to match it."""
    from qacgen_assets.rubric_report.files import store_study
    from qacgen_assets.rubric_report.report import summary_lines
    from qacgen_assets.rubric_report.study import conduct, design
    from qacgen_resources.llm.gateway import Gateway

    with open_step(context, home, config) as step:
        book = step.book
        step.require_phases(INDEXING)
        toolkit, gateways = step.toolkit, list[Gateway]()

        def for_judge(settings: Settings) -> Toolkit:
            opened = open_toolkit(settings, toolkit.course, toolkit.language, step.launch_id)
            gateways.append(opened.gateway)
            return opened

        study = conduct(
            book,
            design(book, toolkit.settings, **config.model_dump(exclude=set(BudgetConfig.model_fields))),
            toolkit,
            for_judge,
            step.tally.add_one,
        )
        for gateway in (toolkit.gateway, *gateways):
            gateway.forget_empty_replies()
        report = study.report
        advice = "" if report["pairs"] else f"The drafts failed as: {', '.join(report['unmatched'])}."
        yield from step.check(CHECKS, frames(study.items, study.scores), advice=advice)
        version, files = store_study(book, report, study.items, study.scores)
        yield from step.materialize(
            version,
            files=files,
            other_usage=sum((gateway.usage for gateway in gateways), Usage()),
            counts={"rows": len(study.scores), "baseline": report["baseline"], "pairs": report["pairs"]},
            preview="\n".join(f"- {plain(line)}" for line in [*report["warnings"], *summary_lines(report)]),
        )
