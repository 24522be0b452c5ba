"""What a design may say: its length, and how each weapon is mounted."""

from collections.abc import Sequence

from starkeel.kit import Choice, Field, Rules, Several, Whole, limits
from starkeel.rulesets.proposed.catalog import Hull, Part


def design_fields(rules: Rules) -> Sequence[Field]:
    section = rules.row(Hull, "Hull").length
    metres = Whole("length", high=limits.COUNT, usual=range(section, 201 * section, section))
    return [Several("length", "metres; a list such as [80, 40] is several hulls", each=metres)]


def part_options(rules: Rules, name: str) -> Sequence[Field]:
    if not rules.row(Part, name).is_weapon:
        return []
    about = "a turret unless the ship is too short"
    return [Choice("mount", about, options=["turret", "fixed"], default=None)]
