"""The actions of the commander, the computer stations and the engineer."""

from starkeel.kit import Table
from starkeel.rulesets.starships.actions import Action
from starkeel.rulesets.starships.battle.events import Acted, CheckDue, DiceDue, Worked
from starkeel.rulesets.starships.battle.rules.checks import skill_check
from starkeel.rulesets.starships.battle.rules.damage import regain_shields, update_system_modifier
from starkeel.rulesets.starships.battle.scales import PRIMARY_SENSOR
from starkeel.rulesets.starships.battle.ship import CrewMember, Ship, Trip
from starkeel.rulesets.starships.battle.state import Battle
from starkeel.rulesets.starships.catalog import Skill, System

TRIP_SUCCESSES = 3  # that a calculation needs,
TRIP_ROUNDS = 5  # within this many rounds


def attempt(
    table: Table,
    battle: Battle,
    ship: Ship,
    member: CrewMember,
    action: Action,
    target: Ship,
    detail: int,
) -> bool:
    """Make an action's check, and return whether it passes."""
    dc = battle.actions[action].dc

    # A mask hinders scans, and good communications hinder those who meddle with them.
    if action == Action.SCAN_TARGET:
        dc += target.build.mask
    elif action == Action.JAM or action == Action.INTERCEPT:
        dc += target.build.equipment[System.COMMUNICATIONS]

    check = skill_check(table, battle, ship, member, action, target, dc)
    table.tell(Worked(ship, member, action, target, check, dc, detail))
    return check.total >= dc


# The commander


def assist(
    table: Table, battle: Battle, ship: Ship, member: CrewMember, action: Action, mate: CrewMember
) -> None:
    """Issue an order, aid, or research. None of them adds to more of the same."""
    if not attempt(table, battle, ship, member, action, ship, mate.place):
        return
    if action == Action.ISSUE_ORDER:
        mate.extra_moves = 1
    else:
        mate.aid = max(mate.aid, battle.actions[action].effect)


def coordinate_crew(
    table: Table,
    battle: Battle,
    ship: Ship,
    member: CrewMember,
    mate: CrewMember,
    other: CrewMember,
) -> None:
    """From the next round, two swap turns. Given the same person twice, that one goes first."""
    battle.spend_time(member, Action.COORDINATE_CREW)
    if mate is other:
        mate.initiative = ship.turns[0].initiative + 1
    else:
        mate.initiative, other.initiative = other.initiative, mate.initiative
    ship.reordered = True
    table.tell(Acted(ship, member, Action.COORDINATE_CREW, ship, mate.place))


def coordinate_attack(
    table: Table, battle: Battle, ship: Ship, member: CrewMember, target: Ship
) -> None:
    """The commander makes an attack roll, which the gunners who follow may use."""
    battle.spend_time(member, Action.COORDINATE_ATTACK)
    ship.coordinated_target = target
    skill = member.skills[Skill.GUNNERY]
    situation = table.announce(CheckDue(ship, member, Action.COORDINATE_ATTACK, target, skill, 0))
    ship.commander_die = table.face(20)
    ship.commander_skill = skill + situation
    table.tell(Acted(ship, member, Action.COORDINATE_ATTACK, target, 0))


def motivate(table: Table, battle: Battle, ship: Ship, member: CrewMember) -> None:
    battle.spend_time(member, Action.MOTIVATE)
    ship.motivated_until = battle.effect_end
    table.tell(Acted(ship, member, Action.MOTIVATE, ship, 0))


# Sensors, shields and communications


def can_sense(ship: Ship, target: Ship) -> bool:
    return ship.range_to(target) <= PRIMARY_SENSOR


def scan_target(
    table: Table, battle: Battle, ship: Ship, member: CrewMember, target: Ship, for_damage: bool
) -> None:
    if attempt(table, battle, ship, member, Action.SCAN_TARGET, target, int(for_damage)):
        show_scan(ship, target)
        ship.scanned = target
        ship.scan_until = battle.effect_end
        ship.scan_for_damage = for_damage


def show_scan(ship: Ship, target: Ship) -> None:
    target.shown.scanned_by |= 1 << ship.team
    dossier = target.shown.dossier
    dossier.scanned_by |= 1 << ship.team
    dossier.hull = target.full_hull
    dossier.shields = target.build.full_shields


def defensive_scan(table: Table, battle: Battle, ship: Ship, member: CrewMember) -> None:
    if attempt(table, battle, ship, member, Action.DEFENSIVE_SCAN, ship, 0):
        ship.defensive_scan_until = battle.effect_end


def angle_shields(
    table: Table, battle: Battle, ship: Ship, member: CrewMember, enemy: Ship
) -> None:
    if attempt(table, battle, ship, member, Action.ANGLE_SHIELDS, enemy, 0):
        ship.angled = enemy
        ship.angle_until = battle.effect_end


