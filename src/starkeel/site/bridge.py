"""The web app, answering requests that come through no socket: from a script, or from the builder.

The visitor is always the referee, since the workspace is in their own browser.
"""

import dataclasses
import logging
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from starlette.datastructures import Headers
from starlette.types import Message, Scope

from starkeel.site.addresses import with_prefix
from starkeel.site.cookies import CookieJar
from starkeel.site.folders import LEAGUE_FILES
from starkeel.site.league import LeagueFiles
from starkeel.web.app import create_app
from starkeel.web.handling.context import SITE_ADDRESS, referee_cookie
from starkeel.web.handling.repeats import Answers

APP_FOLDER = "app"  # in the site's folder: the addresses that the service worker hands to Python
HOST = "localhost"
PASSED_ON = ("content-type", "accept")  # with every header of our own, which begins with x-


class BridgeReply(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes


class Bridge:
    """`site_address` is that of the site's front page, and ends with a slash."""

    def __init__(self, workspace: Path, site_address: str) -> None:
        self.app = create_app(workspace)
        self.app.router.redirect_slashes = False  # it would name HOST
        self.site_address = site_address
        self.folder = urlsplit(site_address).path
        self.cookies = CookieJar(workspace)
        self.league = LeagueFiles(LEAGUE_FILES)

    async def answer(
        self, method: str, address: str, headers: dict[str, str], body: bytes
    ) -> BridgeReply:
        """The app's answer, made fit for the site's frame."""
        if method == "GET":  # so that a full store refuses only the forms that do save something
            self.league.give_to(self.app.state.site.workspace)
        status, answer_headers, content = await self.ask(method, address, headers, body)
        prefix = self.folder + APP_FOLDER
        answer_headers.pop("content-length", None)
        if answer_headers.get("location", "").startswith("/"):
            answer_headers["location"] = prefix + answer_headers["location"]

        is_html = answer_headers.get("content-type", "").startswith("text/html")
        if is_html and "content-disposition" not in answer_headers:
            script = f'<script src="{self.folder}shell/frame.js"></script>'
            html = with_prefix(content.decode(), prefix)
            content = html.replace("</head>", f"{script}\n</head>", 1).encode()
            policy = answer_headers.get("content-security-policy", "")
            framed = policy.replace("frame-ancestors 'none'", "frame-ancestors 'self'")
            answer_headers["content-security-policy"] = framed
        return BridgeReply(status, answer_headers, content)

    async def ask(
        self, method: str, address: str, headers: dict[str, str], body: bytes
    ) -> BridgeReply:
        """The app's answer, as a server would send it."""
        messages: list[Message] = []

        async def receive() -> Message:
            return {"type": "http.request", "body": bytes(body)}

        async def send(message: Message) -> None:
            messages.append(message)

        try:
            await self.app(self._scope(method, address, headers, len(body)), receive, send)
        except Exception:  # Starlette has sent its error page, and leaves the logging to a server
            logging.exception("Exception in the web app")
        start, *parts = messages
        content = b"".join(part.get("body", b"") for part in parts)
        answer_headers = Headers(raw=start["headers"])
        self.cookies.keep(answer_headers.getlist("set-cookie"))
        return BridgeReply(start["status"], dict(answer_headers), content)

    def forget_answers(self) -> None:
        """What the app said was saved is not, so a form that is sent again must act again."""
        self.app.state.site = dataclasses.replace(self.app.state.site, answers=Answers())

    def _scope(self, method: str, address: str, headers: dict[str, str], length: int) -> Scope:
        path, _, query = address.partition("?")
        referee = f"{referee_cookie(port=None)}={self.app.state.site.token}"
        cookies = [*self.cookies.sent_to(path), referee]
        sent = {"host": HOST, "content-length": str(length), "cookie": "; ".join(cookies)}
        for name, value in headers.items():
            if name in PASSED_ON or name.startswith("x-"):
                sent[name] = value
        return {
            "type": "http",
            "method": method,
            "path": unquote(path),
            "query_string": query.encode(),
            "headers": Headers(sent).raw,
            "client": ("127.0.0.1", 0),
            SITE_ADDRESS: self.site_address,
        }
