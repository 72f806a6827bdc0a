"""What all rows share."""

from pydantic import BaseModel, ConfigDict


class Row(BaseModel):
    """A frozen, typed record."""

    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True)
