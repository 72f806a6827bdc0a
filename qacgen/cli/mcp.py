"""`qacgen mcp`."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Option

from qacgen.cli.options import Config, Home, print_json, printable

_PORT = 8766


def mcp(
    course: Annotated[str | None, Option(metavar="ID", help="Else the only course, or `default`.")] = None,
    http: Annotated[bool, Option("--http", help="Serve on loopback at /mcp, instead of on stdio.")] = False,
    port: Annotated[
        int | None, Option(min=0, max=65535, metavar="P", help=f"Implies --http. Else {_PORT}; 0 takes a free one.")
    ] = None,
    print_config: Annotated[bool, Option("--print-config", help="Print the entry for an MCP client, and end.")] = False,
    home: Home = None,
    config: Config = None,
) -> None:
    """Serve a course's books to an MCP client: outline, reading, two searches and a citation check."""
    from qacgen.course import course_retriever, find_course
    from qacgen.loopback import LOOPBACK, listen
    from qacgen.mcp_server import course_server, serve_http
    from qacgen_resources.lake.home import Lake
    from qacgen_resources.settings import load_settings

    lake = Lake(load_settings(home, config))
    course = find_course(lake, course)
    if http and port is None:
        port = _PORT
    if print_config:
        on_http = {"type": "http", "url": f"http://{LOOPBACK}:{port}/mcp"}
        entry = _command(course, lake.settings.home, lake.settings.config_dir) if port is None else on_http
        print_json({"mcpServers": {f"qacgen-{course}": entry}})
        return
    server = course_server(course_retriever(lake, course), course)
    with suppress(KeyboardInterrupt):
        if port is None:
            print(printable(f"Serving the course `{course}` on stdio."), file=sys.stderr)
            server.run()
            return
        with listen(port) as listener:
            address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/mcp"
            print(printable(f"Serving the course `{course}` at {address} until Ctrl-C."), flush=True)
            serve_http(server, listener)


def _command(course: str, home: Path, config: Path | None) -> dict[str, object]:
    """With absolute paths, since a client starts it in another folder and without this shell's environment."""
    arguments = ["-m", "qacgen", "mcp", "--course", course, "--home", str(home.absolute())]
    return {"command": sys.executable, "args": arguments + (["--config", str(config.absolute())] if config else [])}
