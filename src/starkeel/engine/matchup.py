"""Turning fleets into a battle that is ready to begin."""

import copy
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from starkeel.core import limits
from starkeel.core.assumptions import Assumption, track_assumptions
from starkeel.core.battle.scene import side_letter
from starkeel.core.battle.state import Battle, Unit
from starkeel.core.condition import lose_hull
from starkeel.core.errors import Refused, Remedy, Unusable
from starkeel.core.fields import Values
from starkeel.core.rulebook.house_rules import CHOOSE_HOUSE_RULES
from starkeel.core.rulebook.rules import Rules
from starkeel.core.scenarios.scenario import Scenario
from starkeel.core.scenarios.setting_out import objectives_of, set_cloaks, take_places
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Berth, Fleet, as_fleet
from starkeel.core.text.words import fold
from starkeel.engine.lots import ALL_LOTS, lot_of


class Variant(NamedTuple):
    """Other standing orders for the trials that draw these lots."""

    lots: range
    orders: Mapping[int, Values]  # by a ship's position in `Matchup.berths`


class Matchup:
    """Who fights whom, under which rules. A lone design is a fleet of one, and a scenario brings
    its own fleets.

    Teams are numbered by what they bring, unless `as_listed`: in a game of secrets their seats must
    not hint at it.
    """

    def __init__(
        self,
        sides: Sequence[Fleet | Design] | Scenario,
        *,
        allow_illegal: bool = False,
        as_listed: bool = False,
    ) -> None:
        self.scenario = sides if isinstance(sides, Scenario) else None
        if isinstance(sides, Scenario):
            sides = sides.fleets()
        self.fleets = [as_fleet(side) for side in sides]
        limits.at_most(limits.SIDES, len(sides), "sides in a battle")
        check_size(self.fleets)
        self._ranks = [[] if as_listed else self._rank(side) for side in range(len(sides))]
        self.teams = _teams(self.fleets, self._ranks)
        if len(set(self.teams)) < 2:
            raise Unusable("a battle needs two sides that are not allied")
        self.designs = [design for fleet in self.fleets for design in fleet.designs]
        self.rules = _shared_rules(self.designs)
        self.ruleset = self.rules.ruleset
        self.illegal = illegal_in(self.fleets)
        if self.illegal and not allow_illegal:
            raise refusal_of(
                self.illegal, Remedy("To fight with it anyway", {"allow_illegal": True})
            )
        self.rounds: int | None = None  # battles stop after this many, if the rules go on longer
        self._variants = [Variant(ALL_LOTS, {})]

    def _rank(self, side: int) -> list[list[str]]:
        """In a scenario, like fleets may have different places and objectives."""
        key = _fleet_key(self.fleets[side])
        return [*key, self.scenario.sides[side].terms_key()] if self.scenario else key

    @property
    def sides(self) -> Sequence[Fleet | Scenario]:
        """What a command is given in order to set up this matchup again."""
        return [self.scenario] if self.scenario else self.fleets

    def with_variants(self, variants: Sequence[Variant]) -> "Matchup":
        """The same sides in the same seats, under other standing orders. The variants share out
        all the lots. Their orders reach only its battles: its fleets stay as they were.
        """
        changed = self._copy()
        changed._variants = list(variants)
        return changed

    def with_orders(self, orders: Mapping[int, Values]) -> "Matchup":
        """The same, with one variant for every trial."""
        return self.with_variants([Variant(ALL_LOTS, orders)])

    def by_lots(self) -> list[tuple[range, "Matchup"]]:
        """Each variant's lots, and the matchup that is always fought under its orders."""
        if len(self._variants) == 1:
            return [(ALL_LOTS, self)]
        return [(lots, self.with_orders(orders)) for lots, orders in self._variants]

    def for_trial(self, seed: int, trial: int) -> "Matchup":
        """The matchup under the orders that this trial draws."""
        if len(self._variants) == 1:
            return self
        lot = lot_of(seed, trial)
        return self.with_orders(next(orders for lots, orders in self._variants if lot in lots))

    def with_only(self, positions: Sequence[int]) -> "Matchup":
        """A matchup whose battles have only the ships at these positions in `berths`."""
        changed = self._copy()
        changed.berths = [self.berths[position] for position in positions]
        return changed

    def stopping_after(self, rounds: int | None) -> "Matchup":
        changed = self._copy()
        changed.rounds = rounds
        return changed

    def _copy(self) -> "Matchup":
        changed = copy.copy(self)
        vars(changed).pop("rests_on", None)  # other orders may rest on other rulings
        return changed

    @cached_property
    def names(self) -> list[str]:
        """The sides' names, with a letter after those that are shared."""
        names = [fold(fleet.name) for fleet in self.fleets]
        shown = []
        for side, fleet in enumerate(self.fleets):
            is_shared = names.count(names[side]) > 1
            shown.append(f"{fleet.name} ({side_letter(side)})" if is_shared else fleet.name)
        return shown

    @cached_property
    def berths(self) -> list[tuple[int, Berth]]:
        """Each ship's side and berth, in the order of `Battle.ships`, which any auxiliaries
        follow.
        """
        order = sorted(range(len(self.fleets)), key=lambda s: (self.teams[s], self._ranks[s]))
        return [(side, berth) for side in order for berth in self.fleets[side].berths]

    def sides_of(self, team: int) -> list[int]:
        return [side for side, own in enumerate(self.teams) if own == team]

    def first_team_like(self, team: int) -> int:
        """The first team that brings the same ships under the same orders. It may be this one."""

        def brought(team: int) -> list[Any]:
            return sorted(self._ranks[side] for side in self.sides_of(team))

        return next(other for other in range(team + 1) if brought(other) == brought(team))

    def muster(self) -> Battle[Any]:
        """A new battle, before its rule system's `begin`, under the first variant's orders."""
        orders = self._variants[0].orders
        ships = []
        for position, (side, berth) in enumerate(self.berths):
            if position in orders:
                berth = berth._replace(orders=orders[position])
            ships.append(launch(berth, side, self.teams[side]))
        if self.scenario:
            battle = self._muster_scenario(self.scenario, ships)
        else:
            battle = muster(self.rules, ships)
        if self.rounds is not None:
            battle.round_limit = min(battle.round_limit, self.rounds)
        return battle

    def _muster_scenario(self, scenario: Scenario, ships: Sequence[Unit]) -> Battle[Any]:
        launched = [(berth, ship) for (_, berth), ship in zip(self.berths, ships, strict=True)]
        set_cloaks(scenario, launched)
        battle = muster(self.rules, ships)
        take_places(scenario, battle, launched)
        battle.objectives = objectives_of(scenario, launched, self.teams)
        battle.round_limit = scenario.last_round
        return battle

    @cached_property
    def rests_on(self) -> set[Assumption]:
        with track_assumptions() as consulted:
            for _, matchup in self.by_lots():
                matchup.muster()
        return consulted.union(*(design.evaluation.rests_on for design in self.designs))


