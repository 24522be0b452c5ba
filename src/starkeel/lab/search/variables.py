"""The places in a design that a search may change, found from the rule system's Fields."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from starkeel.core import limits
from starkeel.core.fields import Choice, Field, Flag, Group, Several, Values, Whole
from starkeel.core.ships.design import Design, PartLine, PartLineField, merge_lines, part_options

Path = tuple[str | int, ...]
COPIES = Whole("count", high=limits.COUNT, default=0)  # at 0 the line is dropped
OPTIONS = PartLine._fields.index("options")
COUNT = PartLine._fields.index("count")


class Dial:
    """One value in a design. `label` names it in any design, such as ("Laser", "count").

    `ladder` is the values that it can take, in order, and `rung` its place among them.
    """

    def __init__(self, path: Path, label: tuple[str, ...], field: Field, value: Any) -> None:
        self.path = path
        self.label = label
        self.field = field
        self.value = value
        self.is_order = path[0] == "orders"
        self.ladder = _ladder(field, self.is_order)
        self.rung = _rung(self.ladder, value)
        self.numeric = bool(self.ladder) and type(self.ladder[0]) is int

    def room(self, direction: int) -> int:
        """How many rungs there are above (1) or below (-1)."""
        return len(self.ladder) - 1 - self.rung if direction > 0 else self.rung

    def set(self, design: Design, value: Any) -> Design:
        values = _replaced(design.values, self.path, value)
        return (
            Design(design.rules, values)
            if self.field is COPIES and value
            else refit(design, values)
        )

    def turn(self, design: Design, rungs: int) -> Design:
        return self.set(design, self.ladder[max(0, min(self.rung + rungs, len(self.ladder) - 1))])

    def leap(self, rungs: int) -> int:
        """The next of ever more rungs to turn it by."""
        return max(1, self.rung // 50, rungs * (2 if rungs < 2 else 4))


def _ladder(field: Field, is_order: bool) -> Sequence[Any]:
    """Only orders stop where the usual values do."""
    if isinstance(field, Whole):
        if not (usual := field.usual):
            return range(field.low, field.high + 1)
        return usual if is_order else range(usual.start, field.high + 1, usual.step)
    if isinstance(field, Choice):
        return field.options
    return (False, True) if isinstance(field, Flag) else ()


def _rung(ladder: Sequence[Any], value: Any) -> int:
    if value is None:
        return 0
    if isinstance(ladder, range):
        return max(0, min(math.ceil((value - ladder.start) / ladder.step), len(ladder) - 1))
    return ladder.index(value) if value in ladder else 0


def refit(design: Design, values: Values) -> Design:
    """A design with these values, with like lines merged and empty ones dropped."""
    parts = values["parts"]
    if parts is not design.values["parts"]:
        parts = merge_lines(design.rules, [entry for entry in parts if entry.count])
    return Design(design.rules, {**values, "parts": parts})


def with_parts(design: Design, parts: Sequence[PartLine]) -> Design:
    return refit(design, {**design.values, "parts": list(parts)})


def _replaced(holder: Any, path: Path, value: Any) -> Any:
    if not path:
        return value
    key = path[0]
    inner = _replaced(holder[path[0]], path[1:], value)
    if isinstance(key, str):
        return {**holder, key: inner}
    items = (*holder[:key], inner, *holder[key + 1 :])
    return PartLine(*items) if isinstance(holder, PartLine) else items


def dials(
    fields: Sequence[Field], values: Values, path: Path = (), label: tuple[str, ...] = ()
) -> Iterator[Dial]:
    for field in fields:
        if not field.given:
            yield from _within(field, values[field.key], (*path, field.key), (*label, field.key))


def _within(field: Field, value: Any, path: Path, label: tuple[str, ...]) -> Iterator[Dial]:
    match field:
        case PartLineField():
            yield Dial((*path, COUNT), (value.part, "count"), COPIES, value.count)
            yield from dials(
                part_options(field.rules, value.part),
                value.options,
                (*path, OPTIONS),
                (value.part,),
            )
        case Group() if value:
            yield from dials(field.fields, value, path, label)
        case Several():
            if field.default in ((), None) and not isinstance(field.each, PartLineField):
                yield Dial(path, label, field, value)
            for index, item in enumerate(() if field.unordered else value or ()):
                yield from _within(field.each, item, (*path, index), label)
        case _:
            yield Dial(path, label, field, value)
