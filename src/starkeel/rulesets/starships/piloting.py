"""The pilot's actions. What a pilot sets in motion lasts until that pilot's next turn."""

from starkeel.kit import Table
from starkeel.rulesets.starships.actions import Action, Maneuver
from starkeel.rulesets.starships.catalog import Class, System
from starkeel.rulesets.starships.checks import pilot_check
from starkeel.rulesets.starships.damage import collide, leave_wing, strike, suffer
from starkeel.rulesets.starships.events import Acted, AttackTerms, Check, Feat, Raked, Saved
from starkeel.rulesets.starships.figures import Ground
from starkeel.rulesets.starships.gunnery import (
    attack,
    attack_terms,
    bearing,
    defense_of,
    discharge,
    roll_damage,
    uncloak,
)
from starkeel.rulesets.starships.movement import set_range
from starkeel.rulesets.starships.state import (
    CLOSE,
    HOLD,
    POINT_BLANK,
    STATIONARY,
    STEADY,
    UNSAID,
    Battle,
    Member,
    Mount,
    Ship,
    Trip,
)

STRAFING_GAP = 3  # sizes
STRAFING_DC_PER_SIZE = 2
GROUND_DC = 11  # both rolls must exceed 10


def take_controls(battle: Battle, ship: Ship) -> None:
    """The last turn's flying lapses. A wingman matches its leader's speed, or drops out."""
    ship.evasion = battle.rulings.steady
    ship.evading = ship.running = ship.charted = ship.steered = False
    ship.strafed = None
    ship.course = HOLD
    ship.lure = HOLD
    ship.follow = UNSAID
    ship.recovers = True
    if ship.is_wingman:
        speed = battle.ships[ship.flight].speed
        if speed.rank <= ship.build.top_speed:
            ship.speed = speed
        else:
            leave_wing(battle, ship)


def evade(table: Table, battle: Battle, ship: Ship, level: int) -> None:
    """A failure gives neither the dodge nor the penalties, but the pilot still cannot attack."""
    if level > STEADY and ship.speed.rank > STATIONARY:
        evasion = battle.rulings.evasions[level]
        ship.evading = True
        if pilot_check(table, battle, ship, Feat.EVADE, ship, evasion.dc) >= evasion.dc:
            ship.evasion = evasion


def fly(
    table: Table, battle: Battle, ship: Ship, speed: int, level: int, course: int, running: bool
) -> None:
    """Set speed, evade, and choose to change range."""
    ship.pilot.spend(battle.task(Action.FLY))
    if speed != ship.speed.rank:
        ship.speed = battle.rulings.speeds[speed]
        table.tell(Acted(ship, ship.pilot, Action.FLY, ship, speed))
    ship.course = course
    ship.running = running
    if not (battle.rulings.evades_apart and (course != HOLD or running or ship.charted)):
        evade(table, battle, ship, level)
    if ship.evading and ship.rival is not None and not ship.is_pursuing:
        ship.maneuver = Maneuver.GO_DEFENSIVE


def fire_forward(
    table: Table,
    battle: Battle,
    ship: Ship,
    member: Member,
    mount: Mount,
    weapons: int,
    target: Ship,
) -> None:
    member.spend(battle.task(Action.FIRE_FORWARD))
    attack(table, battle, ship, member, mount, weapons, target)
    if battle.rulings.fires_all_forward:
        for other in ship.front:
            count = bearing(battle, ship, other, target)
            if count > 0 and target.fighting:
                attack(table, battle, ship, member, other, count, target)


def can_join(battle: Battle, ship: Ship, leader: Ship) -> bool:
    """Fighters and transports fly in wings, if they are as fast, and at the same range from every
    enemy.
    """
    if ship.in_wing or ship.rival is not None or leader.is_wingman or not leader.fighting:
        return False
    if (
        leader.team != ship.team
        or ship.build.ship_class > Class.TRANSPORT
        or leader.build.ship_class > Class.TRANSPORT
    ):
        return False
    for enemy in battle.enemies[ship.team].ships:
        if ship.ranges[enemy.number] != leader.ranges[enemy.number]:
            return False
    return STATIONARY < leader.speed.rank <= ship.build.top_speed


def enter_formation(table: Table, battle: Battle, ship: Ship, leader: Ship) -> None:
    ship.pilot.spend(battle.task(Action.ENTER_FORMATION))
    ship.flight = leader.number
    ship.speed = leader.speed
    ship.wingman, leader.wingman = leader.wingman, ship
    table.tell(Acted(ship, ship.pilot, Action.ENTER_FORMATION, leader, 0))


