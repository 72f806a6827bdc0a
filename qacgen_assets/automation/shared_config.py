"""What a worker and the machine that launches a run must agree on.

With other settings a worker would write tables that the launch at once finds stale, or count other prices and caps.
"""

from importlib.metadata import version

from qacgen_assets.stages import Stage, settings_version
from qacgen_resources.hashing import content_hash
from qacgen_resources.settings import Settings

_EACH_MACHINES_OWN = {"automation", "distributed", "gateway", "parallel_chapters"}


def shared_config(settings: Settings) -> dict[str, str]:
    """Hashes, under the names that a user knows. The more exact names come first."""
    groups = settings.agents.model_dump(mode="json")
    groups |= settings.orchestrator.model_dump(mode="json", exclude=_EACH_MACHINES_OWN)
    values = {
        "qacgen version": version("qacgen"),
        **{f"`{name}`": value for name, value in groups.items()},
        "prompts or constitutions": [settings_version(stage, settings, "en") for stage in Stage],
    }
    return {name: content_hash(value) for name, value in values.items()}


def first_difference(ours: dict[str, str], theirs: dict[str, str]) -> str | None:
    return next((name for name in ours | theirs if ours.get(name) != theirs.get(name)), None)
