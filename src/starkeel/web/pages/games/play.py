"""A player's own page: their report and order form, and nothing else."""

import contextlib

from starlette.exceptions import HTTPException
from starlette.responses import Response

from starkeel.core.battle.scene import PUBLIC, REFEREE
from starkeel.core.errors import Unusable
from starkeel.referee.game import Game
from starkeel.web.handling.admission import admit
from starkeel.web.handling.context import RequestContext
from starkeel.web.handling.quiet_polls import unless_quiet
from starkeel.web.handling.routing import Router
from starkeel.web.pages.games import game_cache
from starkeel.web.pages.games.boards import picture_of
from starkeel.web.pages.games.side_page import side_page
from starkeel.web.pages.games.table import open_game
from starkeel.web.pages.games.table_actions import side_of
from starkeel.web.workspace.folder import GAME
from starkeel.web.workspace.player_links import PlayerLink

router = Router()


def open_link(context: RequestContext, id: str, token: str) -> tuple[PlayerLink, Game] | None:
    """The link with this id and token, and its game. None means that there is no such link."""
    link = admit(context, id, token)
    return (link, game_of(context, link)) if link else None


def game_of(context: RequestContext, link: PlayerLink) -> Game:
    with contextlib.suppress(Unusable):  # what is wrong with the file is not for players to know
        game = Game(context.site.workspace.path(link.file, GAME))
        if game.log.secret.commitment == link.commitment:
            game_cache.reuse_setup(game)
            return game
    raise HTTPException(403, "The referee has put this battle away.")


@router.post("/play/{id}/enter", for_anyone=True)
def enter(context: RequestContext, id: str) -> Response:
    found = open_link(context, id, context.text("token"))
    if not found:
        raise HTTPException(403, "This link does not work. Ask whoever sent it for a new one.")
    link, _ = found
    return context.let_in(link)


@router.get_or_post("/play/{id}", for_anyone=True)
def play(context: RequestContext, id: str, round: int | None = None, view: str = "") -> Response:
    link = admit(context, id, context.link_token)
    if not link:
        return context.page("sign_in.html", 403, action=f"{context.request.url.path}/enter")

    def respond() -> Response:
        return side_page(context, game_of(context, link), link.side, round, view)

    return unless_quiet(context, link, respond)


@router.get("/table/picture")
def picture(context: RequestContext, file: str, viewer: int, round: int | None = None) -> Response:
    """The board at the referee's table, as a file."""
    game = open_game(context, file)
    if viewer not in (PUBLIC, REFEREE):
        side_of(game, viewer)
    return picture_of(context, game, viewer, round)
