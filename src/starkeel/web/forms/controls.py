"""From Fields and the plain data entered for them to the controls that `form.html` draws."""

import contextlib
import dataclasses
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from starkeel.core import limits
from starkeel.core.design import PartLine
from starkeel.core.errors import Unusable
from starkeel.core.fields import REQUIRED, Choice, Either, Field, Flag, Group, Ratio, Several, Text, Whole
from starkeel.core.words import spoken
from starkeel.files import codes
from starkeel.files.writing import inline
from starkeel.referee.orders import in_words
from starkeel.reports.rulebook import plain
from starkeel.web.forms.kinds import Line, Linked, Reference, first_value
from starkeel.web.forms.typed import Path, Reading, address, change, input_name

MOST_CHIPS = 40
IN_VIEW = 8  # controls of a line that show before it is opened


@dataclass(eq=False)
class Control:
    """`widget` names the macro that draws it. `options` and `buttons` map values to their labels."""

    widget: str
    field: Field
    path: Path
    value: Any = ""
    reading: Reading = "text"
    label: str = ""
    placeholder: str = ""
    error: str = ""
    said: bool = False
    first: bool = False
    options: Mapping[str, str] = dataclasses.field(default_factory=dict)
    buttons: dict[str, str] = dataclasses.field(default_factory=dict)
    children: Sequence["Control"] = ()
    tucked: Sequence["Control"] = ()

    @property
    def name(self) -> str:
        return input_name(self.reading, self.path)

    @property
    def id(self) -> str:
        return f"at-{address(self.path)}"

    @property
    def removal(self) -> str:
        return change("remove", self.path)

    @property
    def gist(self) -> str:
        """What a closed group holds."""
        return "; ".join(in_words(self.value or {}))[:120]

    @property
    def open(self) -> bool:
        """A group starts open if it has yet to be filled in, or is all that there is to see at first."""
        return self.first or (self.field.default is REQUIRED and self.value in (None, first_value(self.field)))

    @property
    def faulty(self) -> bool:
        return bool(self.error) or any(child.faulty for child in (*self.children, *self.tucked))


def controls(fields: Sequence[Field], typed: Mapping[str, Any], error: Exception | None = None) -> list[Control]:
    """The form, with the error at the control that its path leads to, or as near as there is one."""
    found = _table(fields, typed, ())
    for control in found[:1]:
        control.first = True
    if isinstance(error, Unusable):
        nearest, among = None, found
        while inner := next((each for each in among if error.path[: len(each.path)] == each.path), None):
            nearest, among = inner, [*inner.children, *inner.tucked]
        if nearest:
            nearest.error = str(error)
    return found


def caption(key: str) -> str:
    """A key or a sentence, with a capital. The names of files and keys in a sentence stay as they are."""
    words = key if " " in key else key.replace("_", " ")
    return words if "." in words.partition(" ")[0][:-1] else words[:1].upper() + words[1:]


def _table(fields: Sequence[Field], typed: Mapping[str, Any], path: Path) -> list[Control]:
    """A key that no field describes is shown too, so that it is never dropped unseen."""
    known = {field.key for field in fields}
    strays = [Field(key, default=None) for key in typed if key not in known]
    return [_control(field, typed.get(field.key), (*path, field.key)) for field in (*fields, *strays)]


def _control(field: Field, value: Any, path: Path) -> Control:
    control = _structured(field, value, path) or _simple(field, value, path)
    control.label = control.label or caption(field.key)
    control.said = value is not None
    return control


def _structured(field: Field, value: Any, path: Path) -> Control | None:
    match field, value:
        case Linked(), str():
            return Control("select", field, path, value, options={"": "Written here", value: value, **field.offers})
        case Group(), None | dict():
            group = Control("group", field, path, value, "json", children=_table(field.fields, value or {}, path))
            for file, label in field.offers.items() if isinstance(field, Linked) else ():
                group.buttons[change("set", path, file)] = f"Use {label}"
            if value is not None and field.default is None:
                group.buttons[group.removal] = "Leave out"
            return group
        case Several(), _:
            return _several(field, [] if value is None else value if isinstance(value, list) else [value], path)
        case PartLine() | Line(), dict():
            return _line(field, value, path)
        case Either(), _ if any(isinstance(kind, Group | Several) for kind in field.kinds):
            return _either(field, value, path)
        case Reference(), dict():
            return Control("kept", field, path, json.dumps(value), "json", placeholder="Written in this file")
    return None


