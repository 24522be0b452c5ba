"""The site, put together."""

import contextlib
from collections.abc import AsyncIterator
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from starkeel.core.errors import StarkeelError, Unusable
from starkeel.web.handling.context import RequestContext, Site, Tab
from starkeel.web.handling.guard import Guard, ServerAddress
from starkeel.web.handling.static_files import static_file
from starkeel.web.pages import rulebook, sign_in, turn_files
from starkeel.web.pages.campaigns import downloads, edits, empire, orders, starting, year
from starkeel.web.pages.commands import downtime, lab, proving, results
from starkeel.web.pages.crew import seat, seats_table
from starkeel.web.pages.games import dice_check, play, solo, table, table_edits
from starkeel.web.pages.hosting import friends, settings
from starkeel.web.pages.scenarios import briefing, inviting, joining
from starkeel.web.pages.shipyard import backups, editor, files, home, sheets, text_editor
from starkeel.web.pages.workshop import game_editor, start
from starkeel.web.workspace.folder import Workspace
from starkeel.web.workspace.player_links import PlayerLinks
from starkeel.web.workspace.saved_rules import SavedRules

PAGES = (
    sign_in,
    home,
    files,
    backups,
    editor,
    text_editor,
    sheets,
    proving,
    lab,
    downtime,
    results,
    table,
    table_edits,
    play,
    seat,
    seats_table,
    solo,
    briefing,
    inviting,
    joining,
    friends,
    settings,
    starting,
    year,
    downloads,
    empire,
    orders,
    edits,
    rulebook,
    turn_files,
    dice_check,
    start,
    game_editor,
)
TABS = (
    Tab("Shipyard", "/", for_guests=True),
    Tab("Proving ground", "/prove"),
    Tab("Lab", "/lab"),
    Tab("Referee’s table", "/table"),
    Tab("Campaigns", "/campaign"),
    Tab("Workshop", "/workshop", for_guests=True),
    Tab("Rulebook", "/rules", for_guests=True),
    Tab("Check the dice", "/check", for_guests=True),
)


def create_app(folder: Path, address: ServerAddress | None = None) -> Starlette:
    """The app for one workspace. `app.state.site.token` is the referee's."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Unusable(f"cannot use {folder} as the workspace: {error.strerror}") from None
    workspace = Workspace(folder.resolve())
    links = PlayerLinks(workspace)
    site = Site(workspace, address or ServerAddress(), TABS, links, SavedRules(workspace))

    @contextlib.asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        with site.scheduler.running():
            yield
        site.jobs.close()
        site.saved_rules.close()

    routes = [Route("/static/{name:path}", static_file)]
    for page in PAGES:
        routes += page.router.routes
    app = Starlette(
        routes=routes,
        middleware=[Middleware(Guard, address=site.address)],
        exception_handlers={StarkeelError: _refusal_page, HTTPException: _refusal_page},
        lifespan=lifespan,
    )
    app.state.site = site
    return app


async def _refusal_page(request: Request, error: Exception) -> Response:
    context = RequestContext(request)
    if isinstance(error, HTTPException):
        status = error.status_code
        return context.page("refusal.html", status, message=error.detail, status=status)
    return context.page("refusal.html", 400, message=error, status=400)
