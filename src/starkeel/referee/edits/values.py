"""Reading and setting any value in the state of a ship or battle, by a key such as `guns.1.ready`.

Stored edits hold these keys. A field that has been renamed is therefore also found under each name
that it was `saved_as`.
"""

import dataclasses
import itertools
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, Flag
from fractions import Fraction
from typing import Any, NamedTuple

from starkeel.core import fields, limits
from starkeel.core.battle.state import Battle, Unit
from starkeel.core.condition import Points
from starkeel.core.fields import Several, Text, Whole, choice_of, enum_member
from starkeel.core.text.words import as_words, fold, format_value, match_name
from starkeel.engine.memory_layout import (
    class_of,
    is_number,
    is_sequence,
    item_of,
    layout_of,
    without_none,
)
from starkeel.referee.state.setup import GameSetup
from starkeel.referee.state.snapshots import battle_type, field_types, old_names

# The fields of a ship or battle that the engine keeps, and that cannot be edited.
BOOKKEEPING = {"ships", "round", "attacks", "ending", "winner", "objectives"}
BOOKKEEPING |= {"number", "side", "team", "tag", "auxiliary"}
LARGEST = 2**63 - 1

ShipOrBattle = Unit | Battle[Any]
Step = tuple[str, ...] | int  # a field's name followed by its old names, or a position in a list


class StateValue(NamedTuple):
    """One value of a ship or of the battle, with the steps that lead to it and its type."""

    steps: tuple[Step, ...]
    hint: Any
    value: Any

    @property
    def key(self) -> str:
        return ".".join(_step_names(step)[0] for step in self.steps)

    @property
    def every_key(self) -> list[str]:
        """Its key, followed by those that it used to have."""
        return [".".join(names) for names in itertools.product(*map(_step_names, self.steps))]


def _step_names(step: Step) -> tuple[str, ...]:
    """In a key, lists count from 1."""
    return (str(step + 1),) if isinstance(step, int) else step


def state_values(setup: GameSetup, thing: ShipOrBattle) -> dict[str, StateValue]:
    """Every value that can be edited, by its key."""
    hint = battle_type(setup.ruleset)
    if isinstance(thing, Unit):
        hint = item_of(layout_of(hint).hints["ships"])
    return {found.key: found for found in _walk(thing, hint, (), ())}


def _walk(
    thing: Any, hint: Any, steps: tuple[Step, ...], parents: tuple[int, ...]
) -> Iterator[StateValue]:
    hint = without_none(hint)
    if is_number(hint) or hint is str:
        yield StateValue(steps, hint, thing)
        return
    if is_sequence(hint):
        for index, item in enumerate(thing):
            yield from _walk(item, item_of(hint), (*steps, index), parents)
        return

    # Links, back to a parent or to another ship, are not followed.
    if thing is None or id(thing) in parents or (steps and isinstance(thing, Unit)):
        return
    for name, field_hint in field_types(hint).items():
        if _is_editable(hint, name) and (steps or name not in BOOKKEEPING):
            step = (name, *(old for new, old in old_names(hint) if new == name))
            inner = getattr(thing, name)
            yield from _walk(inner, field_hint, (*steps, step), (*parents, id(thing)))


def _is_editable(hint: Any, name: str) -> bool:
    """Orders are not, nor what tactics work out, nor what a class's `EDITABLE` leaves out."""
    if class_of(hint).__dataclass_fields__[name].metadata.get("worked_out"):
        return False
    editable = getattr(class_of(hint), "EDITABLE", (name,))
    return name in editable and name not in layout_of(hint).ordered


def under_old_key(values: Mapping[str, StateValue], typed: str) -> dict[str, StateValue]:
    """The value that used to have this key, under that key. Empty if there is none."""
    wanted = fold(typed)
    if wanted in map(fold, values):
        return {}
    for value in values.values():
        for key in value.every_key[1:]:
            if fold(key) == wanted:
                return {key: value}
    return {}


def values_as_text(setup: GameSetup, thing: ShipOrBattle) -> dict[str, str]:
    """Every value that can be edited, written as `set_values` reads it."""
    return {key: _write(thing, found) for key, found in state_values(setup, thing).items()}


def set_values(
    setup: GameSetup, thing: ShipOrBattle, values: Mapping[str, str], largest: int = limits.FIGURE
) -> list[str]:
    """Set some values, and say what was done to each."""
    known = state_values(setup, thing)
    done = []
    for typed, text in values.items():
        candidates = known if typed in known else under_old_key(known, typed) or known
        key = match_name(typed, candidates, "value")
        before = candidates[key]
        after = before._replace(value=_read(key, before, text, _grain(thing, before), largest))
        _set(thing, before.steps, after.value)
        done.append(f"{key} from {_write(thing, before)} to {_write(thing, after)}")
    return done


def _grain(thing: ShipOrBattle, found: StateValue) -> int:
    """How many of the value make one point."""
    if isinstance(thing, Unit) and found.key in ("hull", "full_hull"):
        return thing.GRAIN
    return 1


def _write(thing: ShipOrBattle, found: StateValue) -> str:
    if isinstance(found.value, Enum):
        return as_words(found.value.name or "none").replace("|", ", ")
    if isinstance(found.value, bool):
        return format_value(found.value)
    grain = _grain(thing, found)
    if grain > 1:
        return format_value(Fraction(found.value, grain)).replace(",", "")
    return str(found.value)


def _read(key: str, old: StateValue, text: str, grain: int, largest: int) -> Any:
    value_type = class_of(old.hint)
    if issubclass(value_type, Flag):
        typed = [] if text.strip().lower() == "none" else text.split(",")
        names = Several(key, each=choice_of(value_type, key)).read(typed)
        return value_type(sum({enum_member(value_type, name) for name in names}))
    if issubclass(value_type, Enum):
        return enum_member(value_type, choice_of(value_type, key).read(text))
    if value_type is bool:
        return fields.Flag(key).read(text)
    if value_type is str:
        return Text(key, longest=limits.TEXT_LENGTH).read(text)
    if grain > 1:
        points = Points(key, low=-limits.COUNT, high=limits.COUNT, grain=grain).read(text)
        return int(points * grain)
    bound = max(largest, abs(old.value))
    return Whole(key, low=-bound, high=bound).read(text)


def _set(thing: Any, steps: Sequence[Step], value: Any) -> Any:
    """The thing with a value in it changed. What is frozen may be shared, so it is copied."""
    if not steps:
        return value
    step, *rest = steps
    if isinstance(step, int):
        item = _set(thing[step], rest, value)
        if isinstance(thing, tuple):
            return (*thing[:step], item, *thing[step + 1 :])
        thing[step] = item
        return thing
    name = step[0]
    inner = _set(getattr(thing, name), rest, value)
    if thing.__dataclass_params__.frozen:
        return dataclasses.replace(thing, **{name: inner})
    setattr(thing, name, inner)
    return thing
