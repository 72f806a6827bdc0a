"""What an accepted item takes, rejects included, for the estimate that is printed before a run."""

from qacgen_resources.lake.rows.items import Role
from qacgen_resources.settings import Settings
from qacgen_resources.toolkit import critic_verifies

# Calls, tokens in and tokens out. Lean's are the quality benchmark's; thorough's are reckoned from its prompts.
_USAGE: dict[str, dict[Role, tuple[float, float, float]]] = {
    "lean": {"generator": (2, 340, 43), "answerer": (1.3, 145, 32), "critic": (0, 0, 0)},
    "thorough": {"generator": (2.5, 2700, 260), "answerer": (7, 4600, 400), "critic": (7.5, 7000, 700)},
}
_VERDICTS = (9, 7000, 70)  # on the answer, its wrong answers and the pooled passages


def usage_per_item(settings: Settings, language: str) -> dict[Role, tuple[float, float, float]]:
    usage = _USAGE[settings.profile]
    if not critic_verifies(settings, language):
        return usage
    calls, tokens_in, tokens_out = map(sum, zip(usage["critic"], _VERDICTS, strict=True))
    return usage | {"critic": (calls, tokens_in, tokens_out)}
