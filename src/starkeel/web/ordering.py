"""A side's page, for its player or for the referee: its report and its order form."""

from typing import NamedTuple

from fastapi import Response

from starkeel.core.document import Document
from starkeel.core.errors import Refused, StarkeelError
from starkeel.core.fields import Group
from starkeel.referee.game import Game
from starkeel.referee.reports import echo
from starkeel.web import kept
from starkeel.web.forms.controls import Control
from starkeel.web.rendering import link
from starkeel.web.showing import other_views, shown
from starkeel.web.visit import Visit, no_news


class OrderForm(NamedTuple):
    """`sent` is whether the referee has just what the form holds."""

    controls: list[Control]
    sent: bool
    echo: Document
    error: StarkeelError | None


def side_page(visit: Visit, game: Game, side: int, round: int | None, view: str, /, **query: str) -> Response:
    """Until the battle is over, nothing here comes from beyond the side's own view. `query` is in its address."""
    news = game.log.entries[-1].number  # every side is told of each entry
    is_current = visit.has_seen(news)
    if is_current and not visit.is_quick:
        return no_news()
    turn = str(game.log.standing("start", "round")[-1].number)
    return visit.page(
        "play.html",
        game=game,
        side=side,
        news=news,
        turn=turn,
        orders=_order_form(visit, game, side, turn),
        views={"": "Your report", **other_views(game, side)},
        shown=None if is_current else shown(visit, game, side, view, round),
        action=link(visit.request.url.path, **query),
        query=query,
    )


def _order_form(visit: Visit, game: Game, side: int, turn: str) -> OrderForm:
    """Send the orders if that button was pressed. `turn` names the state that they must answer."""
    typed, sent, error = game.orders(side) or {}, True, None
    try:
        if visit.request.method == "POST":
            if visit.text("turn") != turn:
                raise Refused(
                    "the battle has moved on since that form was made, so it was not sent. Here is the new one."
                )
            typed, sent = visit.typed, visit.text("do") == "unchanged"
            if visit.text("do") == "send":
                typed, sent = game.give(side, typed), True
    except StarkeelError as refusal:
        place = str(game.store.path)  # which is not for players to know
        error = Refused(str(refusal).replace(place, "the game")) if place in str(refusal) else refusal
    forms, given = kept.forms(game, side), game.orders(side)
    fields = [Group(name, "on standing orders", fields=form, default={}) for name, form in forms.items()]
    understood = () if given is None else echo(game.sides[side], game.round + 1, given, list(forms))
    return OrderForm(visit.controls(fields, typed, error), sent, understood, error)
