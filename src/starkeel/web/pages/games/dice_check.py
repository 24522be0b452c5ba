"""Checking the dice: of an export that anyone brings, or of a finished game that is played here."""

from starlette.exceptions import HTTPException
from starlette.responses import Response

from starkeel.core.errors import StarkeelError, Unusable
from starkeel.referee import exports
from starkeel.referee.game import Game
from starkeel.web.handling.context import RequestContext, download
from starkeel.web.handling.guard import BODY_BYTES
from starkeel.web.handling.routing import Router
from starkeel.web.pages.games import play, table
from starkeel.web.workspace.folder import file_name

router = Router()
NO_LINK = "Open your secret link to the battle first."
UPLOAD_BYTES = BODY_BYTES * 3 // 4  # the rest of a request is left for the posts


@router.get_or_post("/check", for_anyone=True)
def check_an_upload(context: RequestContext) -> Response:
    if not context.is_post:
        return _page(context)
    try:
        upload = context.upload(UPLOAD_BYTES)
        if upload is None:
            raise Unusable(
                "choose the export: the .json file that the referee gives out "
                "when the battle is over"
            )
    except Unusable as error:
        return _page(context, error=error)
    name, text = upload
    return _check_export(context, text, name)


@router.get_or_post("/table/check")
def check_as_referee(context: RequestContext, file: str) -> Response:
    return _check_game(context, _if_over(table.open_game(context, file)))


@router.get_or_post("/play/{id}/check", for_anyone=True)
def check_as_player(context: RequestContext, id: str) -> Response:
    return _check_game(context, _players_game(context, id))


@router.post("/play/{id}/export", for_anyone=True)
def export_for_player(context: RequestContext, id: str) -> Response:
    return _download_export(_players_game(context, id))


@router.get_or_post("/seat/{id}/check", for_anyone=True)
def check_from_a_seat(context: RequestContext, id: str) -> Response:
    return _check_game(context, _seats_game(context, id))


@router.post("/seat/{id}/export", for_anyone=True)
def export_for_a_seat(context: RequestContext, id: str) -> Response:
    return _download_export(_seats_game(context, id))


def _download_export(game: Game) -> Response:
    return download(file_name(game.title_for(), ".json"), exports.export(game))


def _players_game(context: RequestContext, id: str) -> Game:
    found = play.open_link(context, id, context.link_token)
    if not found:
        raise HTTPException(403, NO_LINK)
    _, game = found
    return _if_players_may_know(game)


def _seats_game(context: RequestContext, id: str) -> Game:
    link = context.site.links.find(id, context.link_token)
    if not link or not link.seat:
        raise HTTPException(403, NO_LINK)
    return _if_players_may_know(play.game_of(context, link))


def _if_players_may_know(game: Game) -> Game:
    if game.setup.in_campaign:
        raise HTTPException(
            403,
            "This battle is part of a campaign, and its export would show what the empires hide.",
        )
    return _if_over(game)


def _if_over(game: Game) -> Game:
    if not game.over:
        raise HTTPException(403, "The dice can be checked once the battle is over.")
    return game


def _check_game(context: RequestContext, game: Game) -> Response:
    return _check_export(context, exports.export_text(game), "this game", game)


def _check_export(
    context: RequestContext, export: str, label: str, game: Game | None = None
) -> Response:
    try:
        verdict = context.site.dice_checks.check(export, label, context.text("posts"))
    except StarkeelError as error:
        return _page(context, game=game, error=error)
    return _page(context, game=game, result=verdict)


def _page(context: RequestContext, **variables: object) -> Response:
    blank = {"game": None, "result": None, "error": None}
    return context.page("games/dice.html", upload_bytes=UPLOAD_BYTES, **(blank | variables))
