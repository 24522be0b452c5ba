"""A list in which each value is written once, so that a large fleet's data stays small."""

import json
from typing import Any


class SharedValues:
    def __init__(self) -> None:
        self.all: list[Any] = []
        self._numbers: dict[str, int] = {}

    def number_of(self, value: Any) -> int:
        """The value's place in `all`."""
        number = self._numbers.setdefault(json.dumps(value), len(self.all))
        if number == len(self.all):
            self.all.append(value)
        return number
