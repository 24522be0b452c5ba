"""Rulings: what we decided where a source is ambiguous (a reading) or silent (supplied).

    [cooldown]
    standing = "reading"
    default = "period"
    alternatives = ["wait"]     # and, or instead, range = [low, high]
    reason = "One sentence."

A default may be a word, true or false, a number, or a table of numbers that share the range. The
conformance suite looks for a design or battle that each alternative changes, unless the ruling is
`tested_apart = true`.
"""

from typing import Any, Literal, NamedTuple

from starkeel.core.fields import Choice, Either, Field, Flag, Values, Whole, optional_group

Standing = Literal["reading", "supplied"]

ROUND_LIMIT = {
    "standing": "supplied",
    "default": 200,
    "range": [1, 10_000],
    "reason": "A battle that lasts this many rounds is a draw.",
}


class Ruling(NamedTuple):
    name: str
    standing: Standing
    default: Any
    alternatives: tuple[Any, ...]
    bounds: tuple[int, int] | None
    reason: str

    @property
    def field(self) -> Field:
        """What a house rule may set it to."""
        low, high = self.bounds or (0, 0)
        number = Whole(self.name, low=low, high=high, default=self.default)
        if isinstance(self.default, bool):
            return Flag(self.name, default=self.default)
        if isinstance(self.default, dict):
            parts = [
                Whole(key, low=low, high=high, default=value) for key, value in self.default.items()
            ]
            return optional_group(self.name, "", parts)
        options = [
            o for o in (self.default, *self.alternatives) if isinstance(o, str) or not self.bounds
        ]
        words = Choice(self.name, options=options, default=self.default)
        if self.bounds and options:
            return Either(self.name, kinds=[number, words], default=self.default)
        return number if self.bounds else words


def read_rulings(data: Values) -> dict[str, Ruling]:
    """A rule system's rulings, and the round limit that all of them have."""
    written = dict(data)
    written.setdefault("round_limit", ROUND_LIMIT)
    return {name: _read_ruling(name, raw) for name, raw in written.items()}


def _read_ruling(name: str, raw: Values) -> Ruling:
    default = raw["default"]
    alternatives = tuple(raw.get("alternatives", ()))
    if isinstance(default, bool):
        alternatives = (not default,)
    bounds = tuple(raw["range"]) if "range" in raw else None
    return Ruling(name, raw["standing"], default, alternatives, bounds, raw["reason"])
