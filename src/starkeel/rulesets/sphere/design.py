"""What a design says: its hull, its loadouts, and the parts fitted to it."""

import dataclasses
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from starkeel.kit import (
    Choice,
    Design,
    Field,
    Rules,
    Several,
    Text,
    Whole,
    columns,
    fold,
    optional_group,
)
from starkeel.rulesets.sphere.catalog import Format, Hull, Part, Role, Upgrade
from starkeel.rulesets.sphere.weapons import STANDARD, UNVARIED, Finished, finish

SHIP_FIGURES = (
    *("pip", "cip", "dust", "space", "armor", "structure", "hp", "speed", "evasion"),
    *("sensors", "ecm", "energy_threshold", "sink_size", "deck_points"),
)


def design_fields(rules: Rules) -> Sequence[Field]:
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
        optional_group(
            "stats",
            "a ship's own figures",
            [columns(Hull)[key] for key in SHIP_FIGURES],
            given=True,
        ),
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
    loadout = "the loadouts that this external part belongs to; if none, it is always carried"
    return [
        *options,
        Choice(
            "carry",
            "internal, unless it is in a loadout",
            options=["internal", "external"],
            default=None,
        ),
        Several("loadout", loadout, each=Text("loadout"), unordered=True, default=(), given=True),
    ]


def own_figures(design: Design) -> dict[str, int]:
    return {key: value for key, value in design["stats"].items() if value is not None}


def hull_of(design: Design) -> Hull:
    hull = design.rules.row(Hull, design["hull"])
    own = own_figures(design)
    return dataclasses.replace(hull, **own) if own else hull  # type: ignore[arg-type]  # all are int columns


def loadouts(design: Design) -> list[str]:
    """The names of its loadouts, the usual one first. A design without any has one with no name."""
    spellings = sorted(
        (name for entry in design.parts for name in entry.options["loadout"] if fold(name)),
        reverse=True,
    )
    names = {fold(name): name for name in spellings}
    return [
        names[key] for key in sorted(names, key=lambda key: (key != fold(design["loadout"]), key))
    ] or [""]


class Fitted(NamedTuple):
    """Like parts, carried in one way. For armor, `copies` is the levels."""

    part: Part
    copies: int
    external: bool
    variant: str  # a weapon's format and upgrades
    weapon: Finished | None

    @property
    def title(self) -> str:
        return self.part.name + (f" ({self.variant})" if self.variant else "")

    @property
    def carry(self) -> str:
        return "external" if self.external else "internal"


def fitted(design: Design, loadout: str | None) -> list[Fitted]:
    """What it carries with this loadout; or, with None, all the gear of all of its loadouts."""
    rules = design.rules
    counts = Counter[tuple[int, str, tuple[str, ...], bool, tuple[str, ...]]]()
    names = list(dict.fromkeys(entry.part for entry in design.parts))
    for entry in design.parts:
        options = entry.options
        among = tuple(sorted({fold(name) for name in options["loadout"]} - {""}))
        if loadout is None or not among or fold(loadout) in among:
            external = options["carry"] == "external" or (options["carry"] is None and bool(among))
            build = options.get("format", ""), tuple(sorted(set(options.get("upgrades", ()))))
            key = names.index(entry.part), *build, external, among if loadout is None else ()
            counts[key] += entry.count * options.get("level", 1)
    return [
        _fit(rules, rules.row(Part, names[place]), copies, external, format, upgrades)
        for (place, format, upgrades, external, _), copies in sorted(counts.items())
    ]


def _fit(
    rules: Rules, part: Part, copies: int, external: bool, format: str, upgrades: Sequence[str]
) -> Fitted:
    if not part.is_weapon:
        return Fitted(part, copies, external, "", None)
    build = rules.row(Format, format) if format else UNVARIED
    weapon = finish(rules, part, build, [rules.row(Upgrade, name) for name in upgrades])
    variant = ", ".join(upgrades if build.name == STANDARD else [format, *upgrades]).lower()
    return Fitted(part, copies, external, variant, weapon)
