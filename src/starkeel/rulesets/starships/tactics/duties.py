"""What each of the crew does with the time that orders have left.

A person at several stations takes them in turn. A `foe` that is the ship itself means no foe.
"""

from starkeel.kit import Table
from starkeel.rulesets.starships.actions import Action, Station
from starkeel.rulesets.starships.battle.figures import ShieldDuty
from starkeel.rulesets.starships.battle.rules.damage import SYSTEM_DIE
from starkeel.rulesets.starships.battle.rules.gunnery import band_between, is_ready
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
    scan_target,
    shift_power,
    signal,
)
from starkeel.rulesets.starships.battle.scales import HOLD
from starkeel.rulesets.starships.battle.ship import CrewMember, Ship, Trip
from starkeel.rulesets.starships.battle.state import Battle
from starkeel.rulesets.starships.catalog import System
from starkeel.rulesets.starships.tactics.guns import (
    fire_front_weapons,
    has_better_turret,
    keep_loaded,
    keep_scanned,
    man_guns,
)
from starkeel.rulesets.starships.tactics.helm import take_the_helm, wants_to_jump
from starkeel.rulesets.starships.tactics.intelligence import has_scanned_its_like, usual_restoring
from starkeel.rulesets.starships.tactics.targeting import MOST_WEIGHED

SCOUTING_ROUNDS = 5
COMPUTERS = int(Station.SENSORS | Station.SHIELDS | Station.COMMUNICATIONS | Station.NAVIGATION)


def use_remaining_time(table: Table, battle: Battle, ship: Ship, member: CrewMember) -> None:
    # Reload, fly and navigate.
    has_ordered_target = member.orders is not None and member.orders.target is not None
    if member.reloads and not ship.retreating and not has_ordered_target:
        keep_loaded(table, battle, ship, member)
    if member is ship.pilot and not ship.flown_by_orders:
        take_the_helm(table, battle, ship)
    navigates = member.is_at(Station.NAVIGATION) and ship.build.drives > 0
    if navigates and ship.retreating:
        navigate(table, battle, ship, member)

    # Fire.
    foe = foe_for(ship, member)
    has_foe = foe is not ship
    if has_foe and not (member is ship.pilot and ship.evading):
        is_gunner = member.is_at(Station.GUNNER) and battle.has_time(member, Action.ATTACK)
        if member.is_at(Station.PILOT):
            if is_gunner and has_better_turret(battle, ship, member, foe):
                man_guns(table, battle, ship, member, foe)
            fire_front_weapons(table, battle, ship, member, foe)
        if is_gunner and battle.has_time(member, Action.ATTACK) and ship.fighting:
            man_guns(table, battle, ship, member, foe)
    if member.halves_left == 0 or not ship.fighting:
        return

    # Work the other stations, with what gains the most first.
    commands = member.is_at(Station.COMMANDER) and len(ship.crew) > 1
    if commands and has_foe:
        direct_fire(table, battle, ship, member, foe)
    if member.is_at(Station.SHIELDS) and ship.build.full_shields:
        tend_shields(table, battle, ship, member, foe)
    if navigates and wants_a_trip(ship, member):
        navigate(table, battle, ship, member)
    if member.is_at(Station.ENGINEER):
        tend_systems(table, battle, ship, member)
    if member.is_at(Station.SENSORS):
        work_sensors(table, battle, ship, member, foe)
    if commands:
        help_the_crew(table, battle, ship, member, foe)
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
    """Learn of each kind of enemy. Under fire, leave scans of the foe to the gunners."""
    if foe is not ship and battle.round <= SCOUTING_ROUNDS and has_scanned_its_like(ship, foe):
        scout(table, battle, ship, member)

    is_exposed = ship.defensive_scan_until < battle.round and len(ship.crew) > 1
    is_under_fire = ship.shown.attacked_in >= battle.round - 1
    if is_exposed and is_under_fire and battle.has_time(member, Action.DEFENSIVE_SCAN):
        defensive_scan(table, battle, ship, member)
    if foe is not ship:
        keep_scanned(table, battle, ship, member, foe)
    is_lapsing = ship.defensive_scan_until < battle.effect_end
    if is_lapsing and battle.has_time(member, Action.DEFENSIVE_SCAN):
        defensive_scan(table, battle, ship, member)


def scout(table: Table, battle: Battle, ship: Ship, member: CrewMember) -> None:
    """Scan an armed enemy of a kind that has not been scanned, to see how easy a kill it is."""
    if member is ship.pilot or not battle.has_time(member, Action.SCAN_TARGET):
        return
    enemies = battle.enemies[ship.team]
    for enemy in enemies.places[enemies.first : min(enemies.end, enemies.first + MOST_WEIGHED)]:
        is_armed = enemy.shown.firepower.damage > 0
        if is_armed and not has_scanned_its_like(ship, enemy) and can_sense(ship, enemy):
            scan_target(table, battle, ship, member, enemy, False)
            return


