"""What each of the crew does with the time that orders have left.

A person at several stations takes them in turn. A `foe` that is the ship itself means no foe.
"""

from starkeel.kit import Table
from starkeel.rulesets.starships.actions import Action, Station
from starkeel.rulesets.starships.battle.rules.damage import SYSTEM_DIE
from starkeel.rulesets.starships.battle.rules.gunnery import band_between
from starkeel.rulesets.starships.battle.rules.stations import (
    angle_shields,
    assist,
    calculate_trip,
    can_fix_hull,
    can_sense,
    coordinate_attack,
    coordinate_crew,
    defensive_scan,
    divert,
    fix_hull,
    jury_rig,
    load_trip,
    motivate,
    restore_shields,
    shift_power,
    signal,
)
from starkeel.rulesets.starships.battle.scales import HOLD
from starkeel.rulesets.starships.battle.ship import CrewMember, Ship, Trip
from starkeel.rulesets.starships.battle.state import Battle
from starkeel.rulesets.starships.catalog import System
from starkeel.rulesets.starships.tactics.guns import (
    fire_front_weapons,
    keep_loaded,
    keep_scanned,
    man_guns,
)
from starkeel.rulesets.starships.tactics.helm import take_the_helm

COMPUTERS = int(Station.SENSORS | Station.SHIELDS | Station.COMMUNICATIONS | Station.NAVIGATION)


def use_remaining_time(table: Table, battle: Battle, ship: Ship, member: CrewMember) -> None:
    # Reload, fly and navigate.
    has_ordered_target = member.orders is not None and member.orders.target is not None
    if member.reloads and not ship.retreating and not has_ordered_target:
        keep_loaded(table, battle, ship, member)
    if member is ship.pilot and not ship.flown_by_orders:
        take_the_helm(table, battle, ship)
    if member.is_at(Station.NAVIGATION) and ship.build.drives and wants_a_trip(ship, member):
        navigate(table, battle, ship, member)

    # Fire.
    foe = foe_for(ship, member)
    has_foe = foe is not ship
    if has_foe and not (member is ship.pilot and ship.evading):
        if member.is_at(Station.PILOT):
            fire_front_weapons(table, battle, ship, member, foe)
        is_gunner = member.is_at(Station.GUNNER)
        if is_gunner and battle.has_time(member, Action.ATTACK) and ship.fighting:
            man_guns(table, battle, ship, member, foe)
    if member.halves_left == 0 or not ship.fighting:
        return

    # Work the other stations.
    if member.is_at(Station.SHIELDS) and ship.build.full_shields:
        tend_shields(table, battle, ship, member, foe)
    if member.is_at(Station.ENGINEER):
        tend_systems(table, battle, ship, member)
    if member.is_at(Station.COMMANDER) and len(ship.crew) > 1:
        command(table, battle, ship, member, foe)
    if member.is_at(Station.SENSORS):
        work_sensors(table, battle, ship, member, foe)
    if member.is_at(Station.COMMUNICATIONS) and has_foe and member.halves_left:
        communicate(table, battle, ship, member, foe)
    if member.stations & COMPUTERS and has_foe:
        aid_a_shooter(table, battle, ship, member, Action.RESEARCH)


def foe_for(ship: Ship, member: CrewMember) -> Ship:
    """This person's ordered target, or else the ship's foe."""
    orders = member.orders
    if orders is not None and orders.target is not None and orders.target.fighting:
        return orders.target
    foe = ship.foe
    if foe is not None and foe.fighting:
        return foe
    return ship


def work_sensors(table: Table, battle: Battle, ship: Ship, member: CrewMember, foe: Ship) -> None:
    if foe is not ship:
        keep_scanned(table, battle, ship, member, foe)
    is_lapsing = ship.defensive_scan_until < battle.effect_end
    if is_lapsing and battle.has_time(member, Action.DEFENSIVE_SCAN):
        defensive_scan(table, battle, ship, member)


def tend_shields(table: Table, battle: Battle, ship: Ship, member: CrewMember, foe: Ship) -> None:
    is_angled = ship.angled is foe and ship.angle_until >= battle.round
    wants_to_angle = foe is not ship and ship.shields > 0 and not is_angled
    if wants_to_angle and battle.has_time(member, Action.ANGLE_SHIELDS):
        angle_shields(table, battle, ship, member, foe)
    for _ in range(member.halves_left):
        is_down = ship.shields < ship.build.full_shields
        if is_down and battle.has_time(member, Action.RESTORE_SHIELDS):
            restore_shields(table, battle, ship, member)