def break_formation(table: Table, battle: Battle, ship: Ship) -> None:
    ship.pilot.spend(battle.task(Action.BREAK_FORMATION))
    leave_wing(battle, ship)
    table.tell(Acted(ship, ship.pilot, Action.BREAK_FORMATION, ship, 0))


def can_jump(ship: Ship) -> bool:
    """A backup stands in for a damaged drive."""
    return ship.trip == Trip.LOADED and ship.build.drives > (
        ship.damaged >> int(System.HYPERDRIVE) & 1
    )


def jump(table: Table, battle: Battle, ship: Ship) -> None:
    ship.pilot.spend(battle.task(Action.JUMP))
    ship.leaving = True
    table.tell(Acted(ship, ship.pilot, Action.JUMP, ship, 0))


def can_ram(ship: Ship, target: Ship) -> bool:
    near = ship.ranges[target.number] <= POINT_BLANK
    return near and ship.speed.rank > STATIONARY and target.build.ground == Ground.NO


def ram(table: Table, battle: Battle, ship: Ship, target: Ship) -> None:
    """A Pilot check against Defense. Both take the same damage, by the smaller ship's size and the
    rammer's speed.
    """
    ship.pilot.spend(battle.task(Action.RAM))
    battle.attacks += 1
    uncloak(table, battle, ship)
    defense = max(1, defense_of(battle, target))
    if pilot_check(table, battle, ship, Feat.RAM, target, defense) >= defense:
        dice = ship.build.ram_dice if ship.size < target.size else target.build.ram_dice
        rolled = table.roll(dice, battle.rulings.ram_die) * ship.speed.rank
        collide(table, battle, target, rolled)
        collide(table, battle, ship, rolled)


def can_strafe(ship: Ship, target: Ship) -> bool:
    suits = target.build.ground != Ground.NO or target.size - ship.size >= STRAFING_GAP
    return suits and ship.ranges[target.number] == POINT_BLANK and ship.speed.rank > STATIONARY


def strafing_dc(battle: Battle, ship: Ship, target: Ship) -> int:
    if target.build.ground != Ground.NO:
        return GROUND_DC
    return max(1, battle.task(Action.STRAFE).dc - STRAFING_DC_PER_SIZE * (target.size - ship.size))


def strafe(
    table: Table, battle: Battle, ship: Ship, mount: Mount, weapons: int, target: Ship
) -> None:
    """From point blank to close range, with an attack on the way if the pilot makes the check."""
    ship.pilot.spend(battle.task(Action.STRAFE))
    ship.strafed = target
    dc = strafing_dc(battle, ship, target)
    result = pilot_check(table, battle, ship, Feat.STRAFE, target, dc)
    if result >= dc:
        if target.build.ground == Ground.NO:
            ship.inside_shields = True
            attack(table, battle, ship, ship.pilot, mount, weapons, target)
            ship.inside_shields = False
        else:
            rake(table, battle, ship, mount, weapons, target, result)
    if target.fighting:
        set_range(table, battle, ship, target, CLOSE)


def aim_run(
    table: Table, ship: Ship, mount: Mount, target: Ship, terms: AttackTerms, piloting: int
) -> int:
    """The attack roll of a run at the ground. Returns the lower of the two rolls, which is the DC
    to take half.
    """
    die = table.face(20)
    table.tell(Raked(ship, mount, target, Check(die, terms, die + sum(terms))))
    return min(piloting, die + sum(terms))


def rake(
    table: Table,
    battle: Battle,
    ship: Ship,
    mount: Mount,
    weapons: int,
    target: Ship,
    piloting: int,
) -> None:
    """One roll of damage, for every ground target in the path."""
    terms = attack_terms(battle, ship, ship.pilot, mount, weapons, target)
    path = target.build.path
    discharge(table, battle, ship, ship.pilot, mount, weapons)
    dc = aim_run(table, ship, mount, target, terms, piloting)
    if dc >= GROUND_DC:
        rolled = roll_damage(table, battle, ship, mount, weapons, target)
        for other in battle.ships:
            if other is target or (
                path and other.build.path == path and other.team == target.team and other.fighting
            ):
                suffer(table, battle, other, take_cover(table, other, rolled, dc), mount.weapon.ion)


def take_cover(table: Table, ship: Ship, rolled: int, dc: int) -> int:
    """A Reflex save for half damage. Returns what reaches the hull."""
    saved = table.reaches(20, dc - ship.build.reflex)
    blow = strike(ship, rolled // 2 if saved else rolled, 0, False)
    table.tell(Saved(ship, dc, saved, blow))
    return blow.hull
