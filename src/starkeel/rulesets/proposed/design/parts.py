"""The parts that a design has, with each weapon's mount settled."""

from collections.abc import Sequence
from dataclasses import dataclass

from starkeel.kit import Design, Fitted, Rules, column_total, count_copies, memoized
from starkeel.rulesets.proposed.catalog import DamageType, Part

FIXED_HEALTH = 2  # what a fixed mount adds to a weapon's health
FIXED_ENERGY_DAMAGE = 1  # and to an energy weapon's damage


@dataclass(frozen=True)
class FittedPart(Fitted[Part]):
    """All the parts of one name that are mounted in one way."""

    fixed: bool

    @property
    def title(self) -> str:
        return mounted_title(self.part.name, self.fixed)

    @property
    def health(self) -> int:
        return self.part.health + (FIXED_HEALTH if self.fixed else 0)


def mounted_title(name: str, fixed: bool) -> str:
    return f"{name} (fixed)" if fixed else name


@memoized
def fitted_parts(design: Design) -> list[FittedPart]:
    """The design's parts in the catalogue's order, with turrets before fixed mounts."""
    length = total_length(design)
    counts: dict[str, dict[bool, int]] = {}
    for line in design.parts:
        part = design.rules.row(Part, line.part)
        fixed = is_fixed(part, line.options.get("mount"), length)
        by_mount = counts.setdefault(part.name, {})
        by_mount[fixed] = by_mount.get(fixed, 0) + line.count

    parts = []
    for name, by_mount in counts.items():
        for fixed, copies in sorted(by_mount.items()):
            parts.append(fit_part(design.rules, name, copies, fixed))
    return parts


@memoized
def fit_part(rules: Rules, name: str, copies: int, fixed: bool) -> FittedPart:
    return FittedPart(rules.row(Part, name), copies, fixed)


def is_fixed(part: Part, mount: str | None, ship_length: int) -> bool:
    if not part.is_weapon or part.type == DamageType.MISSILE:
        return False
    if mount is None:
        return ship_length < part.fixed_under
    return mount == "fixed"


def total_length(design: Design) -> int:
    length: int = sum(design["length"])
    if design.rules.chose("external_length", "extends"):
        for line in design.parts:
            length += line.count * design.rules.row(Part, line.part).length
    return length


def count_projectors(parts: Sequence[FittedPart], shield: str) -> int:
    """How many parts add to "kinetic_shield", or to "energy_shield"."""
    return count_copies(fitted for fitted in parts if getattr(fitted.part, shield))


def damage_of(weapon: FittedPart, parts: Sequence[FittedPart]) -> int:
    """A weapon's damage, with what its mount and these other parts add."""
    damage = weapon.part.damage
    if weapon.part.type == DamageType.ENERGY:
        damage += column_total(parts, "energy_damage")
        if weapon.fixed:
            damage += FIXED_ENERGY_DAMAGE
    return damage
