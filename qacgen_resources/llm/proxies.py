"""Opens HTTP clients under the environment's proxy settings."""

import re
from collections.abc import Callable
from typing import TypeVar
from urllib.parse import urlsplit

from qacgen_resources.llm.faults import EndpointMisconfigured

Client = TypeVar("Client")


def client_for(url: str, make: Callable[..., Client], **options: object) -> Client:
    """`make` is a class of httpx client, which sets up every proxy that is named, whether `url` needs it or not."""
    # A proxy can't reach this machine's loopback, and should not see the book.
    on_loopback = re.fullmatch(r"localhost|127(\.\d+){3}|::1", urlsplit(url).hostname or "")
    try:
        return make(**{"trust_env": not on_loopback, **options})
    except (ImportError, ValueError) as error:
        if "proxy" not in str(error):
            raise
        raise EndpointMisconfigured(
            "A proxy in ALL_PROXY, HTTPS_PROXY or HTTP_PROXY cannot be used.\n"
            "Unset it, give an http:// one, or give a socks5:// one and run `pip install socksio`."
        ) from error
