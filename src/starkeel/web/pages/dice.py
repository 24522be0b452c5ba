"""Checking the dice: of an export that anyone brings, or of a finished game that is played here."""

from fastapi import APIRouter, HTTPException, Response

from starkeel.core.errors import StarkeelError, Unusable
from starkeel.referee import exports
from starkeel.referee.game import Game
from starkeel.web.handling.context import Anyone, Referee, RequestContext, download
from starkeel.web.handling.guard import BODY_BYTES
from starkeel.web.jobs.dice_checks import check_apart
from starkeel.web.pages import play, table
from starkeel.web.workspace.library import file_name

router = APIRouter()
UPLOAD_BYTES = BODY_BYTES * 3 // 4  # the rest of a request is left for the posts


@router.api_route("/check", methods=["GET", "POST"])
def check_an_upload(visit: Anyone) -> Response:
    if visit.request.method == "GET":
        return _page(visit)
    try:
        upload = visit.upload(UPLOAD_BYTES)
        if upload is None:
            raise Unusable(
                "choose the export: the .json file that the referee gives out when the battle is over"
            )
    except Unusable as error:
        return _page(visit, error=error)
    name, text = upload
    return _checked(visit, text, name)


@router.api_route("/table/check", methods=["GET", "POST"])
def check_as_referee(visit: Referee, file: str) -> Response:
    return _check_game(visit, _finished(table.open_game(visit, file)))


@router.api_route("/play/{id}/check", methods=["GET", "POST"])
def check_as_player(visit: Anyone, id: str) -> Response:
    return _check_game(visit, _players_game(visit, id))


@router.post("/play/{id}/export")
def export_for_player(visit: Anyone, id: str) -> Response:
    game = _players_game(visit, id)
    return download(file_name(game.title_for(), ".json"), exports.export(game))


def _players_game(visit: RequestContext, id: str) -> Game:
    """The game at this seat, if its players may now know all of it."""
    found = play.seated(visit, id, visit.request.cookies.get(play.COOKIE, ""))
    if not found:
        raise HTTPException(403, "Open your secret link to the battle first.")
    _, game = found
    if game.setup.in_campaign:
        raise HTTPException(
            403,
            "This battle is part of a campaign, and its export would show what the empires hide.",
        )
    return _finished(game)


def _finished(game: Game) -> Game:
    if not game.over:
        raise HTTPException(403, "The dice can be checked once the battle is over.")
    return game


def _check_game(visit: RequestContext, game: Game) -> Response:
    return _checked(visit, exports.export_text(game), "this game", game)


def _checked(visit: RequestContext, export: str, label: str, game: Game | None = None) -> Response:
    try:
        return _page(visit, game=game, result=check_apart(export, label, visit.text("posts")))
    except StarkeelError as error:
        return _page(visit, game=game, error=error)


def _page(visit: RequestContext, **context: object) -> Response:
    blank = {"game": None, "result": None, "error": None}
    return visit.page("dice.html", upload_bytes=UPLOAD_BYTES, **(blank | context))
