"""The settings on which exam items depend, and open ones don't. The planner calls this often, so it loads nothing."""

from qacgen_resources.hashing import content_hash
from qacgen_resources.prompts import Prompts
from qacgen_resources.settings import Settings


def options_fingerprint(settings: Settings) -> str:
    critic = settings.endpoint("critic").model if settings.profile == "thorough" else None
    least = settings.agents.assessment.min_plausibility
    return content_hash(Prompts(settings).fingerprint("assessment/options"), least, critic)


def scenario_fingerprint(settings: Settings) -> str:
    return content_hash(Prompts(settings).fingerprint("assessment/scenarios"), settings.agents.assessment.marks)