def _several(field: Several, items: list[Any], path: Path) -> Control:
    limits.at_most(limits.LINES + 1, len(items), f"entries in {field.key}")
    each, texts = field.each, [_text(item) for item in items]
    if isinstance(each, Whole | Ratio):
        return Control("text", field, path, ", ".join(texts), "numbers", placeholder=_default(field))
    if isinstance(each, Choice) and field.unordered and not _default(field) and len(each.options) <= MOST_CHIPS:
        options = {str(option): str(option) for option in each.options}
        if len(options.keys() & texts) == len(texts):
            return Control("chips", field, path, texts, "ticked", options=options)
    rows = [_control(each, item, (*path, index)) for index, item in enumerate(items)]
    for number, row in enumerate(rows, 1):
        row.label += f" {number}" * (row.widget != "line")
    adding = {} if isinstance(each, PartLine | Line) else {change("add", path, first_value(each)): "Add"}
    return Control("list", field, path, children=rows, buttons=adding)


def _line(field: PartLine | Line, value: dict[str, Any], path: Path) -> Control:
    key = field.head if isinstance(field, Line) else field.part.key
    head = value.get(key, "")
    try:
        title, fields = field.describe(head) if isinstance(field, Line) else (head, field.fields(field.part.read(head)))
    except Unusable:
        title, fields = _text(head)[:60], ()
    rest = _table([each for each in fields if each.key != key], {k: v for k, v in value.items() if k != key}, path)
    in_view = (isinstance(field, Line) and field.in_view) or IN_VIEW
    shown = [each for each in rest if each.widget not in ("group", "area", "list")][:in_view]
    kept = Control("hidden", field, (*path, key), json.dumps(head), "json")
    tucked = [each for each in rest if each not in shown]
    return Control("line", field, path, label=title, children=[kept, *shown], tucked=tucked)


def _either(field: Either, value: Any, path: Path) -> Control:
    """The kind that has the value's shape, with a button for each of the others."""

    def shape(kind: Field) -> type:
        return dict if isinstance(kind, Group) else list if isinstance(kind, Several) else object

    wanted = type(value) if isinstance(value, dict | list) else object
    chosen = next((kind for kind in field.kinds if shape(kind) is wanted), field.kinds[0])
    control = _control(dataclasses.replace(chosen, key=field.key, help=field.help, default=field.default), value, path)
    for kind in field.kinds:
        if shape(kind) is not shape(chosen):
            label = {dict: "Give details", list: "Make a list", object: "Give one value"}[shape(kind)]
            control.buttons[change("set", path, first_value(kind))] = label
    return control


def _simple(field: Field, value: Any, path: Path) -> Control:
    control = Control("text", field, path, _text(value), placeholder=_default(field))
    match field:
        case _ if isinstance(value, dict | list):
            control.reading = "toml"
        case Flag() if field.default is False:
            control.widget = "check"
        case Flag():
            _offer(control, {"yes": "yes", "no": "no"})
        case Choice():
            _offer(control, {str(option): spoken(o) if "_" in (o := str(option)) else o for option in field.options})
        case Reference():
            control.placeholder = field.unset
            _offer(control, field.offers)
        case Whole():
            control.widget = "number" if control.value.removeprefix("-").isdecimal() or not control.value else "text"
        case Either():
            control.options = {str(o): "" for kind in field.kinds if isinstance(kind, Choice) for o in kind.options}
        case Text():
            control.widget = "area" if field.longest > limits.NAME_LENGTH or "\n" in control.value else "text"
        case _ if field.accepts == Field("").accepts:
            control.reading, control.value = "toml", "" if value is None else inline(value)
    return control


def _offer(control: Control, options: Mapping[str, str]) -> None:
    """A list to pick from. Its blank entry stands for the default, and a value that is not on offer is kept."""
    needed = control.field.default is REQUIRED or isinstance(control.path[-1], int)
    default = control.placeholder
    if default in options and not needed and control.value != default:
        options = {value: label for value, label in options.items() if value != default}
    blank = {} if (needed and control.value) or control.value == default != "" else {"": default or "–"}
    stray = {control.value: _stray(control.value)} if control.value and control.value not in options else {}
    control.widget, control.options = "select", {**blank, **options, **stray}


def _stray(value: str) -> str:
    with contextlib.suppress(Unusable):
        for data in codes.decode_all(value):
            return f"{data.get('name', 'Unnamed')} (from the shipyard)"
    return value[:60]


def _text(value: Any) -> str:
    if isinstance(value, dict | list):
        return inline(value)
    return "" if value is None else plain(value) if isinstance(value, bool) else str(value)


def _default(field: Field) -> str:
    return "" if field.default is None or field.default is REQUIRED else plain(field.default)
