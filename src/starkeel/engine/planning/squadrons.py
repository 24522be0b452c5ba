"""Dividing a battle's ships into classes, and listing the orders that each could be given."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from starkeel.core.condition import HULL_LOST
from starkeel.core.fields import Choice, Either, Field, Flag, Values, Whole
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ruleset import PlanOptions
from starkeel.core.ships.fleet import Berth
from starkeel.core.ships.orders import given_orders, with_orders
from starkeel.core.ships.sampling import usual_values
from starkeel.engine.matchup import Matchup
from starkeel.engine.planning.plans import Plans, Squadron

MOST_NUMBERS = 8  # tried for an order that is a number, where the rules suggest none


class ShipClass(NamedTuple):
    """A side's ships of one design that have the same orders and the same load."""

    side: int
    berths: list[Berth]
    positions: list[int]  # in the matchup's `berths`

    def orders_under(self, plan: Values) -> Values:
        berth = self.berths[0]
        return with_orders(berth.design.rules.ruleset.standing_orders, berth.orders, plan)


def ship_classes(matchup: Matchup) -> list[ShipClass]:
    """The dearest classes come first, as a search that is short of room may not reach the last."""
    ignored = (HULL_LOST.key, matchup.ruleset.carrier_key)
    found: dict[tuple[int, str, str], ShipClass] = {}
    for position, (side, berth) in enumerate(matchup.berths):
        load = {key: value for key, value in berth.placement.items() if key not in ignored}
        likeness = (side, berth.design.canonical_key, repr((berth.orders, load)))
        ship_class = found.setdefault(likeness, ShipClass(side, [], []))
        ship_class.berths.append(berth)
        ship_class.positions.append(position)
    return sorted(found.values(), key=lambda each: -len(each.berths) * each.berths[0].design.price)


def squadrons_for(matchup: Matchup, classes: Sequence[ShipClass]) -> list[Squadron]:
    squadrons = []
    for ship_class in classes:
        team = matchup.teams[ship_class.side]
        enemies = [berth for side, berth in matchup.berths if matchup.teams[side] != team]
        squadrons.append(Squadron(team, options_for(matchup.rules, ship_class.berths[0], enemies)))
    return squadrons


def under_plans(matchup: Matchup, classes: Sequence[ShipClass], plans: Plans) -> Matchup:
    orders = {}
    for ship_class, plan in zip(classes, plans, strict=True):
        if plan:
            orders.update(dict.fromkeys(ship_class.positions, ship_class.orders_under(plan)))
    return matchup.with_orders(orders)


def options_for(rules: Rules, berth: Berth, enemies: Sequence[Berth]) -> PlanOptions:
    """The clean values worth trying for each standing order that this ship has not been given."""
    ruleset = rules.ruleset
    fields = {field.key: field for field in ruleset.standing_orders}
    if ruleset.plan_options:
        offered = ruleset.plan_options(rules, berth, enemies)
    else:
        offered = {key: values_of(field) for key, field in fields.items() if not field.given}

    given = given_orders(ruleset.standing_orders, berth.orders)
    options = {}
    for key, values in offered.items():
        clean = [fields[key].read(value) for value in values]
        others = [value for value in clean if value != fields[key].default]
        if others and key not in given:
            options[key] = others
    return options


def values_of(field: Field) -> list[Any]:
    """What a field's own description suggests trying."""
    match field:
        case Choice():
            return list(field.options)
        case Flag():
            return [True, False]
        case Whole():
            numbers = usual_values(field)
            return list(numbers[:: max(1, math.ceil(len(numbers) / MOST_NUMBERS))])
        case Either():
            return [value for kind in field.kinds for value in values_of(kind)]
    return []
