"""Order forms as JSON, from which a page's script makes its controls."""

from collections.abc import Sequence
from typing import Any

from starkeel.core.fields import Choice, Field, Flag, Group, Several, Whole
from starkeel.core.plane.orders import PointField
from starkeel.core.text.words import as_words
from starkeel.reports.board.shared_values import SharedValues

LONG_LIST = 12  # options


class FormWriter:
    """Each field and list of options is written once among the `shared` values."""

    def __init__(self, shared: SharedValues) -> None:
        self.shared = shared
        self._written: dict[int, tuple[object, Any]] = {}  # by id, with the thing kept alive
        self._long_lists: list[tuple[set[str | int], int]] = []

    def numbers_of(self, fields: Sequence[Field]) -> list[int]:
        numbers = []
        for field in fields:
            if id(field) not in self._written:
                self._written[id(field)] = (field, self.shared.number_of(self._field(field)))
            numbers.append(self._written[id(field)][1])
        return numbers

    def _field(self, field: Field) -> dict[str, Any]:
        data: dict[str, Any] = {"key": field.key, "label": as_label(field.key), "help": field.help}
        match field:
            case PointField():
                return data | {"kind": "point", "help": "x, y to head for"}
            case Group():
                return data | {"kind": "group", "fields": self.numbers_of(field.fields)}
            case Several():
                return data | {"kind": "several", "each": self.numbers_of([field.each])[0]}
            case Choice():
                return data | {"kind": "choice", **self._options(field.options)}
            case Flag():
                return data | {"kind": "flag"}
            case Whole():
                return data | {"kind": "whole", "low": field.low, "high": field.high}
        return data | {"kind": "text", "help": field.help or field.accepts}

    def _options(self, options: Sequence[str | int]) -> dict[str, Any]:
        if id(options) not in self._written:
            self._written[id(options)] = (options, self._write_options(options))
        written: dict[str, Any] = self._written[id(options)][1]
        return written

    def _write_options(self, options: Sequence[str | int]) -> dict[str, Any]:
        """Each ship may have a list of all its friends, so one is told as a change to another."""
        if len(options) < LONG_LIST:
            return {"options": self.shared.number_of(list(options))}
        members = set(options)
        for earlier, number in self._long_lists:
            if len(earlier) == len(members) and len(members - earlier) <= 1:
                more = list(members - earlier)
                return {"options": number, "more": more, "less": list(earlier - members)}
        number = self.shared.number_of(list(options))
        self._long_lists.append((members, number))
        return {"options": number}


def as_label(key: str) -> str:
    words = as_words(key) if "_" in key else key
    return words[:1].upper() + words[1:]
