"""The model that a form names. Only a token for every course may name one, since the owner's key is sent to it."""

from typing import Annotated, Any

from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from qacgen.access import Grant
from qacgen_resources.llm.address import OPENAI_URL, address_of, public_address
from qacgen_resources.settings import Settings
from qacgen_resources.settings.agents import EMBEDDED, Endpoint
from qacgen_resources.settings.loading import ROLES


class ModelChoice(BaseModel):
    model: str = ""
    base_url: str = ""
    max_cost_usd: Annotated[float, Field(ge=0, allow_inf_nan=False)] | None = None

    def options(self, grant: Grant, usual: Endpoint | None = None) -> dict[str, Any]:
        """As in an order. Empty if the form names no model, or the `usual` one."""
        model, base_url = self.model.strip(), self.base_url.strip()
        if not grant.is_total and (model or base_url or self.max_cost_usd is not None):
            raise HTTPException(403, "This token can't choose the model or the budget.")
        is_usual = usual and (model or usual.model, base_url) == (usual.model, usual.base_url or "")
        if is_usual or not (model or base_url):
            return {}
        return {"model": model or (usual and usual.model), "base_url": base_url or None}


def hosted_models(*settings: Settings) -> list[str]:
    """Each model that may be sent a book's text, with its server."""
    chats = [endpoint for each in settings for endpoint in map(each.endpoint, ROLES) if not endpoint.is_embedded]
    embedders = [each.agents.models.embedder for each in settings if each.agents.models.embedder.model != EMBEDDED]
    return sorted({f"{each.model} at {_server(each)}" for each in (*chats, *embedders)})


def _server(endpoint: Endpoint) -> str:
    url, _ = address_of(endpoint)
    return "OpenAI" if url == OPENAI_URL else public_address(url) or "an address that is not valid"
