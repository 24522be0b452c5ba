"""The designs that a search may consider, and how far any other design is from being one."""

import copy
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from starkeel.core import limits
from starkeel.core.errors import Remedy, StarkeelError, Unusable
from starkeel.core.fields import REQUIRED, Field, Group, Several, Values
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ships.bans import banned_names
from starkeel.core.ships.design import Design, PartLine, PartLineField, design_fields, part_options
from starkeel.core.ships.fleet import Fleet
from starkeel.core.text.words import format_value, match_name
from starkeel.files.loading import Loader
from starkeel.lab.search.constraints import Constraint, is_number, read_amount, read_requirement

# What keeps a design out of a space, with a weight above 0 for each fault. One that makes the
# design illegal weighs at least 1.
Faults = dict[str, float]
OVER_BUDGET = "over budget"
UNUSABLE = "unusable"
MOST_PIECES = 400  # separate weapons and the like: more would make each candidate slow to try


def read_budget(typed: object) -> Fraction:
    return read_amount("budget", typed, 0)


def reset_given(field: Field, value: Any) -> Any:
    """Put whatever a player is given in a value, such as tech, back to its default."""
    if field.given:
        return value if field.default is REQUIRED else field.default
    match field:
        case Group() if value:
            return reset_given_fields(field.fields, value)
        case Several() if value:
            return tuple(reset_given(field.each, item) for item in value)
        case PartLineField():
            options = reset_given_fields(part_options(field.rules, value.part), value.options)
            return PartLine(value.part, options, value.count)
    return value


def reset_given_fields(fields: Sequence[Field], values: Values) -> dict[str, Any]:
    return {field.key: reset_given(field, values.get(field.key, field.default)) for field in fields}


def _pin_fields(fields: Sequence[Field], pins: Values) -> list[Field]:
    """Mark the pinned fields as given, so that the search leaves them alone."""

    def pin(field: Field) -> Field:
        if field.key in pins:
            return replace(field, given=True, default=pins[field.key])
        if isinstance(field, Group) and field.key == "orders":
            own_keys = {each.key for each in fields}  # an order may share a key with one of these
            order_pins = {key: value for key, value in pins.items() if key not in own_keys}
            return replace(field, fields=_pin_fields(field.fields, order_pins))
        return field

    return [pin(field) for field in fields]


def capacities(design: Design) -> dict[str, tuple[Any, Any]]:
    """For each stat that has a limit, such as tonnage: how much is used, and the limit."""
    return {
        key: (stat.value, stat.room)
        for key, stat in design.evaluation.stats.items()
        if stat.room is not None and is_number(stat.value)
    }


