"""Keeps other sites and other machines out, and tells browsers to run nothing but the studio's own files."""

from urllib.parse import urlencode

from starlette.datastructures import MutableHeaders, QueryParams
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from qacgen.access import EVERY_COURSE, Tokens
from qacgen.loopback import is_loopback
from qacgen.studio.gate import GRANT

_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
}


class Guard:
    """Without tokens, only requests addressed to loopback pass. With them, any name does, if one of them comes too."""

    def __init__(self, app: ASGIApp, tokens: Tokens | None) -> None:
        self._app = app
        self._tokens = tokens

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in {**_HEADERS, "cache-control": "no-store"}.items():
                    headers.setdefault(name, value)
            await send(message)

        answer = self._instead(Request(scope)) if scope["type"] == "http" else None
        await (answer or self._app)(scope, receive, send_with_headers)

    def _instead(self, request: Request) -> Response | None:
        host = request.headers.get("host", "")
        # A site can point its own name at 127.0.0.1, and would then count as the same origin.
        if self._tokens is None and not is_loopback(_without_port(host)):
            return PlainTextResponse("The studio answers only to localhost. Open the address that it printed.", 403)
        is_foreign = request.headers.get("origin", f"//{host}").partition("//")[2] != host
        is_embedded = request.headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and (
            request.method != "GET" or request.headers.get("sec-fetch-mode") != "navigate"
        )
        if is_foreign or is_embedded:
            return PlainTextResponse("The studio takes no requests from other sites.", 403)
        if self._tokens:
            return self._sign_in(request, self._tokens)
        request.scope[GRANT] = EVERY_COURSE
        return None

    def _sign_in(self, request: Request, tokens: Tokens) -> Response | None:
        # Cookies are shared between the ports of a host.
        cookie = f"qacgen-studio-{(request.scope.get('server') or ('', 0))[1]}"
        # A "+" stands for a space in the printed address, and for itself in a token that was pasted.
        readings = (request.query_params, QueryParams(request.scope["query_string"].replace(b"+", b"%2B")))
        if token := next(filter(tokens.grant, (query.get("token", "") for query in readings)), None):
            rest = urlencode([pair for pair in request.query_params.multi_items() if pair[0] != "token"])
            # One slash, since "//name" would lead to another site.
            response = RedirectResponse(f"/{request.scope['path'].lstrip('/')}?{rest}".rstrip("?"), 303)
            response.set_cookie(cookie, token, httponly=True, samesite="lax")
            return response
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        if grant := tokens.grant(bearer) or tokens.grant(request.cookies.get(cookie, "")):
            request.scope[GRANT] = grant
            return None
        return PlainTextResponse("This studio needs its token. Open the address that it printed.", 401)


def _without_port(host: str) -> str:
    name, _, port = host.rpartition(":")
    return (name if name and port.isdecimal() else host).strip("[]")
