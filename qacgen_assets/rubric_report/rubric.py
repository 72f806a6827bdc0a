"""A rubric: groups of criteria, each with a descriptor for the scores 1 to 5."""

from typing import Annotated, Literal

from pydantic import Field, ValidationError

from qacgen_resources.errors import InputError
from qacgen_resources.settings import Settings
from qacgen_resources.settings.base import Group
from qacgen_resources.settings.loading import read_yaml

DEFAULT_RUBRIC = "exam_items"

_Id = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$")]


class Criterion(Group):
    id: _Id
    asks: str
    levels: tuple[str, str, str, str, str]
    needs: Literal["passage", "options"] | None = None


class CriterionGroup(Group):
    id: _Id
    title: str
    criteria: Annotated[tuple[Criterion, ...], Field(min_length=1)]


class Rubric(Group):
    groups: Annotated[tuple[CriterionGroup, ...], Field(min_length=1, max_length=26)]

    @property
    def criteria(self) -> list[Criterion]:
        return [criterion for group in self.groups for criterion in group.criteria]

    def applying(self, *, has_options: bool) -> list[Criterion]:
        return [criterion for criterion in self.criteria if has_options or criterion.needs != "options"]


def load_rubric(settings: Settings, name: str = DEFAULT_RUBRIC) -> Rubric:
    path = settings.config_file(f"rubrics/{name}.yaml")
    if not path.is_file():
        raise InputError(f"--rubric {name}: no such rubric. Put it in your config folder as rubrics/{name}.yaml.")
    try:
        rubric = Rubric.model_validate(read_yaml(path))
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(f"{path}: `{'.'.join(map(str, fault['loc']))}`: {fault['msg']}.") from error
    ids = [each.id for each in rubric.groups] + [each.id for each in rubric.criteria]
    if repeated := next((each for each in ids if ids.count(each) > 1), None):
        raise InputError(f"{path}: the id `{repeated}` is used twice. Give each group and criterion its own.")
    return rubric
