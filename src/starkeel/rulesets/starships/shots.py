"""A ship's attacks, for exact odds."""

import functools

from starkeel.kit import Shot, Table
from starkeel.rulesets.starships.checks import pilot_check
from starkeel.rulesets.starships.events import AttackTerms, Feat
from starkeel.rulesets.starships.figures import Ground, Weapon
from starkeel.rulesets.starships.gunnery import attack_terms, roll_damage, shoot
from starkeel.rulesets.starships.muster import best_range
from starkeel.rulesets.starships.piloting import GROUND_DC, aim_run, take_cover
from starkeel.rulesets.starships.state import CLOSE, POINT_BLANK, Battle, Member, Mount, Ship


def shots(battle: Battle, ship: Ship, target: Ship) -> list[Shot]:
    """At the best range past point blank, with each set fired linked. The volley is what the crew
    can work at once.

    A covered ground target can only be strafed.
    """
    bands = (target if battle.rulings.range_by_target else ship).build.bands
    covered = target.build.ground == Ground.COVERED
    ship.ranges[target.number] = POINT_BLANK if covered else best_range(bands, CLOSE)
    ship.called = None
    worked = dict.fromkeys(ship.front[:1], ship.pilot) if covered else manned(battle, ship)
    found: dict[Weapon, Shot] = {}
    for mount in sorted(
        ship.front if covered else ship.mounts, key=lambda each: each not in worked
    ):
        weapon = mount.weapon
        gunner = worked.get(mount, ship.pilot)
        if not mount.loaded + mount.spare:
            continue
        if weapon not in found:
            terms = attack_terms(battle, ship, gunner, mount, weapon.linked, target)
            fire = functools.partial(
                run if covered else shot, battle, ship, gunner, mount, target, terms
            )
            level = weapon.name.replace(weapon.part, "level") if weapon.name != weapon.part else ""
            notes = [
                level,
                *weapon.notes,
                f"set of {weapon.linked}" if weapon.linked > 1 else "",
                "strafing" if covered else "",
            ]
            found[weapon] = Shot(weapon.part, fire, 0, ", ".join(filter(None, notes)))
        found[weapon] = found[weapon]._replace(times=found[weapon].times + (mount in worked))
    return list(found.values())


def manned(battle: Battle, ship: Ship) -> dict[Mount, Member]:
    """A mount for each gunner, and one for each of the pilot's two moves."""
    gunners = {each.mounts[0]: each for each in ship.crew if each.mounts and each is not ship.pilot}
    front = [mount for mount in ship.front if mount not in gunners]
    own = front if battle.rulings.fires_all_forward else front[:2]
    return gunners | dict.fromkeys(own or ship.pilot.mounts[:1], ship.pilot)


def shot(
    battle: Battle,
    ship: Ship,
    member: Member,
    mount: Mount,
    target: Ship,
    terms: AttackTerms,
    table: Table,
) -> int:
    return shoot(table, battle, ship, member, mount, mount.weapon.linked, target, terms)


def run(
    battle: Battle,
    ship: Ship,
    _: Member,
    mount: Mount,
    target: Ship,
    terms: AttackTerms,
    table: Table,
) -> int:
    def approach(table: Table) -> int:
        piloting = pilot_check(table, battle, ship, Feat.STRAFE, target, GROUND_DC)
        return aim_run(table, ship, mount, target, terms, piloting) if piloting >= GROUND_DC else 0

    if (dc := table.gathered(approach)) < GROUND_DC:
        return 0
    return take_cover(
        table, target, roll_damage(table, battle, ship, mount, mount.weapon.linked, target), dc
    )
