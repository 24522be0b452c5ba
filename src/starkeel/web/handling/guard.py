"""What every request must pass, and what every response carries."""

import ipaddress
from collections.abc import Collection
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from starkeel.core import limits

BODY_BYTES = 4 * limits.FILE_BYTES  # a file at its limit, escaped for a form
RESTORE_PATH = "/backup"  # only the referee is heard there
RESTORE_BYTES = limits.BACKUP_BYTES + BODY_BYTES
LINK_LENGTH = 100_000  # a link may hold a share code
LOOPBACK = ("127.0.0.1", "localhost", "::1")
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
}


@dataclass(frozen=True)
class ServerAddress:
    """Where the app listens, and the address that players reach it by if that differs, as through a
    tunnel.
    """

    host: str = LOOPBACK[0]
    public: str = ""

    @property
    def everywhere(self) -> bool:
        return self.host in ("0.0.0.0", "::")

    @property
    def names(self) -> Collection[str | None]:
        return {*LOOPBACK, self.host.lower(), urlsplit(self.public).hostname} - {None}

    def answers_to(self, host_header: str) -> bool:
        """Another site can point its own name at this computer, but it cannot pose as a numeric
        address.
        """
        try:
            name = urlsplit(f"//{host_header}").hostname or ""
            return name in self.names or (self.everywhere and bool(ipaddress.ip_address(name)))
        except ValueError:
            return False


@dataclass
class Guard:
    app: ASGIApp
    address: ServerAddress

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = "no-cache" if scope["path"].startswith("/static/") else "no-store"
                MutableHeaders(scope=message).update(HEADERS | {"Cache-Control": caching})
            await send(message)

        refusal = None
        if scope["type"] == "http":
            refusal = self._refusal(scope["method"], scope["path"], Headers(scope=scope))
        await (refusal or self.app)(scope, receive, send_with_headers)

    def _refusal(self, method: str, path: str, headers: Headers) -> PlainTextResponse | None:
        host = headers.get("host", "")
        if not self.address.answers_to(host):
            return PlainTextResponse(
                "Starkeel does not answer to this name. Start it with its public address.",
                400,
            )
        if method in ("GET", "HEAD"):
            return None
        own = (None, f"http://{host}", f"https://{host}", self.address.public or None)
        site = headers.get("sec-fetch-site", "none")
        if headers.get("origin") not in own or site not in ("same-origin", "none"):
            return PlainTextResponse("Other sites may not send requests here.", 403)
        if "transfer-encoding" in headers:
            return PlainTextResponse("A request must state its length.", 411)
        most = RESTORE_BYTES if path == RESTORE_PATH else BODY_BYTES
        if int(headers.get("content-length", 0)) > most:
            return PlainTextResponse(f"The request is over the limit of {most:,} bytes.", 413)
        return None
