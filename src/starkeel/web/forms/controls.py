"""The controls of a form, and which one suits a single value."""

import contextlib
import dataclasses
import json
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from starkeel.core import limits
from starkeel.core.errors import Unusable
from starkeel.core.fields import REQUIRED, Choice, Either, Field, Flag, Text, Whole
from starkeel.core.text.words import as_words
from starkeel.files import codes
from starkeel.files.writing import inline
from starkeel.referee.orders.ship_orders import describe_orders
from starkeel.reports.rulebook import describe_value
from starkeel.web.forms.fields import Reference
from starkeel.web.forms.reading import KeyPath, Reading, change, input_name, path_text


@dataclass(eq=False)
class Control:
    """`widget` names the macro that draws it. `options` and `buttons` map values to their
    labels.
    """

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
    options: Mapping[str, str] = dataclasses.field(default_factory=dict)
    buttons: dict[str, str] = dataclasses.field(default_factory=dict)
    children: Sequence["Control"] = ()
    tucked: Sequence["Control"] = ()

    @property
    def name(self) -> str:
        return input_name(self.reading, self.path)

    @property
    def id(self) -> str:
        return f"at-{path_text(self.path)}"

    @property
    def removal(self) -> str:
        return change("remove", self.path)

    @property
    def gist(self) -> str:
        """What is out of sight in a closed group or line."""
        return textwrap.shorten("; ".join(describe_orders(self.value or {})), 120, placeholder="…")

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


def hidden(field: Field, value: Any, path: KeyPath) -> Control:
    return Control("hidden", field, path, json.dumps(value), "json")


def simple(field: Field, value: Any, path: KeyPath) -> Control:
    control = Control("text", field, path, as_text(value), placeholder=default_text(field))
    match field:
        case _ if isinstance(value, dict | list):
            control.reading = "toml"
        case Flag() if field.default is False:
            control.widget = "check"
        case Flag():
            _offer(control, {"yes": "yes", "no": "no"})
        case Choice():
            _offer(
                control,
                {
                    str(option): as_words(o) if "_" in (o := str(option)) else o
                    for option in field.options
                },
            )
        case Reference():
            control.placeholder = field.unset
            _offer(control, field.options)
        case Whole():
            control.widget = "number"
        case Either():
            control.options = {
                str(o): "" for kind in field.kinds if isinstance(kind, Choice) for o in kind.options
            }
        case Text():
            control.widget = (
                "area" if field.longest > limits.NAME_LENGTH or "\n" in control.value else "text"
            )
        case _ if field.accepts == Field("").accepts:
            control.reading = "toml"
            control.value = "" if value is None else inline(value)
    return control


def _offer(control: Control, options: Mapping[str, str]) -> None:
    """A list to pick from. Its blank entry stands for the default, and a value that is not on offer
    is kept.
    """
    needed = control.field.default is REQUIRED or isinstance(control.path[-1], int)
    default = control.placeholder
    blank_label = options.get(default, default) or "–"
    if default in options and not needed and control.value != default:
        options = {value: label for value, label in options.items() if value != default}
    blank = (
        {} if (needed and control.value) or control.value == default != "" else {"": blank_label}
    )
    stray = (
        {control.value: _stray(control.value)}
        if control.value and control.value not in options
        else {}
    )
    control.widget = "select"
    control.options = {**blank, **options, **stray}


def _stray(value: str) -> str:
    with contextlib.suppress(Unusable):
        for data in codes.decode_all(value):
            return f"{data.get('name', 'Unnamed')} (from the shipyard)"
    return value[:60]


def as_text(value: Any) -> str:
    if isinstance(value, dict | list):
        return inline(value)
    return "" if value is None else describe_value(value) if isinstance(value, bool) else str(value)


def default_text(field: Field) -> str:
    return (
        "" if field.default is None or field.default is REQUIRED else describe_value(field.default)
    )
