"""MCP over HTTP: a course's server at `/mcp/<course>`, and at `/mcp` the one that is meant when none is named."""

import socket

from mcp.server import MCPServer
from mcp.server.transport_security import TransportSecuritySettings
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from qacgen.access import EVERY_COURSE, Grant, Tokens
from qacgen.course import find_course
from qacgen.mcp_server import course_server
from qacgen_assets.course import Course
from qacgen_resources.errors import InputError
from qacgen_resources.lake.home import Lake

_PATH = "/mcp"


class CourseRouter:
    def __init__(self, lake: Lake, course: str | None, tokens: Tokens | None, host: str) -> None:
        """It serves `course` alone, or if that is None, each course to the tokens that grant it."""
        self._lake = lake
        self._course = course
        self._tokens = tokens
        self._servers: dict[str, MCPServer] = {}
        names = ["127.0.0.1", "localhost", "[::1]", f"[{host}]" if ":" in host else host]
        # A site can point its own name at this machine, but it has no token.
        self._security = TransportSecuritySettings(
            validate_host=tokens is None,
            allowed_hosts=[f"{name}:*" for name in names],
            allowed_origins=[f"http://{name}:*" for name in names],
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        found = await run_in_threadpool(self._server_for, scope)
        if isinstance(found, Response):
            await found(scope, receive, send)
            return
        # No state outlives a request, so a course that is added later needs no restart.
        app = found.streamable_http_app(stateless_http=True, json_response=True, transport_security=self._security)
        async with app.router.lifespan_context(app):
            await app({**scope, "path": _PATH}, receive, send)

    def _server_for(self, scope: Scope) -> MCPServer | Response:
        grant = self._grant_of(Headers(scope=scope))
        if grant is None:
            message = "This server needs a token, sent as `Authorization: Bearer TOKEN`."
            return PlainTextResponse(message, 401, {"www-authenticate": "Bearer"})
        if self._course is not None:
            grant = Grant(frozenset(filter(grant.allows, [self._course])))
        start, _, name = scope["path"].removeprefix("/").partition("/")
        try:
            course = find_course(self._lake, name.removesuffix("/") or None, grant) if f"/{start}" == _PATH else None
        except InputError:
            course = None
        if course is None:
            yours = ", ".join(f"{_PATH}/{each}" for each in self._lake.courses() if grant.allows(each))
            return PlainTextResponse(f"No such course. You can reach: {yours or 'none'}.", 404)
        if course not in self._servers:
            self._servers[course] = course_server(Course(self._lake, course).retriever(following=True), course)
        return self._servers[course]

    def _grant_of(self, headers: Headers) -> Grant | None:
        if self._tokens is None:
            return EVERY_COURSE
        scheme, _, token = headers.get("authorization", "").partition(" ")
        return self._tokens.grant(token.strip()) if scheme.lower() == "bearer" else None


def serve_http(app: ASGIApp, listener: socket.socket) -> None:
    import uvicorn

    options = uvicorn.Config(app, log_level="warning", lifespan="off", ws="none", timeout_graceful_shutdown=2)
    uvicorn.Server(options).run([listener])