def restore_shields(table: Table, battle: Battle, ship: Ship, member: CrewMember) -> None:
    """The better the check, the more dice. The table goes by the ship's class."""
    dc = battle.actions[Action.RESTORE_SHIELDS].dc
    check = skill_check(table, battle, ship, member, Action.RESTORE_SHIELDS, ship, dc)
    gained = 0
    if check.total >= dc:
        dice = ship.build.recoveries[0].dice
        for recovery in ship.build.recoveries:
            if check.total >= recovery.result:
                dice = recovery.dice
        table.announce(DiceDue(ship, member, Action.RESTORE_SHIELDS, dice.count, dice.sides))
        gained = regain_shields(ship, table.roll(dice.count, dice.sides) + dice.plus)
    table.tell(Worked(ship, member, Action.RESTORE_SHIELDS, ship, check, dc, gained))


def signal(
    table: Table, battle: Battle, ship: Ship, member: CrewMember, action: Action, other: Ship
) -> None:
    """Take one of the actions of the communications station."""
    if not attempt(table, battle, ship, member, action, other, 0):
        return
    if action == Action.COORDINATE_SHIPS:
        other.guided_until = battle.effect_end
    elif action == Action.JAM:
        other.jammed_until = battle.effect_end
    elif action == Action.INTERCEPT:
        ship.intercepted = other
        ship.intercept_until = battle.effect_end
    else:
        # Countermeasures clear any jamming, and the other's scan and intercept.
        ship.jammed_until = -1
        if other.scanned is ship:
            other.scanned = None
        if other.intercepted is ship:
            other.intercepted = None


# The navigator


def age_calculations(ship: Ship) -> None:
    """Each success moves up one bit a round, and is forgotten after TRIP_ROUNDS."""
    ship.calculations = (ship.calculations << 1) % (1 << TRIP_ROUNDS)


def trip_successes(ship: Ship) -> int:
    count = 0
    for age in range(TRIP_ROUNDS):
        if ship.calculations & (1 << age):
            count += 1
    return count


def calculate_trip(table: Table, battle: Battle, ship: Ship, member: CrewMember) -> None:
    if attempt(table, battle, ship, member, Action.CALCULATE_TRIP, ship, 0):
        ship.calculations |= 1  # this round's bit
        if trip_successes(ship) >= TRIP_SUCCESSES:
            ship.trip = Trip.CALCULATED


def load_trip(table: Table, battle: Battle, ship: Ship, member: CrewMember) -> None:
    if attempt(table, battle, ship, member, Action.LOAD_TRIP, ship, 0):
        ship.trip = Trip.LOADED


# The engineer


def jury_rig(table: Table, battle: Battle, ship: Ship, member: CrewMember, system: int) -> None:
    if attempt(table, battle, ship, member, Action.JURY_RIG, ship, system):
        ship.set_damaged(system, False)
        update_system_modifier(battle, ship, system)


def can_fix_hull(ship: Ship) -> bool:
    return ship.repairs > 0 and ship.hull < ship.full_hull


def fix_hull(table: Table, battle: Battle, ship: Ship, member: CrewMember) -> None:
    figures = battle.actions[Action.FIX_HULL]
    check = skill_check(table, battle, ship, member, Action.FIX_HULL, ship, figures.dc)
    fixed = 0
    if check.total >= figures.dc:
        fixable = min(ship.repairs, ship.full_hull - ship.hull)
        table.announce(DiceDue(ship, member, Action.FIX_HULL, figures.effect, 6))
        fixed = min(table.roll(figures.effect, 6), fixable)
        ship.hull += fixed
        ship.repairs -= fixed
    table.tell(Worked(ship, member, Action.FIX_HULL, ship, check, figures.dc, fixed))


def shift_power(
    table: Table, battle: Battle, ship: Ship, member: CrewMember, action: Action, system: System
) -> None:
    """One system at a time is reduced, and only then can another be given its power."""
    if not attempt(table, battle, ship, member, action, ship, int(system)):
        return
    affected = (ship.reduced, ship.boosted, system)
    if action == Action.REDUCE_POWER:
        ship.reduced = system
        ship.boosted = System.NONE
    elif system == ship.reduced:
        # Routing the power back ends both.
        ship.reduced = System.NONE
        ship.boosted = System.NONE
    else:
        ship.boosted = system
    for each in affected:
        update_system_modifier(battle, ship, int(each))


def divert(table: Table, battle: Battle, ship: Ship, member: CrewMember, action: Action) -> None:
    """Divert energy to the shields or to the engines."""
    if not attempt(table, battle, ship, member, action, ship, 0):
        return
    if action == Action.DIVERT_TO_SHIELDS:
        regain_shields(ship, battle.actions[action].effect)
    else:
        ship.diverted_until = battle.effect_end
