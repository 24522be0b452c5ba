"""The designs that a search may consider, and how far any other design is from being one."""

import copy
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from starkeel.core import limits
from starkeel.core.errors import StarkeelError, Unusable
from starkeel.core.fields import REQUIRED, Field, Group, Several, Values
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ships.design import Design, PartLine, PartLineField, design_fields, part_options
from starkeel.core.ships.fleet import Fleet
from starkeel.core.text.words import format_value, match_name
from starkeel.files.loading import Loader
from starkeel.lab.search.constraints import Pin, Wish, amount, is_number, read_wish

Faults = dict[str, float]  # each is above 0, and one that makes a design illegal weighs at least 1
OVER_BUDGET = "over budget"
UNUSABLE = "unusable"
# Separate weapons and the like on one ship: more would make each candidate slow to try
MOST_PIECES = 400


def read_budget(typed: object) -> Fraction:
    return amount("budget", typed, 0)


def as_given(field: Field, value: Any) -> Any:
    """The value, with whatever in it is the player's own put back to its default."""
    if field.given:
        return value if field.default is REQUIRED else field.default
    match field:
        case Group() if value:
            return table_as_given(field.fields, value)
        case Several() if value:
            return tuple(as_given(field.each, item) for item in value)
        case PartLineField():
            return PartLine(
                value.part,
                table_as_given(part_options(field.rules, value.part), value.options),
                value.count,
            )
    return value


def table_as_given(fields: Sequence[Field], values: Values) -> dict[str, Any]:
    return {field.key: as_given(field, values.get(field.key, field.default)) for field in fields}


def _pinned(fields: Sequence[Field], pins: Values) -> list[Field]:
    def pin(field: Field) -> Field:
        if field.key in pins:
            return replace(field, given=True, default=pins[field.key])
        if isinstance(field, Group) and field.key == "orders":
            return replace(field, fields=_pinned(field.fields, pins))
        return field

    return [pin(field) for field in fields]


