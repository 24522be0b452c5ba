"""A player's seat: their own report and order form, and nothing else."""

import contextlib

from fastapi import APIRouter, HTTPException, Response

from starkeel.core.errors import Unusable
from starkeel.referee.game import Game
from starkeel.web.handling.context import Anyone, RequestContext, redirect, same_secret
from starkeel.web.ordering import side_page
from starkeel.web.workspace.player_links import GAME, Seat

router = APIRouter()
COOKIE = "starkeel-seat"


def seated(visit: RequestContext, id: str, token: str) -> tuple[Seat, Game] | None:
    for seat in visit.site.seats.all():
        if seat.id == id and same_secret(token, seat.token):
            with contextlib.suppress(Unusable):
                game = Game(visit.site.workspace.path(seat.file, GAME))
                return (seat, game) if game.log.secret.commitment == seat.commitment else None
    return None


def _check_not_put_away(visit: RequestContext, id: str, token: str) -> None:
    """A link may be good, and yet its game be gone."""
    if any(seat.id == id and same_secret(token, seat.token) for seat in visit.site.seats.all()):
        raise HTTPException(403, "The referee has put this battle away.")


@router.post("/play/{id}/enter")
def enter(visit: Anyone, id: str) -> Response:
    if not (found := seated(visit, id, visit.text("token"))):
        _check_not_put_away(visit, id, visit.text("token"))
        raise HTTPException(403, "This link does not work. Ask the referee for a new one.")
    return visit.remember(redirect(found[0].url), COOKIE, found[0].token, found[0].url)


@router.api_route("/play/{id}", methods=["GET", "POST"])
def play(visit: Anyone, id: str, round: int | None = None, view: str = "") -> Response:
    token = visit.request.cookies.get(COOKIE, "")
    if not (found := seated(visit, id, token)):
        _check_not_put_away(visit, id, token)
        return visit.page("door.html", 403, action=f"{visit.request.url.path}/enter")
    seat, game = found
    return side_page(visit, game, seat.side, round, view)
