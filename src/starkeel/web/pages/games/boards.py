"""What the board of a game's page is given: its JSON, its picture, and advice on orders."""

import json
from typing import Any

from markupsafe import Markup
from starlette.responses import Response

from starkeel.core.battle.scene import PUBLIC
from starkeel.referee.board.order_facts import order_facts
from starkeel.referee.game import Game
from starkeel.referee.reports.report import Report
from starkeel.web.board_data import picture_choices, script_json, side_notes
from starkeel.web.cache import Cache
from starkeel.web.handling.context import RequestContext, download
from starkeel.web.pages.games import game_cache

MOST_KEPT = 256  # one for each player of a busy server
_boards = Cache(MOST_KEPT)
_advice = Cache(MOST_KEPT)


def board_json(
    game: Game, viewer: int, round: int | None, address: str, *, takes_orders: bool
) -> Markup:
    """The picture and the advice are asked for at `address`."""

    def work_out() -> Markup:
        report = Report(game.history, viewer, round=round)
        joined = f"{address}{'&' if '?' in address else '?'}"
        picture = (
            f"{joined}view=picture" if round is None else f"{joined}view=picture&round={round}"
        )
        own = None if viewer == PUBLIC else {"url": picture}
        data: dict[str, Any] = {
            "board": report.board().data(),
            "pictures": picture_choices(report.last, {"url": f"{picture}&public=yes"}, own),
            "news": _latest_news(game, viewer),
            "version": len(game.log.entries),
        }
        if takes_orders:
            data |= side_notes(game, report)
            data["isSolo"] = game.setup.computer.solo
        if takes_orders and report.last < game.round:
            data["isPast"] = True
        elif takes_orders and not game.over:
            data["facts"] = order_facts(game.history, viewer, game_cache.forms(game, viewer))
            data["adviceUrl"] = f"{joined}view=advice"
        return script_json(data)

    key = (game.log.entries[-1].seal, viewer, round, address, takes_orders)
    return _boards.recall(key, work_out)


def _latest_news(game: Game, viewer: int) -> str:
    """A page announces this sentence when it changes."""
    if game.over:
        return Report(game.history, viewer).outcome
    for entry in reversed(game.log.entries):
        if entry.kind == "undo":
            return f"The referee took back {entry['text']}."
        if entry.kind == "round":
            return f"Round {entry['round']} has been played."
    return ""


def picture_of(context: RequestContext, game: Game, viewer: int, round: int | None) -> Response:
    """The viewer's board as an SVG file, or the public's if the address asks for that."""
    report = Report(game.history, PUBLIC if context.query("public") else viewer, round=round)
    return download(f"round-{report.last}.svg", report.board().svg())


def advice_for(game: Game, side: int, target: str) -> Response:
    """One part of a side's advice, so that the odds need not wait for the rest.

    The `target` is an enemy's tag, or "nearest", which also gives the orders to repeat. With none,
    the answer is the orders that contradict each other.
    """
    from starkeel.referee.board import advice  # slow to import

    def work_out() -> str:
        forms = game_cache.forms(game, side)
        found: dict[str, Any]
        if target == "nearest":
            found = {
                "odds": advice.odds_table(game.history, side, forms),
                "repeat": advice.orders_to_repeat(game.history, side),
            }
        elif target:
            found = {"odds": advice.odds_table(game.history, side, forms, target)}
        else:
            found = advice.clash_table(game.history, side, forms)
        return json.dumps({**found, "version": len(game.log.entries)})

    text = _advice.recall((game.log.entries[-1].seal, side, target), work_out)
    return Response(text, media_type="application/json")
