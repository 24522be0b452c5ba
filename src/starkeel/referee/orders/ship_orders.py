"""Orders for one round: what may be ordered, checking what was, and handing it to the ships."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from starkeel.core.battle.scene import Scene
from starkeel.core.battle.state import Battle, Unit
from starkeel.core.errors import Unusable, under_key
from starkeel.core.fields import Field, Group, Values
from starkeel.core.ruleset import Ruleset
from starkeel.core.ships.fleet import by_name
from starkeel.core.text.words import as_words, match_name
from starkeel.storage.order_words import describe_orders as describe_orders

SideOrders = Mapping[str, Values]  # plain data, by the name of the ship
STANDING_ORDERS = "standing_orders"


def ships_of(battle: Battle[Any], side: int) -> dict[str, Unit]:
    return by_name([ship for ship in battle.ships if ship.side == side])


def standing_orders_field(ruleset: Ruleset) -> Group:
    return Group(STANDING_ORDERS, "from now on", fields=ruleset.order_changes, default=None)


def _form(ruleset: Ruleset, scene: Scene, ship: Unit) -> Sequence[Field]:
    lasting = (
        [standing_orders_field(ruleset)] if ruleset.standing_orders and not ship.auxiliary else []
    )
    return [*ruleset.order_form(scene, ship), *lasting]


def forms(ruleset: Ruleset, battle: Battle[Any], side: int) -> dict[str, Sequence[Field]]:
    """The choices of each of the side's ships that has any."""
    scene = Scene(battle, ruleset.observe, side)
    every = {
        name: _form(ruleset, scene, ship)
        for name, ship in ships_of(battle, side).items()
        if not ship.gone
    }
    return {name: form for name, form in every.items() if form}


def checked(ruleset: Ruleset, battle: Battle[Any], side: int, typed: Values) -> SideOrders:
    """The orders under their proper names, or Unusable with the reason. They are tried out on
    `battle`.
    """
    scene = Scene(battle, ruleset.observe, side)
    ships = ships_of(battle, side)
    spellings: dict[str, str] = {}
    known_as = {scene.name(ship): name for name, ship in ships.items()}
    for spelling in typed:
        with under_key(spelling):
            name = match_name(spelling, ships, "ship of yours", known_as)
            if name in spellings:
                raise Unusable(f"{name} is given orders twice")
            if ships[name].gone and typed[spelling]:
                raise Unusable(f"{name} is out of the battle ({as_words(ships[name].status.name)})")
            spellings[name] = spelling
    orders = {}
    for name, ship in ships.items():
        if not ship.gone:
            try:
                orders[name] = give_one(
                    ruleset, scene, ship, typed[spellings[name]] if name in spellings else {}
                )
            except Unusable as error:
                raise Unusable(
                    f"{name}: {error.message}", spellings.get(name, name), *error.path
                ) from None
    return {
        name: json.loads(json.dumps(given, default=str)) for name, given in orders.items() if given
    }


def give(ruleset: Ruleset, scene: Scene, orders: SideOrders) -> list[str]:
    """Replace the last round's orders on all of the viewer's ships. Returns words on any that no
    longer hold.
    """
    ships = {
        name: ship for name, ship in ships_of(scene.battle, scene.viewer).items() if not ship.gone
    }
    lapsed = []
    for name, ship in ships.items():
        try:
            give_one(ruleset, scene, ship, orders.get(name, {}))
        except Unusable as error:
            give_one(ruleset, scene, ship, {})
            lapsed.append(f"{name} falls back on its standing orders: {error.message.rstrip('.')}.")
    return lapsed + [
        f"{name} is not there to carry out its orders." for name in orders if name not in ships
    ]


def give_one(ruleset: Ruleset, scene: Scene, ship: Unit, raw: object) -> Values:
    form = Group("its orders", fields=_form(ruleset, scene, ship))
    values = form.read(raw)
    ruleset.give_orders(
        scene, ship, {key: value for key, value in values.items() if key != STANDING_ORDERS}
    )
    return form.write(values)
