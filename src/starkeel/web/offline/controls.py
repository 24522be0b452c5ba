"""Order fields as the HTML controls of a player's page. `page.js` reads them back."""

import functools
import json
from html import escape

from starkeel.core.fields import Choice, Either, Field, Flag, Group, Several, Whole
from starkeel.reports.formats import printable

LONG_LIST = 3  # options
BLANK = '<option value=""></option>'
YES_OR_NO = BLANK + '<option value="true">yes</option><option value="false">no</option>'
NUMBERS = r"[0-9+\-\u2212,;\s\[\]\(\)]*"


class Controls:
    """Keys and options are held as JSON, so that any name comes back exactly as it is.

    The ships of a fleet repeat the same groups of fields and the same lists of enemies. Each is
    written once, as a template, and the script puts it in its places when a ship is opened.
    """

    def __init__(self) -> None:
        self._shared: dict[str, int] = {}
        self._selects: dict[tuple[object, ...], str] = {}

    def templates(self) -> str:
        return "\n".join(
            f'<template id="shared-{number}">{html}</template>'
            for html, number in self._shared.items()
        )

    def _share(self, html: str) -> str:
        """The attribute of an element that is to hold this."""
        return f'data-shared="{self._shared.setdefault(html, len(self._shared))}"'

    def of(self, field: Field, label: str = "") -> str:
        name = _text(label or field.key[:1].upper() + field.key[1:].replace("_", " "))
        key = f'data-key="{escape(json.dumps(field.key))}"'
        hint = f"<small>{_text(field.help)}</small>" if field.help else ""
        if isinstance(field, Group):
            summary = f"<summary>{name}<output></output>{hint}</summary>"
            inside = self._share("".join(map(self.of, field.fields)))
            return f'<details {key} data-kind="group">{summary}<div {inside}></div></details>'
        if isinstance(field, Several) and not isinstance(field.each, Whole):
            rows = f'<template>{self.of(field.each)}</template><button type="button" data-add>Add one</button>'
            return (
                f'<fieldset {key} data-kind="list"><legend>{name} {hint}</legend>{rows}</fieldset>'
            )
        return f"<label><span>{name}</span>{self._input(field, key)}{hint}</label>"

    def _input(self, field: Field, key: str) -> str:
        match field:
            case Choice(options=options):
                return f'<select {key} data-kind="choice"{self._rest_of_select(tuple(options))}'
            case Flag():
                return f'<select {key} data-kind="choice">{YES_OR_NO}</select>'
            case Whole(low=low, high=high):
                # A box of type "number" would turn "1,5" into 15 as it is typed.
                keypad = "numeric" if low >= 0 else "text"
                return f'<input {key} data-kind="text" inputmode="{keypad}" data-low="{low}" data-high="{high}">'
            case Several():
                return f'<input {key} data-kind="numbers" placeholder="such as 3, -4" pattern="{NUMBERS}">'
        example = _text(field.accepts) if isinstance(field, Either) else ""
        return f'<input {key} data-kind="text" placeholder="{example}">'

    def _rest_of_select(self, options: tuple[object, ...]) -> str:
        if options not in self._selects:
            items = BLANK + "".join(map(_option, options))
            if len(options) >= LONG_LIST:
                self._selects[options] = f" {self._share(items)}></select>"
            else:
                self._selects[options] = f"{'' if options else ' disabled'}>{items}</select>"
        return self._selects[options]


@functools.lru_cache(maxsize=4096)
def _option(value: object) -> str:
    """One that reads back exactly as it is shown needs no value."""
    if isinstance(value, str) and value == " ".join(printable(value).split()):
        return f"<option>{escape(value)}</option>"
    return f'<option value="{escape(json.dumps(value))}">{_text(value)}</option>'


def _text(text: object) -> str:
    return escape(printable(str(text)))
