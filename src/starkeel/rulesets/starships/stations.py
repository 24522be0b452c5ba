"""The actions of the commander, the computer stations and the engineer."""

from starkeel.kit import Table
from starkeel.rulesets.starships.actions import Action
from starkeel.rulesets.starships.catalog import Skill, System
from starkeel.rulesets.starships.checks import skill_check
from starkeel.rulesets.starships.damage import regain_shields, retrim
from starkeel.rulesets.starships.events import Acted, Worked
from starkeel.rulesets.starships.state import PRIMARY_SENSOR, Battle, Member, Ship, Trip

TRIP_SUCCESSES = 3
TRIP_ROUNDS = 5


def attempt(
    table: Table,
    battle: Battle,
    ship: Ship,
    member: Member,
    action: Action,
    target: Ship,
    detail: int,
) -> bool:
    """Make an action's check. A mask hinders scans, and good communications hinder those who meddle
    with them.
    """
    dc = battle.task(action).dc
    if action == Action.SCAN_TARGET:
        dc += target.build.mask
    elif action == Action.JAM or action == Action.INTERCEPT:
        dc += target.build.equipment[System.COMMUNICATIONS]
    check = skill_check(table, battle, ship, member, action)
    table.tell(Worked(ship, member, action, target, check, dc, detail))
    return check.total >= dc


def assist(
    table: Table, battle: Battle, ship: Ship, member: Member, action: Action, mate: Member
) -> None:
    """Issue an order, aid, or research. None of them adds to more of the same."""
    passed = attempt(table, battle, ship, member, action, ship, mate.place)
    if action == Action.ISSUE_ORDER:
        mate.extra = max(mate.extra, int(passed))
    else:
        mate.aid = max(mate.aid, battle.task(action).effect * passed)


def coordinate_crew(
    table: Table, battle: Battle, ship: Ship, member: Member, mate: Member, other: Member
) -> None:
    """From the next round, swap two in the turn order; or, given the same one twice, shift that one
    to its head.
    """
    member.spend(battle.task(Action.COORDINATE_CREW))
    if mate is other:
        mate.initiative = ship.turns[0].initiative + 1
    else:
        mate.initiative, other.initiative = other.initiative, mate.initiative
    ship.reordered = True
    table.tell(Acted(ship, member, Action.COORDINATE_CREW, ship, mate.place))


def coordinate_attack(
    table: Table, battle: Battle, ship: Ship, member: Member, target: Ship
) -> None:
    member.spend(battle.task(Action.COORDINATE_ATTACK))
    ship.called = target
    ship.called_die = table.face(20)
    ship.called_skill = member.skills[Skill.GUNNERY]
    table.tell(Acted(ship, member, Action.COORDINATE_ATTACK, target, 0))


def motivate(table: Table, battle: Battle, ship: Ship, member: Member) -> None:
    member.spend(battle.task(Action.MOTIVATE))
    ship.motivated_until = battle.lasting
    table.tell(Acted(ship, member, Action.MOTIVATE, ship, 0))


def can_sense(ship: Ship, target: Ship) -> bool:
    return ship.ranges[target.number] <= PRIMARY_SENSOR


def scan_target(
    table: Table, battle: Battle, ship: Ship, member: Member, target: Ship, for_damage: bool
) -> None:
    if attempt(table, battle, ship, member, Action.SCAN_TARGET, target, int(for_damage)):
        ship.scanned = target
        ship.scan_until = battle.lasting
        ship.scan_for_damage = for_damage


def defensive_scan(table: Table, battle: Battle, ship: Ship, member: Member) -> None:
    passed = attempt(table, battle, ship, member, Action.DEFENSIVE_SCAN, ship, 0)
    ship.guarded_until = battle.renewed(ship.guarded_until, passed)


def angle_shields(table: Table, battle: Battle, ship: Ship, member: Member, enemy: Ship) -> None:
    if attempt(table, battle, ship, member, Action.ANGLE_SHIELDS, enemy, 0):
        ship.angled = enemy
        ship.angle_until = battle.lasting