def check_size(
    fleets: Sequence[Fleet],
    most_ships: int = limits.SHIPS,
    most_pieces: int = limits.PIECES,
    where: str = "in a battle",
) -> None:
    designs = [berth.design for fleet in fleets for berth in fleet.berths]
    limits.at_most(most_ships, len(designs), f"ships {where}")
    pieces = sum(design.rules.ruleset.pieces(design) for design in designs)
    limits.at_most(most_pieces, pieces, f"parts {where}")


def check_fleet(fleet: Fleet) -> None:
    """A fleet of legal designs can still be impossible, with more craft than its bays hold."""
    check_size([fleet])
    if all(design.evaluation.legal for design in fleet.designs):
        muster(fleet.rules, [launch(berth, 0, 0) for berth in fleet.berths])


def launch(berth: Berth, side: int, team: int) -> Unit:
    ship: Unit = berth.design.rules.ruleset.launch(berth)
    ship.name = berth.name
    ship.side = side
    ship.team = team
    lose_hull(ship, berth.name, berth.placement)
    return ship


def muster(rules: Rules, ships: Sequence[Unit]) -> Battle[Any]:
    battle = rules.ruleset.muster(rules, tuple(ships))
    battle.round_limit = rules.ruling("round_limit")
    for number, ship in enumerate(battle.ships):
        ship.number = number
        ship.tag = ship.tag or str(1 + number)
    return battle


def _shared_rules(designs: Sequence[Design]) -> Rules:
    first = designs[0]
    for other in designs:
        one = first.rules.ruleset.id
        another = other.rules.ruleset.id
        if one != another:
            raise Unusable(
                f"{first.name} ({one}) and {other.name} ({another}) are of different rule systems"
            )
        if other.rules.book.get("game") != first.rules.book.get("game"):
            raise Unusable(
                f"{first.name} and {other.name} are for different games, or versions of a game, "
                f"that are both called {one}. Build them under the same rules."
            )
        if other.rules != first.rules:
            raise Unusable(
                f"{first.name} and {other.name} are under different house rules.",
                remedy=CHOOSE_HOUSE_RULES,
            )
    return first.rules


def illegal_in(fleets: Sequence[Fleet]) -> list[Design | Fleet]:
    """The designs that break the rules, and the fleets that are over their budgets."""
    illegal: list[Design | Fleet] = []
    for fleet in fleets:
        illegal += [design for design in fleet.designs if not design.evaluation.legal]
        if fleet.budget_fault:
            illegal.append(fleet)
    return illegal


def faults_of(illegal: Design | Fleet) -> list[str]:
    if isinstance(illegal, Design):
        return [error.message for error in illegal.evaluation.errors]
    return [illegal.budget_fault.message] if illegal.budget_fault else []


def refusal_of(illegal: Sequence[Design | Fleet], remedy: Remedy | None = None) -> Refused:
    lists = ["\n• ".join([f"{each.name} is illegal:", *faults_of(each)]) for each in illegal]
    return Refused("\n".join(dict.fromkeys(lists)), remedy=remedy)


def _fleet_key(fleet: Fleet) -> list[list[str]]:
    """The same for fleets that differ only in their names. Orders count last, so that adding some
    seldom changes the seats.
    """
    return [
        [berth.design.canonical_key for berth in fleet.berths],
        [repr(berth.placement) for berth in fleet.berths],
        [repr(berth.orders) for berth in fleet.berths],
    ]


def _teams(fleets: Sequence[Fleet], ranks: Sequence[Any]) -> list[int]:
    """Each side's team, numbered by what the teams bring, so that the order of the sides changes
    nothing.
    """
    alliances: dict[str | int, list[int]] = {}
    for side, fleet in enumerate(fleets):
        alliances.setdefault(fold(fleet.alliance) or side, []).append(side)
    ranked = sorted(alliances.values(), key=lambda sides: sorted(ranks[side] for side in sides))
    teams = [0] * len(fleets)
    for team, sides in enumerate(ranked):
        for side in sides:
            teams[side] = team
    return teams