def tend_systems(table: Table, battle: Battle, ship: Ship, member: CrewMember) -> None:
    # Mend what is broken.
    if ship.damaged and battle.has_time(member, Action.JURY_RIG):
        jury_rig(table, battle, ship, member, system_to_mend(ship))
    if can_fix_hull(ship) and battle.has_time(member, Action.FIX_HULL):
        fix_hull(table, battle, ship, member)

    # Give the weapons the power that communications can spare.
    for _ in range(member.halves_left):
        action = Action.REDUCE_POWER if ship.reduced == System.NONE else Action.ROUTE_POWER
        if ship.boosted == System.NONE and ship.mounts and battle.has_time(member, action):
            system = System.COMMUNICATIONS if action == Action.REDUCE_POWER else System.WEAPONS
            shift_power(table, battle, ship, member, action, system)

    # Divert energy to where it is wanted.
    shields_are_down = ship.shields < ship.build.full_shields
    action = Action.DIVERT_TO_SHIELDS if shields_are_down else Action.DIVERT_TO_ENGINES
    if (shields_are_down or is_flying_hard(ship)) and battle.has_time(member, action):
        divert(table, battle, ship, member, action)


def is_flying_hard(ship: Ship) -> bool:
    return ship.course != HOLD or ship.running or ship.rival is not None


def system_to_mend(ship: Ship) -> int:
    """The drive, if it is wanted, or else the first damaged system in the order of the die."""
    wants_to_jump = ship.trip != Trip.NONE and ship.hull <= ship.standing_orders.jump_hull
    if wants_to_jump and ship.is_damaged(System.HYPERDRIVE):
        return int(System.HYPERDRIVE)
    system = 1
    while system < SYSTEM_DIE and not ship.is_damaged(system):
        system += 1
    return system


def command(table: Table, battle: Battle, ship: Ship, member: CrewMember, foe: Ship) -> None:
    # Get ahead of the gunners, and then coordinate their attack.
    if len(ship.mounts) > 1:
        if ship.turns[0] is not member:
            if battle.has_time(member, Action.COORDINATE_CREW) and not ship.reordered:
                coordinate_crew(table, battle, ship, member, member, member)
        elif foe is not ship:
            in_range = band_between(battle, ship, foe).fires
            if in_range and battle.has_time(member, Action.COORDINATE_ATTACK):
                coordinate_attack(table, battle, ship, member, foe)

    # Help the crew with any time that is left.
    if foe is not ship:
        aid_a_shooter(table, battle, ship, member, Action.AID)
    wants_to_motivate = ship.motivated_until < battle.round and battle.rulings.effect_rounds > 0
    if wants_to_motivate and battle.has_time(member, Action.MOTIVATE):
        motivate(table, battle, ship, member)
    order_an_operator(table, battle, ship, member)


def aid_a_shooter(
    table: Table, battle: Battle, ship: Ship, member: CrewMember, action: Action
) -> None:
    """Aid or research goes to the first who fires and has none."""
    if battle.has_time(member, action):
        for mate in ship.shooters:
            if mate is not member and mate.aid == 0:
                assist(table, battle, ship, member, action, mate)
                return


def order_an_operator(table: Table, battle: Battle, ship: Ship, member: CrewMember) -> None:
    """An extra move goes to the first who restores shields or scans, and has none."""
    if battle.has_time(member, Action.ISSUE_ORDER):
        for mate in ship.operators:
            if mate is not member and mate.extra_moves == 0:
                assist(table, battle, ship, member, Action.ISSUE_ORDER, mate)
                return


def wants_a_trip(ship: Ship, member: CrewMember) -> bool:
    """A navigator with other work starts on the trip only when the ship may soon need it."""
    is_worried = ship.hull <= 2 * ship.standing_orders.jump_hull and member is not ship.pilot
    return ship.retreating or is_worried or member.stations == Station.NAVIGATION


def navigate(table: Table, battle: Battle, ship: Ship, member: CrewMember) -> None:
    if ship.trip == Trip.NONE and battle.has_time(member, Action.CALCULATE_TRIP):
        calculate_trip(table, battle, ship, member)
    if ship.trip == Trip.CALCULATED and battle.has_time(member, Action.LOAD_TRIP):
        load_trip(table, battle, ship, member)


def communicate(table: Table, battle: Battle, ship: Ship, member: CrewMember, foe: Ship) -> None:
    """Guide a friend, jam a foe that has friends, or listen in. Otherwise run countermeasures."""
    friend = ship.friend_to_guide
    action = Action.COUNTERMEASURES
    other = foe
    if ship.jammed_until < battle.round:
        if friend is not None and friend.fighting and friend.guided_until < battle.round:
            action = Action.COORDINATE_SHIPS
            other = friend
        elif foe.friend_to_guide is not None and foe.jammed_until < battle.round:
            action = Action.JAM
        elif is_flying_hard(ship) and ship.intercept_until < battle.round:
            action = Action.INTERCEPT
    if (other is not foe or can_sense(ship, foe)) and battle.has_time(member, action):
        signal(table, battle, ship, member, action, other)