def restore_shields(table: Table, battle: Battle, ship: Ship, member: Member) -> None:
    """The better the check, the more dice. The table goes by the ship's class."""
    check = skill_check(table, battle, ship, member, Action.RESTORE_SHIELDS)
    dc = battle.task(Action.RESTORE_SHIELDS).dc
    gained = 0
    if check.total >= dc:
        reached = 0
        for recovery in ship.build.recoveries:
            reached += check.total >= recovery.result
        dice = ship.build.recoveries[max(0, reached - 1)].dice
        gained = regain_shields(ship, table.roll(dice.count, dice.sides) + dice.plus)
    table.tell(Worked(ship, member, Action.RESTORE_SHIELDS, ship, check, dc, gained))


def signal(
    table: Table, battle: Battle, ship: Ship, member: Member, action: Action, other: Ship
) -> None:
    """The actions of the communications station."""
    if not attempt(table, battle, ship, member, action, other, 0):
        return
    if action == Action.COORDINATE_SHIPS:
        other.guided_until = battle.lasting
    elif action == Action.JAM:
        other.jammed_until = battle.lasting
    elif action == Action.INTERCEPT:
        ship.intercepted = other
        ship.intercept_until = battle.lasting
    else:
        ship.jammed_until = -1
        if other.scanned is ship:
            other.scanned = None
        if other.intercepted is ship:
            other.intercepted = None


def successes(ship: Ship) -> int:
    count = 0
    for age in range(TRIP_ROUNDS):
        count += ship.calculations >> age & 1
    return count


def calculate_trip(table: Table, battle: Battle, ship: Ship, member: Member) -> None:
    if attempt(table, battle, ship, member, Action.CALCULATE_TRIP, ship, 0):
        ship.calculations |= 1
        if successes(ship) >= TRIP_SUCCESSES:
            ship.trip = Trip.CALCULATED


def load_trip(table: Table, battle: Battle, ship: Ship, member: Member) -> None:
    if attempt(table, battle, ship, member, Action.LOAD_TRIP, ship, 0):
        ship.trip = Trip.LOADED


def jury_rig(table: Table, battle: Battle, ship: Ship, member: Member, system: int) -> None:
    if attempt(table, battle, ship, member, Action.JURY_RIG, ship, system):
        ship.damaged -= ship.damaged & 1 << system
        retrim(battle, ship, system)


def fix_hull(table: Table, battle: Battle, ship: Ship, member: Member) -> None:
    task = battle.task(Action.FIX_HULL)
    check = skill_check(table, battle, ship, member, Action.FIX_HULL)
    fixed = 0
    if check.total >= task.dc:
        fixed = min(table.roll(task.effect, 6), min(ship.repairs, ship.full_hull - ship.hull))
        ship.hull += fixed
        ship.repairs -= fixed
    table.tell(Worked(ship, member, Action.FIX_HULL, ship, check, task.dc, fixed))


def shift_power(
    table: Table, battle: Battle, ship: Ship, member: Member, action: Action, system: System
) -> None:
    """One system at a time is reduced, and only then can one be given its power. Routing it back
    ends both.
    """
    if attempt(table, battle, ship, member, action, ship, int(system)):
        touched = ship.reduced, ship.boosted, system
        if action == Action.REDUCE_POWER:
            ship.reduced = system
            ship.boosted = System.NONE
        elif system == ship.reduced:
            ship.reduced = ship.boosted = System.NONE
        else:
            ship.boosted = system
        for each in touched:
            retrim(battle, ship, int(each))


def divert(table: Table, battle: Battle, ship: Ship, member: Member, action: Action) -> None:
    if attempt(table, battle, ship, member, action, ship, 0):
        if action == Action.DIVERT_TO_SHIELDS:
            regain_shields(ship, battle.task(action).effect)
        else:
            ship.diverted_until = battle.lasting