def tend_shields(table: Table, battle: Battle, ship: Ship, member: CrewMember, foe: Ship) -> None:
    """Angle them at whoever is firing, unless restoring them would gain more."""
    attacker = ship.shown.last_attacker
    if attacker is not None and attacker.fighting:
        foe = attacker
    if wants_to_angle(battle, ship, foe) and battle.has_time(member, Action.ANGLE_SHIELDS):
        angle_shields(table, battle, ship, member, foe)
    for _ in range(member.halves_left):
        is_down = ship.shields < ship.build.full_shields
        if is_down and battle.has_time(member, Action.RESTORE_SHIELDS):
            restore_shields(table, battle, ship, member)


def wants_to_angle(battle: Battle, ship: Ship, enemy: Ship) -> bool:
    is_angled = ship.angled is enemy and ship.angle_until >= battle.round
    if enemy is ship or ship.shields <= 0 or is_angled:
        return False
    missing = ship.build.full_shields - ship.shields
    duty = ship.standing_orders.shields
    if duty != ShieldDuty.AS_NEEDED:
        return duty == ShieldDuty.ANGLE or missing == 0

    # It helps only against the hits that land while the shields hold.
    fire = enemy.shown.firepower
    hits = min(fire.shots * 0.5, 1 + ship.shields * fire.shots / max(1, fire.damage))
    return hits * battle.effects.angle_shields >= min(missing, usual_restoring(ship))


def tend_systems(table: Table, battle: Battle, ship: Ship, member: CrewMember) -> None:
    # Mend the systems that matter most.
    if ship.damaged and battle.has_time(member, Action.JURY_RIG):
        system = system_to_mend(ship)
        if system != System.COMMUNICATIONS or not can_fix_hull(ship):
            jury_rig(table, battle, ship, member, system)

    # Give the weapons the power that communications can spare.
    for _ in range(member.halves_left):
        action = Action.REDUCE_POWER if ship.reduced == System.NONE else Action.ROUTE_POWER
        wants_power = ship.boosted == System.NONE and ship.reduced != System.WEAPONS
        if wants_power and ship.mounts and battle.has_time(member, action):
            power = System.COMMUNICATIONS if action == Action.REDUCE_POWER else System.WEAPONS
            shift_power(table, battle, ship, member, action, power)

    if can_fix_hull(ship) and battle.has_time(member, Action.FIX_HULL):
        fix_hull(table, battle, ship, member)

    # Divert energy to where it is wanted.
    shields_are_down = ship.shields < ship.build.full_shields
    action = Action.DIVERT_TO_SHIELDS if shields_are_down else Action.DIVERT_TO_ENGINES
    if (shields_are_down or is_flying_hard(ship)) and battle.has_time(member, action):
        divert(table, battle, ship, member, action)


def is_flying_hard(ship: Ship) -> bool:
    return ship.course != HOLD or ship.running or ship.rival is not None


def system_to_mend(ship: Ship) -> int:
    """The drive if it is wanted, then the weapons, and then the others in the order of the die."""
    if ship.trip != Trip.NONE and wants_to_jump(ship) and ship.is_damaged(System.HYPERDRIVE):
        return int(System.HYPERDRIVE)
    if ship.is_damaged(System.WEAPONS):
        return int(System.WEAPONS)
    system = 1
    while system < SYSTEM_DIE and not ship.is_damaged(system):
        system += 1
    return system


def direct_fire(table: Table, battle: Battle, ship: Ship, member: CrewMember, foe: Ship) -> None:
    """A commander's roll gives a second chance to all who fire later in the round."""
    anyone_before = False
    anyone_after = False
    for mate in ship.shooters:
        if mate is not member:
            if mate.initiative > member.initiative:
                anyone_before = True
            elif has_a_shot(battle, ship, mate):
                anyone_after = True

    in_range = band_between(battle, ship, foe).fires
    if anyone_after and in_range and battle.has_time(member, Action.COORDINATE_ATTACK):
        coordinate_attack(table, battle, ship, member, foe)
    if anyone_before and not ship.reordered and battle.has_time(member, Action.COORDINATE_CREW):
        coordinate_crew(table, battle, ship, member, member, member)


def has_a_shot(battle: Battle, ship: Ship, member: CrewMember) -> bool:
    mounts = ship.front_mounts if member is ship.pilot and not member.mounts else member.mounts
    for mount in mounts:
        if is_ready(battle, mount):
            return True
    return False


def help_the_crew(table: Table, battle: Battle, ship: Ship, member: CrewMember, foe: Ship) -> None:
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
    """A navigator starts on the trip only when the ship may soon need it."""
    if member.stations == Station.NAVIGATION:
        return ship.standing_orders.jump_hull > 0 and ship.hull < ship.full_hull
    is_worried = ship.hull <= 2 * ship.standing_orders.jump_hull
    return is_worried and (ship.plan.is_doomed or ship.standing_orders.has_retreat_order)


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
