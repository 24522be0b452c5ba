"""What a game starts from, as plain data: its own copy of the rules and of the fleets."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from starkeel.core.battle.scene import side_letter
from starkeel.core.errors import Unusable
from starkeel.core.fields import Values, Whole, read_table, write_table
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ruleset import Ruleset
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Berth, Fleet
from starkeel.core.text.words import match_name, quoted
from starkeel.engine.matchup import Matchup
from starkeel.referee.state.rules_copy import usable_book, usable_house_rules
from starkeel.rulesets import ruleset


def rules_to_data(rules: Rules) -> dict[str, Any]:
    return {
        "ruleset": rules.ruleset.id,
        "version": rules.ruleset.version,
        "house": rules.house,
        "book": rules.book,
    }


def ruleset_of(data: Values) -> Ruleset:
    """A game names its rule system, and never says where the code is."""
    try:
        return ruleset(data["ruleset"])
    except Unusable:
        raise Unusable(
            f"this game is under the rule system {quoted(data['ruleset'])}, which is not loaded. Add --ruleset-folder "
            "FOLDER to the command, where FOLDER has that name and holds it."
        ) from None


def rules_from_data(data: Values) -> Rules:
    """A game's own copy of the rules, with whatever today's code needs that the copy lacks."""
    system = ruleset_of(data)
    return Rules(
        system, usable_house_rules(system, data["house"]), usable_book(system, data["book"])
    )


def berths_to_data(berths: Sequence[Berth]) -> dict[str, Any]:
    designs = {id(berth.design): berth.design for berth in berths}
    system = berths[0].design.rules.ruleset
    places = list(designs)
    ships = [
        {
            "name": berth.name,
            "design": places.index(id(berth.design)),
            "orders": write_table(system.standing_orders, berth.orders),
            "placement": write_table(system.placement(berth.design), berth.placement),
        }
        for berth in berths
    ]
    return {"designs": [design.write() for design in designs.values()], "ships": ships}


def berths_from_data(rules: Rules, data: Values) -> list[Berth]:
    system = rules.ruleset
    designs = [Design.read(rules, raw) for raw in data["designs"]]
    return [
        Berth(
            ship["name"],
            designs[ship["design"]],
            read_table(system.standing_orders, ship["orders"]),
            read_table(system.placement(designs[ship["design"]]), ship["placement"]),
        )
        for ship in data["ships"]
    ]


@dataclass(frozen=True)
class GameSetup:
    data: Values

    @classmethod
    def of(cls, matchup: Matchup, title: str, *, in_campaign: bool = False) -> "GameSetup":
        fleets = [
            {"name": name, "alliance": fleet.alliance, **berths_to_data(fleet.berths)}
            for name, fleet in zip(matchup.names, matchup.fleets, strict=True)
        ]
        illegal = list(dict.fromkeys(design.name for design in matchup.illegal))
        sides = {"fleets": fleets, "teams": matchup.teams, "illegal": illegal}
        return cls(
            {"title": title, **rules_to_data(matchup.rules), **sides, "in_campaign": in_campaign}
        )

    @property
    def title(self) -> str:
        return str(self.data["title"])

    @property
    def in_campaign(self) -> bool:
        """If so its secrets outlast it, and players are not offered the full log."""
        return bool(self.data.get("in_campaign"))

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
        return list(self.data["teams"])

    @cached_property
    def matchup(self) -> Matchup:
        fleets = [
            Fleet(each["name"], berths_from_data(self.rules, each), each["alliance"])
            for each in self.data["fleets"]
        ]
        return Matchup(fleets, allow_illegal=True, as_listed=True)

    def sides_of(self, team: int) -> list[int]:
        return [side for side, own in enumerate(self.teams) if own == team]

    def side(self, name: str | int) -> int:
        """A side by its name, its letter, or its position from 0."""
        if not isinstance(name, str):
            return Whole("side", high=len(self.sides) - 1).read(name)
        letters = {side_letter(side): known for side, known in enumerate(self.sides)}
        return self.sides.index(match_name(name, self.sides, "side", letters))
