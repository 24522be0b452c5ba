"""What is slow to work out from a game and is asked for again and again, kept until the game moves
on.
"""

import functools
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from starkeel.core.battle.editable import Editable
from starkeel.core.battle.scene import Scene
from starkeel.core.fields import Field
from starkeel.core.text.document import Document
from starkeel.referee.game import Game
from starkeel.referee.reports.odds import attackers, game_odds, targets

ANSWERS = 8  # of each kind
T = TypeVar("T")


@dataclass(frozen=True)
class _Moment:
    """Two are equal if their logs are, since the last seal covers all that went before."""

    game: Game = field(compare=False)
    seal: str


def _kept(work: Callable[..., T]) -> Callable[..., T]:
    """Those who ask together wait for one answer."""
    answer = functools.lru_cache(ANSWERS)(lambda moment, *arguments: work(moment.game, *arguments))
    working = threading.Lock()

    @functools.wraps(work)
    def ask(game: Game, *arguments: Any) -> T:
        with working:
            return answer(_Moment(game, game.log.entries[-1].seal), *arguments)

    return ask


@_kept
def forms(game: Game, side: int) -> Mapping[str, Sequence[Field]]:
    return game.forms(side)


@_kept
def full_log(game: Game) -> Document:
    return game.full_log().document(pictures=True)


@_kept
def enemies(game: Game, viewer: int) -> Mapping[str, Sequence[str]]:
    """For each ship whose odds the viewer may ask for, what it could fire on."""
    scene = Scene(game.battle(), game.setup.ruleset.observe, viewer)
    ships = attackers(scene)
    seen = targets(scene)
    teams = {ship.team for ship in ships.values()}
    against = {
        team: [name for name, target in seen.items() if target.team != team] for team in teams
    }
    return {name: against[ship.team] for name, ship in ships.items()}


@_kept
def odds(game: Game, viewer: int, ship: str, target: str) -> Document:
    return game_odds(game.history, viewer, ship, target).document()


@_kept
def ship_names(game: Game) -> Sequence[str]:
    return game.ship_names()


@_kept
def edit_lines(game: Game, ship: str) -> Sequence[Editable]:
    return list(game.edit_form(ship or None).lines.values())
