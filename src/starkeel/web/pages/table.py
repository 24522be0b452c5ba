"""The referee's table: starting battles, and moving them on."""

import functools
from collections.abc import Callable

from fastapi import APIRouter, Response

from starkeel.core.errors import Refused, StarkeelError, Unusable
from starkeel.core.fields import Choice, Text, Values, Whole
from starkeel.core.scene import PUBLIC, REFEREE
from starkeel.core.words import series
from starkeel.referee import verifying
from starkeel.referee.game import Game
from starkeel.referee.pages import page_name, player_page
from starkeel.referee.tabletop import faces_in
from starkeel.referee.triggers import TRIGGERS
from starkeel.rulesets import FIRST, ruleset
from starkeel.web.ordering import side_page
from starkeel.web.seats import GAME
from starkeel.web.sharing import sides_named
from starkeel.web.showing import other_views, shown
from starkeel.web.tasks import ALLOW_ILLEGAL, Button, house_field, sides_field, task_page
from starkeel.web.visit import Referee, Visit, download, no_news, redirect
from starkeel.web.workspace import MOST_FILES, File, file_name

router = APIRouter()


def open_game(visit: Visit, file: str) -> Game:
    return Game(visit.workspace.path(file, GAME))


def side_of(game: Game, side: object) -> int:
    return Whole("side", high=len(game.sides) - 1).read(side)


@functools.lru_cache(maxsize=MOST_FILES)
def _listing(file: File) -> tuple[str, str]:
    """A game's title, and how it stands. One that cannot be opened is listed too, and its page says why."""
    try:
        game = Game(file.path)
    except Unusable:
        return file.name, "unreadable"
    return game.setting.title, "over" if game.over else f"round {game.round + 1}"


@router.api_route("/table", methods=["GET", "POST"])
def table(visit: Referee, system: str = FIRST) -> Response:
    rules, workspace = ruleset(system), visit.workspace
    fields = [
        Text("title", "what the reports call it", default=""),
        sides_field(visit.shelf, rules, "sides", "one for each player; fleets of one alliance fight together"),
        house_field(visit.shelf, rules),
        ALLOW_ILLEGAL,
    ]

    def start(values: Values) -> Response:
        sides = sides_named(visit.shelf, values["sides"], values["house_rules"])
        path = workspace.unused(workspace.path(file_name(values["title"] or "battle", GAME), GAME))
        game = Game.create(path, sides, title=values["title"], allow_illegal=values["allow_illegal"])
        for side in range(len(sides)):
            visit.site.seats.reseat(workspace.name_of(path), game, side)
        return redirect("/table/game", file=workspace.name_of(path))

    buttons = {"start": Button("Start the battle", "Each side gets a secret link.", start)}
    first = {"sides": [f"{rules.id}:{name}" for name in rules.demo]}
    latest = sorted(workspace.files(GAME), key=lambda file: file.changed, reverse=True)
    games = {file.name: _listing(file) for file in latest}
    return task_page(visit, "table.html", fields, buttons, first, system=rules, games=games)


@router.api_route("/table/game", methods=["GET", "POST"])
def game_page(visit: Referee, file: str, view: str = "public", round: int | None = None, stopped: str = "") -> Response:
    game, error = open_game(visit, file), None
    news = f"{len(game.log.entries)} {game.waiting}"
    if visit.has_seen(news):
        return no_news()
    if visit.request.method == "POST":
        try:
            return redirect("/table/game", file=file, stopped=_act(visit, file, game))
        except StarkeelError as refusal:
            error = refusal
    views = {"public": "Public", "referee": "Referee", **{str(side): name for side, name in enumerate(game.sides)}}
    views |= other_views(game, REFEREE)
    view = view if view in views else "public"
    viewer = int(view) if view.isdecimal() else PUBLIC if view == "public" else REFEREE
    return visit.page(
        "game.html",
        game=game,
        file=file,
        seats=visit.site.seats.of(file, game),
        views=views,
        view=view,
        shown=shown(visit, game, viewer, view, round),
        news=news,
        error=error,
        stopped=stopped,
    )


def _act(visit: Visit, file: str, game: Game) -> str:
    """Do what the button says. Returns why a run of rounds stopped, if it did."""
    doing, _, side = visit.text("do").partition(" ")
    if doing in ("invite", "revoke"):
        visit.site.seats.reseat(file, game, side_of(game, side), anew=doing == "invite")
        return ""
    if visit.text("entries") != str(len(game.log.entries)):
        raise Refused("the game has moved on since that page was made, so nothing was done. This is how it stands.")
    if doing == "resolve":
        dice, rounds, until = (visit.text(key).strip() for key in ("dice", "rounds", "until"))
        run = game.resolve(
            mix=visit.text("mix").strip() or None,
            dice=faces_in(dice) if dice else None,
            rounds=Whole("rounds", low=1).read(rounds) if rounds else None,
            until=[Choice("until", options=TRIGGERS).read(until)] if until else (),
        )
        return series(run.stopped_by)
    steps: dict[str, Callable[[], object]] = {
        "lock": game.lock,
        "undo": game.undo,
        "step": lambda: game.undo(step=True),
        "end": game.end,
        "receive": lambda: game.receive([("the message", visit.text("message"))]),
    }
    steps[Choice("action", options=list(steps)).read(doing)]()
    return ""


@router.api_route("/table/orders", methods=["GET", "POST"])
def orders(visit: Referee, file: str, side: int, round: int | None = None, view: str = "") -> Response:
    """A player's page, for a referee who takes their orders by word of mouth."""
    game = open_game(visit, file)
    return side_page(visit, game, side_of(game, side), round, view, file=file, side=str(side))


@router.get("/table/page")
def offline_page(visit: Referee, file: str, side: int) -> Response:
    game = open_game(visit, file)
    return download(page_name(game, side_of(game, side)), player_page(game, side))


@router.post("/table/export")
def export(visit: Referee, file: str) -> Response:
    game = open_game(visit, file)
    return download(file_name(game.setting.title, ".json"), verifying.export(game))
