"""From Fields and the plain data entered for them to the tree of controls that `form.html`
draws.
"""

import dataclasses
import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from starkeel.core import limits
from starkeel.core.errors import Unusable
from starkeel.core.fields import REQUIRED, Choice, Either, Field, Group, Ratio, Several, Whole
from starkeel.core.ships.design import PartLineField
from starkeel.web.forms.controls import Control, as_text, default_text, hidden, simple
from starkeel.web.forms.fields import LineField, Linked, Reference, first_value
from starkeel.web.forms.reading import KeyPath, change
from starkeel.web.wording import caption, message_text

MOST_CHIPS = 40
IN_VIEW = 8  # controls of a line that show before it is opened
ROOM = 400  # controls and options, after which whatever is closed is folded


def controls(
    fields: Sequence[Field],
    typed: Mapping[str, Any],
    error: Exception | None = None,
    opened: Collection[str] = (),
) -> list[Control]:
    """The form, with the error at the control that its path leads to, or as near as there is one.

    `opened` has the ids of the groups and lines that the visitor has open.
    """
    fault = error.path if isinstance(error, Unusable) else ()
    found = _Layout(opened, fault, first=tuple(field.key for field in fields[:1])).table(
        fields, typed, ()
    )
    nearest = None
    among = found
    while inner := next((each for each in among if _leads_to(each.path, fault)), None):
        nearest = inner
        among = [*inner.children, *inner.tucked]
    if nearest:
        nearest.error = message_text(error)
    return found


def _leads_to(path: KeyPath, fault: KeyPath) -> bool:
    return fault[: len(path)] == path


@dataclass
class _Layout:
    """A large form stays small by folding: what is out of sight is only hidden data, until it is
    opened.
    """

    opened: Collection[str]
    fault: KeyPath
    first: KeyPath
    room: int = ROOM

    def table(
        self, fields: Sequence[Field], typed: Mapping[str, Any], path: KeyPath
    ) -> list[Control]:
        """A key that no field describes is shown too, so that it is never dropped unseen."""
        known = {field.key for field in fields}
        strays = [Field(key, default=None) for key in typed if key not in known]
        return [
            self._control(field, typed.get(field.key), (*path, field.key))
            for field in (*fields, *strays)
        ]

    def _control(self, field: Field, value: Any, path: KeyPath) -> Control:
        control = self._structured(field, value, path) or simple(field, value, path)
        control.label = control.label or caption(field.key)
        self.room -= 1 + len(control.options)
        return control

    def _folds(self, control: Control) -> bool:
        wanted = control.open or control.id in self.opened or _leads_to(control.path, self.fault)
        return self.room <= 0 and not wanted

    def _structured(self, field: Field, value: Any, path: KeyPath) -> Control | None:
        match field, value:
            case Linked(), str():
                return Control(
                    "select",
                    field,
                    path,
                    value,
                    options={"": "Written here", value: value, **field.options},
                )
            case Group(), None | dict():
                return self._group(field, value, path)
            case Several(), _:
                return self._several(
                    field,
                    [] if value is None else value if isinstance(value, list) else [value],
                    path,
                )
            case PartLineField() | LineField(), dict():
                return self._line(field, value, path)
            case Either(), _ if any(isinstance(kind, Group | Several) for kind in field.kinds):
                return self._either(field, value, path)
            case Reference(), dict():
                return Control(
                    "kept",
                    field,
                    path,
                    json.dumps(value),
                    "json",
                    placeholder="Written in this file",
                )
        return None

    def _group(self, field: Group, value: dict[str, Any] | None, path: KeyPath) -> Control:
        """It starts open if it has yet to be filled in, or is all that there is to see at first."""
        is_row = isinstance(path[-1], int) and len(field.fields) <= 3
        group = Control("row" if is_row else "group", field, path, value, "json")
        group.open = (
            is_row
            or path == self.first
            or (field.default is REQUIRED and value in (None, first_value(field)))
        )
        group.folded = self._folds(group)
        if group.folded:
            return group
        group.children = self.table(field.fields, value or {}, path)
        for file, label in field.options.items() if isinstance(field, Linked) else ():
            group.buttons[change("set", path, file)] = f"Use {label}"
        if value is not None and field.default is None:
            group.buttons[group.removal] = "Leave out"
        return group

    def _several(self, field: Several, items: list[Any], path: KeyPath) -> Control:
        limits.at_most(limits.LINES + 1, len(items), f"entries in {field.key}")
        each = field.each
        if isinstance(each, Whole | Ratio):
            text = ", ".join(map(as_text, items))
            return Control("text", field, path, text, "numbers", placeholder=default_text(field))
        if (
            isinstance(each, Choice)
            and field.unordered
            and not default_text(field)
            and len(each.options) <= MOST_CHIPS
        ):
            options = {str(option): str(option) for option in each.options}
            texts = list(map(as_text, items))
            if len(options.keys() & texts) == len(texts):
                return Control("chips", field, path, texts, "ticked", options=options)
        rows = [self._control(each, item, (*path, index)) for index, item in enumerate(items)]
        for number, row in enumerate(rows, 1):
            if row.widget != "line":
                row.label += f" {number}"
        adding = (
            {}
            if isinstance(each, PartLineField | LineField)
            else {change("add", path, first_value(each)): "Add"}
        )
        return Control("list", field, path, children=rows, buttons=adding)

    def _line(
        self, field: PartLineField | LineField, value: dict[str, Any], path: KeyPath
    ) -> Control:
        """Its first few simple controls are in view, and the rest are tucked away."""
        key = field.head if isinstance(field, LineField) else field.part.key
        head = value.get(key, "")
        rest = {name: given for name, given in value.items() if name != key}
        title, fields = _described(field, head)
        line = Control("line", field, path, label=title)
        folds = self._folds(line)
        made = self.table([each for each in fields if each.key != key], rest, path)
        in_view = (isinstance(field, LineField) and field.in_view) or IN_VIEW
        shown = [each for each in made if each.widget not in ("group", "area", "list")][:in_view]
        line.children = [hidden(field, head, (*path, key)), *shown]
        line.tucked = [each for each in made if each not in shown]
        line.value = {
            each.field.key: rest[each.field.key] for each in line.tucked if each.field.key in rest
        }
        line.folded = folds and bool(line.tucked)
        line.open = bool(line.value) and not line.folded
        if line.folded:
            line.tucked = [
                hidden(field, given, (*path, name)) for name, given in line.value.items()
            ]
        return line

    def _either(self, field: Either, value: Any, path: KeyPath) -> Control:
        """The kind that has the value's shape, with a button for each of the others."""
        wanted = type(value) if isinstance(value, dict | list) else object
        chosen = next((kind for kind in field.kinds if _shape(kind) is wanted), field.kinds[0])
        chosen = dataclasses.replace(chosen, key=field.key, help=field.help, default=field.default)
        control = self._control(chosen, value, path)
        for kind in field.kinds:
            if _shape(kind) is not _shape(chosen):
                label = {dict: "Give details", list: "Make a list", object: "Give one value"}[
                    _shape(kind)
                ]
                control.buttons[change("set", path, first_value(kind))] = label
        return control


def _described(field: PartLineField | LineField, head: Any) -> tuple[str, Sequence[Field]]:
    """A line's title and fields. One whose head means nothing has no fields."""
    try:
        return (
            field.describe(head)
            if isinstance(field, LineField)
            else (head, field.fields(field.part.read(head)))
        )
    except Unusable:
        return as_text(head)[:60], ()


def _shape(kind: Field) -> type:
    return dict if isinstance(kind, Group) else list if isinstance(kind, Several) else object
