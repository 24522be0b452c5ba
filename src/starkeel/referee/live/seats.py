"""The seats of a battle: one for each person aboard a ship, where the rules have crews."""

from typing import Any, NamedTuple

from starkeel.core.battle.crew import Crew
from starkeel.core.battle.state import Battle, Unit
from starkeel.core.errors import Refused
from starkeel.core.fields import Values
from starkeel.core.ruleset import Ruleset
from starkeel.referee.state.ship_names import ships_of


class Seat(NamedTuple):
    """One person. `ship` is the name that its side's orders use."""

    side: int
    ship: str
    tag: str
    place: int  # in the crew
    name: str
    duties: str
    is_aboard: bool  # a ship that is still in the battle

    @property
    def key(self) -> str:
        """What stays the same when a ship is renamed, or changes sides."""
        return f"{self.tag} {self.place}"

    @property
    def title(self) -> str:
        return f"{self.name} of {self.ship}"


def crew_rules(ruleset: Ruleset) -> Crew:
    if not ruleset.crew:
        raise Refused(f"the {ruleset.id} rules have no crews: one player orders each whole ship")
    crew: Crew = ruleset.module(ruleset.crew).CREW
    return crew


def all_seats(ruleset: Ruleset, battle: Battle[Any]) -> list[Seat]:
    crew = crew_rules(ruleset)
    seats = []
    for side in sorted({ship.side for ship in battle.ships}):
        for name, ship in ships_of(battle, side).items():
            for place, post in enumerate(crew.posts(ship)):
                seats.append(Seat(side, name, ship.tag, place, *post, not ship.gone))
    return seats


def ship_of(battle: Battle[Any], seat: Seat) -> Unit:
    ship: Unit = next(ship for ship in battle.ships if ship.tag == seat.tag)
    return ship


def tag_in(key: str) -> str:
    """The tag of a seat's ship."""
    return key.partition(" ")[0]


def with_seat_orders(ship_orders: Values, seat: Seat, own: Values) -> Values:
    """A ship's orders, with one person's replaced. Those who order nothing are left out."""
    merged = {**ship_orders, seat.name: own}
    return {key: value for key, value in merged.items() if value != {}}
