"""What a game's page shows a viewer: a report, odds, or at the end the full log."""

from collections.abc import Sequence
from typing import NamedTuple

from starkeel.core.battle.scene import REFEREE
from starkeel.core.errors import StarkeelError
from starkeel.core.text.document import Document, Paragraph
from starkeel.referee.game import Game
from starkeel.referee.reports.report import Report
from starkeel.web.handling.context import RequestContext
from starkeel.web.pages.games import game_cache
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
    context: RequestContext, game: Game, viewer: int, view: str, round: int | None
) -> GameView:
    """The view that was asked for if the viewer may have it, or else the viewer's report."""
    allowed = other_views(game, viewer)
    rolls = bool(context.query("rolls"))
    if view == "full" and view in allowed:
        log = game_cache.whole_log(game, rolls)
        return GameView(view, log.document(pictures=True), report=log)
    if view == "odds" and view in allowed:
        return _odds(context, game, viewer)
    if round is not None:
        round = min(round, game.round)  # it may have been undone
    report = Report(game.history, viewer, round=round, rolls=rolls)
    return GameView("", report.document(pictures=True), report.last, report=report)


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
