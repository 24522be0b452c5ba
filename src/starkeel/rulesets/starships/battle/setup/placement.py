"""A ship's present condition, as a line of a fleet gives it and as a battle leaves it."""

from collections import Counter
from collections.abc import Sequence

from starkeel.kit import (
    HULL_LOST,
    Berth,
    Choice,
    Design,
    Field,
    Flag,
    Ratio,
    Refused,
    Several,
    Values,
    Whole,
    enum_member,
    hull_condition,
    limits,
    optional_group,
)
from starkeel.rulesets.starships.battle.ship import Mount, Ship
from starkeel.rulesets.starships.catalog import SYSTEM_NAMES, System
from starkeel.rulesets.starships.design.parts import weapons_of

PATH = Whole(
    "path", "one strafing run hits all ground targets that share a number above 0", default=0
)


def magazines(design: Design) -> Counter[str]:
    """All the shots of each weapon that can run out."""
    shots: Counter[str] = Counter()
    for weapons in weapons_of(design):
        if weapons.amount("ammunition"):
            shots[weapons.name] += weapons.amount("ammunition")
    return shots


def placement(design: Design) -> Sequence[Field]:
    fields: list[Field] = []
    if design["ground"] != "no":
        fields.append(PATH)

    system = Choice("system", options=SYSTEM_NAMES)
    fields += [
        HULL_LOST,
        Several("damaged", "the systems that need repair", each=system, unordered=True, default=()),
    ]

    shots = [Whole(name, high=count, default=count) for name, count in magazines(design).items()]
    if shots:
        fields.append(optional_group("shots_left", "for each weapon that can run out", shots))

    people = design["people"]
    capacity = people * design["weeks"]
    fields += [
        Whole("people_aboard", "how many use the life support", high=people, default=people),
        Ratio("life_support_used", "person-weeks since it was recharged", high=capacity, default=0),
        Flag("life_support_damaged", "it runs down twice as fast", default=False),
        Whole("hours_run", "since its last upkeep", high=limits.COUNT, default=0),
    ]
    return fields


def apply_condition(ship: Ship, berth: Berth) -> None:
    design = berth.design
    aboard = berth.placement["people_aboard"]
    needed = design.evaluation["crew"]
    if aboard < min(needed, design["people"]):
        raise Refused(
            f"{berth.name} needs a crew of {needed:,}, and its people_aboard is {aboard:,}."
        )
    for name in berth.placement["damaged"]:
        system = enum_member(System, name)
        ship.set_damaged(system, True)
        ship.system_modifiers[system] = -design.rules.ruling("system_damage")["penalty"]
    for name, shots in berth.placement.get("shots_left", {}).items():
        share_out_shots(shots, [mount for mount in ship.mounts if mount.weapon.name == name])


def share_out_shots(shots: int, mounts: Sequence[Mount]) -> None:
    """Share shots evenly among like weapons, which start loaded."""
    weapons = sum(mount.weapon.linked for mount in mounts)
    for mount in reversed(mounts):
        share = shots * mount.weapon.linked // weapons
        mount.loaded = min(share, mount.weapon.linked)
        mount.spare = share - mount.loaded
        shots -= share
        weapons -= mount.weapon.linked


def condition(ship: Ship) -> Values:
    """The placement values that would launch the ship as it now is."""
    values: dict[str, object] = dict(hull_condition(ship))
    damaged = [name for name in SYSTEM_NAMES if ship.is_damaged(enum_member(System, name))]
    values["damaged"] = tuple(sorted(damaged))

    shots: Counter[str] = Counter()
    for mount in ship.mounts:
        if mount.weapon.reloads:
            shots[mount.weapon.name] += mount.loaded + mount.spare
    if shots:
        values["shots_left"] = dict(shots)
    return values
