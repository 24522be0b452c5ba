"""What a game's page shows a viewer: a report, odds, or at the end the full log."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from starkeel.core.battle.scene import REFEREE
from starkeel.core.errors import StarkeelError
from starkeel.core.text.document import Document, Paragraph
from starkeel.referee.game import Game
from starkeel.referee.reports.report import Report
from starkeel.web.handling.context import RequestContext
from starkeel.web.pages.games import game_cache
from starkeel.web.pages.games.boards import board_json
from starkeel.web.rendering import link
from starkeel.web.wording import message_text


class Pick(NamedTuple):
    """A list to choose from."""

    key: str
    options: Sequence[str]
    chosen: str


class GameView(NamedTuple):
    view: str  # "odds", "full" or, for a report, nothing
    document: Document
    round: int | None = None
    picks: Sequence[Pick] = ()
    report: Report | None = None  # that the document was made from
    board: Markup = Markup()  # its JSON

    @property
    def post(self) -> Document:
        """What to copy for a forum. A report has its map in text there, and is cut to fit."""
        return self.report.document() if self.report else self.document


def other_views(game: Game, viewer: int) -> dict[str, str]:
    """What the viewer may read besides reports, with the names of the tabs."""
    if not game.over:
        return {"odds": "Odds"}
    if game.setup.in_campaign and viewer != REFEREE:
        return {}
    return {"full": "Full log"}


def game_view(
    context: RequestContext,
    game: Game,
    viewer: int,
    view: str,
    round: int | None,
    side_address: str = "",
) -> GameView:
    """The view that was asked for if the viewer may have it, or else the viewer's report.

    A side's own page, which takes its orders, gives its address.
    """
    if round is not None:
        round = min(round, game.round)  # it may have been undone
    address = side_address or link("/table/picture", file=context.query("file"), viewer=viewer)
    board = board_json(game, viewer, round, address, takes_orders=bool(side_address))
    return _reading(context, game, viewer, view, round)._replace(board=board)


def _reading(
    context: RequestContext, game: Game, viewer: int, view: str, round: int | None
) -> GameView:
    allowed = other_views(game, viewer)
    rolls = bool(context.query("rolls"))
    if view == "full" and view in allowed:
        log = game_cache.whole_log(game, rolls)
        return GameView(view, log.page_document(), report=log)
    if view == "odds" and view in allowed:
        return _odds(context, game, viewer)
    report = Report(game.history, viewer, round=round, rolls=rolls)
    return GameView("", report.page_document(), report.last, report=report)


def _odds(context: RequestContext, game: Game, viewer: int) -> GameView:
    def pick(key: str, options: Sequence[str]) -> Pick:
        asked = context.query(key)
        return Pick(key, options, asked if asked in options else options[0])

    enemies = game_cache.enemies(game, viewer)
    if not any(enemies.values()):
        return GameView("odds", [Paragraph("No enemy is in sight.", "quiet")])
    ship = pick("ship", [name for name in enemies if enemies[name]])
    target = pick("target", enemies[ship.chosen])
    try:
        document = game_cache.odds(game, viewer, ship.chosen, target.chosen)
    except StarkeelError as refusal:
        document = [Paragraph(message_text(refusal), "warning")]
    return GameView("odds", document, picks=(ship, target))
