"""What a design file may say, beyond its list of parts, and the options of each part."""

from collections.abc import Sequence
from typing import Any

from starkeel.kit import Choice, Field, Group, Rules, Several, Text, Whole
from starkeel.rulesets.guide.catalog import SLOTS, Part
from starkeel.rulesets.guide.design.empire import EMPIRE, type_table
from starkeel.rulesets.guide.design.parts import NUMERALS

SLOT_ALIASES = {
    "miscellaneous": "misc",
    "weapons": "weapon",
    "sensors": "sensor",
    "defenses": "defense",
}


def design_fields(rules: Rules) -> Sequence[Field]:
    conversion = [
        Choice("from", "the kind of slot given up", options=SLOTS, aliases=SLOT_ALIASES),
        Choice("to", "the kind of slot gained", options=SLOTS, aliases=SLOT_ALIASES),
        Whole("times", "how often it is applied", low=1, usual=range(1, 6), default=1),
    ]
    return [
        Text("role", "its place in the fleet, for the record sheet", default="", given=True),
        EMPIRE,
        Several(
            "conversions",
            "up to two trades of slots, with no kind of slot in common",
            each=Group("conversions", fields=conversion),
            default=(),
        ),
    ]


class Level(Choice):
    """A part's level. A fighter's is shown in Roman numerals, and so may be typed in them."""

    def read(self, raw: object) -> Any:
        levels = {numeral: level for level, numeral in NUMERALS.items() if level in self.options}
        return super().read(levels.get(str(raw).strip().upper(), raw))


def part_options(rules: Rules, name: str) -> Sequence[Field]:
    part = rules.row(Part, name)
    level = Level("level", "one that the part has", options=rules.levels(Part, name))
    if not part.types:
        return [level]
    return [
        level,
        rules.choice(type_table(part), "type", "of a weapon, fighter or primary defense"),
    ]
