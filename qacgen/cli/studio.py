"""`qacgen studio`."""

import os
import sys
from contextlib import suppress
from typing import Annotated
from urllib.parse import urlencode

from typer import Option

from qacgen.cli.options import Config, Home, TokensFile
from qacgen.loopback import LOOPBACK, is_loopback, listen, url_of
from qacgen_resources.errors import InputError

_TOKEN_VARIABLE = "QACGEN_STUDIO_TOKEN"


def studio(
    port: Annotated[int, Option(min=0, max=65535, metavar="P", help="0 takes a free one.")] = 8765,
    host: Annotated[str, Option(metavar="ADDRESS", help="Any but loopback needs a token.")] = LOOPBACK,
    token: Annotated[
        str | None, Option(metavar="SECRET", envvar=_TOKEN_VARIABLE, help="What a browser must bring to be let in.")
    ] = None,
    course: Annotated[
        list[str] | None, Option(metavar="ID", help="A course that --token grants; repeat it for more. Else all.")
    ] = None,
    tokens: TokensFile = None,
    reviewer: Annotated[str | None, Option(metavar="NAME", help="Recorded with each decision.")] = None,
    dagster_url: Annotated[
        str | None, Option(metavar="URL", help="A running Dagster UI to link to. Else one is started when needed.")
    ] = None,
    browser: Annotated[bool, Option(help="Open the studio in the browser, if run from a terminal.")] = True,
    home: Home = None,
    config: Config = None,
) -> None:
    """Add books, review items beside their pages, and download quizzes, in the browser."""
    import uvicorn

    from qacgen.access import read_tokens
    from qacgen.studio.app import build_app
    from qacgen.studio.state import Studio
    from qacgen_resources.settings import load_settings

    if course and token is None:
        raise InputError(f"--course names what a token grants. Give the secret with --token or {_TOKEN_VARIABLE}.")
    admitted = read_tokens(token, course or (), tokens)
    if admitted is None and not is_loopback(host):
        raise InputError(f"--host {host} lets other machines in. Give a secret with --token or {_TOKEN_VARIABLE}.")
    if dagster_url and not dagster_url.startswith(("http://", "https://")):
        raise InputError(f"--dagster-url {dagster_url}: give an address such as http://127.0.0.1:3000.")
    app = build_app(Studio(load_settings(home, config), reviewer, dagster_url), admitted)
    listener = listen(port, host)
    url = f"{url_of(listener)}/" + (f"?{urlencode({'token': token})}" if token else "")
    hint = " Add ?token= and your token to it." if admitted and not token else ""
    print(f"The studio is at {url} until Ctrl-C.{hint}", flush=True)
    if browser and sys.stdout.isatty() and (sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & {*os.environ}):
        import webbrowser

        webbrowser.open(url)
    options = uvicorn.Config(app, log_level="warning", ws="none", proxy_headers=False, timeout_graceful_shutdown=3)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(options).run([listener])
