"""A ship's present state, as a line of a fleet gives it."""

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
    as_words,
    enum_member,
    hull_condition,
    limits,
    optional_group,
)
from starkeel.rulesets.starships.catalog import Kind, System
from starkeel.rulesets.starships.design import fitted, of_kind
from starkeel.rulesets.starships.state import Mount, Ship

SYSTEMS = [as_words(system.name) for system in System if system]
PATH = Whole(
    "path", "one strafing run hits all ground targets that share a number above 0", default=0
)


def magazines(design: Design) -> Counter[str]:
    """All the shots of each weapon that can run out."""
    shots = Counter[str]()
    for line in of_kind(fitted(design), Kind.WEAPON):
        shots[line.name] += line.copies * line.part.ammunition
    return +shots


def placement(design: Design) -> Sequence[Field]:
    people = design["people"]
    system = Choice("system", options=SYSTEMS)
    shots = [Whole(name, high=count, default=count) for name, count in magazines(design).items()]
    return [
        *([PATH] if design["ground"] != "no" else []),
        HULL_LOST,
        Several("damaged", "the systems that need repair", each=system, unordered=True, default=()),
        *(
            [optional_group("shots_left", "for each weapon that can run out", shots)]
            if shots
            else []
        ),
        Whole("people_aboard", "how many use the life support", high=people, default=people),
        Ratio(
            "life_support_used",
            "person-weeks since it was recharged",
            high=people * design["weeks"],
            default=0,
        ),
        Flag("life_support_damaged", "it runs down twice as fast", default=False),
        Whole("hours_run", "since its last upkeep", high=limits.COUNT, default=0),
    ]


def apply_condition(ship: Ship, berth: Berth) -> None:
    design = berth.design
    given = berth.placement
    if (aboard := given["people_aboard"]) < min(
        needed := design.evaluation["crew"], design["people"]
    ):
        raise Refused(
            f"{berth.name} needs a crew of {needed:,}, and its people_aboard is {aboard:,}."
        )
    for system in (enum_member(System, name) for name in given["damaged"]):
        ship.damaged |= 1 << system
        ship.trim[system] = -design.rules.ruling("system_damage")["penalty"]
    for name, shots in given.get("shots_left", {}).items():
        share_out(shots, [mount for mount in ship.mounts if mount.weapon.name == name])


def share_out(shots: int, mounts: Sequence[Mount]) -> None:
    """Evenly among like weapons, which start loaded."""
    weapons = sum(mount.weapon.linked for mount in mounts)
    for mount in reversed(mounts):
        share = shots * mount.weapon.linked // weapons
        mount.loaded = min(share, mount.weapon.linked)
        mount.spare = share - mount.loaded
        shots = shots - share
        weapons = weapons - mount.weapon.linked


def condition(ship: Ship) -> Values:
    shots = Counter[str]()
    for mount in ship.mounts:
        if mount.weapon.reloads:
            shots[mount.weapon.name] += mount.loaded + mount.spare
    damaged = sorted(name for name in SYSTEMS if ship.damaged >> enum_member(System, name) & 1)
    return {
        **hull_condition(ship),
        "damaged": tuple(damaged),
        **({"shots_left": dict(shots)} if shots else {}),
    }
