"""The controls of a form, and which one suits a single value."""

import contextlib
import dataclasses
import json
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from starkeel.core import limits
from starkeel.core.errors import Unusable
from starkeel.core.fields import REQUIRED, Choice, Either, Field, Flag, Text, Whole
from starkeel.core.text.words import as_words
from starkeel.files import codes
from starkeel.files.toml.writing import inline
from starkeel.reports.formats import printable
from starkeel.reports.rulebook import describe_value
from starkeel.storage.order_words import describe_orders
from starkeel.web.forms.fields import Reference
from starkeel.web.forms.reading import KeyPath, Reading, change, input_name, path_text


@dataclass(eq=False)
class Control:
    """`widget` names the macro that draws it. `options` and `buttons` map values to labels."""

    widget: str
    field: Field
    path: KeyPath
    value: Any = ""
    reading: Reading = "text"
    label: str = ""
    placeholder: str = ""
    error: str = ""
    open: bool = False  # at first
    folded: bool = False  # what is closed in it is not drawn
    own_gist: str | None = None
    options: Mapping[str, str] = dataclasses.field(default_factory=dict)
    buttons: dict[str, str] = dataclasses.field(default_factory=dict)
    children: Sequence["Control"] = ()
    tucked: Sequence["Control"] = ()  # the children of a line that show once it is opened

    # Only the offline page sets these.
    shared_list: int | None = None  # the number of the template that holds its options
    blank_row: "Control | None" = None  # what its Add button adds

    @property
    def name(self) -> str:
        return input_name(self.reading, self.path)

    @property
    def id(self) -> str:
        return control_id(self.path)

    @property
    def removal(self) -> str:
        return change("remove", self.path)

    @property
    def gist(self) -> str:
        """What is out of sight in a closed group or line."""
        gist = self.own_gist
        if gist is None:
            gist = "; ".join(describe_orders(self.value or {}))
        return textwrap.shorten(gist, 120, placeholder="…")

    @property
    def held(self) -> str:
        """The JSON that a group must carry beside its controls, if any."""
        if self.folded and self.value is not None:
            return json.dumps(self.value)
        return "{}" if self.value == {} or isinstance(self.path[-1], int) else ""

    @property
    def faulty(self) -> bool:
        return bool(self.fault_id)

    @property
    def fault_id(self) -> str:
        """The id of the first error that is shown at it or within it, if any."""
        if self.error:
            return f"{self.id}-fault"
        within = (child.fault_id for child in (*self.children, *self.tucked))
        return next(filter(None, within), "")


def control_id(path: KeyPath) -> str:
    return f"at-{path_text(path)}"


def hidden_control(field: Field, value: Any, path: KeyPath) -> Control:
    return Control("hidden", field, path, json.dumps(value), "json")


def simple_control(field: Field, value: Any, path: KeyPath) -> Control:
    """A box, a tick or a list to pick from."""
    control = Control("text", field, path, as_text(value), placeholder=default_text(field))
    match field:
        case _ if isinstance(value, dict | list):
            control.reading = "toml"
        case Flag() if field.default is False:
            control.widget = "check"
        case Flag():
            _make_select(control, {"yes": "yes", "no": "no"})
        case Choice():
            _make_select(control, {text: _option_label(text) for text in map(str, field.options)})
        case Reference():
            control.placeholder = field.unset
            _make_select(control, field.options)
        case Whole():
            control.widget = "number"
        case Either():
            control.options = dict.fromkeys(_suggestions(field), "")
        case Text() if field.longest > limits.NAME_LENGTH or "\n" in control.value:
            control.widget = "area"
        case _ if field.accepts == Field("").accepts:
            control.reading = "toml"
            control.value = "" if value is None else inline(value)
    return control


def _option_label(option: str) -> str:
    return printable(as_words(option) if "_" in option else option)


def _suggestions(field: Either) -> Iterator[str]:
    for kind in field.kinds:
        if isinstance(kind, Choice):
            yield from map(str, kind.options)


def _make_select(control: Control, options: Mapping[str, str]) -> None:
    default = control.placeholder
    is_needed = control.field.default is REQUIRED or isinstance(control.path[-1], int)
    holds_default = default != "" and control.value == default
    listed = {}

    # A blank entry stands for the default, which then need not be listed again.
    if not holds_default and not (is_needed and control.value):
        listed[""] = options.get(default, default) or "–"
    for value, label in options.items():
        if value != default or is_needed or holds_default:
            listed[value] = label

    # A value that is not on offer is kept.
    if control.value and control.value not in options:
        listed[control.value] = _stray_label(control.value)
    control.widget = "select"
    control.options = listed


def _stray_label(value: str) -> str:
    with contextlib.suppress(Unusable):  # it is no share code
        for data in codes.decode_all(value):
            return f"{data.get('name', 'Unnamed')} (from the shipyard)"
    return value[:60]


def as_text(value: Any) -> str:
    """A value as its box shows it."""
    if value is None:
        return ""
    if isinstance(value, dict | list):
        return inline(value)
    if isinstance(value, bool):
        return describe_value(value)
    return str(value)


def default_text(field: Field) -> str:
    if field.default is None or field.default is REQUIRED:
        return ""
    return describe_value(field.default)
