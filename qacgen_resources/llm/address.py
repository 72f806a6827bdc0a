"""Where an endpoint's requests go, and how to show that without its secrets."""

import os
from urllib.parse import urlsplit

from qacgen_resources.settings.agents import Endpoint

OPENAI_URL = "https://api.openai.com/v1"


def address_of(endpoint: Endpoint) -> tuple[str, str]:
    """The URL, and apart from it the query, to which the client would append the route."""
    given = (endpoint.base_url or os.environ.get("OPENAI_BASE_URL") or OPENAI_URL).strip()
    address, _, query = given.partition("?")
    return address.rstrip("/").removesuffix("/chat/completions"), query


def public_address(url: str) -> str | None:
    """Without a password or query. None if it is no web address."""
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and url.isprintable():
            return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
    except ValueError:
        pass
    return None
