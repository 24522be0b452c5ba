"""The offline page's order form: the served pages' controls, with each piece written once.

Every ship has the same fields, and so has every fleet. Each field and each long list becomes an
HTML template, which the script puts in its places when a section of the form is opened.
"""

import dataclasses
from collections.abc import Mapping, Sequence

from starkeel.core.fields import Either, Field, Group, Several, Text
from starkeel.web.forms.controls import Control
from starkeel.web.forms.layout import blank_control

LONG_LIST = 4  # options


class OfflineForm:
    """`sections` gives the positions in `controls` of each kind of section. Paths start there."""

    def __init__(self, forms: Mapping[str, Sequence[Field]]) -> None:
        self.controls: list[Control] = []
        self.lists: dict[tuple[tuple[str, str], ...], int] = {}  # a number for each long list
        self._positions: dict[str, int] = {}
        self.sections = {kind: list(map(self._position_of, form)) for kind, form in forms.items()}

    def _position_of(self, field: Field) -> int:
        key = repr(field)
        if key not in self._positions:
            self._positions[key] = len(self.controls)
            control = blank_control(_of_one_shape(field), (field.key,))
            self._prepare(control)
            self.controls.append(control)
        return self._positions[key]

    def _prepare(self, control: Control) -> None:
        """Share the long lists in a control, and give it what it needs to add rows by itself."""
        control.open = False
        if control.widget == "select" and len(control.options) >= LONG_LIST:
            options = tuple(control.options.items())
            control.shared_list = self.lists.setdefault(options, len(self.lists))
            control.options = {}
        if control.widget == "list" and isinstance(control.field, Several):
            control.blank_row = blank_control(control.field.each, (*control.path, 0))
            self._prepare(control.blank_row)
        for child in control.children:
            self._prepare(child)


def _of_one_shape(field: Field) -> Field:
    """Only a server can turn a box into a list or a table, so such a choice is typed."""
    match field:
        case Group():
            return dataclasses.replace(field, fields=list(map(_of_one_shape, field.fields)))
        case Several():
            return dataclasses.replace(field, each=_of_one_shape(field.each))
        case Either() if any(isinstance(kind, Group | Several) for kind in field.kinds):
            return Text(field.key, field.help or field.accepts, default=None)
    return field
