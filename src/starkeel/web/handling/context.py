"""One request: who makes it, what they sent, and the means to answer."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import quote, urlsplit

from starlette.datastructures import FormData, UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from starkeel.core.errors import Unusable
from starkeel.core.fields import Field, Values
from starkeel.files.toml.source import check_size, decode
from starkeel.web.forms.controls import Control
from starkeel.web.forms.layout import lay_out
from starkeel.web.forms.reading import read_form
from starkeel.web.handling.guard import LINK_LENGTH, LOOPBACK, ServerAddress
from starkeel.web.handling.repeats import Answers, with_tickets
from starkeel.web.handling.static_files import SCRIPTS
from starkeel.web.jobs.dice_checks import DiceChecks
from starkeel.web.jobs.job_list import Jobs
from starkeel.web.rendering import link, templates
from starkeel.web.scheduler import Scheduler
from starkeel.web.workspace.folder import Workspace
from starkeel.web.workspace.library import Library
from starkeel.web.workspace.player_links import COOKIE, PlayerLink, PlayerLinks
from starkeel.web.workspace.player_links import same_secret as same_secret
from starkeel.web.workspace.saved_rules import SavedRules

COOKIE_SECONDS = 90 * 24 * 3600
PAGES_THAT_REMIND = ("/", "/table", "/table/game", "/campaign", "/campaign/year")
SITE_ADDRESS = "starkeel.site_address"  # in a request's scope, when the app runs in a browser


class Tab(NamedTuple):
    """An entry of the navigation bar."""

    label: str
    url: str
    for_guests: bool = False


@dataclass(frozen=True)
class Site:
    """`token` is the referee's, and lasts until the server stops."""

    workspace: Workspace
    address: ServerAddress
    tabs: Sequence[Tab]
    links: PlayerLinks
    saved_rules: SavedRules
    token: str = field(default_factory=lambda: secrets.token_urlsafe(32))
    jobs: Jobs = field(default_factory=Jobs)
    dice_checks: DiceChecks = field(default_factory=DiceChecks)
    answers: Answers = field(default_factory=Answers)

    @cached_property
    def scheduler(self) -> Scheduler:
        return Scheduler(self.workspace)


def referee_cookie(port: int | None) -> str:
    """Its name. Browsers share cookies between ports."""
    return f"starkeel-{port or 0}"


