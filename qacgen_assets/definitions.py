"""The one builder of Dagster definitions, for the UI, the CLI and the tests."""

import warnings
from pathlib import Path

import dagster as dg

from qacgen_assets.automation.instance import executor
from qacgen_assets.automation.jobs import item_lineage, retire_book, update_book
from qacgen_assets.automation.triggers import raw_folder_sensor, update_schedule
from qacgen_assets.candidate_questions.asset import candidate_questions
from qacgen_assets.concept_graph.asset import concept_graph
from qacgen_assets.embeddings.asset import embeddings
from qacgen_assets.evaluation_report.asset import evaluation_report
from qacgen_assets.exam_topics.asset import exam_topics
from qacgen_assets.exported_dataset.asset import exported_dataset
from qacgen_assets.hard_negatives.asset import hard_negatives
from qacgen_assets.judged_triplets.asset import judged_triplets
from qacgen_assets.parsed_markdown.asset import parsed_markdown
from qacgen_assets.partitions import CHAPTER_TEXT
from qacgen_assets.quizzes.asset import quizzes
from qacgen_assets.raw_pdf.asset import raw_pdf
from qacgen_assets.reviews.asset import reviews
from qacgen_assets.rubric_report.asset import rubric_report
from qacgen_assets.semantic_chunks.asset import semantic_chunks
from qacgen_assets.stages import Stage, settings_version
from qacgen_assets.step import HomeResource
from qacgen_resources.gc_pause import collect_rarely
from qacgen_resources.hashing import content_hash
from qacgen_resources.settings import Settings, load_settings

# Dagster's own decorators pass this parameter on, and then warn our users about it.
warnings.filterwarnings("ignore", "Parameter `owners`", dg.BetaWarning)

ASSETS = (
    raw_pdf,
    parsed_markdown,
    semantic_chunks,
    embeddings,
    candidate_questions,
    judged_triplets,
    reviews,
    hard_negatives,
    exported_dataset,
    evaluation_report,
    rubric_report,
    quizzes,
    exam_topics,
    concept_graph,
)


def build_definitions(settings: Settings) -> dg.Definitions:
    """Steps read the home's and the config folder's files themselves; overrides held only in `settings` don't count."""

    def with_code_version(spec: dg.AssetSpec) -> dg.AssetSpec:
        # One version serves all partitions, so it can't follow a book's language or its own choices. The planner does.
        version = content_hash(settings_version(Stage(spec.key.to_user_string()), settings, "en"), length=12)
        return spec.replace_attributes(code_version=version)

    config_dir = str(settings.config_dir) if settings.config_dir else None
    automation = settings.orchestrator.automation
    return dg.Definitions(
        assets=[CHAPTER_TEXT, *(asset.map_asset_specs(with_code_version) for asset in ASSETS)],
        jobs=[update_book, item_lineage, retire_book],
        sensors=[raw_folder_sensor(automation)],
        schedules=[update_schedule(automation)],
        resources={"home": HomeResource(path=str(settings.home), config_dir=config_dir)},
        executor=executor(settings),
    )


def definitions_for_home(home: str, config_dir: str | None) -> dg.Definitions:
    """How a run that qacgen launched is rebuilt, in this process or another."""
    return build_definitions(load_settings(Path(home), Path(config_dir) if config_dir else None))


@dg.definitions
def defs() -> dg.Definitions:
    """For the home and config folder that QACGEN_HOME and QACGEN_CONFIG name. Dagster's own processes call this."""
    collect_rarely()
    return build_definitions(load_settings())
