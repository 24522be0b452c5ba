"""A player's seat: their own report and order form, and nothing else."""

import contextlib

from starlette.exceptions import HTTPException
from starlette.responses import Response

from starkeel.core.errors import Unusable
from starkeel.referee.game import Game
from starkeel.web.handling.context import RequestContext, redirect, same_secret
from starkeel.web.handling.routing import Router
from starkeel.web.pages.games.side_page import side_page
from starkeel.web.workspace.player_links import GAME, PlayerLink

router = Router()
COOKIE = "starkeel-seat"


def seated(context: RequestContext, id: str, token: str) -> tuple[PlayerLink, Game] | None:
    for seat in context.site.links.all():
        if seat.id == id and same_secret(token, seat.token):
            with contextlib.suppress(Unusable):
                game = Game(context.site.workspace.path(seat.file, GAME))
                return (seat, game) if game.log.secret.commitment == seat.commitment else None
    return None


def _check_not_put_away(context: RequestContext, id: str, token: str) -> None:
    """A link may be good, and yet its game be gone."""
    if any(seat.id == id and same_secret(token, seat.token) for seat in context.site.links.all()):
        raise HTTPException(403, "The referee has put this battle away.")


@router.post("/play/{id}/enter", for_anyone=True)
def enter(context: RequestContext, id: str) -> Response:
    if not (found := seated(context, id, context.text("token"))):
        _check_not_put_away(context, id, context.text("token"))
        raise HTTPException(403, "This link does not work. Ask the referee for a new one.")
    return context.remember(redirect(found[0].url), COOKIE, found[0].token, found[0].url)


@router.get_or_post("/play/{id}", for_anyone=True)
def play(context: RequestContext, id: str, round: int | None = None, view: str = "") -> Response:
    token = context.request.cookies.get(COOKIE, "")
    if not (found := seated(context, id, token)):
        _check_not_put_away(context, id, token)
        return context.page("door.html", 403, action=f"{context.request.url.path}/enter")
    seat, game = found
    return side_page(context, game, seat.side, round, view)
