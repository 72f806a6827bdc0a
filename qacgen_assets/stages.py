"""The assets by name, and the settings that each depends on."""

from enum import StrEnum

from qacgen_resources.hashing import content_hash
from qacgen_resources.settings import Settings


class Stage(StrEnum):
    RAW = "raw_pdf"
    PARSED = "parsed_markdown"
    CHUNKS = "semantic_chunks"
    EMBEDDINGS = "embeddings"
    CANDIDATES = "candidate_questions"
    JUDGED = "judged_triplets"
    REVIEWS = "reviews"
    NEGATIVES = "hard_negatives"
    EXPORT = "exported_dataset"
    EVALUATION = "evaluation_report"
    # Made on request; the planner leaves them alone.
    RUBRIC = "rubric_report"
    QUIZ = "quizzes"
    # A course's.
    TOPICS = "exam_topics"
    GRAPH = "concept_graph"


# Raise a number when a release changes what the stage makes of the same input. For the stages that write and judge,
# that rewrites every user's items at their expense.
_CODE_VERSIONS = {
    Stage.RAW: 1,
    Stage.PARSED: 5,
    Stage.CHUNKS: 6,
    Stage.EMBEDDINGS: 1,
    Stage.CANDIDATES: 1,
    Stage.JUDGED: 1,
    Stage.REVIEWS: 1,
    Stage.NEGATIVES: 3,
    Stage.EXPORT: 1,
    Stage.EVALUATION: 1,
    Stage.RUBRIC: 1,
    Stage.QUIZ: 1,
    Stage.TOPICS: 6,
    Stage.GRAPH: 3,
}


def settings_version(stage: Stage, settings: Settings, language: str) -> dict[str, str]:
    """Everything but data that decides a stage's output, under the names by which `status` reports a change."""
    return {"code": str(_CODE_VERSIONS[stage]), **_settings_of(stage, settings, language)}


def _settings_of(stage: Stage, settings: Settings, language: str) -> dict[str, str]:
    from qacgen_assets.candidate_questions import fingerprint as writing
    from qacgen_assets.evaluation_report import fingerprint as evaluating
    from qacgen_assets.hard_negatives import fingerprint as mining
    from qacgen_assets.judged_triplets import fingerprint as judging
    from qacgen_resources.embedder import embedder_name

    reading, chunking = settings.orchestrator.reading, settings.orchestrator.chunking
    match stage:
        case Stage.PARSED:
            options = content_hash(reading.marker_options) if reading.parser == "marker" else ""
            return {
                "parser": f"{reading.parser} {options}".strip(),
                "language": str(reading.language),
                "ocr": reading.ocr,
            }
        case Stage.CHUNKS:
            embedder = embedder_name(settings, language) if chunking.splitter == "semantic" else None
            return {"chunking": content_hash(chunking.model_dump(), embedder), "language": language}
        case Stage.EMBEDDINGS:
            # The index holds stems. Their version is kept apart, so that most books need not be embedded again.
            stems = {} if language in ("en", "es") else {"stems": "3"}
            return {"embedder": embedder_name(settings, language), "language": language, **stems}
        case Stage.CANDIDATES:
            return {**writing.settings_fingerprint(settings), "language": language}
        case Stage.JUDGED:
            generator = content_hash(settings_version(Stage.CANDIDATES, settings, language))
            return {**judging.settings_fingerprint(settings), "generator": generator}
        case Stage.REVIEWS:
            return {"critic": content_hash(judging.settings_fingerprint(settings), settings.profile)}
        case Stage.NEGATIVES:
            return mining.settings_fingerprint(settings)
        case Stage.EVALUATION:
            return evaluating.settings_fingerprint(settings)
        case _:
            return {}
