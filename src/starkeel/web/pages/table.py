"""The referee's table: starting battles, and moving them on."""

import functools
from collections.abc import Sequence
from typing import Annotated

from fastapi import APIRouter, Query, Response

from starkeel.core.battle.scene import PUBLIC, REFEREE
from starkeel.core.errors import StarkeelError, Unusable
from starkeel.core.fields import Text, Values
from starkeel.referee import exports
from starkeel.referee.game import Game
from starkeel.rulesets import FIRST, ruleset
from starkeel.web.handling.context import Referee, RequestContext, download, no_news, redirect
from starkeel.web.handling.form_page import (
    ALLOW_ILLEGAL,
    Button,
    form_page,
    house_field,
    sides_field,
)
from starkeel.web.offline.page import page_name, player_page
from starkeel.web.ordering import side_page
from starkeel.web.pages.table_actions import Question, act, side_of
from starkeel.web.showing import other_views, shown
from starkeel.web.workspace.library import MOST_FILES, File, file_name
from starkeel.web.workspace.player_links import GAME
from starkeel.web.workspace.sides import find_sides

router = APIRouter()


def open_game(visit: RequestContext, file: str) -> Game:
    return Game(visit.workspace.path(file, GAME))


@functools.lru_cache(maxsize=MOST_FILES)
def _listing(file: File) -> tuple[str, str]:
    """A game's title, and how it stands. One that cannot be opened is listed too, and its page says
    why.
    """
    try:
        game = Game(file.path)
    except Unusable:
        return file.name, "unreadable"
    return game.setup.title, "over" if game.over else f"round {game.round + 1}"


@router.api_route("/table", methods=["GET", "POST"])
def table(visit: Referee, system: str = FIRST) -> Response:
    rules = ruleset(system)
    workspace = visit.workspace
    fields = [
        Text("title", "what the reports call it", default=""),
        sides_field(
            visit.library,
            rules,
            "sides",
            "one for each player; fleets of one alliance fight together",
        ),
        house_field(visit.library, rules),
        ALLOW_ILLEGAL,
    ]

    def start(values: Values) -> Response:
        sides = find_sides(visit.library, values["sides"], values["house_rules"])
        path = workspace.unused(workspace.path(file_name(values["title"] or "battle", GAME), GAME))
        game = Game.create(
            path, sides, title=values["title"], allow_illegal=values["allow_illegal"]
        )
        for side in range(len(sides)):
            visit.site.seats.reseat(workspace.name_of(path), game, side)
        return redirect("/table/game", file=workspace.name_of(path))

    buttons = {"start": Button("Start the battle", "Each side gets a secret link.", start)}
    first = {"sides": [f"{rules.id}:{name}" for name in rules.demo]}
    latest = sorted(workspace.files(GAME), key=lambda file: file.changed, reverse=True)
    games = {file.name: _listing(file) for file in latest}
    return form_page(visit, "table.html", fields, buttons, first, system=rules, games=games)


@router.api_route("/table/game", methods=["GET", "POST"])
def game_page(
    visit: Referee,
    file: str,
    view: str = "public",
    round: int | None = None,
    stopped: str = "",
    edited: int | None = None,
    took: Annotated[Sequence[int], Query()] = (),
) -> Response:
    """`stopped`, `edited` (the first new entry) and `took` (sides) tell what a button did."""
    game = open_game(visit, file)
    if visit.request.method == "GET" and visit.has_seen(_news(visit, file, game)):
        return no_news()

    error = None
    question = None
    if visit.request.method == "POST":
        try:
            outcome = act(visit, file, game)
            if isinstance(outcome, Question):
                question = outcome
            elif game.passed_over:  # which may be too long for an address
                took = outcome["took"]
            else:
                return redirect("/table/game", file=file, **outcome)
        except StarkeelError as refusal:
            error = refusal
            game = open_game(visit, file)  # somebody else may just have changed it

    views = {
        "public": "Public",
        "referee": "Referee",
        **{str(side): name for side, name in enumerate(game.sides)},
    }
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
        news=_news(visit, file, game),
        error=error,
        question=question,
        stopped=stopped,
        done=_done(game, edited, took),
    )


def _news(visit: RequestContext, file: str, game: Game) -> str:
    links = sorted(seat.id for seat in visit.site.seats.of(file, game).values())
    return " ".join(map(str, [len(game.log.entries), *game.waiting, *links]))


def _done(game: Game, edited: int | None, took: Sequence[int]) -> list[str]:
    """Only what is still so: the address outlasts the moment."""
    edits = (
        []
        if edited is None
        else [entry for entry in game.log.in_force("edit") if entry.number >= edited]
    )
    senders = [
        name
        for side, name in enumerate(game.sides)
        if side in took and game.orders(side) is not None
    ]
    return [
        *(f"Edited. {entry['text']}" for entry in edits),
        *(f"The orders of {name} are in." for name in senders),
    ]


@router.api_route("/table/orders", methods=["GET", "POST"])
def orders(
    visit: Referee, file: str, side: int, round: int | None = None, view: str = ""
) -> Response:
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
    return download(file_name(game.title_for(), ".json"), exports.export(game))
