"""The settings that decide the baselines' scores."""

from qacgen_resources.hashing import content_hash
from qacgen_resources.settings import Settings


def settings_fingerprint(settings: Settings) -> dict[str, str]:
    evaluation = settings.orchestrator.evaluation
    searching = settings.agents.retrieval.model_dump(exclude={"rerank", "pack_passages", "pack_characters"})
    return {
        "baselines": " ".join(evaluation.baselines),
        "tokens_per_rank": str(evaluation.tokens_per_rank),
        "retrieval": content_hash(searching),
        "embedder": settings.agents.models.embedder.model,
    }
