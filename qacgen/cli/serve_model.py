"""`qacgen serve-model`."""

import threading
from contextlib import suppress
from typing import Annotated

import typer

from qacgen.cli.options import Config, Home


def serve_model(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 8080,
    context: Annotated[int, typer.Option(min=512, help="The most tokens of a prompt and its reply.")] = 8192,
    llama_server: Annotated[
        str | None,
        typer.Option(metavar="PROGRAM", help="Your own build of llama.cpp's server, which may be much faster."),
    ] = None,
    home: Home = None,
    config: Config = None,
) -> None:
    """Serve the embedded model as an OpenAI-compatible endpoint on loopback, under the name `embedded`."""
    from qacgen.loopback import listen, url_of
    from qacgen_resources.llm.embedded.own_build import become, command_for
    from qacgen_resources.llm.embedded.server import embedded_base_url
    from qacgen_resources.settings import load_settings
    from qacgen_resources.settings.agents import EMBEDDED

    chat = load_settings(home, config).agents.models.chat
    model = chat.model if chat.is_embedded else EMBEDDED
    with listen(port) as listener:
        free_port, address = listener.getsockname()[1], f"{url_of(listener)}/v1"
    if llama_server:
        command = command_for(llama_server, model, context, free_port)
        _announce(address)
        become(command)
    _announce(embedded_base_url(model, context, port=port))
    with suppress(KeyboardInterrupt):
        threading.Event().wait()


def _announce(address: str) -> None:
    print(f"Serving the model `embedded` at {address} until Ctrl-C.", flush=True)
