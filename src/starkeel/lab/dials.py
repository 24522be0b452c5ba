"""The places in a design that a search may change, found from the rule system's Fields."""

import bisect
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from starkeel.core import limits
from starkeel.core.design import Design, Entry, PartLine, merged, part_options
from starkeel.core.fields import Choice, Field, Flag, Group, Several, Values, Whole

Path = tuple[str | int, ...]
COPIES = Whole("count", high=limits.COUNT, default=0)  # at 0 the line is dropped
OPTIONS, COUNT = Entry._fields.index("options"), Entry._fields.index("count")


class Dial(NamedTuple):
    """One value in a design. `label` names it in any design, such as ("Laser", "count")."""

    path: Path
    label: tuple[str, ...]
    field: Field
    value: Any

    @property
    def ladder(self) -> Sequence[Any]:
        """The values that it can take, in order. Only orders stop where the usual values do."""
        match self.field:
            case Whole(usual=range() as usual, high=high):
                return usual if self.is_order else range(usual.start, high + 1, usual.step)
            case Whole(low=low, high=high):
                return range(low, high + 1)
            case Choice():
                return self.field.options
            case Flag():
                return (False, True)
        return ()

    @property
    def rung(self) -> int:
        ladder = self.ladder
        if isinstance(ladder, range) and self.value is not None:
            return min(bisect.bisect_left(ladder, self.value), len(ladder) - 1)
        return ladder.index(self.value) if self.value is not None and self.value in ladder else 0

    @property
    def numeric(self) -> bool:
        return bool(self.ladder) and type(self.ladder[0]) is int

    @property
    def is_order(self) -> bool:
        return self.path[0] == "orders"

    def room(self, direction: int) -> int:
        """How many rungs there are above (1) or below (-1)."""
        return len(self.ladder) - 1 - self.rung if direction > 0 else self.rung

    def set(self, design: Design, value: Any) -> Design:
        return refit(design, _replaced(design.values, self.path, value))

    def turn(self, design: Design, rungs: int) -> Design:
        return self.set(design, self.ladder[max(0, min(self.rung + rungs, len(self.ladder) - 1))])


def refit(design: Design, values: Values) -> Design:
    """A design with these values, with like lines merged and empty ones dropped."""
    parts = values["parts"]
    if parts is not design.values["parts"]:
        parts = merged(design.rules, [entry for entry in parts if entry.count])
    return Design(design.rules, {**values, "parts": parts})


def with_parts(design: Design, parts: Sequence[Entry]) -> Design:
    return refit(design, {**design.values, "parts": list(parts)})


def _replaced(holder: Any, path: Path, value: Any) -> Any:
    if not path:
        return value
    key, inner = path[0], _replaced(holder[path[0]], path[1:], value)
    if isinstance(key, str):
        return {**holder, key: inner}
    items = (*holder[:key], inner, *holder[key + 1 :])
    return Entry(*items) if isinstance(holder, Entry) else items


def dials(fields: Sequence[Field], values: Values, path: Path = (), label: tuple[str, ...] = ()) -> Iterator[Dial]:
    for field in fields:
        if not field.given:
            yield from _within(field, values[field.key], (*path, field.key), (*label, field.key))


def _within(field: Field, value: Any, path: Path, label: tuple[str, ...]) -> Iterator[Dial]:
    match field:
        case PartLine():
            yield Dial((*path, COUNT), (value.part, "count"), COPIES, value.count)
            yield from dials(part_options(field.rules, value.part), value.options, (*path, OPTIONS), (value.part,))
        case Group() if value:
            yield from dials(field.fields, value, path, label)
        case Several():
            if field.default in ((), None) and not isinstance(field.each, PartLine):
                yield Dial(path, label, field, value)
            for index, item in enumerate(() if field.unordered else value or ()):
                yield from _within(field.each, item, (*path, index), label)
        case _:
            yield Dial(path, label, field, value)


def leaps(dial: Dial, direction: int) -> Iterator[int]:
    """Ever more rungs to turn a dial by, up to its end."""
    rungs, most = 0, dial.room(direction)
    while rungs < most:
        rungs = min(most, max(1, dial.rung // 50, rungs * (2 if rungs < 2 else 4)))
        yield rungs


def narrowed(holds: Callable[[int], bool], good: int, bad: int) -> int:
    """Where something stops holding between two numbers: exactly if they are small, and else to a tenth."""
    while bad - good > max(1, good // 10):
        middle = (good + bad) // 2
        good, bad = (middle, bad) if holds(middle) else (good, middle)
    return good


def farthest(holds: Callable[[int], bool], dial: Dial, direction: int) -> int:
    """About the most rungs that a dial can be turned while something holds."""
    good = 0
    for rungs in leaps(dial, direction):
        if not holds(rungs):
            return narrowed(holds, good, rungs)
        good = rungs
    return good
