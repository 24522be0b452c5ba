"""What a design may say: its hull, growth and loadout, and the options of each part."""

from collections.abc import Sequence

from starkeel.kit import Choice, Field, Rules, Several, Text, Whole, columns, optional_group
from starkeel.rulesets.sphere.catalog import Format, Hull, Part, Role, Upgrade
from starkeel.rulesets.sphere.design.weapons import STANDARD

# The figures of its hull that a ship may set for itself.
SHIP_FIGURES = (
    "pip",
    "cip",
    "dust",
    "space",
    "armor",
    "structure",
    "hp",
    "speed",
    "evasion",
    "sensors",
    "ecm",
    "energy_threshold",
    "sink_size",
    "deck_points",
)


def design_fields(rules: Rules) -> Sequence[Field]:
    figures = [columns(Hull)[key] for key in SHIP_FIGURES]
    return [
        Choice("hull", "a vehicle's chassis, or a ship's hull", options=rules.names(Hull)),
        Whole("growth", "a vehicle's levels of hull growth", usual=range(13), default=0),
        Whole(
            "construction_level",
            "the builder's limit on growth",
            usual=range(13),
            default=None,
            given=True,
        ),
        Text(
            "loadout",
            "the one that it carries unless its fleet says; else the first by name",
            default="",
            given=True,
        ),
        optional_group("stats", "a ship's own figures", figures, given=True),
    ]


def part_options(rules: Rules, name: str) -> Sequence[Field]:
    role = rules.row(Part, name).role
    options: list[Field] = []
    if role == Role.WEAPON:
        upgrade = rules.choice(Upgrade, "upgrade")
        options.append(rules.choice(Format, "format", "the weapon's build", STANDARD))
        options.append(
            Several("upgrades", "each at most once", each=upgrade, unordered=True, default=())
        )
    if role == Role.ARMOR:
        options.append(Whole("level", "the armor's thickness", low=1, usual=range(1, 9), default=1))

    about = "internal, unless it is in a loadout"
    options.append(Choice("carry", about, options=["internal", "external"], default=None))
    about = "the loadouts that this external part belongs to; if none, it is always carried"
    options.append(
        Several("loadout", about, each=Text("loadout"), unordered=True, default=(), given=True)
    )
    return options
