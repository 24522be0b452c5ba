"""Dividing a battle's ships into classes, and listing the orders that each could be given."""

import itertools
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from starkeel.core.battle.state import Battle, Unit
from starkeel.core.condition import HULL_LOST
from starkeel.core.fields import Choice, Either, Field, Flag, Text, Values, Whole
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ruleset import PlanOptions
from starkeel.core.ships.fleet import Berth
from starkeel.core.ships.orders import given_orders, with_orders
from starkeel.core.ships.sampling import usual_values
from starkeel.engine.matchup import Matchup
from starkeel.engine.objective_orders import objective_options, objectives_naming, obvious_plan
from starkeel.engine.planning.plans import Plans, Squadron

NUMBERS_IN_ALL = 32  # of an order, shared among the classes: a small battle has room for more
MOST_NAMES = 4
MOST_NUMBERS = 8  # tried for an order that is a number, where the rules suggest none

# For the common standing orders: a player who gives one would not want these added to it.
_WHERE_TO_BE = ("hold", "escort", "screen", "waypoints", "leash")
OVERRIDDEN_BY = {
    "target": ("target_ship",),
    "range": _WHERE_TO_BE,
    "leash": ("escort", "screen"),
    "hold": (*_WHERE_TO_BE, "range"),
    "escort": _WHERE_TO_BE,
    "screen": _WHERE_TO_BE,
    "waypoints": _WHERE_TO_BE,
}


class ShipClass(NamedTuple):
    """A side's ships of one design that have the same orders and the same load."""

    side: int
    berths: list[Berth]
    positions: list[int]  # in the matchup's `berths`

    def orders_under(self, plan: Values) -> Values:
        berth = self.berths[0]
        return with_orders(berth.design.rules.ruleset.standing_orders, berth.orders, plan)


def ship_classes(matchup: Matchup) -> list[ShipClass]:
    """Ships that objectives name come first, and then the dearest classes, as a search that is
    short of room may not reach the last.
    """
    objectives = matchup.muster().objectives if matchup.scenario else ()
    ignored = (HULL_LOST.key, matchup.ruleset.carrier_key)
    found: dict[tuple[int, str, str], ShipClass] = {}
    for position, (side, berth) in enumerate(matchup.berths):
        load = {key: value for key, value in berth.placement.items() if key not in ignored}
        role = objectives_naming(objectives, position)
        likeness = (side, berth.design.canonical_key, repr((berth.orders, load, role)))
        ship_class = found.setdefault(likeness, ShipClass(side, [], []))
        ship_class.berths.append(berth)
        ship_class.positions.append(position)
    classes = sorted(found.values(), key=lambda one: -len(one.berths) * one.berths[0].design.price)
    return sorted(classes, key=lambda each: not objectives_naming(objectives, each.positions[0]))


def squadrons_for(matchup: Matchup, classes: Sequence[ShipClass]) -> list[Squadron]:
    battle = matchup.muster() if matchup.scenario else None
    squadrons = []
    for ship_class in classes:
        team = matchup.teams[ship_class.side]
        berth = ship_class.berths[0]
        enemies = [other for side, other in matchup.berths if matchup.teams[side] != team]
        numbers = NUMBERS_IN_ALL // len(classes)
        options = dict(options_for(matchup.rules, berth, enemies, more_numbers=numbers))
        for key, names in _names_to_try(matchup, ship_class, classes).items():
            options.setdefault(key, names)
        first_plan = {}
        if battle:
            ship = battle.ships[ship_class.positions[0]]
            options = with_objectives(options, berth, battle, ship)
            first_plan = obvious_orders(berth, battle, ship)
        squadrons.append(Squadron(team, options, first_plan))
    return squadrons


def with_objectives(
    options: PlanOptions, berth: Berth, battle: Battle[Any], ship: Unit
) -> dict[str, Sequence[Any]]:
    """A ship's options, after those that serve the battle's objectives and are open to it."""
    fields = berth.design.rules.ruleset.standing_orders
    closed = _closed_orders(fields, berth)
    joined: dict[str, Sequence[Any]] = {}
    for key, values in objective_options(fields, battle.objectives, battle.ships, ship).items():
        if key not in closed:
            joined[key] = [*values, *(each for each in options.get(key, ()) if each not in values)]
    return joined | {key: values for key, values in options.items() if key not in joined}


