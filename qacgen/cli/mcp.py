"""`qacgen mcp`."""

import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated
from urllib.parse import quote

from typer import Option

from qacgen.cli.options import Config, Course, Home, TokensFile, print_json
from qacgen.loopback import LOOPBACK, is_loopback, listen, url_at, url_of
from qacgen.terminal import printable, warn
from qacgen_resources.errors import InputError

if TYPE_CHECKING:
    from qacgen.access import Tokens
    from qacgen_resources.lake.home import Lake
    from qacgen_resources.settings import Settings

_PORT = 8766
_TOKEN_VARIABLE = "QACGEN_MCP_TOKEN"


def mcp(
    course: Course = None,
    http: Annotated[bool, Option("--http", help="Serve on loopback at /mcp, instead of on stdio.")] = False,
    port: Annotated[
        int | None, Option(min=0, max=65535, metavar="P", help=f"Implies --http. Else {_PORT}; 0 takes a free one.")
    ] = None,
    host: Annotated[
        str | None, Option(metavar="ADDRESS", help="Implies --http. Any but loopback needs a token.")
    ] = None,
    token: Annotated[
        str | None, Option(metavar="SECRET", envvar=_TOKEN_VARIABLE, help="Over HTTP, it grants this one course.")
    ] = None,
    tokens_file: TokensFile = None,
    print_config: Annotated[bool, Option("--print-config", help="Print the entry for an MCP client, and end.")] = False,
    home: Home = None,
    config: Config = None,
) -> None:
    """Serve a course's books to an MCP client: outline, reading, two searches and a citation check."""
    from qacgen.access import read_tokens
    from qacgen.course import find_course
    from qacgen_resources.lake.home import Lake
    from qacgen_resources.settings import load_settings

    if port is None and (http or host is not None):
        port = _PORT
    host = LOOPBACK if host is None else host
    if not is_loopback(host) and token is None and tokens_file is None:
        raise InputError(
            f"--host {host} lets other machines in. Give a secret with --token or {_TOKEN_VARIABLE}, or use --tokens."
        )
    lake = Lake(load_settings(home, config))
    if port is not None and tokens_file and course is None and token is None and not print_config:
        _on_http(lake, None, read_tokens(None, (), tokens_file), host, port)
        return
    course = find_course(lake, course)
    tokens = None if port is None else read_tokens(token, [course], tokens_file)
    if print_config:
        entry = _command(course, lake.settings) if port is None else _address(host, port, course if tokens else None)
        print_json({"mcpServers": {f"qacgen-{course}": entry}})
    elif port is None:
        _on_stdio(lake, course)
    else:
        _on_http(lake, course, tokens, host, port)


def _on_stdio(lake: "Lake", course: str) -> None:
    from qacgen.course import course_retriever
    from qacgen.mcp_server import course_server

    server = course_server(course_retriever(lake, course), course)
    with suppress(KeyboardInterrupt):
        warn(f"Serving the course `{course}` on stdio.")
        server.run()


def _on_http(lake: "Lake", course: str | None, tokens: "Tokens | None", host: str, port: int) -> None:
    """Without a course, it serves those that the tokens grant."""
    from qacgen.course import searchable_course
    from qacgen.mcp_http import CourseRouter, serve_http

    if course:
        searchable_course(lake, course)  # refuses a course with nothing to search
    with suppress(KeyboardInterrupt), listen(port, host) as listener:
        address = f"{url_of(listener)}/mcp"
        served = f"the course `{course}` at {address}" if course else f"each token's courses at {address}/COURSE"
        print(printable(f"Serving {served} until Ctrl-C."), flush=True)
        serve_http(CourseRouter(lake, course, tokens, host), listener)


def _command(course: str, settings: "Settings") -> dict[str, object]:
    """With absolute paths, since a client starts it in another folder and without this shell's environment."""
    arguments = ["-m", "qacgen", "mcp", "--course", course, "--home", str(settings.home.absolute())]
    config = ["--config", str(settings.config_dir.absolute())] if settings.config_dir else []
    return {"command": sys.executable, "args": arguments + config}


def _address(host: str, port: int, guarded_course: str | None) -> dict[str, object]:
    """It names the token's variable, never the token."""
    url = f"{url_at(host, port)}/mcp"
    if guarded_course is None:
        return {"type": "http", "url": url}
    headers = {"Authorization": f"Bearer ${{{_TOKEN_VARIABLE}}}"}
    return {"type": "http", "url": f"{url}/{quote(guarded_course)}", "headers": headers}
