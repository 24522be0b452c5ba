"""Orders for one round: what may be ordered, checking what was, and handing it to the ships."""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from starkeel.core.battle.scene import Scene
from starkeel.core.battle.state import Battle, Unit
from starkeel.core.errors import Unusable, under_key
from starkeel.core.fields import Field, Flag, Group, Values
from starkeel.core.ruleset import Ruleset
from starkeel.core.text.words import as_words, fold, match_name
from starkeel.referee.orders.group_orders import (
    ALIASES,
    ALL,
    groups_of,
    share_out,
    with_group_orders,
)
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


def check_orders(
    ruleset: Ruleset, battle: Battle[Any], side: int, typed: Values, designs: Mapping[str, str]
) -> SideOrders:
    """The orders under their ships' proper names, or Unusable with the reason.

    They are tried out on `battle`, which should be a copy. `designs` has each design's name, by
    the tags of its ships.
    """
    scene = Scene(battle, ruleset.observe, side)
    understand = partial(order_ship, ruleset, scene)
    ships = ships_left(battle, side)
    groups = groups_of(ships, designs)
    spellings, group_spellings = _match_names(scene, groups, typed)

    # Each ship's own orders come first.
    orders = {}
    for name, ship in ships.items():
        spelling = spellings.get(name, name)
        with _blaming(name, spelling):
            orders[name] = understand(ship, typed[spelling] if name in spellings else {})

    # Then come those of its groups, from the smallest to `all`.
    for group in sorted(group_spellings, key=lambda group: (group == ALL, len(groups[group]))):
        members = {name: ships[name] for name in groups[group]}
        with _blaming(group, group_spellings[group]):
            shares = share_out(understand, members, typed[group_spellings[group]])
        for name, ship in members.items():
            orders[name] = with_group_orders(understand, ship, orders[name], shares[name])

    given = {name: own for name, own in orders.items() if own}
    stored: SideOrders = json.loads(json.dumps(given, default=str))
    return stored


@contextmanager
def _blaming(name: str, spelling: str) -> Iterator[None]:
    try:
        yield
    except Unusable as error:
        raise Unusable(f"{name}: {error.message}", spelling, *error.path) from None


def _match_names(
    scene: Scene, groups: Collection[str], typed: Values
) -> tuple[dict[str, str], dict[str, str]]:
    """How the name was typed of each ship, and of each group, that is given orders."""
    ships = ships_of(scene.battle, scene.viewer)
    aliases = {scene.name(ship): name for name, ship in ships.items()}
    aliases |= ALIASES if ALL in groups else {}
    taken = {fold(name) for name in ships}  # a ship's name is never a group's
    known = [*ships, *(group for group in groups if fold(group) not in taken)]
    spellings: dict[str, str] = {}
    for spelling in typed:
        with under_key(spelling):
            name = match_name(spelling, known, "ship of yours", aliases)
            if name in spellings:
                raise Unusable(f"{name} is given orders twice")
            if name in ships and ships[name].gone and typed[spelling]:
                status = as_words(ships[name].status.name)
                raise Unusable(f"{name} is out of the battle ({status})")
            spellings[name] = spelling
    of_ships = {name: spelling for name, spelling in spellings.items() if name in ships}
    of_groups = {name: spelling for name, spelling in spellings.items() if name not in ships}
    return of_ships, of_groups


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
