"""Random values and designs, drawn from a rule system's own description."""

from collections.abc import Sequence
from random import Random
from typing import Any

from starkeel.core.fields import REQUIRED, Choice, Either, Field, Flag, Group, Several, Text, Whole
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ships.design import Design, PartLine, PartLineField, design_fields, part_options


def usual_values(field: Whole) -> range:
    return field.usual or range(field.low, min(field.high, field.low + 20) + 1)


def sample(field: Field, random: Random) -> Any:
    """A clean value that the field accepts."""
    match field:
        case Whole():
            values = usual_values(field)
            # Small values are the common ones
            return values[int(len(values) * random.random() ** 2)]
        case Choice() if field.options:
            return random.choice(field.options)
        case Flag():
            return random.random() < 0.5
        case Either():
            return sample(random.choice(field.kinds), random)
        case Group():
            return sample_table(field.fields, random)
        case Several():
            count = 1 if field.default is REQUIRED else random.randrange(3)
            items = [sample(field.each, random) for _ in range(count)]
            return tuple(sorted(set(items)) if field.unordered else items)
        case PartLineField():
            name = sample(field.part, random)
            return PartLine(
                name,
                sample_table(part_options(field.rules, name), random),
                random.choice((1, 1, 2, 3)),
            )
        case Text() if field.default is REQUIRED:
            return f"{field.key} {random.randrange(1000)}"
    return field.default


def sample_table(fields: Sequence[Field], random: Random) -> dict[str, Any]:
    """Each field that has a default keeps it half of the time."""
    values = {}
    for field in fields:
        if field.default is REQUIRED or random.random() < 0.5:
            values[field.key] = sample(field, random)
        else:
            values[field.key] = field.default
    return values


def _has_parts(rules: Rules) -> bool:
    """A game of ready-made ships may have none."""
    return bool(rules.names(rules.ruleset.sections[0]))


def random_design(rules: Rules, random: Random) -> Design:
    """Any design that can be written down, which is seldom a legal one."""
    line = PartLineField("parts", rules=rules)
    count = random.randrange(9) if _has_parts(rules) else 0
    parts = tuple(sample(line, random) for _ in range(count))
    return Design(rules, sample_table(design_fields(rules), random) | {"parts": parts})


def random_refit(design: Design, random: Random) -> Design:
    """A design with a part added, perhaps one dropped, and new standing orders."""
    parts = [entry for entry in design["parts"] if random.random() > 0.1]
    if _has_parts(design.rules):
        parts.append(sample(PartLineField("parts", rules=design.rules), random))
    return design.but(
        parts=tuple(parts), orders=sample_table(design.rules.ruleset.standing_orders, random)
    )
