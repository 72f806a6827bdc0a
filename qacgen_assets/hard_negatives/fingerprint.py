"""The settings on which hard negatives depend. The planner calls this often, so it loads nothing."""

from qacgen_resources.hashing import content_hash
from qacgen_resources.prompts import Prompts
from qacgen_resources.settings import Settings


def settings_fingerprint(settings: Settings) -> dict[str, str]:
    agents = settings.agents
    generator = settings.endpoint("generator").model
    answerer = settings.endpoint("answerer").model if agents.negatives.closed_book else generator
    return {
        "prompts": Prompts(settings).fingerprint("negatives", "verifier"),
        "model": ", ".join(dict.fromkeys([generator, answerer])),
        "verifier": settings.endpoint("critic").model if agents.models.verifier == "critic" else "embedded",
        "embedder": agents.models.embedder.model,
        "profile": settings.profile,
        "sampling": content_hash(agents.seed, agents.models.generator.temperature),
        "thresholds": content_hash(agents.negatives.model_dump()),
    }
