"""What every battle has: ships on teams, rounds, and an end. This is rule code, and compiles."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from starkeel.core.battle.editable import Editable
from starkeel.core.battle.objectives import Fate, Objective
from starkeel.core.dice import Table
from starkeel.core.errors import Unusable

NEVER = 1 << 40  # a round that does not come, or more of something than any battle has


class Status(IntEnum):
    FIGHTING = 0
    STOWED = 1  # aboard another ship
    LEFT = 2
    DESTROYED = 3


class Ending(IntEnum):
    NOT_YET = 0
    VICTORY = 1
    ALL_GONE = 2
    STALEMATE = 3
    ROUND_LIMIT = 4
    OBJECTIVE = 5  # a team has won by meeting one
    TIED = 6  # enemies have met objectives in the same round
    TRUCE = 7  # the referee has made one between all who are left


def ordered(*, saved_as: str | tuple[str, ...] = ()) -> Any:
    """The default of an optional field that holds a player's orders, and that rule code only reads.

    Simulated ships get none, so the compiler takes it for None and drops the code that looks into
    it.
    `saved_as` gives the names that the field had in games saved earlier.
    """
    return field(default=None, metadata={"ordered": True, "saved_as": saved_as})


class Refereed(functools.partial[None]):
    """Marks a function that carries out a player's orders, and returns nothing.

    Simulations never reach it, so it is not compiled and may be any Python.
    """


@dataclass(slots=True, kw_only=True, eq=False, repr=False)
class Unit:
    """A ship in battle. The engine fills in who it is and whose; a rule system adds the rest."""

    # `hull` counts this many to the point, for rules that deal in fractions
    GRAIN: ClassVar[int] = 1
    hull: int
    full_hull: int
    size: int = 0  # how large it looks to an enemy that is choosing a target
    status: Status = Status.FIGHTING
    # A plane or drone that came with a ship, and is not counted among the losses
    auxiliary: bool = False
    side: int = 0  # its fleet's position as the sides were given
    team: int = 0  # allies share one
    number: int = 0  # its position in `Battle.ships`
    name: str = ""
    tag: str = ""  # what those who cannot identify it know it by

    def sees_like(self, other: Any) -> bool:
        """Is it sure to see and identify the same ships as this friend? It saves looking again."""
        return False

    @property
    def fighting(self) -> bool:
        return self.status == Status.FIGHTING

    @property
    def gone(self) -> bool:
        return self.status == Status.LEFT or self.status == Status.DESTROYED

    def arrive_beside(self, other: Any) -> None:
        """Take a place beside a friend, when a referee adds this ship. It is not compiled."""

    def start_cloaked(self, is_cloaked: bool) -> None:
        """Begin with its cloak up or down, as a scenario says. It is not compiled."""
        if is_cloaked:
            raise Unusable(f"{self.name} cannot start cloaked: it has no cloak")

    def reach_in_words(self) -> str:
        """How far its weapons reach, where the rules have ranges. It is not compiled."""
        return ""

    def position_lines(self) -> Sequence[Editable]:
        """The lines of a referee's edit form that say where it is. It is not compiled."""
        return ()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name}>"


U = TypeVar("U", bound=Unit)


@dataclass(slots=True, kw_only=True, eq=False)
class Battle(Generic[U]):
    ships: tuple[U, ...]
    round: int = 0
    round_limit: int = 0
    attacks: int = 0  # rule code adds 1 for each attack that it resolves
    ending: Ending = Ending.NOT_YET
    winner: int = -1  # a team
    objectives: tuple[Objective, ...] = ()  # those of its scenario

    @property
    def over(self) -> bool:
        return self.ending != Ending.NOT_YET

    def note_edit(self) -> None:
        """Forget what was worked out before a referee changed something. It is not compiled."""

    def could_soon_fire(self, ship: U, enemy: U) -> bool:
        """Might the enemy be in the ship's range in the coming round? It is not compiled."""
        return True

    def start_at_range(self, typed: int | str) -> None:
        """Have the sides begin at a scenario's distance or range band. It is not compiled."""
        raise Unusable("these rules have no ranges, so a scenario cannot set one")

    def start_at(self, ships: Sequence[U], x: int, y: int) -> None:
        """Have some ships begin at a scenario's place. It is not compiled."""
        raise Unusable("these rules have no map, so a scenario cannot give places")


