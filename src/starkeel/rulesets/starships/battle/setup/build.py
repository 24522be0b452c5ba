"""The fixed figures of one design: its weapons and its build."""

from collections.abc import Sequence
from typing import NamedTuple

from starkeel.kit import Design, count_copies, enum_member, memoized
from starkeel.rulesets.starships.battle.figures import Build, Ground, Weapon
from starkeel.rulesets.starships.battle.scales import STATIONARY
from starkeel.rulesets.starships.battle.setup.tables import bands_of, recoveries_of
from starkeel.rulesets.starships.catalog import CrewQuality, PartKind, ShipClass, System
from starkeel.rulesets.starships.design.parts import (
    FittedPart,
    fitted_parts,
    highest,
    linked_sets,
    mount_counts,
    of_kind,
    weapons_of,
)
from starkeel.rulesets.starships.design.stats import size_of, top_speed

# A ship of a size usually has about this much hull, times its greatest tonnage to this power.
USUAL_HULL = 10
HULL_GROWTH = 0.37


class Battery(NamedTuple):
    """Some like mounts."""

    weapon: Weapon
    spare: int  # shots for each mount
    concealed: bool
    mounts: int


@memoized
def batteries_of(design: Design) -> Sequence[Battery]:
    """The design's weapons, with the hardest hitting first."""
    batteries = []
    for fitted in weapons_of(design):
        reloads = max(0, fitted.part.ammunition - 1)
        for linked, mounts in linked_sets(design, fitted):
            weapon = weapon_figures(fitted, linked)
            batteries.append(Battery(weapon, linked * reloads, fitted.options["concealed"], mounts))
    return sorted(batteries, key=lambda each: -each.weapon.max_damage * each.weapon.linked)


def weapon_figures(fitted: FittedPart, linked: int) -> Weapon:
    part = fitted.part
    return Weapon(
        name=fitted.name,
        part=part.name,
        notes=fitted.notes,
        linked=linked,
        damage=part.damage,
        multiplier=part.multiplier,
        max_damage=part.damage.highest * part.multiplier,
        fire_control=fitted.options["fire_control"],
        front=fitted.options["mount"] == "front",
        point_defense=fitted.options["point_defense"] and not part.heavy,
        ion=part.ion,
        reloads=part.ammunition > 0,
    )


@memoized
def build_of(design: Design, path: int) -> Build:
    rules = design.rules
    parts = fitted_parts(design)
    size = size_of(design)
    ship_class = size.ship_class

    # A ground target neither moves nor jumps.
    ground = enum_member(Ground, design["ground"])
    speed = STATIONARY
    drives = 0
    if ground == Ground.NO:
        speed = top_speed(design)
        drives = count_copies(of_kind(parts, PartKind.HYPERDRIVE))

    # Fighters dogfight, and so do transports with a front weapon.
    is_agile = ship_class <= ShipClass.TRANSPORT and speed > STATIONARY
    dogfights = is_agile and (ship_class == ShipClass.FIGHTER or mount_counts(design)["front"] > 0)
    pursuable = dogfights or (is_agile and rules.chose("dogfight", "pursuer_armed"))

    weapons = count_copies(weapons_of(design))
    limited_share = rules.ruling("limited", matters=ship_class > ShipClass.FIGHTER)
    shields = design.evaluation["shields"]
    equipment = {
        System.SENSORS: highest(parts, PartKind.SENSORS),
        System.COMMUNICATIONS: highest(parts, PartKind.COMMUNICATIONS),
    }
    is_missing = {
        System.ENGINES: speed == STATIONARY,
        System.WEAPONS: weapons == 0,
        System.SHIELDS: shields == 0,
        System.HYPERDRIVE: drives == 0,
    }
    return Build(
        size_name=size.name,
        ship_class=ship_class,
        size_modifier=size.modifier,
        maneuverability=maneuverability_of(design),
        top_speed=speed,
        bands=bands_of(rules, ship_class),
        recoveries=recoveries_of(rules, ship_class),
        equipment=tuple(equipment.get(system, 0) for system in System),
        systems=sum(1 << system for system in System if not is_missing.get(system)),
        full_shields=shields,
        regeneration=highest(parts, PartKind.SHIELD_GENERATOR, "regeneration"),
        reduction=design.evaluation["damage_reduction"],
        mask=highest(parts, PartKind.MASK),
        drives=drives,
        limited_weapons=max(1, weapons * limited_share // 100),
        dogfights=dogfights,
        pursuable=pursuable,
        ram_dice=size.ram_dice,
        ground=ground,
        path=path,
        reflex=rules.row(CrewQuality, design["crew_quality"]).skill,
        usual_hull=max(1, round(USUAL_HULL * size.max_tonnage**HULL_GROWTH)),
    )


def maneuverability_of(design: Design) -> int:
    """A design with no speed pays nothing for a bonus, and a ruling says whether it counts."""
    bonus: int = design["maneuverability"]
    is_free = bonus > 0 and not design["speed"]
    if is_free and design.rules.chose("stationary_handling", "ignored"):
        return 0
    return bonus
