"""Orders, which are plain data, put into words."""

from collections.abc import Iterator, Mapping, Sequence

from starkeel.core.fields import Values
from starkeel.core.text.words import format_value


def describe_orders(orders: Values) -> list[str]:
    """A line for each order, such as "Cannon: target Raider, fire burst"."""
    return [f"{key.replace('_', ' ')}: {_describe(value)}" for key, value in orders.items()]


def describe_losses(earlier: Values, later: object, above: Sequence[str] = ()) -> Iterator[str]:
    """A line for each of the `earlier` orders that the `later` ones do not repeat."""
    for key, value in earlier.items():
        later_value = later.get(key) if isinstance(later, Mapping) else None
        if value == later_value:
            continue
        if isinstance(value, Mapping) and value:
            yield from describe_losses(value, later_value, (*above, key))
        else:
            yield ", ".join([*above, *describe_orders({key: value})])


def _describe(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(_describe_pair(key, inner) for key, inner in value.items()) or "yes"
    if isinstance(value, list):
        has_tables = any(isinstance(item, Mapping) for item in value)
        separator = "; " if has_tables else ", "
        return separator.join(map(_describe, value)) or "none"
    return format_value(value)


def _describe_pair(key: str, value: object) -> str:
    words = _describe(value)
    if isinstance(value, Mapping | list):
        words = f"({words})"
    return f"{key.replace('_', ' ')} {words}"