def obvious_orders(berth: Berth, battle: Battle[Any], ship: Unit) -> dict[str, Any]:
    """What the battle's objectives plainly call for, of the orders that are open to a ship."""
    fields = berth.design.rules.ruleset.standing_orders
    closed = _closed_orders(fields, berth)
    plan = obvious_plan(fields, battle.objectives, battle.ships, ship)
    return {key: value for key, value in plan.items() if key not in closed}


def _names_to_try(matchup: Matchup, own: ShipClass, classes: Sequence[ShipClass]) -> PlanOptions:
    """For the common orders that name a class, where the rules have them and they are unset."""
    friends = []
    enemies = []
    for other in classes:
        name = other.berths[0].design.name
        if matchup.teams[other.side] != matchup.teams[own.side]:
            enemies.append(name)
        elif other is not own or len(own.berths) > 1:  # a class can form up on its first ship
            friends.append(name)
    offered = {
        "target_ship": enemies if len(set(enemies)) > 1 else [],
        "escort": friends,
        "screen": friends,
    }

    fields = matchup.ruleset.standing_orders
    closed = _closed_orders(fields, own.berths[0])
    return {
        field.key: list(dict.fromkeys(offered[field.key]))[:MOST_NAMES]
        for field in fields
        if isinstance(field, Text) and offered.get(field.key) and field.key not in closed
    }


def under_plans(matchup: Matchup, classes: Sequence[ShipClass], plans: Plans) -> Matchup:
    return matchup.with_orders(orders_by_position(classes, plans))


def orders_by_position(classes: Sequence[ShipClass], plans: Plans) -> dict[int, Values]:
    orders = {}
    for ship_class, plan in zip(classes, plans, strict=True):
        if plan:
            orders.update(dict.fromkeys(ship_class.positions, ship_class.orders_under(plan)))
    return orders


def options_for(
    rules: Rules, berth: Berth, enemies: Sequence[Berth], more_numbers: int = 0
) -> PlanOptions:
    """The clean values worth trying for each standing order that this ship has not been given.

    An order that is a number gets up to `more_numbers` of its usual values, after those offered.
    """
    ruleset = rules.ruleset
    fields = {field.key: field for field in ruleset.standing_orders}
    if ruleset.plan_options:
        offered = ruleset.plan_options(rules, berth, enemies)
    else:
        offered = {key: values_of(field) for key, field in fields.items() if not field.given}

    closed = _closed_orders(ruleset.standing_orders, berth)
    options = {}
    for key, values in offered.items():
        field = fields[key]
        clean = [field.read(value) for value in values]
        if clean and more_numbers and isinstance(field, Whole):
            clean += [number for number in _spread(field, more_numbers) if number not in clean]
        others = [value for value in clean if value != field.default]
        if others and key not in closed:
            options[key] = others
    return options


def _closed_orders(fields: Sequence[Field], berth: Berth) -> set[str]:
    """Those that the ship has been given, and those that could override them."""
    given = given_orders(fields, berth.orders)
    closed = set(given)
    for key, value in given.items():
        if value is not False:
            closed.update(OVERRIDDEN_BY.get(key, ()))
    return closed


def _spread(field: Whole, count: int) -> range:
    """At most this many of its usual values, evenly spaced."""
    numbers = usual_values(field)
    return numbers[:: max(1, math.ceil(len(numbers) / count))]


def values_of(field: Field) -> list[Any]:
    """What a field's own description suggests trying."""
    match field:
        case Choice():
            return list(field.options)
        case Flag():
            return [True, False]
        case Whole():
            return list(_spread(field, MOST_NUMBERS))
        case Either():
            return list(itertools.chain.from_iterable(map(values_of, field.kinds)))
    return []
