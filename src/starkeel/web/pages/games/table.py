"""The referee's table: starting battles, and moving them on."""

import functools
from collections.abc import Sequence

from starlette.exceptions import HTTPException
from starlette.responses import Response

from starkeel.core.battle.scene import PUBLIC, REFEREE
from starkeel.core.errors import StarkeelError, Unusable
from starkeel.core.fields import Text, Values
from starkeel.hosting.schedule import has_referee
from starkeel.referee import exports
from starkeel.referee.game import Game
from starkeel.referee.state.computer_sides import DIFFICULTY
from starkeel.rulesets import FIRST, ruleset
from starkeel.web.cache import Cache
from starkeel.web.handling.context import RequestContext, download, no_news, redirect
from starkeel.web.handling.form_page import (
    ALLOW_ILLEGAL,
    Button,
    form_page,
    house_field,
    sides_field,
)
from starkeel.web.handling.routing import Router
from starkeel.web.hosting_news import referees_news
from starkeel.web.offline.battle_page import page_name, player_page
from starkeel.web.pages.games.side_page import side_page
from starkeel.web.pages.games.starting import start_game
from starkeel.web.pages.games.table_actions import Confirmation, act, side_of
from starkeel.web.pages.games.views import game_view, other_views
from starkeel.web.workspace.folder import GAME, MOST_FILES, FileVersion, file_name
from starkeel.web.workspace.library import SCENARIO
from starkeel.web.workspace.sides import find_battle

router = Router()
_listings = Cache(MOST_FILES)


def open_game(context: RequestContext, file: str) -> Game:
    """A game, for its referee. The host of one that has no referee is only a player."""
    game = Game(context.workspace.path(file, GAME))
    if not has_referee(game.file):
        raise HTTPException(
            403, "This battle has no referee. Each player sees only their own side."
        )
    return game


def _listing(file: FileVersion) -> tuple[str, str]:
    """A game's title, and how it stands. The page of an unreadable one tells what is wrong."""
    try:
        game = Game(file.path)
    except Unusable:
        return file.name, "unreadable"
    title = game.setup.title if has_referee(game.file) else game.title_for()
    return title, "over" if game.over else f"round {game.round + 1}"


@router.get_or_post("/table")
def table(context: RequestContext, system: str = FIRST) -> Response:
    chosen = ruleset(system)
    workspace = context.workspace
    about_sides = "one for each player, or a scenario; fleets of one alliance fight together"
    fields = [
        Text("title", "what the reports call it", default=""),
        sides_field(context.library, chosen, "sides", about_sides, SCENARIO),
        Text("computer", "any sides for it to play, by letter, such as B or B, C", default=""),
        DIFFICULTY,
        house_field(context.library, chosen),
        ALLOW_ILLEGAL,
    ]

    def start(values: Values) -> Response:
        sides = find_battle(context.library, values["sides"], values["house_rules"])
        title = values["title"]
        computer = [name.strip() for name in values["computer"].split(",") if name.strip()]
        with workspace.writing:
            file = workspace.name_of(workspace.new_path(title or "battle", GAME))
            start_game(
                context.site,
                file,
                sides,
                pace={},
                title=title,
                allow_illegal=values["allow_illegal"],
                computer=computer,
                difficulty=values["difficulty"],
            )
        return redirect("/table/game", file=file)

    games = {}
    for file in workspace.latest_files(GAME):
        games[file.name] = _listings.recall(file, functools.partial(_listing, file))
    about = "Each side gets a secret link." if context.has_server else "Players answer by codes."
    buttons = {"start": Button("Start the battle", about, start)}
    first = {"sides": [f"{chosen.id}:{name}" for name in chosen.demo]}
    return form_page(
        context, "games/table.html", fields, buttons, first, system=chosen, games=games
    )


@router.get_or_post("/table/game")
def game_page(
    context: RequestContext,
    file: str,
    view: str = "public",
    round: int | None = None,
    stopped: str = "",
    edited: int | None = None,
    took: Sequence[int] = (),
) -> Response:
    """`stopped`, `edited` (the first new entry) and `took` (sides) tell what a button did."""
    game = Game(context.workspace.path(file, GAME))
    if not has_referee(game.file):
        return redirect("/hosting", file=file)
    if not context.is_post and context.has_seen(_news(context, file, game)):
        return no_news()

    error = None
    question = None
    if context.is_post:
        try:
            outcome = act(context, file, game)
            if isinstance(outcome, Confirmation):
                question = outcome
            elif game.passed_over:  # which may be too long for an address
                took = outcome["took"]
            else:
                return redirect("/table/game", file=file, **outcome)
        except StarkeelError as refusal:
            error = refusal
            game = open_game(context, file)  # somebody else may just have changed it

    views = {"public": "Public", "referee": "Referee"}
    views |= {str(side): name for side, name in enumerate(game.sides)}
    views |= other_views(game, REFEREE)
    if view not in views:
        view = "public"
    return context.page(
        "games/game.html",
        game=game,
        file=file,
        links=context.site.links.of(file, game),
        views=views,
        view=view,
        shown=game_view(context, game, _viewer_of(view), view, round),
        news=_news(context, file, game),
        error=error,
        question=question,
        stopped=stopped,
        done=_confirmations(game, edited, took),
    )


def _viewer_of(view: str) -> int:
    if view.isdecimal():
        return int(view)
    return PUBLIC if view == "public" else REFEREE


def _news(context: RequestContext, file: str, game: Game) -> str:
    links = sorted(link.id for link in context.site.links.of(file, game).values())
    hosting = referees_news(game, context.site.scheduler.problem(file))
    return " ".join(map(str, [len(game.log.entries), *game.waiting, *links, hosting]))


def _confirmations(game: Game, edited: int | None, took: Sequence[int]) -> list[str]:
    """What the last button did, as far as that is still so when the address is opened again."""
    lines = []
    if edited is not None:
        edits = [entry for entry in game.log.in_force("edit") if entry.number >= edited]
        lines += [f"Edited. {entry['text']}" for entry in edits]
    for side, name in enumerate(game.sides):
        if side in took and game.orders(side) is not None:
            lines.append(f"The orders of {name} are in.")
    return lines


@router.get_or_post("/table/orders")
def orders(
    context: RequestContext, file: str, side: int, round: int | None = None, view: str = ""
) -> Response:
    """A player's page, for a referee who takes their orders by word of mouth."""
    game = open_game(context, file)
    return side_page(context, game, side_of(game, side), round, view, file=file, side=str(side))


@router.get("/table/page")
def offline_page(context: RequestContext, file: str, side: int) -> Response:
    game = open_game(context, file)
    return download(page_name(game, side_of(game, side)), player_page(game, side))


@router.post("/table/export")
def export(context: RequestContext, file: str) -> Response:
    game = open_game(context, file)
    return download(file_name(game.title_for(), ".json"), exports.export(game))
