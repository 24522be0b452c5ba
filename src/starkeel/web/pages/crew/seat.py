"""The page of one seat: its station's form, its dice, and what the rest of the crew have chosen."""

from collections.abc import Sequence
from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.responses import Response

from starkeel.core.battle.crew import StationAction
from starkeel.core.errors import StarkeelError, Unusable
from starkeel.core.fields import Values
from starkeel.referee.crew.reports import SeatReport
from starkeel.referee.crew.seating import CrewTable
from starkeel.referee.dice.real_dice import parse_faces
from starkeel.referee.game import Game
from starkeel.referee.live.seats import Seat
from starkeel.storage.order_intake import fingerprint
from starkeel.web.forms.controls import Control
from starkeel.web.forms.reading import DAMAGED, change
from starkeel.web.handling.context import RequestContext, no_news, redirect
from starkeel.web.handling.quiet_polls import unless_quiet
from starkeel.web.handling.routing import Router
from starkeel.web.pages.crew.codes import link_with_code
from starkeel.web.pages.games import boards
from starkeel.web.pages.games.play import game_of
from starkeel.web.pages.games.table import open_game
from starkeel.web.rendering import link
from starkeel.web.wording import without_path

router = Router()
NO_SUCH_CODE = "No seat has that code. Check it, or ask the referee for a new one."


class Card(NamedTuple):
    """An action, with the value of the button that adds it or takes it out."""

    action: StationAction
    button: str
    controls: Sequence[Control] = ()


@router.get_or_post("/seat", for_anyone=True)
def join(context: RequestContext) -> Response:
    context.need_server()
    if not context.is_post:
        return context.page("crew/sign_in.html", error="")
    found = link_with_code(context.site.links, context.text("token"))
    if not found:
        return context.page("crew/sign_in.html", 403, error=NO_SUCH_CODE)
    return context.let_in(found)


@router.get_or_post("/seat/{id}", for_anyone=True)
def own_seat(context: RequestContext, id: str, view: str = "") -> Response:
    found = context.site.links.find(id, context.link_token)
    if not found or not found.seat:
        error = "This seat opens only with its code, which the referee may have withdrawn."
        return context.page("crew/sign_in.html", 403, error=error)

    def respond() -> Response:
        game = game_of(context, found)
        if found.seat not in game.file.taken_seats:
            raise HTTPException(403, "The referee has freed this seat.")
        return seat_page(context, game, found.seat, view)

    return unless_quiet(context, found, respond)


@router.get_or_post("/table/seat")
def any_seat(context: RequestContext, file: str, seat: str, view: str = "") -> Response:
    return seat_page(context, open_game(context, file), seat, view, file=file, seat=seat)


def seat_page(
    context: RequestContext, game: Game, key: str, view: str, /, **query: str
) -> Response:
    """The page, whose address has this `query`. It shows only what the seat's side may know."""
    crew = game.crew
    if not context.is_post and context.has_seen(news_of(game, key)):
        return no_news()
    seat = crew.seat_with_key(key)
    if view == "picture":
        return boards.picture_of(context, game, seat.side, None)

    error = None
    if context.is_post:
        position = crew.position
        try:
            _act(context, crew, seat)
        except StarkeelError as refusal:
            error = without_path(refusal, game.store, "game")
        if not error and crew.position != position:
            return redirect(context.request.url.path, **query)

    report = _report(context, crew, seat)
    chosen = [_chosen_card(context, report, each) for each in report.chosen]
    address = link(context.request.url.path, **query)
    return context.page(
        "crew/seat.html",
        game=game,
        report=report,
        position=crew.position,
        news=news_of(game, key),
        chosen=chosen,
        cards=[_card(action) for action in report.form.open] if report.form else [],
        fixed=_without_details(report),
        is_saved=report.orders == report.stored,
        error=error,
        board=boards.board_json(game, seat.side, None, address, takes_orders=False),
        action=address,
        query=query,
    )


def news_of(game: Game, key: str) -> str:
    """Changes with the log, with each step of a live round, and with what this crew has chosen."""
    file = game.file
    seat = game.crew.seat_with_key(key)
    mates = {each: note for each, note in file.taken_seats.items() if each.startswith(seat.tag)}
    ready = [file.notes.get(file.ready_key(each)) for each in mates]
    aboard = (game.orders(seat.side) or {}).get(seat.ship)
    modifiers = [step for step in file.script.in_force if step.get("tag") == seat.tag]
    known = {"mates": mates, "ready": ready, "orders": aboard, "modifiers": modifiers}
    return f"{len(game.log.entries)} {file.script.moment} {fingerprint(known)}"


def _act(context: RequestContext, crew: CrewTable, seat: Seat) -> None:
    seen = context.text("position") or "none"
    match context.text("do"):
        case "send":
            crew.give(seat, _draft(context), seen=seen)
        case "roll":
            crew.roll(seat, typed_faces(context), seen=seen)
        case "roll for me":
            crew.roll(seat, seen=seen)
        case "own dice" | "computer dice" as dice:
            crew.take(seat, real_dice=dice == "own dice")


def typed_faces(context: RequestContext) -> list[int]:
    faces = parse_faces(context.text("faces"))
    if not faces:
        raise Unusable("give the number that each die shows")
    return faces


def _draft(context: RequestContext) -> Values:
    """The orders that the form holds, or those of the action that was just tapped."""
    details = dict(context.typed)
    fixed = details.pop("fixed", {})
    tapped = details.pop("tapped", None)
    if not isinstance(fixed, dict) or not isinstance(tapped, dict | None):
        raise Unusable(DAMAGED)
    return fixed | details if tapped is None else tapped


def _report(context: RequestContext, crew: CrewTable, seat: Seat) -> SeatReport:
    """A form that was filled in for another turn, or for other ships, gives way to a new one."""
    if context.is_post and context.text("position") == crew.position:
        try:
            return crew.station(seat, _draft(context))
        except Unusable:
            pass
    return crew.station(seat)


def _card(action: StationAction) -> Card:
    return Card(action, change("set", ("tapped",), action.toggled))


def _chosen_card(context: RequestContext, report: SeatReport, action: StationAction) -> Card:
    controls = []
    for label, field in action.details.items():
        typed = {key: value for key, value in report.orders.items() if key == field.key}
        (control,) = context.controls([field], typed, None)
        control.label = label
        controls.append(control)
    return _card(action)._replace(controls=controls)


def _without_details(report: SeatReport) -> Values:
    """The orders that no control holds."""
    held = {field.key for action in report.chosen for field in action.details.values()}
    return {key: value for key, value in report.orders.items() if key not in held}
