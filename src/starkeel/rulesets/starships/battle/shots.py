"""A ship's attacks, for exact odds."""

from collections.abc import Sequence

from starkeel.kit import Shot, Table
from starkeel.rulesets.starships.battle.events import AttackTerms, Feat
from starkeel.rulesets.starships.battle.figures import Band, Weapon
from starkeel.rulesets.starships.battle.rules.checks import pilot_check
from starkeel.rulesets.starships.battle.rules.gunnery import (
    attack_terms,
    roll_damage,
    shoot,
    weapons_bearing,
)
from starkeel.rulesets.starships.battle.rules.strafing import (
    GROUND_DC,
    roll_ground_attack,
    take_cover,
)
from starkeel.rulesets.starships.battle.scales import CLOSE, POINT_BLANK, PRIMARY_SENSOR
from starkeel.rulesets.starships.battle.ship import HALVES, CrewMember, Mount, Ship
from starkeel.rulesets.starships.battle.state import Battle


def shots(battle: Battle, ship: Ship, target: Ship) -> list[Shot]:
    """One shot for each kind of weapon, counted as often as the crew can fire it in a round.

    They are at the best range past point blank, with each set fired linked.
    """
    ship.coordinated_target = None
    if target.is_under_cover:
        # It can only be strafed.
        ship.ranges[target.number] = POINT_BLANK
        mounts = ship.front_mounts
        gunners = dict.fromkeys(mounts[:1], ship.pilot)
    else:
        bands = target.build.bands if battle.rulings.range_by_target else ship.build.bands
        ship.ranges[target.number] = best_range(bands)
        mounts = ship.mounts
        gunners = manned_mounts(battle, ship)

    by_weapon: dict[Weapon, Shot] = {}
    manned_first = sorted(mounts, key=lambda mount: mount not in gunners)
    for mount in manned_first:
        if mount.loaded + mount.spare == 0:
            continue
        shot = by_weapon.get(mount.weapon)
        if shot is None:
            shot = shot_from(
                battle, ship, gunners.get(mount, ship.pilot), mount, target, mount.weapon.linked
            )
        if mount in gunners:
            shot = shot._replace(times=shot.times + 1)
        by_weapon[mount.weapon] = shot
    return list(by_weapon.values())


def shots_at_present_range(battle: Battle, ship: Ship, target: Ship) -> list[Shot]:
    """What the crew could fire in the coming round, if the range stayed as it is."""
    ship.coordinated_target = None
    ship.limited_shots = 0
    found = []
    for mount, gunner in manned_mounts(battle, ship).items():
        if weapons := weapons_bearing(battle, ship, mount, target):
            found.append(shot_from(battle, ship, gunner, mount, target, weapons)._replace(times=1))
            if not mount.weapon.point_defense:
                ship.limited_shots += weapons
    return found


def best_range(bands: Sequence[Band]) -> int:
    """The band past point blank at which all weapons fire with the best modifier."""

    def merit(band: int) -> tuple[bool, bool, int]:
        return bands[band].fires, not bands[band].limited, bands[band].modifier

    return max(range(CLOSE, PRIMARY_SENSOR), key=merit)


def manned_mounts(battle: Battle, ship: Ship) -> dict[Mount, CrewMember]:
    """A mount for each gunner, and one for each of the pilot's two moves."""
    gunners = {}
    for member in ship.crew:
        if member.mounts and member is not ship.pilot:
            gunners[member.mounts[0]] = member
    front = [mount for mount in ship.front_mounts if mount not in gunners]
    if not battle.rulings.fires_all_forward:
        front = front[:HALVES]
    for mount in front or ship.pilot.mounts[:1]:
        gunners[mount] = ship.pilot
    return gunners


def shot_from(
    battle: Battle, ship: Ship, gunner: CrewMember, mount: Mount, target: Ship, weapons: int
) -> Shot:
    weapon = mount.weapon
    terms = attack_terms(battle, ship, gunner, mount, weapons, target)

    def fire(table: Table) -> int:
        if target.is_under_cover:
            return ground_run(table, battle, ship, mount, target, terms)
        return shoot(table, battle, ship, gunner, mount, weapons, target, terms).hull

    notes = []
    if weapon.name != weapon.part:
        notes.append(weapon.name.replace(weapon.part, "level"))
    notes += weapon.notes
    if weapon.linked > 1:
        notes.append(f"set of {weapon.linked}")
    if target.is_under_cover:
        notes.append("strafing")
    return Shot(weapon.part, fire, 0, ", ".join(notes))


def ground_run(
    table: Table, battle: Battle, ship: Ship, mount: Mount, target: Ship, terms: AttackTerms
) -> int:
    """The damage that one strafing run does to the hull of a ground target."""

    def roll_save_dc(table: Table) -> int:
        pilot_result = pilot_check(table, battle, ship, Feat.STRAFE, target, GROUND_DC)
        if pilot_result < GROUND_DC:
            return 0
        return roll_ground_attack(table, ship, mount, target, terms, pilot_result)

    dc = table.gathered(roll_save_dc)
    if dc < GROUND_DC:
        return 0
    rolled = roll_damage(table, battle, ship, ship.pilot, mount, mount.weapon.linked, target)
    return take_cover(table, target, rolled, dc).hull