@dataclass
class RequestContext:
    request: Request
    form: FormData = field(default_factory=FormData)

    @property
    def site(self) -> Site:
        site: Site = self.request.app.state.site
        return site

    @property
    def is_post(self) -> bool:
        return self.request.method == "POST"

    @property
    def has_server(self) -> bool:
        """False on the static site, where nobody else can connect and nothing runs unattended."""
        return SITE_ADDRESS not in self.request.scope

    @property
    def tabs(self) -> list[Tab]:
        return [tab for tab in self.site.tabs if tab.for_guests or self.is_referee]

    @property
    def is_backup_due(self) -> bool:
        """Should this page remind the referee, whose games may be nowhere but in a browser?"""
        if self.has_server or self.request.scope["path"] not in PAGES_THAT_REMIND:
            return False
        return bool(self.workspace.games_since_backup())

    @property
    def cookie(self) -> str:
        return referee_cookie(self.request.url.port)

    @cached_property
    def is_referee(self) -> bool:
        return same_secret(self.request.cookies.get(self.cookie, ""), self.site.token)

    @property
    def link_token(self) -> str:
        """The token that a player's browser has kept for the secret link that it is following."""
        return self.request.cookies.get(COOKIE, "")

    @property
    def workspace(self) -> Workspace:
        self.need_referee()
        return self.site.workspace

    @cached_property
    def library(self) -> Library:
        return Library(self.site.workspace, self.site.workspace.root if self.is_referee else None)

    @property
    def origin(self) -> str:
        """How links that are passed to others begin. On the static site, the rest follows a #."""
        if not self.has_server:
            return f"{self.request.scope[SITE_ADDRESS]}#"
        return self.site.address.public or str(self.request.base_url).rstrip("/")

    @property
    def is_private(self) -> bool:
        """Would such a link lead anybody else to their own computer?"""
        return urlsplit(self.origin).hostname in LOOPBACK

    @cached_property
    def typed(self) -> dict[str, Any]:
        """What the controls of a generated form hold."""
        return read_form(
            (name, value) for name, value in self.form.multi_items() if isinstance(value, str)
        )

    @property
    def is_quick(self) -> bool:
        """Is this the script, bringing a form up to date? Then the rest of the page may be left
        out.
        """
        return "x-quick" in self.request.headers

    @property
    def news_seen(self) -> str:
        """The `data-news` of the page that the visitor has. Only the script sends it."""
        return self.request.headers.get("x-news", "")

    def has_seen(self, news: str) -> bool:
        return self.news_seen == news

    def query(self, name: str) -> str:
        """A parameter of the address."""
        return self.request.query_params.get(name, "")

    def controls(
        self, fields: Sequence[Field], typed: Values, error: Exception | None
    ) -> list[Control]:
        return lay_out(fields, typed, error, opened=set(self.text("opened").split()))

    def text(self, name: str) -> str:
        """A plain input, such as `do`: the button that was pressed."""
        value = self.form.get(name)
        return value if isinstance(value, str) else ""

    def upload_bytes(self, most_bytes: int) -> tuple[str, bytes] | None:
        """The name and contents of the file that was chosen, if any."""
        file = self.form.get("upload")
        if not isinstance(file, UploadFile) or not file.filename:
            return None
        raw = file.file.read()
        check_size(raw, file.filename, most_bytes)
        return file.filename, raw

    def upload(self, most_bytes: int) -> tuple[str, str] | None:
        """The name and text of the file that was chosen, if any."""
        upload = self.upload_bytes(most_bytes)
        if not upload:
            return None
        name, raw = upload
        return name, decode(raw, name, most_bytes)

    def need_referee(self) -> None:
        if not self.is_referee:
            raise HTTPException(
                403, "This is for the referee. Open the link that Starkeel printed when it started."
            )

    def need_server(self) -> None:
        if not self.has_server:
            raise HTTPException(404, "This page needs Starkeel to be running on a server.")

    def remember(self, response: Response, cookie: str, token: str, path: str = "/") -> Response:
        secure = self.request.headers.get("origin", "").startswith("https:")
        response.set_cookie(
            cookie, token, COOKIE_SECONDS, path=path, secure=secure, httponly=True, samesite="lax"
        )
        return response

    def let_in(self, player: PlayerLink, response: Response | None = None) -> Response:
        """Have the browser keep a secret link's token. With no `response`, go to its page."""
        return self.remember(response or redirect(player.url), COOKIE, player.token, player.url)

    def page(self, template: str, status: int = 200, /, **variables: Any) -> HTMLResponse:
        html = templates.get_template(template).render(context=self, scripts=SCRIPTS, **variables)
        if self.is_referee:
            html = with_tickets(html)
        return HTMLResponse(html.encode(errors="replace"), status)


def redirect(path: str, **query: Any) -> RedirectResponse:
    return RedirectResponse(checked_link(path, **query), 303)


def checked_link(path: str, **query: Any) -> str:
    address = link(path, **query)
    if len(address) > LINK_LENGTH:
        raise Unusable(
            f"this is too large for a link of {LINK_LENGTH:,} characters: "
            "use it as a file of the workspace"
        )
    return address


def if_short_enough(address: str) -> str:
    """The address, or nothing if it is too long to be opened."""
    return address if len(address) <= LINK_LENGTH else ""


def download(name: str, content: str | bytes) -> Response:
    disposition = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
    return Response(content, headers=disposition, media_type="application/octet-stream")


def no_news() -> Response:
    return Response(status_code=204)
