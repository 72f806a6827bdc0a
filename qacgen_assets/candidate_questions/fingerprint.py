"""The settings on which drafts depend. A change of one has the chapter's questions written again."""

from qacgen_resources.hashing import content_hash
from qacgen_resources.prompts import Prompts
from qacgen_resources.settings import Settings

# Keys under `generator` that leave first drafts as they are.
USED_IN_JUDGING = {"max_similarity", "max_copied_words", "slots_per_item"}


def settings_fingerprint(settings: Settings) -> dict[str, str]:
    plan = settings.agents.generator.model_dump(exclude=USED_IN_JUDGING)
    return {
        "generator model": f"{settings.endpoint('generator').model} at {settings.role('generator').temperature}",
        "generator prompts": Prompts(settings).fingerprint("generator"),
        "profile": settings.profile,
        "seed": str(settings.agents.seed),
        "plan settings": content_hash(plan),
    }
