"""The order in which ships or people act. This is rule code, and compiles."""

from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from starkeel.core.battle.state import Unit


class Actor(Protocol):
    initiative: int


A = TypeVar("A", bound=Actor)
U = TypeVar("U", bound=Unit)


def sort_by_initiative(actors: list[A]) -> None:
    """Put the highest initiative first, by Shell's sort, since Python's own does not compile."""
    # Up to about 40, one pass is quickest, and leaves ties as they stand
    gap = len(actors) // 8 + 2
    while gap > 1:
        gap = gap // 8 + 1
        for start in range(gap, len(actors)):
            actor = actors[start]
            place = start
            while place >= gap and actors[place - gap].initiative < actor.initiative:
                actors[place] = actors[place - gap]
                place -= gap
            actors[place] = actor


@dataclass(slots=True, eq=False)
class Lineup(Generic[U]):
    """Some of a battle's ships, in order of initiative.

    A compiled list cannot change its length. So `places` has room for every ship, and the lineup
    is the part of it from `first` up to `end`.
    """

    places: list[U]
    first: int = 0
    end: int = 0

    @property
    def ships(self) -> list[U]:
        return self.places[self.first : self.end]

    @property
    def count(self) -> int:
        return self.end - self.first

    def at(self, place: int) -> U:
        """The ship at a place counted from 0. After the last ship, the first comes round again."""
        if place >= self.count:
            place %= self.count
        return self.places[self.first + place]

    def clear(self) -> None:
        self.first = 0
        self.end = 0

    def add(self, ship: U) -> None:
        self.places[self.end] = ship
        self.end += 1

    def drop(self, ship: U) -> None:
        """Take a ship out. The ships ahead of it step back; they are few, as fire falls on them."""
        place = self.first
        ahead = self.places[place]
        while ahead is not ship:
            place += 1
            ahead, self.places[place] = self.places[place], ahead
        self.first += 1

    def close_ranks(self) -> None:
        """Keep only the ships that are still fighting."""
        end = self.first
        for place in range(self.first, self.end):
            ship = self.places[place]
            if ship.fighting:
                self.places[end] = ship
                end += 1
        self.end = end


def line_up_enemies(enemies: tuple[Lineup[U], ...], order: list[U]) -> None:
    """Fill each team's lineup with the ships that are fighting against it, in this order."""
    for team, lineup in enumerate(enemies):
        lineup.clear()
        for ship in order:
            if ship.fighting and ship.team != team:
                lineup.add(ship)


def drop_enemy(enemies: tuple[Lineup[U], ...], ship: U) -> None:
    """Take a ship that was fighting until now out of the lineup of every other team."""
    for team, lineup in enumerate(enemies):
        if team != ship.team:
            lineup.drop(ship)