class Space:
    """Legal designs within a budget that meet each requirement and have no banned part.

    What a player is given and cannot choose, such as tech, is pinned. It is as in `start`, or in
    `tables` (such as an empire), or at its default.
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

        # The rule system's examples show which stats there are.
        sides = [Loader().side(file) for file in rules.ruleset.examples.values()]
        self.examples = [Design(rules, side.values) for side in sides if isinstance(side, Design)]
        self.stats: dict[str, Any] = {}
        for example in self.examples:
            self.stats |= {key: stat.value for key, stat in example.evaluation.stats.items()}

        # Pin what the player is given.
        fields = design_fields(rules)
        self.pins: dict[str, Any] = {}
        if start:
            for field in fields:
                if field.given and field.key not in ("name", "notes"):
                    self.pins[field.key] = start[field.key]
        self.pins.update(tables or {})

        # Each requirement is a constraint, or pins one more value.
        part_type = rules.ruleset.sections[0]
        part_choice = rules.choice(part_type, "part")
        settings = [
            field
            for field in (*rules.ruleset.standing_orders, *fields)  # the last of a key is meant
            if field.key not in ("parts", "orders", "notes")
        ]
        self.constraints: list[Constraint] = []
        for text in require:
            requirement = read_requirement(text, settings, self.stats, part_choice)
            if isinstance(requirement, Constraint):
                self.constraints.append(requirement)
            else:
                self.pins[requirement.key] = requirement.value
        self.fields = _pin_fields(fields, self.pins)

        # List the parts that this player can build and has not banned.
        linked = {
            field.key: self.pins[field.key]
            for field in fields
            if getattr(field, "linked", False) and self.pins.get(field.key)
        }
        banned = {part_choice.read(name) for name in ban} | set(banned_names(rules))
        rows = [row for row in rules.rows(part_type) if rules.ruleset.can_build(rules, linked, row)]
        self.parts = list(dict.fromkeys(row.name for row in rows if row.name not in banned))

    def check_rules(self, side: Design | Fleet) -> None:
        theirs = side.rules.ruleset.id
        ours = self.rules.ruleset.id
        if theirs != ours:
            raise Unusable(f"{side.name} is for the {theirs} rules, and this search is in {ours}")
        if side.rules != self.rules:
            raise Unusable(
                f"{side.name} is under other house rules than this search.",
                remedy=Remedy("To choose which apply", {"house_rules": None}),
            )

    def with_budget(self, budget: Fraction) -> "Space":
        other = copy.copy(self)
        other.budget = budget
        return other

    def requiring(self, part: str) -> "Space":
        other = copy.copy(self)
        other.constraints = [*self.constraints, Constraint.having(part)]
        return other

    def banning(self, part: str) -> "Space":
        other = copy.copy(self)
        other.parts = [name for name in self.parts if name != part]
        return other

    @property
    def required_parts(self) -> list[Constraint]:
        """The requirements to have a part, which in a mixed fleet one class can meet for all."""
        return [each for each in self.constraints if each.source == "part" and ">" in each.sign]

    def for_escorts(self) -> "Space":
        """The space of a fleet's other classes."""
        other = copy.copy(self)
        other.constraints = [each for each in self.constraints if each not in self.required_parts]
        return other

    def under(self, rules: Rules) -> "Space":
        """The same requirements under other house rules, with any parts that those add."""
        part_type = rules.ruleset.sections[0]
        old_names = self.rules.names(part_type)
        other = copy.copy(self)
        other.rules = rules
        other.fields = _pin_fields(design_fields(rules), self.pins)
        other.start = None
        allowed = [name for name in rules.names(part_type) if name not in banned_names(rules)]
        other.parts = [name for name in allowed if name in self.parts or name not in old_names]
        other.examples = [Design(rules, example.values) for example in self.examples]
        return other

    def numeric_stat(self, typed: str) -> str:
        numeric = [key for key, value in self.stats.items() if is_number(value)]
        return match_name(typed, numeric, "numeric stat")

    def adapt(self, design: Design) -> Design:
        """Rewrite any design with this player's tech and parts. The result may have faults."""
        parts = tuple(line for line in design.parts if line.part in self.parts)
        values = reset_given_fields(self.fields, {**design.values, "parts": parts})
        return Design(self.rules, values)

    def adapted_examples(self) -> list[Design]:
        return [self.adapt(example) for example in self.examples]

    def faults(self, design: Design, ceiling: Fraction | None = None) -> Faults:
        """All that keeps a design out, with the price last. `ceiling` stands in for the budget."""
        try:
            errors = design.evaluation.errors
        except StarkeelError:
            return {UNUSABLE: 1000}
        faults: Faults = {}

        # Broken rules. An overfilled capacity also shows how far off the design is.
        if errors:
            for key, (used, limit) in capacities(design).items():
                room = max(0, limit)
                if used > room:
                    faults[key] = float(1 - room / used)
            for error in errors:
                faults[error.code] = faults.get(error.code, 0) + 1

        # The player's requirements, and the search's own limit.
        for constraint in self.constraints:
            if violation := constraint.violation(design):
                faults[str(constraint)] = violation
        if not faults:
            pieces = self.rules.ruleset.pieces(design)
            if pieces > MOST_PIECES:
                faults["too many pieces"] = 1 - MOST_PIECES / pieces

        # The price.
        if ceiling is None:
            ceiling = self.budget
        if design.price > ceiling:
            faults[OVER_BUDGET] = float(1 - ceiling / design.price) / 4
        return faults

    def excesses(self, design: Design, ceiling: Fraction) -> dict[str, float]:
        """How far a design is over each measurable limit, or under it if negative.

        The keys are those of `faults`.
        """
        excesses = {}
        for key, (used, limit) in capacities(design).items():
            excesses[key] = float(used) - float(limit)
        for constraint in self.constraints:
            excess = constraint.excess(design)
            if excess is not None:
                excesses[str(constraint)] = excess
        excesses[OVER_BUDGET] = float(design.price) - float(ceiling)
        return excesses

    def describe_faults(self, design: Design) -> list[str]:
        sentences = [error.problem for error in design.evaluation.errors]
        for constraint in self.constraints:
            if constraint.violation(design):
                sentences.append(f"It does not meet {constraint}.")
        if self.rules.ruleset.pieces(design) > MOST_PIECES:
            sentences.append(f"It has over {MOST_PIECES} separate pieces.")
        if design.price > self.budget:
            sentences.append(f"Its price is {format_value(design.price)}.")
        return sentences
