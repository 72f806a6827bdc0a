"""The judges. Each scores one item at a time, and sees neither where it came from nor the other's scores."""

import json
import re
from collections.abc import Sequence
from functools import cache
from string import ascii_uppercase
from typing import Any, Literal, Protocol

from pydantic import BaseModel, create_model

from qacgen_assets.rubric_report.rows import StudyItem
from qacgen_assets.rubric_report.rubric import Criterion, Rubric
from qacgen_resources.prompts import Prompts
from qacgen_resources.toolkit import Toolkit
from qacgen_resources.verifier import embedded_verifier
from qacgen_resources.verifier.calibration import from_log_odds

_PASSAGE_CHARACTERS, _PAIR_CHARACTERS = 6000, 12_000


class Judge(Protocol):
    name: str
    at_once: int

    def score(self, item: StudyItem) -> dict[str, int] | None:
        """By criterion. None if the reply could not be read."""


class ModelJudge:
    """The critic's model of the toolkit, in one call an item."""

    def __init__(self, name: str, rubric: Rubric, toolkit: Toolkit) -> None:
        self.name = name
        self.at_once = toolkit.gateway.concurrency("critic")
        self._rubric = rubric
        self._toolkit = toolkit
        self._is_compact = toolkit.settings.endpoint("critic").is_own_model

    def score(self, item: StudyItem) -> dict[str, int] | None:
        applying = tuple(criterion.id for criterion in self._rubric.applying(has_options=bool(item.options)))
        if not self._is_compact:
            parsed = self._ask(item, schema=_reply_shape(applying), max_tokens=60 + 15 * len(applying)).parsed
            return parsed.model_dump() if parsed else None
        groups = list(zip(ascii_uppercase, self._rubric.groups, strict=False))
        # A criterion that does not apply is a dash, so that every digit keeps its place.
        lines = [
            [json.dumps(f" {letter}" if letter != "A" else letter)]
            + ["[1-5]" if criterion.id in applying else '"-"' for criterion in group.criteria]
            for letter, group in groups
        ]
        grammar = "root ::= " + " ".join(part for line in lines for part in line)
        reply = self._ask(item, grammar=grammar, max_tokens=8 + 2 * sum(map(len, lines)))
        marks = dict(zip((each.id for each in self._rubric.criteria), re.findall(r"[\d-]", reply.text), strict=False))
        if reply.failure or any(marks.get(name, "-") not in "12345" for name in applying):
            return None
        return {name: int(marks[name]) for name in applying}

    def _ask(self, item: StudyItem, **fields: Any) -> Any:
        groups = [
            {"letter": letter, **group.model_dump()}
            for letter, group in zip(ascii_uppercase, self._rubric.groups, strict=False)
        ]
        shared = "" if self._is_compact else item.pair_passages[:_PAIR_CHARACTERS]
        inputs = {
            "groups": groups,
            "compact": self._is_compact,
            "passage": shared or item.passage[:_PASSAGE_CHARACTERS],
            "item": as_shown(item),
        }
        request = self._toolkit.prompts.request("rubric/judge", "critic", inputs, temperature=0.0, **fields)
        return self._toolkit.gateway.chat(request)


class VerifierJudge:
    """The embedded verifier's yes-or-no model. Its probability of "yes" is cut into five equal bands."""

    at_once = 1

    def __init__(self, name: str, rubric: Rubric, prompts: Prompts) -> None:
        self.name = name
        self._rubric = rubric
        self._prompts = prompts
        self._models = embedded_verifier().models

    def score(self, item: StudyItem) -> dict[str, int]:
        return {each.id: self._band(item, each) for each in self._rubric.applying(has_options=bool(item.options))}

    def _band(self, item: StudyItem, criterion: Criterion) -> int:
        passage = item.passage if criterion.needs == "passage" else ""
        inputs = {"passage": passage, "item": as_shown(item), "asks": criterion.asks}
        prompt = self._prompts.request("rubric/yes_no", "critic", inputs, max_tokens=1).messages[-1]["content"]
        yes = from_log_odds(self._models.yes_no(prompt))
        return min(1 + int(5 * yes), 5)


def as_shown(item: StudyItem) -> str:
    """The same layout for both sets, so that it gives no origin away."""
    options = [f"{letter}) {text}" for letter, text in zip(ascii_uppercase, item.options, strict=False)]
    stated = f"Topic: {item.domain}. Skill: {item.skill}. Difficulty: {item.difficulty}. Level: {item.cognitive_level}."
    return "\n".join([stated, f"Question: {item.question}", *options, f"Answer: {item.answer}"])


@cache
def _reply_shape(criteria: Sequence[str]) -> type[BaseModel]:
    fields: dict[str, Any] = dict.fromkeys(criteria, (Literal[1, 2, 3, 4, 5], ...))
    return create_model("RubricScores", **fields)
