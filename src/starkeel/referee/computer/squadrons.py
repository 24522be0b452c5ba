"""The computer's ships in groups that take the same orders, and trying orders out on them."""

from collections.abc import Sequence
from typing import Any

from starkeel.core.battle.state import Battle, Unit
from starkeel.core.fields import Values
from starkeel.core.ships.orders import given_orders, with_orders
from starkeel.engine.matchup import launch
from starkeel.engine.planning.plans import Plans
from starkeel.referee.computer.knowledge import OwnShip
from starkeel.referee.orders.standing_orders import take_on_orders

SMALL_FLEET = 6  # ships


def by_class(commanded: Sequence[OwnShip]) -> list[list[OwnShip]]:
    """Ships of one design, load, orders and objectives go together. The dearest come first.

    Unlike a simulation's classes, these keep apart the ships that began with different damage.
    """
    classes: dict[tuple[int, str], list[OwnShip]] = {}
    for own in commanded:
        filed = own.filed
        likeness = (id(filed.design), repr((filed.orders, filed.placement, own.role)))
        classes.setdefault(likeness, []).append(own)
    return sorted(classes.values(), key=lambda ships: -len(ships) * ships[0].filed.design.price)


def into_squadrons(commanded: Sequence[OwnShip]) -> list[list[OwnShip]]:
    """In a small fleet each ship has orders of its own. In a large one, each class has."""
    classes = by_class(commanded)
    if len(commanded) > SMALL_FLEET:
        return classes
    return [[own] for ships in classes for own in ships]


def present_plan(own: OwnShip) -> Values:
    """The standing orders that a ship has besides those of its files."""
    fields = own.filed.design.rules.ruleset.standing_orders
    filed = given_orders(fields, own.filed.orders)
    given = given_orders(fields, own.berth.orders)
    return {key: given[key] for key in sorted(given) if key not in filed}


class Rehearsal:
    """One imagined battle, in which the computer's ships are given one plan after another."""

    def __init__(self, battle: Battle[Any], classes: Sequence[Sequence[OwnShip]]) -> None:
        self._battle = battle
        self._classes = classes
        self._ruleset = classes[0][0].filed.design.rules.ruleset
        self._templates: dict[tuple[int, str], Unit] = {}
        # For each ship, a new one that has the orders which it has now
        self._current_templates: dict[Unit, Unit] = {}
        for index, ships in enumerate(classes):
            for own in ships:
                self._current_templates[own.ship] = self._template(index, own.berth.orders)

    def under(self, plans: Plans) -> Battle[Any]:
        for index, (ships, plan) in enumerate(zip(self._classes, plans, strict=True)):
            orders = with_orders(self._ruleset.standing_orders, ships[0].filed.orders, plan)
            template = self._template(index, orders)
            for own in ships:
                take_on_orders(own.ship, self._current_templates[own.ship], template)
                self._current_templates[own.ship] = template
        self._ruleset.recount(self._battle)
        self._battle.note_edit()
        return self._battle

    def _template(self, index: int, orders: Values) -> Unit:
        key = (index, repr(orders))
        if key not in self._templates:
            own = self._classes[index][0]
            berth = own.filed._replace(orders=orders)
            self._templates[key] = launch(berth, own.ship.side, own.ship.team)
        return self._templates[key]
