"""Starting a game against the computer, which anybody may do, and which has no referee."""

import hashlib
import re
import secrets
import time
from collections.abc import Sequence
from pathlib import Path

from starlette.responses import Response

from starkeel.core import limits
from starkeel.core.errors import Refused, Unusable, under_key
from starkeel.core.fields import Text, Values
from starkeel.core.scenarios.scenario import Scenario
from starkeel.core.ships.fleet import Fleet, as_fleet
from starkeel.engine.matchup import check_size
from starkeel.files.inputs import Loadable
from starkeel.files.saving import make_folder
from starkeel.files.scenarios import scenario_code
from starkeel.referee.game import Game
from starkeel.referee.state.computer_sides import DIFFICULTY, WHAT_IT_KNOWS, Difficulty
from starkeel.rulesets import FIRST, ruleset
from starkeel.tasks.executors import threads
from starkeel.web.forms.fields import Reference
from starkeel.web.forms.reading import DAMAGED
from starkeel.web.handling.context import RequestContext, if_short_enough
from starkeel.web.handling.form_page import Button, form_page
from starkeel.web.handling.routing import Router
from starkeel.web.rendering import link
from starkeel.web.workspace.folder import GAME
from starkeel.web.workspace.library import DESIGN, FLEET
from starkeel.web.workspace.sides import find_side

router = Router()
LATEST_COOKIE = "starkeel-solo"  # the id of the link to this browser's latest game

# These keep visitors from filling the referee's disk, or tying up the processor.
VISITORS_FOLDER = "visitors"
MOST_GAMES = 100
IDLE_HOURS = 6  # after which a game may make way for a new one
MOST_SIDES = 4
MOST_SHIPS = 20  # on a side
MOST_PIECES = 2_000
MOST_ROUNDS = 200


@router.get_or_post("/computer", for_anyone=True)
def choose_fleets(context: RequestContext, system: str = FIRST) -> Response:
    chosen = ruleset(system)
    options = context.library.options(chosen, DESIGN, FLEET)
    fields = [
        Reference("your_fleet", options=options),
        Reference("enemy_fleet", "the computer commands it", options=options),
        DIFFICULTY,
        Text(
            "share_code",
            "to command a ship or fleet of your own instead, paste its code",
            longest=limits.TEXT_LENGTH,
            default="",
        ),
    ]
    buttons = {"start": Button("Start the battle", "", lambda values: _start(context, values))}
    yours, enemy = (f"{chosen.id}:{name}" for name in chosen.demo)
    latest = context.request.cookies.get(LATEST_COOKIE)
    return form_page(
        context,
        "games/solo.html",
        fields,
        buttons,
        {"your_fleet": yours, "enemy_fleet": enemy},
        system=chosen,
        request_id=context.text("request_id") or secrets.token_hex(16),
        latest=next((each for each in context.site.links.all() if each.id == latest), None),
        what_it_knows=WHAT_IT_KNOWS,
        most_ships=MOST_SHIPS,
        idle_hours=IDLE_HOURS,
    )


def _start(context: RequestContext, values: Values) -> Response:
    yours = _fleet(context, values, "share_code" if values["share_code"] else "your_fleet")
    enemy = _fleet(context, values, "enemy_fleet")
    return start_solo(context, [yours, enemy], 0, values["difficulty"])


def _fleet(context: RequestContext, values: Values, key: str) -> Fleet:
    with under_key(key):
        fleet = as_fleet(find_side(context.library, str(values[key])))
        _check_limits(context, [fleet], fleet.rules.ruling("round_limit"))
    return fleet


def _check_limits(context: RequestContext, fleets: Sequence[Fleet], rounds: int) -> None:
    if not context.is_referee:
        limits.at_most(MOST_SIDES, len(fleets), "sides")
        for fleet in fleets:
            check_size([fleet], MOST_SHIPS, MOST_PIECES, "on a side")
        limits.at_most(MOST_ROUNDS, rounds, "rounds in a battle")


def start_solo(
    context: RequestContext, battle: Sequence[Fleet] | Scenario, player: int, difficulty: Difficulty
) -> Response:
    """Go to a new game, in which the computer plays every side but the `player`'s.

    A form that is sent twice names the same file, and so leads to the same game.
    """
    if not re.fullmatch("[0-9a-f]{32}", context.text("request_id")):
        raise Unusable(DAMAGED)
    sent = [(key, context.text(key)) for key in sorted(context.form)]
    request = ascii([context.request.url.query, sent])
    digest = hashlib.sha256(request.encode()).hexdigest()
    file = f"computer-{digest[:20]}{GAME}"
    if not context.is_referee:
        file = f"{VISITORS_FOLDER}/{file}"
    if isinstance(battle, Scenario):
        _check_limits(context, battle.fleets(), battle.last_round)

    links = context.site.links
    path = context.site.workspace.path(file, GAME)
    with context.site.workspace.writing:
        if not path.exists():
            if not context.is_referee:
                _make_room(context, path.parent)
            links.renew(file, _new_game(path, battle, player, difficulty), player)
        own_link = links.of(file, Game(path)).get(player)
    if own_link is None:
        raise Refused("the referee has closed that battle. Open this page again for a new one.")
    response = context.let_in(own_link)
    return context.remember(response, LATEST_COOKIE, own_link.id, "/computer")


def address_to_play_again(game: Game) -> str:
    """The page of its scenario or, for a battle without one, the choice of fleets."""
    if game.setup.scenario:
        address = link("/scenario", open=scenario_code(game.setup.scenario))
        if if_short_enough(address):
            return address
    return link("/computer", system=game.setup.ruleset.id)


def _new_game(
    path: Path, battle: Sequence[Fleet] | Scenario, player: int, difficulty: Difficulty
) -> Game:
    fleets = battle.fleets() if isinstance(battle, Scenario) else battle
    others = [side for side in range(len(fleets)) if side != player]
    sides: Sequence[Loadable] = [battle] if isinstance(battle, Scenario) else battle
    game = Game.create(path, sides, computer=others, difficulty=difficulty, solo=True)
    if difficulty == "hard":
        from starkeel.referee.computer.captain import can_plan  # slow to import

        # The first battle under any rules compiles them, which can go on while the player thinks.
        threads(1).submit(can_plan, game.setup.ruleset)
    return game


def _make_room(context: RequestContext, folder: Path) -> None:
    """When the visitors' folder is full, the game that has lain idle longest is cleared away."""
    make_folder(folder)
    games = sorted(folder.glob(f"computer-*{GAME}"), key=lambda path: path.stat().st_mtime)
    if len(games) < MOST_GAMES:
        return
    oldest = games[0]
    if time.time() - oldest.stat().st_mtime < IDLE_HOURS * 3600:
        raise Refused(f"there are {MOST_GAMES} visitors' battles here already. Try again later.")
    file = context.site.workspace.name_of(oldest)
    game = Game(oldest)
    for side in context.site.links.of(file, game):
        context.site.links.renew(file, game, side, anew=False)
    oldest.unlink()
