"""A side's order form, for its player or for the referee."""

from typing import NamedTuple

from starkeel.core.document import Document
from starkeel.core.errors import Refused, StarkeelError
from starkeel.core.fields import Group
from starkeel.referee.game import Game
from starkeel.referee.reports import echo
from starkeel.web.forms.controls import Control, controls
from starkeel.web.visit import Visit


class OrderForm(NamedTuple):
    """`turn` names the state that the orders answer. `sent` is whether the referee has just what the form holds."""

    controls: list[Control]
    turn: str
    sent: bool
    echo: Document
    error: StarkeelError | None


def order_form(visit: Visit, game: Game, side: int) -> OrderForm:
    """Send the orders if that button was pressed. Nothing here comes from beyond the side's own view."""
    turn, forms = str(game.log.standing("start", "round")[-1].number), game.forms(side)
    typed, sent, error = game.orders(side) or {}, True, None
    try:
        if visit.request.method == "POST":
            if visit.text("turn") != turn:
                raise Refused(
                    "the battle has moved on since that form was made, so it was not sent. Here is the new one."
                )
            typed, sent = visit.typed, False
            if visit.text("do") == "send":
                typed, sent = game.give(side, typed), True
    except StarkeelError as refusal:
        place = str(game.store.path)  # which is not for players to know
        error = Refused(str(refusal).replace(place, "the game")) if place in str(refusal) else refusal
    given = game.orders(side)
    fields = [Group(name, "on standing orders", fields=form, default={}) for name, form in forms.items()]
    understood = () if given is None else echo(game.sides[side], game.round + 1, given, list(forms))
    return OrderForm(controls(fields, typed, error), turn, sent, understood, error)
