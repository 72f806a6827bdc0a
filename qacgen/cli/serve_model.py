"""`qacgen serve-model`."""

import threading
from contextlib import suppress
from typing import Annotated

import typer

from qacgen.cli.options import Config, Home


def serve_model(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 8080,
    context: Annotated[int, typer.Option(min=512, help="The most tokens of a prompt and its reply.")] = 8192,
    home: Home = None,
    config: Config = None,
) -> None:
    """Serve the embedded model as an OpenAI-compatible endpoint on loopback, under the name `embedded`."""
    from qacgen.loopback import listen
    from qacgen_resources.llm.embedded.server import embedded_base_url
    from qacgen_resources.settings import load_settings
    from qacgen_resources.settings.agents import EMBEDDED

    chat = load_settings(home, config).agents.models.chat
    listen(port).close()
    address = embedded_base_url(chat.model if chat.is_embedded else EMBEDDED, context, port=port)
    print(f"Serving the model `{EMBEDDED}` at {address} until Ctrl-C.", flush=True)
    with suppress(KeyboardInterrupt):
        threading.Event().wait()
