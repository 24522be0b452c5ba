"""Standing orders, and telling those that a player gave from those that were left unset.

Rule code finds a value for every order. An order counts as given if its value is not the default,
or if the player wrote the default out.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from starkeel.core.fields import Field, Group, Values, read_table, typed_key


class _WithRestated(dict[str, Any]):
    """Orders of which some were written out although they are the default."""

    def __init__(self, values: Values, restated: Iterable[str]) -> None:
        super().__init__(values)
        self.restated = sorted(restated)

    def __eq__(self, other: object) -> bool:
        return super().__eq__(other) is True and self.restated == _restated(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        return f"{super().__repr__()} restating {self.restated}"


def _restated(orders: object) -> list[str]:
    return orders.restated if isinstance(orders, _WithRestated) else []


def given_orders(fields: Sequence[Field], orders: Values) -> dict[str, Any]:
    """Only those that the player gave."""
    restated = _restated(orders)
    given = {}
    for field in fields:
        value = orders.get(field.key, field.default)
        if value != field.default or field.key in restated:
            given[field.key] = value
    return given


def with_orders(fields: Sequence[Field], orders: Values, changes: Values) -> dict[str, Any]:
    """The orders, with some more given. A change of None changes nothing."""
    given = given_orders(fields, orders)
    given.update({key: value for key, value in changes.items() if value is not None})
    defaults = {field.key: field.default for field in fields}
    restated = [key for key, value in given.items() if value == defaults[key]]
    values = defaults | given
    return _WithRestated(values, restated) if restated else values


def read_orders(fields: Sequence[Field], raw: Values) -> dict[str, Any]:
    values = read_table(fields, raw)
    typed = {key: value for key, value in values.items() if typed_key(raw, key)}
    return with_orders(fields, {}, typed)


def write_orders(fields: Sequence[Field], orders: Values) -> dict[str, Any]:
    """Plain data that `read_orders` turns back into these orders."""
    given = given_orders(fields, orders)
    return {field.key: field.write(given[field.key]) for field in fields if field.key in given}


@dataclass(frozen=True, kw_only=True)
class OrdersField(Group):
    """A design's table of standing orders."""

    def read(self, raw: object) -> dict[str, Any]:
        if not isinstance(raw, Mapping):
            raise self.refuse(raw)
        return read_orders(self.fields, raw)

    def write(self, value: Values) -> dict[str, Any]:
        return write_orders(self.fields, value)


def orders_field(fields: Sequence[Field]) -> OrdersField:
    return OrdersField("orders", "standing orders", fields=fields, default=read_table(fields, {}))
