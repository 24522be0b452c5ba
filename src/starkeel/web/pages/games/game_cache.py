"""What is slow to work out from a game and is often asked for, kept until the game moves on."""

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from starkeel.core.battle.editable import Editable
from starkeel.core.battle.scene import Scene
from starkeel.core.fields import Field
from starkeel.core.text.document import Document
from starkeel.referee.game import Game
from starkeel.referee.reports.odds import attackers, game_odds, targets
from starkeel.referee.reports.report import FullLog
from starkeel.web.cache import Cache

MOST_RESULTS = 8  # of each kind
SMALL_BATTLE = 50  # ships
T = TypeVar("T")

_small_forms = Cache(256)  # one for each player of a busy server
_large_forms = Cache(MOST_RESULTS)
_setups = Cache(64)  # one for each game of a busy server


def reuse_setup(game: Game) -> None:
    """Spare a game from reading its rules and designs again, which never change."""
    key = (game.log.entries[0].seal, game.history.ruleset)
    game.setup = game.history.setup = _setups.recall(key, lambda: game.setup)


def _per_state(work: Callable[..., T]) -> Callable[..., T]:
    cache = Cache(MOST_RESULTS)

    @functools.wraps(work)
    def recall(game: Game, *arguments: Any) -> T:
        # The last seal covers all of the log before it.
        key = (game.log.entries[-1].seal, arguments)
        return cache.recall(key, lambda: work(game, *arguments))

    return recall


def forms(game: Game, side: int) -> Mapping[str, Sequence[Field]]:
    """Every player's page needs these, so many are kept of those that are small."""
    is_small = len(game.history.latest["ships"]) <= SMALL_BATTLE
    cache = _small_forms if is_small else _large_forms
    return cache.recall((game.log.last_seal, side), lambda: game.forms(side))


@_per_state
def whole_log(game: Game, rolls: bool) -> FullLog:
    return game.full_log(rolls=rolls)


@_per_state
def enemies(game: Game, viewer: int) -> Mapping[str, Sequence[str]]:
    """For each ship whose odds the viewer may ask for, what it could fire on."""
    scene = Scene(game.battle(), game.setup.ruleset.observe, viewer)
    ships = attackers(scene)
    seen = targets(scene)
    against = {}
    for team in {ship.team for ship in ships.values()}:
        against[team] = [name for name, target in seen.items() if target.team != team]
    return {name: against[ship.team] for name, ship in ships.items()}


@_per_state
def odds(game: Game, viewer: int, ship: str, target: str) -> Document:
    return game_odds(game.history, viewer, ship, target).document()


@_per_state
def ship_names(game: Game) -> Sequence[str]:
    return game.ship_names()


@_per_state
def edit_lines(game: Game, ship: str) -> Sequence[Editable]:
    return list(game.edit_form(ship or None).lines.values())
