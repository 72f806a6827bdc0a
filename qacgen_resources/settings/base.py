"""What all groups of settings share. Defaults live in the YAML files alone, so no field has one."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

Share = Annotated[float, Field(ge=0, le=1)]


class Group(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")
