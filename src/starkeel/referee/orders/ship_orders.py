"""Orders for one round: what may be ordered, checking what was, and handing it to the ships."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from starkeel.core.battle.scene import Scene
from starkeel.core.battle.state import Battle, Unit
from starkeel.core.errors import Unusable, under_key
from starkeel.core.fields import Field, Flag, Group, Values
from starkeel.core.ruleset import Ruleset
from starkeel.core.text.words import as_words, match_name
from starkeel.referee.state.ship_names import ships_left, ships_of
from starkeel.storage.order_words import describe_orders as describe_orders

SideOrders = Mapping[str, Values]  # plain data, by the name of the ship
STANDING_ORDERS = "standing_orders"
RESET = Flag("reset", "first go back to the standing orders that it began with", default=None)


def standing_orders_field(ruleset: Ruleset) -> Group:
    fields = [*ruleset.order_changes, RESET]
    return Group(STANDING_ORDERS, "from now on", fields=fields, default=None)


def order_forms(ruleset: Ruleset, battle: Battle[Any], side: int) -> dict[str, Sequence[Field]]:
    """The choices of each of the side's ships that has any."""
    scene = Scene(battle, ruleset.observe, side)
    forms = {}
    for name, ship in ships_left(battle, side).items():
        if form := _order_form(ruleset, scene, ship):
            forms[name] = form
    return forms


def _order_form(ruleset: Ruleset, scene: Scene, ship: Unit) -> Sequence[Field]:
    form = list(ruleset.order_form(scene, ship))
    if ruleset.standing_orders and not ship.auxiliary:
        form.append(standing_orders_field(ruleset))
    return form


def check_orders(ruleset: Ruleset, battle: Battle[Any], side: int, typed: Values) -> SideOrders:
    """The orders under their proper names, or Unusable with the reason.

    They are tried out on `battle`, which should be a copy.
    """
    scene = Scene(battle, ruleset.observe, side)
    ships = ships_of(battle, side)
    spellings = _match_ships(scene, ships, typed)
    orders = {}
    for name, ship in ships.items():
        if ship.gone:
            continue
        own = typed[spellings[name]] if name in spellings else {}
        try:
            understood = order_ship(ruleset, scene, ship, own)
        except Unusable as error:
            spelling = spellings.get(name, name)
            raise Unusable(f"{name}: {error.message}", spelling, *error.path) from None
        if understood:
            orders[name] = json.loads(json.dumps(understood, default=str))  # as it will be stored
    return orders


def _match_ships(scene: Scene, ships: Mapping[str, Unit], typed: Values) -> dict[str, str]:
    """For each ship that is given orders, how its name was typed."""
    known_as = {scene.name(ship): name for name, ship in ships.items()}
    spellings = {}
    for spelling in typed:
        with under_key(spelling):
            name = match_name(spelling, ships, "ship of yours", known_as)
            if name in spellings:
                raise Unusable(f"{name} is given orders twice")
            if ships[name].gone and typed[spelling]:
                status = as_words(ships[name].status.name)
                raise Unusable(f"{name} is out of the battle ({status})")
            spellings[name] = spelling
    return spellings


def order_side(ruleset: Ruleset, scene: Scene, orders: SideOrders) -> list[str]:
    """Replace the last round's orders on all of the viewer's ships.

    Returns a sentence for each ship whose orders no longer hold.
    """
    ships = ships_left(scene.battle, scene.viewer)
    lapsed = []
    for name, ship in ships.items():
        try:
            order_ship(ruleset, scene, ship, orders.get(name, {}))
        except Unusable as error:
            order_ship(ruleset, scene, ship, {})
            lapsed.append(f"{name} falls back on its standing orders: {error.message.rstrip('.')}.")
    return lapsed + [describe_absence(name) for name in orders if name not in ships]


def order_ship(ruleset: Ruleset, scene: Scene, ship: Unit, typed: object) -> Values:
    """Give a ship its orders for the round, and return them as understood."""
    form = Group("its orders", fields=_order_form(ruleset, scene, ship))
    values = form.read(typed)
    for_this_round = {key: value for key, value in values.items() if key != STANDING_ORDERS}
    ruleset.give_orders(scene, ship, for_this_round)
    return form.write(values)


def describe_absence(ship: str) -> str:
    return f"{ship} is not there to carry out its orders."
