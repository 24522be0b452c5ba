"""A side's page, for its player or for the referee: its board, its orders and its report."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from starlette.responses import Response

from starkeel.core.errors import Refused, StarkeelError, Unusable
from starkeel.core.fields import Field, Group, Values
from starkeel.core.text.document import Document
from starkeel.referee.game import Game
from starkeel.referee.orders.lapses import Lapse
from starkeel.referee.reports.waiting_orders import orders_receipt
from starkeel.referee.state.versions import last_round_entry
from starkeel.reports.ships.scenarios import victory_terms
from starkeel.storage.order_intake import fingerprint
from starkeel.web.forms.controls import Control, as_text
from starkeel.web.forms.layout import mark_error
from starkeel.web.forms.reading import DAMAGED, read_form
from starkeel.web.handling.context import RequestContext, no_news, redirect
from starkeel.web.hosting_news import players_news
from starkeel.web.pages.games import game_cache
from starkeel.web.pages.games.boards import advice_for, picture_of
from starkeel.web.pages.games.solo import address_to_play_again
from starkeel.web.pages.games.views import game_view, other_views
from starkeel.web.rendering import link
from starkeel.web.stale_pages import check_fresh
from starkeel.web.wording import without_path

MOVED_ON = (
    "the battle has moved on since that form was made, so it was not sent. Here is the new one."
)

PLAYED_ALREADY = "that round has been played already. This is how the battle stands now."
SOLO_BUTTONS = ("play", "run", "end")
RUN_ROUNDS = 5


class OrderDraft(NamedTuple):
    """What a form holds, and the fingerprint of the stored orders that its user has `seen`."""

    typed: Values
    seen: str
    error: StarkeelError | None = None


class OrderPanel(NamedTuple):
    has_ships: bool  # that can be given orders
    entered: str  # as JSON, for the board
    controls: list[Control]  # of the plain form, if that was asked for
    receipt: Document  # of the stored orders, if there are any
    error: StarkeelError | None
    seen: str
    stored: str  # their fingerprint
    is_saved: bool  # the form holds just what is stored
    lapses: Sequence[Lapse]

    @property
    def is_at_fault(self) -> bool:
        """Is the error about the orders themselves, so that changing them may mend it?"""
        return isinstance(self.error, Unusable) and bool(self.error.path)

    @property
    def is_contested(self) -> bool:
        """Have other orders arrived since the form was filled in?"""
        return self.seen != self.stored


def side_page(
    context: RequestContext, game: Game, side: int, round: int | None, view: str, /, **query: str
) -> Response:
    """The page, whose address has this `query`.

    Until the battle is over, nothing on it comes from beyond the side's own view.
    """
    if view == "picture":
        return picture_of(context, game, side, round)
    if view == "advice":
        return advice_for(game, side, context.query("target"))
    if not context.is_post and context.has_seen(_news(game, side)) and not context.is_quick:
        return no_news()
    draft = _stored_draft(game, side)
    is_solo = game.setup.computer.solo and side not in game.setup.computer.sides
    if context.is_post and is_solo and context.text("do") in SOLO_BUTTONS:
        draft = _act_alone(context, game, side)
        if not draft.error:
            return redirect(context.request.url.path, **query, plain=context.query("plain"))
    elif context.is_post:
        draft = _act(context, game, side)
    if draft.error:
        game = Game(game.store.path)  # somebody else may just have changed it

    # The script keeps the report that it has, unless the log has grown.
    address = link(context.request.url.path, **query)
    is_plain = bool(context.query("plain"))
    shown = None
    if not (context.is_quick and context.news_seen.startswith(f"{len(game.log.entries)} ")):
        shown = game_view(context, game, side, view, round, address)
    return context.page(
        "games/play.html",
        game=game,
        side=side,
        news=_news(game, side),
        turn=_turn(game),
        is_solo=is_solo,
        again=address_to_play_again(game) if is_solo and game.over else "",
        run_rounds=RUN_ROUNDS,
        orders=_order_panel(context, game, side, draft, is_plain),
        is_plain=is_plain,
        victory_terms=victory_terms(game.setup.scenario) if game.setup.scenario else [],
        back=getattr(context.request.state, "back", None),
        views={"": "Your report", **other_views(game, side)},
        shown=shown,
        action=link(context.request.url.path, **query, plain=context.query("plain")),
        query=query,
    )


def _news(game: Game, side: int) -> str:
    """Every side is told of each entry in the log, and of its own orders."""
    orders = fingerprint(game.orders(side))
    return f"{len(game.log.entries)} {orders} {game.file.is_live} {players_news(game)}"


def _turn(game: Game) -> str:
    """The number of the log entry that left the state which orders must answer."""
    return str(last_round_entry(game.log).number)


def _stored_draft(game: Game, side: int) -> OrderDraft:
    orders = game.orders(side)
    return OrderDraft(orders or {}, fingerprint(orders))


def _entered(context: RequestContext) -> Values:
    """The board keeps its orders as JSON in one input, and the plain form has an input for each."""
    from_board = read_form([("json:orders", context.text("orders"))]).get("orders", {})
    if not isinstance(from_board, dict):
        raise Unusable(DAMAGED)
    return from_board | context.typed


def _act(context: RequestContext, game: Game, side: int) -> OrderDraft:
    """Do as the button says: "send", "keep" what is stored, or "replace FINGERPRINT"."""
    try:
        check_fresh(context.text("turn"), _turn(game), MOVED_ON)
    except Refused as refusal:
        return _stored_draft(game, side)._replace(error=refusal)
    action, _, overruled = context.text("do").partition(" ")
    if action == "keep":
        return _stored_draft(game, side)

    seen = overruled if action == "replace" else context.text("seen")
    typed: Values = {}
    try:
        typed = _entered(context)
        if action not in ("send", "replace"):
            # Orders from the board are checked as they are given. A box may be half typed.
            if context.text("orders") and typed and not game.locked and not game.lapses(side):
                game.understand(side, typed)
            return OrderDraft(typed, seen)
        # Sending the same orders again after the lock is no mistake.
        is_locked_in = game.locked and game.orders(side) is not None
        if not (is_locked_in and _is_saved(game, side, typed)):
            game.give(side, typed, seen=seen)
    except StarkeelError as refusal:
        return OrderDraft(typed, seen, without_path(refusal, game.store, "game"))
    return _stored_draft(game, side)


def _act_alone(context: RequestContext, game: Game, side: int) -> OrderDraft:
    """With no referee, the buttons "play" a round, "run" on for several, or "end" the battle."""
    action = context.text("do")
    typed: Values = {}
    try:
        check_fresh(context.text("turn"), _turn(game), PLAYED_ALREADY)
        if action == "end":
            game.end()
        else:
            typed = _entered(context)
            game.play(side, typed, rounds=RUN_ROUNDS if action == "run" else 1)
    except StarkeelError as refusal:
        # Of two taps at once, the one that is saved second fails.
        now = Game(game.store.path)
        if now.over or _turn(now) != context.text("turn"):
            return _stored_draft(now, side)._replace(error=Refused(PLAYED_ALREADY))
        return OrderDraft(typed, context.text("seen"), without_path(refusal, game.store, "game"))
    return _stored_draft(game, side)


def _order_panel(
    context: RequestContext, game: Game, side: int, draft: OrderDraft, is_plain: bool
) -> OrderPanel:
    stored = game.orders(side)
    is_saved = _is_saved(game, side, draft.typed)
    seen = fingerprint(stored) if is_saved or stored is None else draft.seen

    # Mark each stored order that has become impossible, for as long as the form still holds it.
    forms = game_cache.forms(game, side)
    lapses = game.lapses(side)
    marked = []
    for lapse in lapses:
        if _order_at(draft.typed, lapse.path) == _order_at(stored, lapse.path):
            marked.append(lapse)
    controls = _plain_form(context, forms, draft, marked) if is_plain and forms else []

    receipt: Document = ()
    if stored is not None:
        receipt = orders_receipt(game.sides[side], game.round + 1, stored, list(forms), lapses)

    # The board leaves those out, as it has no way to show them.
    entered = draft.typed
    if marked and draft.typed == stored:
        entered, _ = game.history.split_orders(side, draft.typed)
    return OrderPanel(
        has_ships=bool(forms),
        entered=json.dumps(entered),
        controls=controls,
        receipt=receipt,
        error=draft.error,
        seen=seen,
        stored=fingerprint(stored),
        is_saved=is_saved,
        lapses=marked,
    )


def _plain_form(
    context: RequestContext,
    forms: Mapping[str, Sequence[Field]],
    draft: OrderDraft,
    lapses: Sequence[Lapse],
) -> list[Control]:
    """For a browser without scripts."""
    first_fault = draft.error
    if lapses and not first_fault:
        first_fault = Unusable(lapses[0].text, *lapses[0].path)
    fields = [
        Group(name, "on standing orders", fields=form, default={}) for name, form in forms.items()
    ]
    controls = context.controls(fields, draft.typed, first_fault)
    for lapse in lapses:
        mark_error(controls, lapse.path, lapse.text)
    return controls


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


def _order_at(orders: object, path: Sequence[str | int]) -> object:
    for key in path:
        orders = orders.get(key) if isinstance(orders, Mapping) else None
    return _as_typed(orders)
