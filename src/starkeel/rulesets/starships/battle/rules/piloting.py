"""The pilot's actions. What a pilot sets in motion lasts until that pilot's next turn."""

from starkeel.kit import Table
from starkeel.rulesets.starships.actions import Action, Maneuver
from starkeel.rulesets.starships.battle.events import Acted, DiceDue, Feat
from starkeel.rulesets.starships.battle.rules.checks import pilot_check
from starkeel.rulesets.starships.battle.rules.damage import collide
from starkeel.rulesets.starships.battle.rules.gunnery import (
    attack,
    defense_of,
    show_attack,
    uncloak,
    weapons_bearing,
)
from starkeel.rulesets.starships.battle.rules.leaving import leave_wing
from starkeel.rulesets.starships.battle.scales import HOLD, NOT_GIVEN, POINT_BLANK, STEADY
from starkeel.rulesets.starships.battle.ship import CrewMember, Mount, Ship, Trip
from starkeel.rulesets.starships.battle.state import Battle
from starkeel.rulesets.starships.catalog import ShipClass, System


def take_controls(battle: Battle, ship: Ship) -> None:
    """Start the pilot's turn."""
    # The last turn's flying lapses.
    ship.evasion = battle.rulings.evasions[STEADY]
    ship.evading = False
    ship.course = HOLD
    ship.running = False
    ship.on_ordered_courses = False
    ship.flown_by_orders = False
    ship.strafed = None
    ship.lure = HOLD
    ship.follow = NOT_GIVEN
    ship.evades_on_losing = True

    # A wingman matches its leader's speed, or drops out.
    if ship.is_wingman:
        speed = battle.leader_of(ship).speed
        if speed.rank <= ship.build.top_speed:
            ship.speed = speed
        else:
            leave_wing(battle, ship)


def evade(table: Table, battle: Battle, ship: Ship, level: int) -> None:
    """A failure gives neither the dodge nor the penalties, but the pilot still cannot attack."""
    if level > STEADY and ship.is_moving:
        evasion = battle.rulings.evasions[level]
        ship.evading = True
        if pilot_check(table, battle, ship, Feat.EVADE, ship, evasion.dc) >= evasion.dc:
            ship.evasion = evasion


def fly(
    table: Table, battle: Battle, ship: Ship, speed: int, level: int, course: int, running: bool
) -> None:
    """Set the speed and the course, and evade at `level`."""
    battle.spend_time(ship.pilot, Action.FLY)
    if speed != ship.speed.rank:
        ship.speed = battle.rulings.speeds[speed]
        table.tell(Acted(ship, ship.pilot, Action.FLY, ship, speed))
    ship.course = course
    ship.running = running

    changes_range = course != HOLD or running or ship.on_ordered_courses
    if not (changes_range and battle.rulings.evades_apart):
        evade(table, battle, ship, level)

    # To evade a pursuer is to go defensive.
    if ship.evading and ship.rival is not None and not ship.is_pursuing:
        ship.maneuver = Maneuver.GO_DEFENSIVE


def fire_forward(
    table: Table,
    battle: Battle,
    ship: Ship,
    member: CrewMember,
    mount: Mount,
    weapons: int,
    target: Ship,
) -> None:
    battle.spend_time(member, Action.FIRE_FORWARD)
    attack(table, battle, ship, member, mount, weapons, target)
    if battle.rulings.fires_all_forward:
        for other in ship.front_mounts:
            bearing = weapons_bearing(battle, ship, other, target)
            if bearing > 0 and target.fighting:
                attack(table, battle, ship, member, other, bearing, target)


def can_join(battle: Battle, ship: Ship, leader: Ship) -> bool:
    """Can the ship join this leader's wing?"""
    # Both must be free, and friends.
    if ship.is_in_wing or ship.rival is not None:
        return False
    if leader.is_wingman or not leader.fighting or leader.team != ship.team:
        return False

    # Only fighters and transports fly in wings.
    if ship.build.ship_class > ShipClass.TRANSPORT or leader.build.ship_class > ShipClass.TRANSPORT:
        return False

    # It must be at the same range from every enemy, and able to keep up.
    for enemy in battle.enemies_of(ship):
        if ship.range_to(enemy) != leader.range_to(enemy):
            return False
    return leader.is_moving and leader.speed.rank <= ship.build.top_speed


def enter_formation(table: Table, battle: Battle, ship: Ship, leader: Ship) -> None:
    battle.spend_time(ship.pilot, Action.ENTER_FORMATION)
    ship.leader_number = leader.number
    ship.speed = leader.speed
    ship.wingman = leader.wingman
    leader.wingman = ship
    table.tell(Acted(ship, ship.pilot, Action.ENTER_FORMATION, leader, 0))


def break_formation(table: Table, battle: Battle, ship: Ship) -> None:
    battle.spend_time(ship.pilot, Action.BREAK_FORMATION)
    leave_wing(battle, ship)
    table.tell(Acted(ship, ship.pilot, Action.BREAK_FORMATION, ship, 0))


def can_jump(ship: Ship) -> bool:
    """Is a trip loaded in a working drive? A backup stands in for a damaged one."""
    working_drives = ship.build.drives
    if ship.is_damaged(System.HYPERDRIVE):
        working_drives -= 1
    return ship.trip == Trip.LOADED and working_drives > 0


def jump(table: Table, battle: Battle, ship: Ship) -> None:
    battle.spend_time(ship.pilot, Action.JUMP)
    ship.leaving = True
    table.tell(Acted(ship, ship.pilot, Action.JUMP, ship, 0))


def can_ram(ship: Ship, target: Ship) -> bool:
    return ship.range_to(target) <= POINT_BLANK and ship.is_moving and not target.is_on_ground


def ram(table: Table, battle: Battle, ship: Ship, target: Ship) -> None:
    """Ramming is a Pilot check against Defense."""
    battle.spend_time(ship.pilot, Action.RAM)
    battle.attacks += 1
    uncloak(table, ship)
    show_attack(battle, ship, target)
    ship.shown.has_rammed = True
    ship.shown.has_changed = True
    defense = max(1, defense_of(battle, target))
    if pilot_check(table, battle, ship, Feat.RAM, target, defense) < defense:
        return

    # Both take the same damage, by the smaller ship's size and the rammer's speed.
    smaller = ship if ship.size < target.size else target
    count = smaller.build.ram_dice
    table.announce(DiceDue(ship, ship.pilot, Action.RAM, count, battle.rulings.ram_die))
    rolled = table.roll(count, battle.rulings.ram_die) * ship.speed.rank
    collide(table, battle, target, rolled)
    collide(table, battle, ship, rolled)
