"""Which of a ship's orders contradict each other, found by trying them on the rules in pairs.

A page that has this list can keep a player from entering both, with no copy of any rule.
"""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from starkeel.core.battle.markers import Shortcut
from starkeel.core.battle.scene import Scene
from starkeel.core.battle.state import Unit
from starkeel.core.errors import Unusable
from starkeel.core.fields import Choice, Field, Flag, Group, Several, Whole, read_table
from starkeel.core.plane.orders import PointField
from starkeel.core.ruleset import Ruleset
from starkeel.referee.orders.ship_orders import STANDING_ORDERS

MOST_VALUES = 24  # that are tried for one field
Path = tuple[str, ...]


class Order(NamedTuple):
    """One field of a form, filled in. If it `is_sample`, any other value may do as well."""

    path: Path
    values: Sequence[Any]
    is_sample: bool = False


class OrderTester:
    """Tries orders on one ship, in a copy of the battle."""

    def __init__(self, ruleset: Ruleset, scene: Scene, ship: Unit, form: Sequence[Field]) -> None:
        self.ruleset = ruleset
        self.scene = scene
        self.ship = ship
        self.form = [field for field in form if field.key != STANDING_ORDERS]
        self._blank = read_table(self.form, {})
        self._fields = {field.key: field for field in self.form}

    def allows(self, *given: tuple[Path, Any]) -> bool:
        typed: dict[str, Any] = {}
        for path, value in given:
            holder = typed
            for key in path[:-1]:
                holder = holder.setdefault(key, {})
            holder[path[-1]] = value
        try:
            values = {key: self._fields[key].read(value) for key, value in typed.items()}
            self.ruleset.give_orders(self.scene, self.ship, self._blank | values)
        except Unusable:
            return False
        return True

    def main_clashes(self, shortcuts: Sequence[Shortcut]) -> list[Any]:
        """Among the orders that taps and buttons give."""
        paths = {tuple(shortcut.path) for shortcut in shortcuts}
        orders = []
        for order in self._orders():
            if order.path in paths or (
                len(order.path) == 1 and _is_tapped(self._fields[order.path[0]])
            ):
                orders.append(order)
        return self._clashes(itertools.combinations(orders, 2))

    def all_clashes(self) -> list[Any]:
        """Orders in different groups, such as for two guns, are taken to be independent."""
        pairs = []
        for one, other in itertools.combinations(self._orders(), 2):
            if len(one.path) == 1 or len(other.path) == 1 or one.path[0] == other.path[0]:
                pairs.append((one, other))
        return self._clashes(iter(pairs))

    def _orders(self) -> list[Order]:
        """Each order that can be given alone."""
        found = []
        for order in _orders_in(self.form, (), self.scene):
            values = [value for value in order.values if self.allows((order.path, value))]
            if values:
                found.append(order._replace(values=values))
        return found

    def _clashes(self, pairs: Iterator[tuple[Order, Order]]) -> list[Any]:
        """Each is two paths, with a value for each. None stands for any value."""
        clashes = []
        for one, other in pairs:
            if one.path == other.path:
                continue
            if self.allows((one.path, one.values[0]), (other.path, other.values[0])):
                continue
            combinations = list(itertools.product(one.values, other.values))
            refused = []
            for own, others in combinations:
                if not self.allows((one.path, own), (other.path, others)):
                    refused.append((own, others))
            if len(refused) == len(combinations):
                refused = [(_meaning(one), _meaning(other))]
            clashes += [[one.path, own, other.path, others] for own, others in refused]
        return clashes


def _is_tapped(field: Field) -> bool:
    return field.key in ("target", "range") or isinstance(field, Flag | PointField)


def _meaning(order: Order) -> Any:
    return None if order.is_sample else order.values[0]


def _orders_in(fields: Sequence[Field], above: Path, scene: Scene) -> Iterator[Order]:
    for field in fields:
        path = (*above, field.key)
        each = field.each if isinstance(field, Several) else field
        match field, each:
            case PointField(), _:
                yield Order(path, [[0, 0]], is_sample=True)
            case Group(fields=inner), _:
                yield from _orders_in(inner, path, scene)
            case _, Flag():
                yield Order(path, [True])
            case _, Whole(low=low):
                yield Order(path, [low], is_sample=True)
            case _, Choice(options=options) if options and scene.named(str(options[0])):
                yield Order(path, options[:MOST_VALUES], is_sample=True)
            case _, Choice(options=options):
                yield from (Order(path, [option]) for option in options[:MOST_VALUES])
