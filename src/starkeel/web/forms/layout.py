"""From Fields, and the data entered for them, to the tree of controls that `form.html` draws."""

import dataclasses
import json
import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from starkeel.core import limits
from starkeel.core.errors import Unusable
from starkeel.core.fields import (
    REQUIRED,
    Choice,
    DiceField,
    Either,
    Field,
    Group,
    Ratio,
    Several,
    Whole,
)
from starkeel.core.ships.design import PartLineField
from starkeel.reports.formats import printable
from starkeel.web.forms.controls import (
    Control,
    as_text,
    default_text,
    hidden_control,
    simple_control,
)
from starkeel.web.forms.fields import (
    Carried,
    Drawer,
    LineField,
    Linked,
    NamedRows,
    Reference,
    Spread,
    Summarized,
    first_value,
    keys_in,
)
from starkeel.web.forms.reading import KeyPath, Reading, change
from starkeel.web.wording import caption, message_text

MOST_CHIPS = 40
IN_VIEW = 8  # controls of a line that show before it is opened
ROOM = 400  # controls and options, after which whatever is closed is folded
SHAPE_BUTTONS = {dict: "Give details", list: "Make a list", object: "Give one value"}
AnyLine = PartLineField | LineField


def lay_out(
    fields: Sequence[Field],
    typed: Mapping[str, Any],
    error: Exception | None = None,
    opened: Collection[str] = (),
) -> list[Control]:
    """The controls of a form, with the error beside the one that it is about.

    `opened` has the ids of the groups and lines that the visitor has open.
    """
    error_path = error.path if isinstance(error, Unusable) else ()
    first_path = tuple(field.key for field in fields[:1])
    controls = _Builder(opened, error_path, first_path).table(fields, typed, ())
    if error:
        mark_error(controls, error_path, message_text(error))
    return controls


def blank_control(field: Field, path: KeyPath) -> Control:
    """The control for a field that has not been filled in, with nothing folded."""
    return _Builder(room=math.inf).control(field, None, path)


def mark_error(controls: Sequence[Control], path: KeyPath, message: str) -> bool:
    """Put a message beside the control nearest to the path. Returns whether there is one."""
    for control in controls:
        if isinstance(control.field, Drawer):
            if mark_error(control.children, path, message):
                return True
        elif _leads_to(control.path, path):
            if not mark_error([*control.children, *control.tucked], path, message):
                control.error = message
            return True
    return False


def _leads_to(start: KeyPath, path: KeyPath) -> bool:
    return path[: len(start)] == start


