"""A side's page, for its player or for the referee: its report and its order form."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from starlette.responses import Response

from starkeel.core.errors import Refused, StarkeelError, Unusable
from starkeel.core.fields import Group, Values
from starkeel.core.text.document import Document
from starkeel.referee.game import Game
from starkeel.referee.orders.lapses import Lapse
from starkeel.referee.reports.report import orders_receipt
from starkeel.storage.order_intake import fingerprint
from starkeel.web.forms.controls import Control, as_text
from starkeel.web.forms.layout import mark_error
from starkeel.web.handling.context import RequestContext, no_news
from starkeel.web.pages.games import game_cache
from starkeel.web.pages.games.views import other_views, shown
from starkeel.web.rendering import link

MOVED_ON = (
    "the battle has moved on since that form was made, so it was not sent. Here is the new one."
)


class Draft(NamedTuple):
    """What a form holds, and the fingerprint of the stored orders that its user has `seen`."""

    typed: Values
    seen: str
    error: StarkeelError | None = None


class OrderForm(NamedTuple):
    controls: list[Control]
    echo: Document  # of the stored orders, if there are any
    error: StarkeelError | None
    seen: str
    stored: str  # their fingerprint
    is_saved: bool  # the form holds just what is stored
    lapses: Sequence[Lapse]

    @property
    def is_contested(self) -> bool:
        """Have other orders arrived since the form was filled in?"""
        return self.seen != self.stored


def side_page(
    context: RequestContext, game: Game, side: int, round: int | None, view: str, /, **query: str
) -> Response:
    """Until the battle is over, nothing here comes from beyond the side's own view. `query` is in
    its address.
    """
    if not context.is_post and context.has_seen(_news(game, side)) and not context.is_quick:
        return no_news()
    draft = _posted(context, game, side) if context.is_post else _stored(game, side)
    if draft.error:
        game = Game(game.store.path)  # somebody else may just have changed it

    # The script keeps the report that it has, unless the log has grown.
    has_report = context.is_quick and context.request.headers.get("x-news", "").startswith(
        f"{len(game.log.entries)} "
    )
    return context.page(
        "play.html",
        game=game,
        side=side,
        news=_news(game, side),
        turn=_turn(game),
        orders=_order_form(context, game, side, draft),
        views={"": "Your report", **other_views(game, side)},
        shown=None if has_report else shown(context, game, side, view, round),
        action=link(context.request.url.path, **query),
        query=query,
    )


def _news(game: Game, side: int) -> str:
    """Every side is told of each entry in the log, and of its own orders."""
    return f"{len(game.log.entries)} {fingerprint(game.orders(side))}"


def _turn(game: Game) -> str:
    """Names the state that orders must answer."""
    return str(game.log.in_force("start", "round")[-1].number)


def _stored(game: Game, side: int, error: StarkeelError | None = None) -> Draft:
    orders = game.orders(side)
    return Draft(orders or {}, fingerprint(orders), error)


def _posted(context: RequestContext, game: Game, side: int) -> Draft:
    """Do as the button says: "send", "keep" what is stored, or "replace FINGERPRINT"."""
    if context.text("turn") != _turn(game):
        return _stored(game, side, Refused(MOVED_ON))
    doing, _, chosen = context.text("do").partition(" ")
    if doing == "keep":
        return _stored(game, side)
    seen = chosen if doing == "replace" else context.text("seen")
    draft = Draft({}, seen)
    try:
        draft = Draft(context.typed, seen)
        if doing not in ("send", "replace"):
            return draft
        is_repeat = (
            game.locked and game.orders(side) is not None and _is_saved(game, side, draft.typed)
        )
        if not is_repeat:
            game.give(side, draft.typed, seen=seen)
        return _stored(game, side)
    except StarkeelError as refusal:
        return draft._replace(error=_without_path(refusal, game))


def _without_path(error: StarkeelError, game: Game) -> StarkeelError:
    """Players are not told where the referee keeps the game."""
    path = str(game.store.path)
    if path not in error.problem:
        return error
    return Refused(error.problem.replace(path, "the game"), remedy=error.remedy)


def _order_form(context: RequestContext, game: Game, side: int, draft: Draft) -> OrderForm:
    stored = game.orders(side)
    is_saved = _is_saved(game, side, draft.typed)
    seen = fingerprint(stored) if is_saved or stored is None else draft.seen

    # Mark each stored order that has become impossible, for as long as the form still holds it.
    forms = game_cache.forms(game, side)
    lapses = game.lapses(side)
    marked = [each for each in lapses if _at(draft.typed, each.path) == _at(stored, each.path)]
    first_fault = draft.error or (Unusable(marked[0].text, *marked[0].path) if marked else None)
    fields = [
        Group(name, "on standing orders", fields=form, default={}) for name, form in forms.items()
    ]
    controls = context.controls(fields, draft.typed, first_fault) if fields else []
    for lapse in marked:
        mark_error(controls, lapse.path, lapse.text)

    understood = (
        ()
        if stored is None
        else orders_receipt(game.sides[side], game.round + 1, stored, list(forms), lapses)
    )
    return OrderForm(controls, understood, draft.error, seen, fingerprint(stored), is_saved, marked)


def _is_saved(game: Game, side: int, typed: Values) -> bool:
    stored = game.orders(side)
    if _as_typed(typed) == _as_typed(stored or {}):
        return True
    try:
        return stored is not None and game.understand(side, typed) == stored
    except StarkeelError:
        return False


def _as_typed(value: object) -> object:
    """Orders as a form sends them: all is text, and what is empty is left out."""
    if isinstance(value, Mapping):
        table = {key: _as_typed(item) for key, item in value.items()}
        return {key: item for key, item in table.items() if item}
    if isinstance(value, list):
        return [_as_typed(item) for item in value]
    return as_text(value)


def _at(orders: object, path: Sequence[str | int]) -> object:
    for key in path:
        orders = orders.get(key) if isinstance(orders, Mapping) else None
    return _as_typed(orders)
