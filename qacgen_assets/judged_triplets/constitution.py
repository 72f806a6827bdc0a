"""The critic's second layer: principles with severities, read from `config/constitutions/`."""

from typing import Literal

from pydantic import ValidationError

from qacgen_resources.errors import InputError
from qacgen_resources.lake.rows.items import ConstitutionalScores
from qacgen_resources.settings import Settings
from qacgen_resources.settings.base import Group
from qacgen_resources.settings.loading import read_yaml

PrincipleName = Literal["factual_accuracy", "completeness", "terminology", "depth", "clarity", "no_hallucination"]

_SHIPPED = ("stem", "humanities")
_WEIGHTS = {"critical": 3.0, "major": 2.0, "minor": 1.0}
_CRITICAL_FLOOR = 0.5


class Principle(Group):
    severity: Literal["critical", "major", "minor"]
    rule: str


class Constitution(Group):
    cues: tuple[str, ...] = ()
    """Beginnings of words that mark a text as one of this field."""
    principles: dict[PrincipleName, Principle]

    @property
    def weights(self) -> dict[PrincipleName, float]:
        return {name: _WEIGHTS[principle.severity] for name, principle in self.principles.items()}

    def breaches(self, scores: ConstitutionalScores) -> list[str]:
        """The critical principles that were scored and failed."""
        critical = [name for name, principle in self.principles.items() if principle.severity == "critical"]
        return [name for name in critical if (score := getattr(scores, name)) is not None and score < _CRITICAL_FLOOR]


def configured_constitutions(settings: Settings) -> list[Constitution]:
    """The one that is named, or those that `auto` chooses from."""
    name = settings.agents.critic.constitution
    return [_load(settings, each) for each in (_SHIPPED if name == "auto" else (name,))]


def constitution_for(text: str, settings: Settings) -> Constitution:
    text = text.lower()
    return max(configured_constitutions(settings), key=lambda each: sum(text.count(f" {cue}") for cue in each.cues))


def _load(settings: Settings, name: str) -> Constitution:
    path = settings.config_file(f"constitutions/{name}.yaml")
    if not path.exists():
        raise InputError(f"`critic.constitution`: there is no constitutions/{name}.yaml. Use {' or '.join(_SHIPPED)}.")
    try:
        return Constitution.model_validate(read_yaml(path))
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(f"{path}: `{'.'.join(map(str, fault['loc']))}`: {fault['msg']}.") from error
