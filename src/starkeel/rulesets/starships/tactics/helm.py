"""How a sensible pilot flies, from what can be seen and the standing orders."""

from starkeel.kit import Table
from starkeel.rulesets.starships.actions import Action, Maneuver, Station
from starkeel.rulesets.starships.battle.rules.checks import pilot_bonus
from starkeel.rulesets.starships.battle.rules.dogfight import can_engage, declare_maneuver
from starkeel.rulesets.starships.battle.rules.gunnery import band_between, is_ready
from starkeel.rulesets.starships.battle.rules.piloting import (
    break_formation,
    can_join,
    can_jump,
    can_ram,
    enter_formation,
    fly,
    jump,
    ram,
)
from starkeel.rulesets.starships.battle.rules.strafing import can_strafe, strafe, strafing_dc
from starkeel.rulesets.starships.battle.scales import (
    ATTACK_SPEED,
    CLOSER,
    EXTREME,
    FARTHER,
    HOLD,
    MILD,
    NOT_GIVEN,
    POINT_BLANK,
    STEADY,
)
from starkeel.rulesets.starships.battle.ship import Ship, Trip
from starkeel.rulesets.starships.battle.state import Battle
from starkeel.rulesets.starships.catalog import POINT_DEFENSE_GAP

EVEN_CHANCE = 11  # the die that is needed
LONG_CHANCE = 16
SAFE_DIE = 3
DAREDEVIL = 14  # the Pilot bonus from which reckless flying pays


def best_evasion(battle: Battle, ship: Ship) -> int:
    """The standing order, or else the hardest level that the pilot makes half of the time."""
    if ship.pilot_fired == battle.round:
        return STEADY  # a pilot who has attacked cannot evade
    if ship.standing_orders.evade != NOT_GIVEN:
        return ship.standing_orders.evade
    level = MILD
    likely_result = pilot_bonus(battle, ship) + EVEN_CHANCE
    while level < EXTREME and battle.rulings.evasions[level + 1].dc <= likely_result:
        level += 1
    return level


def best_maneuver(battle: Battle, ship: Ship, rival: Ship) -> Maneuver:
    """Each pilot answers what the other did last."""
    if ship.is_pursuing:
        if ship.retreating:
            return Maneuver.BREAK_OFF
        if rival.last_maneuver == Maneuver.FORCE_OVERSHOOT:
            return Maneuver.LAG_PURSUIT
        if ship.pursuit == Maneuver.LEAD_PURSUIT:
            return Maneuver.MAINTAIN_PURSUIT
        return Maneuver.LEAD_PURSUIT
    if rival.pursuit == Maneuver.LEAD_PURSUIT:
        return Maneuver.FORCE_OVERSHOOT
    if rival.pursuit == Maneuver.MAINTAIN_PURSUIT and pilot_bonus(battle, ship) >= DAREDEVIL:
        return Maneuver.FLY_RECKLESSLY
    if ship.retreating or not ship.front_mounts:
        return Maneuver.GO_DEFENSIVE
    return Maneuver.GO_OFFENSIVE


def safe_reckless_dc(battle: Battle, ship: Ship) -> int:
    return max(1, pilot_bonus(battle, ship) + SAFE_DIE)


def wants_to_strafe(battle: Battle, ship: Ship, foe: Ship) -> bool:
    if not can_strafe(ship, foe):
        return False
    if foe.is_under_cover:
        return True
    if ship.standing_orders.strafe != NOT_GIVEN:
        return ship.standing_orders.strafe > 0
    if foe.shields <= 0 or foe.is_on_ground:
        return False

    # To get under shields takes a fair chance, or a slim one if only point defense can answer.
    die = strafing_dc(battle, ship, foe) - pilot_bonus(battle, ship)
    if foe.size - ship.size >= POINT_DEFENSE_GAP:
        return die <= LONG_CHANCE
    return die <= EVEN_CHANCE


def best_course(ship: Ship, foe: Ship) -> int:
    wanted = POINT_BLANK if foe.is_under_cover else ship.standing_orders.range
    if ship.range_to(foe) > wanted:
        return CLOSER
    if ship.range_to(foe) < wanted:
        return FARTHER
    return HOLD


