"""The referee's page for crews: giving out seats, and running a live round."""

from starlette.responses import Response

from starkeel.core.errors import StarkeelError, Unusable
from starkeel.referee.crew.seating import AMOUNT
from starkeel.referee.game import Game
from starkeel.referee.live.seats import Seat
from starkeel.storage.order_intake import fingerprint
from starkeel.web.forms.reading import DAMAGED
from starkeel.web.handling.context import RequestContext, no_news, redirect
from starkeel.web.handling.routing import Router
from starkeel.web.pages.crew.codes import new_code
from starkeel.web.pages.crew.seat import typed_faces
from starkeel.web.pages.games.table import open_game

router = Router()


@router.get_or_post("/table/seats")
def seats_table(context: RequestContext, file: str) -> Response:
    game = open_game(context, file)
    error = None
    if context.is_post:
        try:
            _act(context, file, game)
            return redirect("/table/seats", file=file)
        except StarkeelError as refusal:
            error = refusal
    elif context.has_seen(_news(game)):
        return no_news()
    return context.page(
        "crew/seats.html",
        file=file,
        game=game,
        report=game.crew.report(),
        position=game.crew.position,
        links=context.site.links.seats_of(file, game),
        news=_news(game),
        error=error,
    )


def _news(game: Game) -> str:
    return f"{len(game.log.entries)} {fingerprint(game.file.notes)}"


def _act(context: RequestContext, file: str, game: Game) -> None:
    crew = game.crew
    seen = context.text("position") or "none"
    action, _, key = context.text("do").partition(" ")
    match action:
        case "begin":
            crew.begin(turns=key != "dice", seen=seen)
        case "roll":
            crew.roll(crew.seat_with_key(key), typed_faces(context), seen=seen)
        case "roll-for":
            crew.roll(crew.seat_with_key(key), seen=seen)
        case "act-for":
            seat = crew.seat_with_key(key)
            crew.give(seat, crew.station(seat).orders, seen=seen)
        case "back":
            crew.take_back(seen=seen)
        case "finish":
            crew.finish(seen=seen)
        case "call-off":
            crew.call_off(seen=seen)
        case "modify":
            _modify(context, game)
        case "seat" | "real-dice":
            seat = crew.take(crew.seat_with_key(key), real_dice=action == "real-dice")
            context.site.links.add_seat(file, game, seat.side, seat.key, new_code())
        case "free":
            crew.free(crew.seat_with_key(key))
            if link := context.site.links.seats_of(file, game).get(key):
                context.site.links.revoke(link)
        case _:
            raise Unusable(DAMAGED)


def _modify(context: RequestContext, game: Game) -> None:
    """`who` is a seat's key, with "crew" before it for all who are aboard that seat's ship."""
    who = context.text("who")
    seat: Seat = game.crew.seat_with_key(who.removeprefix("crew "))
    game.crew.modify(
        seat,
        AMOUNT.read(context.text("amount")),
        context.text("reason"),
        whole_crew=who.startswith("crew "),
        whole_round=bool(context.text("whole_round")),
    )
