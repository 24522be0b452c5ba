"""What a game starts from, as plain data: its own copy of the rules and of the fleets."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from starkeel.core.battle.scene import side_letter
from starkeel.core.battle.state import Battle
from starkeel.core.errors import Remedy, Unusable
from starkeel.core.fields import Values, Whole, read_table, write_table
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ruleset import Ruleset
from starkeel.core.scenarios.scenario import Scenario
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Berth, Fleet
from starkeel.core.ships.orders import read_orders, write_orders
from starkeel.core.text.words import match_name, quoted
from starkeel.engine.matchup import Matchup
from starkeel.referee.state.computer_sides import DIFFICULTY, ComputerSides
from starkeel.referee.state.rules_copy import usable_book, usable_house_rules
from starkeel.rulesets import carried_ruleset, ruleset


@dataclass(frozen=True)
class GameSetup:
    """The title, rules and sides of a game. `data` is what the first entry of its log holds."""

    data: Values

    @classmethod
    def of(cls, matchup: Matchup, title: str, *, in_campaign: bool = False) -> "GameSetup":
        fleets = [
            {"name": name, "alliance": fleet.alliance, **berths_to_data(fleet.berths)}
            for name, fleet in zip(matchup.names, matchup.fleets, strict=True)
        ]
        data = {
            "title": title,
            **rules_to_data(matchup.rules),
            "fleets": fleets,
            "teams": matchup.teams,
            "illegal": list(dict.fromkeys(design.name for design in matchup.illegal)),
            "in_campaign": in_campaign,
        }
        if matchup.scenario:
            data["scenario"] = matchup.scenario.terms()
        return cls(data)

    @property
    def title(self) -> str:
        return str(self.data["title"])

    @property
    def in_campaign(self) -> bool:
        """Is it a campaign's battle? Its secrets then outlast it, and players get no full log."""
        return bool(self.data.get("in_campaign"))

    @property
    def computer(self) -> ComputerSides:
        return ComputerSides(**self.data.get("computer", {}))

    def with_computer(
        self, sides: Sequence[str | int], difficulty: str, *, solo: bool = False
    ) -> "GameSetup":
        """The same game, with the computer playing these sides."""
        numbers = sorted({self.side(side) for side in sides})
        computer = ComputerSides(numbers, DIFFICULTY.read(difficulty), solo)
        if solo and len(numbers) != len(self.sides) - 1:
            raise Unusable("with no referee, the computer must play every side but one")
        return GameSetup({**self.data, "computer": computer._asdict()}) if numbers else self

    @cached_property
    def ruleset(self) -> Ruleset:
        return ruleset_of(self.data)

    @cached_property
    def rules(self) -> Rules:
        return rules_from_data(self.data)

    @property
    def sides(self) -> list[str]:
        return [fleet["name"] for fleet in self.data["fleets"]]

    @property
    def teams(self) -> list[int]:
        """Each side's team at the start. A truce may have changed it since."""
        return list(self.data["teams"])

    @cached_property
    def scenario(self) -> Scenario | None:
        if "scenario" not in self.data:
            return None
        berths = [fleet.berths for fleet in self._fleets]
        return Scenario.read(self.rules, self.data["scenario"], berths)

    @cached_property
    def _fleets(self) -> list[Fleet]:
        return [
            Fleet(fleet["name"], berths_from_data(self.rules, fleet), fleet["alliance"])
            for fleet in self.data["fleets"]
        ]

    @cached_property
    def matchup(self) -> Matchup:
        return Matchup(self.scenario or self._fleets, allow_illegal=True, as_listed=True)

    def sides_of(self, team: int) -> list[int]:
        """The sides that began the game in a team."""
        return [side for side, own in enumerate(self.teams) if own == team]

    def side(self, name: str | int) -> int:
        """A side by its name, its letter, or its position from 0."""
        if not isinstance(name, str):
            return Whole("side", high=len(self.sides) - 1).read(name)
        letters = {side_letter(side): known for side, known in enumerate(self.sides)}
        return self.sides.index(match_name(name, self.sides, "side", letters))

    def recount(self, battle: Battle[Any]) -> None:
        """Have the rules work out again what follows from a change that they did not make."""
        self.ruleset.recount(battle)
        battle.note_edit()


def ruleset_of(data: Values) -> Ruleset:
    """The rule system that a game names. A game never says where the code is."""
    if "game" in data["book"]:  # it has no code, and this is all of it
        return carried_ruleset(data["book"]["game"])
    try:
        return ruleset(data["ruleset"])
    except Unusable:
        raise Unusable(
            f"this game is under the rule system {quoted(data['ruleset'])}, which is not loaded",
            remedy=Remedy("To load the folder of that name", {"ruleset_folder": None}),
        ) from None


def rules_to_data(rules: Rules) -> dict[str, Any]:
    return {
        "ruleset": rules.ruleset.id,
        "version": rules.ruleset.version,
        "house": rules.house,
        "book": rules.book,
    }


def rules_from_data(data: Values) -> Rules:
    """A game's own copy of the rules, with whatever today's code needs that the copy lacks."""
    system = ruleset_of(data)
    house_rules = usable_house_rules(system, data["house"])
    return Rules(system, house_rules, usable_book(system, data["book"]))


def berths_to_data(berths: Sequence[Berth]) -> dict[str, Any]:
    """Some ships, with each design written once."""
    system = berths[0].design.rules.ruleset
    designs = {id(berth.design): berth.design for berth in berths}
    positions = list(designs)
    ships = [
        {
            "name": berth.name,
            "design": positions.index(id(berth.design)),
            "orders": write_orders(system.standing_orders, berth.orders),
            "placement": write_table(system.placement(berth.design), berth.placement),
        }
        for berth in berths
    ]
    return {"designs": [design.write() for design in designs.values()], "ships": ships}


def berths_from_data(rules: Rules, data: Values) -> list[Berth]:
    designs = [Design.read(rules, design) for design in data["designs"]]
    berths = []
    for ship in data["ships"]:
        design = designs[ship["design"]]
        orders = read_orders(rules.ruleset.standing_orders, ship["orders"])
        placement = read_table(rules.ruleset.placement(design), ship["placement"])
        berths.append(Berth(ship["name"], design, orders, placement))
    return berths
