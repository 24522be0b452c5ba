"""The site, put together."""

import contextlib
import mimetypes
from collections.abc import AsyncIterator
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from starkeel.core.errors import StarkeelError, Unusable
from starkeel.reports.formats import STYLE
from starkeel.web.handling.context import RequestContext, Site, Tab
from starkeel.web.handling.guard import Guard, ServerAddress
from starkeel.web.handling.repeats import AnswerRecorder, Repeated
from starkeel.web.pages import (
    campaigns,
    dice,
    editing,
    entrance,
    files,
    jobs,
    play,
    rulebook,
    sheets,
    shipyard,
    table,
    table_edits,
)
from starkeel.web.pages.commands import lab, proving
from starkeel.web.workspace.library import Workspace
from starkeel.web.workspace.player_links import Seats

PAGES = (
    entrance,
    shipyard,
    files,
    editing,
    sheets,
    proving,
    lab,
    jobs,
    table,
    table_edits,
    play,
    campaigns,
    rulebook,
    dice,
)
TABS = (
    Tab("Shipyard", "/", for_guests=True),
    Tab("Proving ground", "/prove"),
    Tab("Lab", "/lab"),
    Tab("Referee’s table", "/table"),
    Tab("Campaigns", "/campaign"),
    Tab("Rulebook", "/rules", for_guests=True),
    Tab("Check the dice", "/check", for_guests=True),
)


def create_app(folder: Path, address: ServerAddress | None = None) -> FastAPI:
    """The app for one workspace. `app.state.site.token` is the referee's."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Unusable(f"cannot use {folder} as the workspace: {error.strerror}") from None
    workspace = Workspace(folder.resolve())
    site = Site(workspace, address or ServerAddress(), TABS, Seats(workspace))

    @contextlib.asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        site.jobs.close()

    app = FastAPI(openapi_url=None, lifespan=lifespan)
    app.state.site = site
    app.add_middleware(AnswerRecorder, answers=site.answers)
    app.add_middleware(Guard, address=site.address)
    app.exception_handler(Repeated)(_first_answer)
    for kind in (StarkeelError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _refusal)
    for page in PAGES:
        app.include_router(page.router)
    for media_type, suffix in (
        ("text/javascript", ".js"),
        ("text/css", ".css"),
        ("image/svg+xml", ".svg"),
    ):
        mimetypes.add_type(media_type, suffix)  # the Windows registry is often wrong about them
    app.add_route("/static/report.css", lambda request: Response(STYLE, media_type="text/css"))
    app.mount("/static", StaticFiles(packages=[("starkeel.web", "static")]))
    return app


def _first_answer(request: Request, repeat: Repeated) -> Response:
    return repeat.answer.response()


def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status = error.status_code
        message = error.detail
    else:
        status = 400
        message = str(error) if isinstance(error, StarkeelError) else "This address is incomplete."
    return RequestContext(request).page("refusal.html", status, message=message, status=status)
