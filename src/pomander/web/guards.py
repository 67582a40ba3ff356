"""Refuse requests that another site could have caused, and tell browsers to trust only us."""

import ipaddress
import socket
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_UPLOAD_BYTES = 500_000_000

_LOOPBACK = frozenset({"localhost", "127.0.0.1", "::1"})
_EVERY_ADDRESS = frozenset({"0.0.0.0", "::"})
_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "font-src 'self'",
    "img-src 'self' blob:",
    "connect-src 'self'",
    "form-action 'self'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
    # With no policy allowed, the browser itself refuses to parse any string as markup.
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
)
_HEADERS = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guards:
    """ASGI middleware for a server that listens on `host`."""

    def __init__(self, app: ASGIApp, host: str) -> None:
        self._app = app
        self._everywhere = host in _EVERY_ADDRESS
        self._names = _LOOPBACK | {(socket.gethostname() if self._everywhere else host).lower()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "no-cache")
            await send(message)

        refusal = self._refusal(scope["method"], Headers(scope=scope))
        await (refusal or self._app)(scope, receive, send_with_headers)

    def _refusal(self, method: str, headers: Headers) -> JSONResponse | None:
        if not self._is_own(headers.get("host", "")):
            return _refuse(400, "The explorer answers only at the address that it printed.")
        follows_link = method == "GET" and headers.get("sec-fetch-dest") == "document"
        if _is_cross_site(headers) and not follows_link:
            return _refuse(403, "Other sites may link to the explorer, but not use it.")
        if int(headers.get("content-length", 0)) > MAX_UPLOAD_BYTES:
            limit = MAX_UPLOAD_BYTES // 1_000_000
            return _refuse(413, f"An upload may have at most {limit} MB. Use a smaller copy.")
        return None

    def _is_own(self, authority: str) -> bool:
        try:
            name = urlsplit(f"//{authority}").hostname or ""
            if "@" in authority:
                return False
            # Another site can point its name at this machine, but it cannot own a bare address.
            return name in self._names or (self._everywhere and bool(ipaddress.ip_address(name)))
        except ValueError:
            return False


def _is_cross_site(headers: Headers) -> bool:
    """Browsers say where a request comes from. The user's own scripts say nothing, and pass."""
    own = f"http://{headers['host']}"
    return (
        headers.get("sec-fetch-site", "none") not in ("same-origin", "none")
        or headers.get("origin", own) != own
    )


def _refuse(status: int, message: str) -> JSONResponse:
    return JSONResponse({"detail": message}, status)