@dataclass
class _Builder:
    """A large form stays small by folding: what is closed is only hidden data, until it opens."""

    opened: Collection[str] = ()
    error_path: KeyPath = ()
    first_path: KeyPath = ()
    room: float = ROOM

    def table(
        self, fields: Sequence[Field], typed: Mapping[str, Any], path: KeyPath
    ) -> list[Control]:
        """A key that no field describes is shown too, so that it is never dropped unseen."""
        known = keys_in(fields)
        strays = [Field(key, default=None) for key in typed if key not in known]
        controls = []
        for field in (*fields, *strays):
            value = typed.get(field.key)
            place = (*path, field.key)
            match field, value:
                case Carried(), None:
                    pass
                case Carried(), _:
                    controls.append(hidden_control(field, value, place))
                case Drawer(), _:
                    controls.append(self._drawer(field, typed, path))
                case Spread(), None | dict():
                    controls += self._spread(field, value or {}, place)
                case _:
                    controls.append(self.control(field, value, place))
        return controls

    def _drawer(self, field: Drawer, typed: Mapping[str, Any], path: KeyPath) -> Control:
        """It starts open if anything in it is filled in."""
        keys = keys_in(field.fields)
        inside = {key: value for key, value in typed.items() if key in keys}
        drawer = Control("drawer", field, (*path, field.key), label=caption(field.key))
        drawer.open = bool(inside)
        drawer.children = self.table(field.fields, inside, path)
        return drawer

    def _spread(self, field: Spread, typed: dict[str, Any], path: KeyPath) -> list[Control]:
        inner = [dataclasses.replace(each, help=field.help) for each in field.fields]
        controls = self.table(inner, typed, path)
        for control in controls:
            control.label = printable(f"{caption(field.key)}: {control.field.key}")
        return controls

    def control(self, field: Field, value: Any, path: KeyPath) -> Control:
        control = self._structured(field, value, path) or simple_control(field, value, path)
        control.label = control.label or printable(caption(field.key))
        self.room -= 1 + len(control.options)
        return control

    def _should_fold(self, control: Control) -> bool:
        if self.room > 0 or control.open or control.id in self.opened:
            return False
        return not _leads_to(control.path, self.error_path)

    def _structured(self, field: Field, value: Any, path: KeyPath) -> Control | None:
        match field, value:
            case Linked(), str():
                options = {"": "Written here", value: value, **field.options}
                return Control("select", field, path, value, options=options)
            case Group(), None | dict():
                return self._group(field, value, path)
            case NamedRows(), None | list():
                return self._named_rows(field, value or [], path)
            case Several(), None:
                return self._several(field, [], path)
            case Several(), list():
                return self._several(field, value, path)
            case Several(), _:
                return self._several(field, [value], path)
            case PartLineField() | LineField(), dict():
                return self._line(field, value, path)
            case Either(), _ if any(isinstance(kind, Group | Several) for kind in field.kinds):
                return self._either(field, value, path)
            case Reference(), dict():
                control = Control("kept", field, path, json.dumps(value), "json")
                control.placeholder = "Written in this file"
                return control
        return None

    def _group(
        self,
        field: Group,
        value: dict[str, Any] | None,
        path: KeyPath,
        *,
        has_title: bool = False,
        is_open: bool = False,
    ) -> Control:
        is_row = isinstance(path[-1], int) and len(field.fields) <= 3 and not has_title
        group = Control("row" if is_row else "group", field, path, value, "json")

        # It starts open if it has yet to be filled in, or is all that there is to see at first.
        is_unfilled = field.default is REQUIRED and value in (None, first_value(field))
        group.open = is_open or is_row or is_unfilled or path == self.first_path
        if isinstance(field, Summarized):
            group.own_gist = field.summarize(value or {})
        group.folded = self._should_fold(group)
        if group.folded:
            return group

        group.children = self.table(field.fields, value or {}, path)
        if isinstance(field, Linked):
            for file, label in field.options.items():
                group.buttons[change("set", path, file)] = f"Use {label}"
        if value is not None and field.default is None:
            group.buttons[group.removal] = "Leave out"
        return group

    def _named_rows(self, field: NamedRows, items: list[Any], path: KeyPath) -> Control:
        limits.at_most(limits.LINES + 1, len(items), f"entries in {field.key}")
        rows = []
        for index, item in enumerate(items):
            place = (*path, index)
            if not isinstance(item, dict) or not isinstance(field.each, Group):
                rows.append(self.control(field.each, item, place))
                continue

            # A row that has just been added is open.
            name = as_text(item.get("name"))
            is_new = name.startswith(f"New {field.noun}")
            row = self._group(field.each, item, place, has_title=True, is_open=is_new)
            row.label = printable(name[:60]) or f"Unnamed {field.noun}"
            rows.append(row)
        control = Control("list", field, path, children=rows)
        control.buttons[change("add", path, field.new_row)] = f"Add {field.noun}"
        return control

    def _several(self, field: Several, items: list[Any], path: KeyPath) -> Control:
        limits.at_most(limits.LINES + 1, len(items), f"entries in {field.key}")
        each = field.each

        # Numbers or dice share one box.
        if isinstance(each, Whole | Ratio | DiceField):
            text = ", ".join(map(as_text, items))
            reading: Reading = "dice" if isinstance(each, DiceField) else "numbers"
            return Control("text", field, path, text, reading, placeholder=default_text(field))

        # A set of a few names is ticked, unless it holds repeats or names that are not on offer.
        is_set = field.unordered and not default_text(field)
        if is_set and isinstance(each, Choice) and len(each.options) <= MOST_CHIPS:
            options = {str(option): str(option) for option in each.options}
            texts = list(map(as_text, items))
            if len(options.keys() & texts) == len(texts):
                return Control("chips", field, path, texts, "ticked", options=options)

        # Anything else has a row for each item. Lines are added from a catalogue.
        rows = [self.control(each, item, (*path, index)) for index, item in enumerate(items)]
        for number, row in enumerate(rows, 1):
            if row.widget != "line":
                row.label += f" {number}"
        control = Control("list", field, path, children=rows)
        if not isinstance(each, AnyLine):
            control.buttons[change("add", path, first_value(each))] = "Add"
        return control

    def _line(self, field: AnyLine, value: dict[str, Any], path: KeyPath) -> Control:
        head_key = field.head if isinstance(field, LineField) else field.part.key
        head = value.get(head_key, "")
        rest = {key: given for key, given in value.items() if key != head_key}
        title, fields = _describe_line(field, head)
        line = Control("line", field, path, label=title)
        should_fold = self._should_fold(line)
        controls = self.table([each for each in fields if each.key != head_key], rest, path)

        # Its first few simple controls are in view, and the rest are tucked away.
        most_in_view = IN_VIEW
        if isinstance(field, LineField) and field.in_view:
            most_in_view = field.in_view
        simple = [each for each in controls if each.widget not in ("group", "area", "list")]
        in_view = simple[:most_in_view]
        line.children = [hidden_control(field, head, (*path, head_key)), *in_view]
        line.tucked = [each for each in controls if each not in in_view]

        # What has been entered in those opens the line, or is carried as hidden data.
        tucked_keys = [each.field.key for each in line.tucked]
        line.value = {key: rest[key] for key in tucked_keys if key in rest}
        line.folded = should_fold and bool(line.tucked)
        line.open = bool(line.value) and not line.folded
        if line.folded:
            line.tucked = [hidden_control(field, rest[key], (*path, key)) for key in line.value]
        return line

    def _either(self, field: Either, value: Any, path: KeyPath) -> Control:
        """The kind that has the value's shape, with a button for each of the others."""
        shape = type(value) if isinstance(value, dict | list) else object
        chosen = next((kind for kind in field.kinds if _shape_of(kind) is shape), field.kinds[0])
        chosen = dataclasses.replace(chosen, key=field.key, help=field.help, default=field.default)
        control = self.control(chosen, value, path)
        for kind in field.kinds:
            if _shape_of(kind) is not _shape_of(chosen):
                switch = change("set", path, first_value(kind))
                control.buttons[switch] = SHAPE_BUTTONS[_shape_of(kind)]
        return control


def _describe_line(field: AnyLine, head: Any) -> tuple[str, Sequence[Field]]:
    """A line's title and fields. One whose head means nothing has no fields."""
    try:
        if isinstance(field, LineField):
            return field.describe(head)
        return head, field.fields(field.part.read(head))
    except Unusable:
        return as_text(head)[:60], ()


def _shape_of(field: Field) -> type:
    if isinstance(field, Group):
        return dict
    if isinstance(field, Several):
        return list
    return object
