"""The values in a design that a search may change, found from the rule system's fields."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from starkeel.core import limits
from starkeel.core.fields import Choice, Field, Flag, Group, Several, Values, Whole
from starkeel.core.ships.design import Design, PartLine, PartLineField, merge_lines, part_options

ValuePath = tuple[str | int, ...]  # the keys and positions that lead to a value in one design
Label = tuple[str, ...]  # names a variable in any design, such as ("Laser", "count")
PART_COUNT = Whole("count", high=limits.COUNT, default=0)  # at 0 the line is dropped
OPTIONS_INDEX = PartLine._fields.index("options")
COUNT_INDEX = PartLine._fields.index("count")
MOST_VALUES_KEPT = 500
UP = 1
DOWN = -1


class Variable:
    """One value in a design.

    `choices` are the values that it can take, in order, and `index` is its position among them.
    Variables of one `setting`, in any designs, are those on which a step has about the same effect.
    """

    def __init__(self, path: ValuePath, label: Label, field: Field, value: Any) -> None:
        self.path = path
        self.label = label
        self.field = field
        self.value = value
        self.is_order = path[0] == "orders"
        self.choices = _choices(field, self.is_order)
        self.index = _index(self.choices, value)
        self.is_numeric = bool(self.choices) and type(self.choices[0]) is int
        self.is_quantity = self.is_numeric and not self.is_order  # such as a length or a count
        self.is_part_option = path[0] == "parts" and field is not PART_COUNT
        self.setting: tuple[object, ...] = label
        if self.is_quantity and (self.is_part_option or not isinstance(field, Whole)):
            self.setting = (*label, value)

    def room(self, direction: int) -> int:
        """How many choices there are in a direction, UP or DOWN."""
        return len(self.choices) - 1 - self.index if direction == UP else self.index

    def set(self, design: Design, value: Any) -> Design:
        values = _replace_at(design.values, self.path, value)
        if self.is_order:
            return design.with_orders(values["orders"])
        if self.field is PART_COUNT and value:
            return Design(design.rules, values)  # there are no lines to merge or drop
        return _with_values(design, values)

    def shift(self, design: Design, distance: int) -> Design:
        """Move up or down the choices, as far as there are any."""
        index = max(0, min(self.index + distance, len(self.choices) - 1))
        return self.set(design, self.choices[index])


def _choices(field: Field, is_order: bool) -> Sequence[Any]:
    """An order keeps to its usual values. Other numbers may go as high as the rules allow."""
    if isinstance(field, Whole):
        usual = field.usual
        if not usual:
            return range(field.low, field.high + 1)
        return usual if is_order else range(usual.start, field.high + 1, usual.step)
    if isinstance(field, Choice):
        return field.options
    return (False, True) if isinstance(field, Flag) else ()


def _index(choices: Sequence[Any], value: Any) -> int:
    if value is None:
        return 0
    if isinstance(choices, range):
        index: int = math.ceil((value - choices.start) / choices.step)
        return max(0, min(index, len(choices) - 1))
    return choices.index(value) if value in choices else 0


def _with_values(design: Design, values: Values) -> Design:
    """A design with these values, with like lines merged and empty ones dropped."""
    parts = values["parts"]
    if parts is not design.values["parts"]:
        parts = merge_lines(design.rules, [line for line in parts if line.count])
    return Design(design.rules, {**values, "parts": parts})


def with_parts(design: Design, parts: Sequence[PartLine]) -> Design:
    return _with_values(design, {**design.values, "parts": list(parts)})


def with_line(design: Design, line: PartLine) -> Design:
    return with_parts(design, [*design["parts"], line])


def without_part(design: Design, part: str) -> Design:
    return with_parts(design, [line for line in design["parts"] if line.part != part])


def has_part(design: Design, part: str) -> bool:
    return any(line.part == part for line in design["parts"])


def _replace_at(holder: Any, path: ValuePath, value: Any) -> Any:
    if not path:
        return value
    key = path[0]
    inner = _replace_at(holder[key], path[1:], value)
    if isinstance(key, str):
        return {**holder, key: inner}
    items = (*holder[:key], inner, *holder[key + 1 :])
    return PartLine(*items) if isinstance(holder, PartLine) else items


class VariableFinder:
    """Lists the variables of designs, most of whose values it has met before."""

    def __init__(self, fields: Sequence[Field]) -> None:
        self._fields = [field for field in fields if not field.given]
        self._hardware = [field for field in self._fields if field.key != "orders"]
        # By a value's place and id. Each entry holds its value, so the id is not reused.
        self._found: dict[tuple[object, ...], tuple[Any, list[Variable]]] = {}

    def variables(self, design: Design) -> list[Variable]:
        return self._find(design, self._fields)

    def quantities(self, design: Design) -> list[Variable]:
        return [each for each in self._find(design, self._hardware) if each.is_quantity]

    def _find(self, design: Design, fields: Sequence[Field]) -> list[Variable]:
        if len(self._found) > MOST_VALUES_KEPT:
            self._found.clear()
        variables = []
        for field in fields:
            value = design.values[field.key]
            if field.key == "parts" and isinstance(field, Several):
                for position, line in enumerate(value):
                    key = position, line.part, line.count, id(line.options)
                    variables += self._recall(key, field.each, line, ("parts", position))
            else:
                variables += self._recall((field.key, id(value)), field, value, (field.key,))
        return variables

    def _recall(
        self, key: tuple[object, ...], field: Field, value: Any, path: ValuePath
    ) -> list[Variable]:
        if key not in self._found:
            self._found[key] = value, list(_variables_in(field, value, path, (field.key,)))
        return self._found[key][1]


def find_variables(
    fields: Sequence[Field], values: Values, path: ValuePath = (), label: Label = ()
) -> Iterator[Variable]:
    for field in fields:
        if not field.given:
            key = field.key
            yield from _variables_in(field, values[key], (*path, key), (*label, key))


def _variables_in(field: Field, value: Any, path: ValuePath, label: Label) -> Iterator[Variable]:
    match field:
        case PartLineField():
            yield from _variables_in_line(field, value, path)
        case Group() if value:
            yield from find_variables(field.fields, value, path, label)
        case Several():
            # An optional list can gain and lose items, and an ordered list's items can change.
            if field.default in ((), None) and not isinstance(field.each, PartLineField):
                yield Variable(path, label, field, value)
            if value and not field.unordered:
                for index, item in enumerate(value):
                    yield from _variables_in(field.each, item, (*path, index), label)
        case _:
            yield Variable(path, label, field, value)


def _variables_in_line(field: PartLineField, line: PartLine, path: ValuePath) -> list[Variable]:
    count = Variable((*path, COUNT_INDEX), (line.part, "count"), PART_COUNT, line.count)
    count.setting = (line.part, repr(line.options), line.count > 1)  # the last may be needed
    fields = part_options(field.rules, line.part)
    options = list(find_variables(fields, line.options, (*path, OPTIONS_INDEX), (line.part,)))
    for option in options:
        option.setting += (line.count,)
    return [count, *options]
