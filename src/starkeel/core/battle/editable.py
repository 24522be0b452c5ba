"""How a rule system says what a referee may change on a ship, in the words of its record sheet."""

from collections.abc import Callable
from dataclasses import field as dataclass_field
from functools import partial
from typing import Any, NamedTuple

from starkeel.core.fields import Field, Flag, Whole
from starkeel.core.text.words import as_words


class Editable(NamedTuple):
    """One line of the edit form. The field's key is its name, which no other line may have."""

    field: Field
    value: Any  # as it now is, and as the field would read it
    set: Callable[[Any], object]
    group: str = ""  # a heading such as "parts", for what is not a main value


def attribute(
    thing: object, key: str, name: str = "", help: str = "", *, group: str = ""
) -> Editable:
    """An attribute that holds a count or a flag. `name` is the sheet's, if that is not the key."""
    value = getattr(thing, key)
    name = name or as_words(key)
    field = Flag(name, help) if isinstance(value, bool) else Whole(name, help, low=min(0, value))
    return Editable(field, value, partial(setattr, thing, key), group)


def worked_out(default: Any) -> Any:
    """The default of a field that tactics keep for themselves, and that a referee does not edit."""
    return dataclass_field(default=default, metadata={"worked_out": True})
