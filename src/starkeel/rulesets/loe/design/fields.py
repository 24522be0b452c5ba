"""What a design may say: its hull, its milieu, and the options of each part."""

from collections.abc import Sequence

from starkeel.kit import Choice, Field, Rules
from starkeel.rulesets.loe.catalog import Hull, Part, Slot, Weight

MILIEUS = (3, 4, 5)
LOWEST_MILIEU = MILIEUS[0]
USUAL_WEIGHT = "medium"


def design_fields(rules: Rules) -> Sequence[Field]:
    return [
        rules.choice(Hull, "hull", "the type of ship"),
        Choice(
            "milieu", "the builder's tech level", options=MILIEUS, default=LOWEST_MILIEU, given=True
        ),
    ]


def part_options(rules: Rules, name: str) -> Sequence[Field]:
    part = rules.row(Part, name)
    levels = rules.levels(Part, name)
    options: list[Field] = []
    if part.is_weapon:
        about = "heavier guns reach further and pierce more"
        options.append(rules.choice(Weight, "weight", about, USUAL_WEIGHT))
    if levels:
        about = "its milieu; the design's, unless given"
        options.append(Choice("level", about, options=levels, default=None))
    if part.shield and part.slot == Slot.OPTION:
        options.append(
            Choice("slot", "where it sits", options=["option", "armor"], default="option")
        )
    return options