class Destroyed(NamedTuple):
    ship: Unit


class Left(NamedTuple):
    ship: Unit


class TargetLost(NamedTuple):
    """An ordered target could not be attacked, so tactics chose."""

    ship: Unit


class SightChanged(NamedTuple):
    """Tell this when who can see what may have changed within a round."""

    round: int


class LooksChanged(NamedTuple):
    """As SightChanged, where only what can be seen of one ship has changed. It is far quicker in a
    large battle.
    """

    ship: Unit


PlayRound = Callable[[Table, Any], None]
CanHurt = Callable[[Any, Any, Any], bool]
STALEMATE_CHECK_ROUNDS = 8  # rounds of attacks between looks for a stalemate


def advance_round(
    table: Table, battle: Battle[Any], play_round: PlayRound, can_hurt: CanHurt
) -> None:
    """Play one round, and see whether it ends the battle."""
    attacks = battle.attacks
    battle.round += 1
    play_round(table, battle)
    check_for_winner(battle)
    check_objectives(battle)
    if battle.over:
        return
    may_have_stalled = battle.attacks == attacks or battle.round % STALEMATE_CHECK_ROUNDS == 0
    if may_have_stalled and is_stalemate(battle, can_hurt) and not can_win_unopposed(battle):
        battle.ending = Ending.STALEMATE
    elif battle.round >= battle.round_limit:
        battle.ending = Ending.ROUND_LIMIT


def check_for_winner(battle: Battle[Any]) -> None:
    """End the battle if no enemies are left in it."""
    ships = battle.ships
    team = -1
    for ship in ships:
        if ship.fighting:
            team = ship.team
            break
    for index in range(len(ships) - 1, -1, -1):  # its enemies are soonest found at the other end
        if ships[index].fighting and ships[index].team != team:
            return
    battle.winner = team
    battle.ending = Ending.VICTORY if team >= 0 else Ending.ALL_GONE


def is_stalemate(battle: Battle[Any], can_hurt: CanHurt) -> bool:
    for ship in battle.ships:
        if not ship.gone:
            for enemy in battle.ships:
                if enemy.team != ship.team and not enemy.gone and can_hurt(battle, ship, enemy):
                    return False
    return True


def check_objectives(battle: Battle[Any]) -> None:
    """End the battle if an objective is met. That counts for more than holding the field."""
    for objective in battle.objectives:
        if is_met(battle, objective):
            if battle.ending == Ending.OBJECTIVE and battle.winner != objective.team:
                battle.ending = Ending.TIED
                battle.winner = -1
                return
            battle.ending = Ending.OBJECTIVE
            battle.winner = objective.team

    # The rules may have called the battle off, not knowing what it is about.
    if battle.ending == Ending.STALEMATE and can_win_unopposed(battle):
        battle.ending = Ending.NOT_YET


def is_met(battle: Battle[Any], objective: Objective) -> bool:
    count = 0
    for number in objective.ships:
        ship = battle.ships[number]
        if objective.fate == Fate.DESTROYED:
            count += ship.status == Status.DESTROYED
        elif objective.fate == Fate.GETS_AWAY:
            count += ship.status == Status.LEFT
        else:
            count += not ship.gone and battle.round >= objective.round
    return count >= objective.needed


def can_win_unopposed(battle: Battle[Any]) -> bool:
    """Could an objective still be met with no more fighting, by leaving or by waiting?"""
    for objective in battle.objectives:
        count = 0
        for number in objective.ships:
            ship = battle.ships[number]
            if objective.fate == Fate.GETS_AWAY:
                count += ship.status != Status.DESTROYED
            elif objective.fate == Fate.LASTS:
                count += not ship.gone
        if count >= objective.needed:
            return True
    return False


def objectives_met(battle: Battle[Any]) -> list[str]:
    """The words for the objectives that have ended the battle. It is not compiled."""
    texts = [objective.text for objective in battle.objectives if is_met(battle, objective)]
    return list(dict.fromkeys(texts))
