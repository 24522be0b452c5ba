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
from starkeel.core.ships.fleet import Fleet, as_fleet
from starkeel.files.saving import make_folder
from starkeel.referee.game import Game
from starkeel.referee.state.computer_sides import DIFFICULTY, WHAT_IT_KNOWS
from starkeel.rulesets import FIRST, ruleset
from starkeel.web.forms.fields import Reference
from starkeel.web.forms.reading import DAMAGED
from starkeel.web.handling.context import RequestContext, redirect
from starkeel.web.handling.form_page import Button, form_page
from starkeel.web.handling.routing import Router
from starkeel.web.pages.games import play
from starkeel.web.workspace.library import DESIGN, FLEET
from starkeel.web.workspace.player_links import GAME, PlayerLink
from starkeel.web.workspace.sides import find_side

router = Router()
PLAYER = 0
COMPUTER = 1
LATEST_COOKIE = "starkeel-solo"  # the id of the link to this browser's latest game

# These keep visitors from filling the referee's disk, or tying up the processor.
VISITORS_FOLDER = "visitors"
MOST_GAMES = 100
IDLE_HOURS = 6  # after which a game may make way for a new one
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
        "solo.html",
        fields,
        buttons,
        {"your_fleet": yours, "enemy_fleet": enemy},
        system=chosen,
        request_id=context.text("request_id") or secrets.token_hex(16),
        latest=next((link for link in context.site.links.all() if link.id == latest), None),
        what_it_knows=WHAT_IT_KNOWS,
        most_ships=MOST_SHIPS,
        idle_hours=IDLE_HOURS,
    )


def _start(context: RequestContext, values: Values) -> Response:
    """A form that is sent twice names the same file, and so leads to the same game."""
    request_id = context.text("request_id")
    if not re.fullmatch("[0-9a-f]{32}", request_id):
        raise Unusable(DAMAGED)
    digest = hashlib.sha256(ascii([request_id, values]).encode()).hexdigest()
    file = f"computer-{digest[:20]}{GAME}"
    if not context.is_referee:
        file = f"{VISITORS_FOLDER}/{file}"

    yours = _fleet(context, values, "share_code" if values["share_code"] else "your_fleet")
    enemy = _fleet(context, values, "enemy_fleet")
    with context.site.workspace.writing:
        link = _link_to_game(context, file, [yours, enemy], values)
    response = context.remember(redirect(link.url), play.COOKIE, link.token, link.url)
    return context.remember(response, LATEST_COOKIE, link.id, "/computer")


def _fleet(context: RequestContext, values: Values, key: str) -> Fleet:
    with under_key(key):
        fleet = as_fleet(find_side(context.library, str(values[key])))
        if not context.is_referee:
            pieces = sum(fleet.rules.ruleset.pieces(berth.design) for berth in fleet.berths)
            limits.at_most(MOST_SHIPS, len(fleet.berths), "ships on a side")
            limits.at_most(MOST_PIECES, pieces, "parts on a side")
            limits.at_most(MOST_ROUNDS, fleet.rules.ruling("round_limit"), "rounds in a battle")
    return fleet


def _link_to_game(
    context: RequestContext, file: str, fleets: Sequence[Fleet], values: Values
) -> PlayerLink:
    """The player's link to the game in this file, which is made unless it is there already."""
    links = context.site.links
    path = context.site.workspace.path(file, GAME)
    if not path.exists():
        if not context.is_referee:
            _make_room(context, path.parent)
        game = Game.create(
            path, fleets, computer=COMPUTER, difficulty=values["difficulty"], solo=True
        )
        links.renew(file, game, PLAYER)
    link = links.of(file, Game(path)).get(PLAYER)
    if link is None:
        raise Refused("the referee has closed that battle. Open this page again for a new one.")
    return link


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
    context.site.links.renew(file, Game(oldest), PLAYER, anew=False)
    oldest.unlink()
