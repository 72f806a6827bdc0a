"""The settings on which verdicts depend. A change of one has the chapter judged again."""

from qacgen_assets.candidate_questions.fingerprint import USED_IN_JUDGING
from qacgen_assets.judged_triplets.constitution import configured_constitutions
from qacgen_resources.hashing import content_hash
from qacgen_resources.prompts import Prompts
from qacgen_resources.settings import Settings


def settings_fingerprint(settings: Settings) -> dict[str, str]:
    agents = settings.agents
    generator = agents.generator.model_dump(include=USED_IN_JUDGING)
    return {
        "answerer model": f"{settings.endpoint('answerer').model} at {settings.role('answerer').temperature}",
        "critic model": f"{settings.endpoint('critic').model} at {settings.role('critic').temperature}",
        "verifier": agents.models.verifier,
        "answerer and critic prompts": Prompts(settings).fingerprint("answerer", "critic", "verifier"),
        "constitution": content_hash([each.model_dump() for each in configured_constitutions(settings)]),
        "thresholds": content_hash(settings.profile_settings.model_dump(), agents.critic.model_dump(), generator),
        "retrieval settings": content_hash(agents.retrieval.model_dump()),
    }