class Space:
    """Legal designs within a budget that meet each requirement and have no banned part.

    What is free but the player's own is as in `start`, or in `tables` (such as an empire), or at
    its default.
    """

    def __init__(
        self,
        rules: Rules,
        budget: int | Fraction | str,
        *,
        require: Sequence[str] = (),
        ban: Sequence[str] = (),
        start: Design | None = None,
        tables: Values | None = None,
    ) -> None:
        self.rules = rules
        self.budget = read_budget(budget)
        self.start = start
        if start:
            self.check_rules(start)
        limits.at_most(limits.LINES, len(require) + len(ban), "requirements")
        examples = [Loader().side(file) for file in rules.ruleset.examples.values()]
        self.examples = [
            Design(rules, side.values) for side in examples if isinstance(side, Design)
        ]
        self.stats = {
            key: stat.value for each in self.examples for key, stat in each.evaluation.stats.items()
        }

        fields = design_fields(rules)
        kind = rules.ruleset.sections[0]
        choice = rules.choice(kind, "part")
        settings = [
            f
            for f in (*fields, *rules.ruleset.standing_orders)
            if f.key not in ("parts", "orders", "notes")
        ]
        asked = [read_wish(text, settings, self.stats, choice) for text in require]
        self.wishes = [wish for wish in asked if isinstance(wish, Wish)]
        own = {
            f.key: start[f.key]
            for f in fields
            if start and f.given and f.key not in ("name", "notes")
        }
        self.pins: dict[str, Any] = (
            own | dict(tables or {}) | dict(pin for pin in asked if isinstance(pin, Pin))
        )
        self.fields = _pinned(fields, self.pins)

        linked = {
            f.key: self.pins[f.key]
            for f in fields
            if getattr(f, "linked", False) and self.pins.get(f.key)
        }
        banned = {choice.read(name) for name in ban}
        allowed = [
            row.name for row in rules.rows(kind) if rules.ruleset.can_build(rules, linked, row)
        ]
        self.parts = [name for name in dict.fromkeys(allowed) if name not in banned]

    def check_rules(self, side: Design | Fleet) -> None:
        theirs = side.rules.ruleset.id
        ours = self.rules.ruleset.id
        if theirs != ours:
            raise Unusable(f"{side.name} is for the {theirs} rules, and this search is in {ours}")
        if side.rules != self.rules:
            raise Unusable(
                f"{side.name} is under other house rules than this search. Choose with --house-rules."
            )

    def but(
        self, *, budget: Fraction | None = None, rules: Rules | None = None, needing: str = ""
    ) -> "Space":
        """The same wishes with another budget, under other house rules, or with one more part
        required.
        """
        other = copy.copy(self)
        other.wishes = self.wishes + ([Wish("part", needing, ">=", Fraction(1))] if needing else [])
        other.budget = self.budget if budget is None else budget
        if rules:
            known = rules.names(rules.ruleset.sections[0])
            added = [
                name for name in known if name not in self.rules.names(rules.ruleset.sections[0])
            ]
            other.rules = rules
            other.fields = _pinned(design_fields(rules), self.pins)
            other.start = None
            other.parts = [name for name in known if name in self.parts or name in added]
            other.examples = [Design(rules, each.values) for each in self.examples]
        return other

    def number_stat(self, typed: str) -> str:
        return match_name(
            typed, [key for key, value in self.stats.items() if is_number(value)], "numeric stat"
        )

    def adopted(self, design: Design) -> Design:
        """Another's design as this player could write it down. It may have faults."""
        parts = tuple(entry for entry in design.parts if entry.part in self.parts)
        return Design(self.rules, table_as_given(self.fields, {**design.values, "parts": parts}))

    def faults(self, design: Design, ceiling: Fraction | None = None) -> Faults:
        """All that keeps a design out, with the price last. `ceiling` stands in for the budget."""
        try:
            evaluation = design.evaluation
        except StarkeelError:
            return {UNUSABLE: 1000}
        faults: Faults = {}
        if errors := evaluation.errors:
            for key, stat in evaluation.stats.items():
                if (
                    stat.room is not None
                    and is_number(stat.value)
                    and stat.value > max(0, stat.room)
                ):
                    faults[key] = float(1 - max(0, stat.room) / stat.value)
            for error in errors:
                faults[error.code] = faults.get(error.code, 0) + 1
        for wish in self.wishes:
            if miss := wish.miss(design):
                faults[str(wish)] = miss
        if not faults and (pieces := self.rules.ruleset.pieces(design)) > MOST_PIECES:
            faults["too many pieces"] = 1 - MOST_PIECES / pieces
        ceiling = self.budget if ceiling is None else ceiling
        if design.price > ceiling:
            faults[OVER_BUDGET] = float(1 - ceiling / design.price) / 4
        return faults

    def excesses(self, design: Design, ceiling: Fraction) -> dict[str, float]:
        """By how much it is over each limit that can be measured, or under it if negative. The keys
        are faults'.
        """
        stats = design.evaluation.stats.items()
        found = {
            key: float(s.value) - float(s.room)
            for key, s in stats
            if s.room is not None and is_number(s.value)
        }
        found |= {
            str(wish): excess for wish in self.wishes if (excess := wish.excess(design)) is not None
        }
        return found | {OVER_BUDGET: float(design.price) - float(ceiling)}

    def complaints(self, design: Design) -> list[str]:
        """A design's faults in words."""
        found = [error.problem for error in design.evaluation.errors]
        found += [f"It does not meet {wish}." for wish in self.wishes if wish.miss(design)]
        if self.rules.ruleset.pieces(design) > MOST_PIECES:
            found.append(f"It has over {MOST_PIECES} separate pieces.")
        if design.price > self.budget:
            found.append(f"Its price is {format_value(design.price)}.")
        return found