def wants_to_break_formation(battle: Battle, ship: Ship) -> bool:
    if ship.retreating or battle.leader_of(ship).retreating:
        return True
    foe = ship.foe
    return foe is not None and ship.range_to(foe) <= POINT_BLANK and foe.rival is None


def take_the_helm(table: Table, battle: Battle, ship: Ship) -> None:
    """Take the pilot's standard or full action, if anything calls for it."""
    pilot = ship.pilot
    if can_jump(ship) and (ship.retreating or ship.hull <= ship.standing_orders.jump_hull):
        if battle.has_time(pilot, Action.JUMP):
            jump(table, battle, ship)
        return

    can_break = ship.is_wingman and battle.has_time(pilot, Action.BREAK_FORMATION)
    if can_break and wants_to_break_formation(battle, ship):
        break_formation(table, battle, ship)
    if ship.is_wingman or not ship.can_move or not battle.has_time(pilot, Action.FLY):
        return

    foe = ship.foe
    rival = ship.rival
    partner = ship.wing_partner
    time_to_join = battle.round == 1 and battle.has_time(pilot, Action.ENTER_FORMATION)
    if rival is not None and battle.has_time(pilot, Action.DOGFIGHT):
        ship.reckless_dc = safe_reckless_dc(battle, ship)
        ship.lure = CLOSER
        maneuver = best_maneuver(battle, ship, rival)
        declare_maneuver(table, battle, ship, maneuver, rival, best_evasion(battle, ship))
    elif ship.retreating or foe is None:
        if not is_plotting_alone(ship):
            fly(table, battle, ship, ship.build.top_speed, best_evasion(battle, ship), HOLD, True)
    elif partner is not None and time_to_join and can_join(battle, ship, partner):
        enter_formation(table, battle, ship, partner)
    else:
        press_attack(table, battle, ship, foe)


def is_plotting_alone(ship: Ship) -> bool:
    """A pilot who is also the navigator cannot fly and calculate at once."""
    return ship.pilot.is_at(Station.NAVIGATION) and ship.build.drives > 0 and ship.trip == Trip.NONE


def press_attack(table: Table, battle: Battle, ship: Ship, foe: Ship) -> None:
    """Ram, strafe or dogfight if it is the time to. Otherwise make for the best range."""
    pilot = ship.pilot
    course = best_course(ship, foe)
    if ship.range_to(foe) <= POINT_BLANK and foe.fighting:
        if ship.standing_orders.rams and battle.has_time(pilot, Action.RAM) and can_ram(ship, foe):
            ram(table, battle, ship, foe)
            return
        if battle.has_time(pilot, Action.STRAFE) and wants_to_strafe(battle, ship, foe):
            for mount in ship.front_mounts:
                if is_ready(battle, mount):
                    strafe(table, battle, ship, mount, mount.loaded, foe)
                    return
        wants_to_dogfight = course == HOLD and len(ship.front_mounts) > 0
        if wants_to_dogfight and battle.has_time(pilot, Action.DOGFIGHT) and can_engage(ship, foe):
            declare_maneuver(table, battle, ship, Maneuver.GO_OFFENSIVE, foe, STEADY)
            return
    approach(table, battle, ship, foe, course)


def approach(table: Table, battle: Battle, ship: Ship, foe: Ship, course: int) -> None:
    """Fly flat out, and evade, while no weapon reaches."""
    standing = ship.standing_orders
    in_range = band_between(battle, ship, foe).fires

    # A pilot with a turret to fire leaves the controls alone.
    has_turret = len(ship.pilot.mounts) > len(ship.front_mounts)
    if has_turret and in_range and not foe.is_under_cover:
        return

    speed = ship.build.top_speed
    if in_range and not standing.rams and ship.range_to(foe) <= standing.range + 1:
        speed = min(speed, ATTACK_SPEED)
    level = STEADY
    if standing.evade != NOT_GIVEN or not in_range:
        level = best_evasion(battle, ship)
    if course != HOLD or speed != ship.speed.rank or level != STEADY:
        fly(table, battle, ship, speed, level, course, False)
