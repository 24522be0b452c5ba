"""How a sensible pilot flies, from what can be seen and the standing orders."""

from starkeel.kit import Answer, Table
from starkeel.rulesets.starships.actions import Action, Maneuver, Station
from starkeel.rulesets.starships.battle.rules.checks import pilot_bonus
from starkeel.rulesets.starships.battle.rules.dogfight import can_engage, declare_maneuver
from starkeel.rulesets.starships.battle.rules.gunnery import band_between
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
from starkeel.rulesets.starships.battle.rules.strafing import can_strafe, strafe
from starkeel.rulesets.starships.battle.scales import (
    CLOSER,
    EXTREME,
    HOLD,
    MILD,
    NOT_GIVEN,
    POINT_BLANK,
    STEADY,
)
from starkeel.rulesets.starships.battle.ship import Ship, Trip
from starkeel.rulesets.starships.battle.state import Battle
from starkeel.rulesets.starships.tactics.courses import best_course, is_getting_away, wanted_band
from starkeel.rulesets.starships.tactics.duel import travel_speed
from starkeel.rulesets.starships.tactics.flight_plan import keep_plan_fresh
from starkeel.rulesets.starships.tactics.guns import best_mount

EVEN_CHANCE = 11  # the die that is needed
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
        if is_getting_away(ship):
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
    if is_getting_away(ship) or not ship.front_mounts:
        return Maneuver.GO_DEFENSIVE
    return Maneuver.GO_OFFENSIVE


def safe_reckless_dc(battle: Battle, ship: Ship) -> int:
    return max(1, pilot_bonus(battle, ship) + SAFE_DIE)


def wants_to_strafe(ship: Ship, foe: Ship) -> bool:
    if not can_strafe(ship, foe):
        return False
    if ship.standing_orders.strafe != NOT_GIVEN:
        return ship.standing_orders.strafe > 0
    return foe.is_under_cover or (ship.plan.strafes and not ship.standing_orders.hold)


def wants_to_dogfight(ship: Ship) -> bool:
    orders = ship.standing_orders
    if orders.dogfight != Answer.NOT_GIVEN:
        return orders.dogfight == Answer.YES

    # A dogfight locks the range, and leaves no time to evade.
    is_passing = orders.range != NOT_GIVEN and orders.range != POINT_BLANK
    return ship.plan.dogfights and not is_passing and orders.evade <= STEADY


def wants_to_ram(ship: Ship) -> bool:
    orders = ship.standing_orders
    if orders.strafe > 0 or orders.dogfight == Answer.YES or orders.evade > STEADY or orders.hold:
        return orders.rams
    is_passing = orders.range > POINT_BLANK
    return orders.rams or (ship.plan.rams and not is_passing)


def wants_to_jump(ship: Ship) -> bool:
    """Left to itself, a badly hurt ship stays only to finish a fight that it is winning."""
    if ship.retreating:
        return True
    orders = ship.standing_orders
    is_told_to_stay = ship.orders is not None and ship.orders.retreat == 0
    if orders.has_retreat_order or orders.hold or is_told_to_stay:
        return False
    return ship.hull <= orders.jump_hull and ship.plan.is_doomed


def wants_to_break_formation(battle: Battle, ship: Ship) -> bool:
    if is_getting_away(ship) or battle.leader_of(ship).retreating:
        return True
    if ship.wing_partner is not None and has_new_orders(ship, battle.leader_of(ship)):
        return True
    foe = ship.foe
    if foe is None or ship.range_to(foe) > POINT_BLANK:
        return False
    starts_dogfight = wants_to_dogfight(ship) and can_engage(ship, foe)
    return starts_dogfight or wants_to_strafe(ship, foe) or wants_to_ram(ship)


def has_new_orders(ship: Ship, leader: Ship) -> bool:
    """Has a wingman been given standing orders that it cannot obey behind this leader?"""
    own = ship.standing_orders
    leaders = leader.standing_orders
    if not own.wings or own.hold != leaders.hold or own.ward != leaders.ward:
        return True
    if own.range != leaders.range or own.speed != leaders.speed or own.evade != leaders.evade:
        return True
    return own.target_ship != leaders.target_ship or own.priority != leaders.priority


def wants_to_join(battle: Battle, ship: Ship, partner: Ship, foe: Ship) -> bool:
    """A wingman is spared the flying, but it cannot evade, and to join may cost a shot."""
    orders = ship.standing_orders
    if battle.round > 1 or not orders.wings or is_getting_away(ship):
        return False
    wastes_a_shot = ship.firepower.lost_by_flying > 0 and best_course(battle, ship, foe) == HOLD
    if not orders.always_wings and (wastes_a_shot or orders.evade > STEADY):
        return False
    return battle.has_time(ship.pilot, Action.ENTER_FORMATION) and can_join(battle, ship, partner)


def take_the_helm(table: Table, battle: Battle, ship: Ship) -> None:
    """Take the pilot's standard or full action, if anything calls for it."""
    pilot = ship.pilot
    foe = ship.foe
    if foe is not None and needs_a_plan(ship, foe):
        keep_plan_fresh(battle, ship, foe)

    if can_jump(ship) and wants_to_jump(ship):
        if battle.has_time(pilot, Action.JUMP):
            jump(table, battle, ship)
        return

    can_break = ship.is_wingman and battle.has_time(pilot, Action.BREAK_FORMATION)
    if can_break and wants_to_break_formation(battle, ship):
        break_formation(table, battle, ship)
    if ship.is_wingman or not ship.can_move or not battle.has_time(pilot, Action.FLY):
        return

    rival = ship.rival
    partner = ship.wing_partner
    if rival is not None and battle.has_time(pilot, Action.DOGFIGHT):
        ship.reckless_dc = safe_reckless_dc(battle, ship)
        ship.lure = CLOSER
        maneuver = best_maneuver(battle, ship, rival)
        declare_maneuver(table, battle, ship, maneuver, rival, best_evasion(battle, ship))
    elif ship.retreating or foe is None:
        if not is_plotting_alone(ship):
            level = best_evasion(battle, ship)
            fly(table, battle, ship, travel_speed(ship), level, HOLD, ship.retreating)
    elif partner is not None and wants_to_join(battle, ship, partner, foe):
        enter_formation(table, battle, ship, partner)
    elif is_getting_away(ship) or not attack_at_point_blank(table, battle, ship, foe):
        make_for_range(table, battle, ship, foe)


def needs_a_plan(ship: Ship, foe: Ship) -> bool:
    """A wingman leaves the planning to its leader, until it has a choice of its own to make."""
    return not ship.is_wingman or ship.range_to(foe) <= POINT_BLANK or ship.hull < ship.full_hull


def is_plotting_alone(ship: Ship) -> bool:
    """A pilot who is also the navigator cannot fly and calculate at once."""
    is_navigator = ship.pilot.is_at(Station.NAVIGATION) and ship.build.drives > 0
    return ship.retreating and is_navigator and ship.trip == Trip.NONE


def attack_at_point_blank(table: Table, battle: Battle, ship: Ship, foe: Ship) -> bool:
    """Ram, strafe or start a dogfight if it is the time to, and return whether it was."""
    if ship.range_to(foe) > POINT_BLANK or not foe.fighting:
        return False
    pilot = ship.pilot
    if wants_to_ram(ship) and battle.has_time(pilot, Action.RAM) and can_ram(ship, foe):
        ram(table, battle, ship, foe)
        return True
    if battle.has_time(pilot, Action.STRAFE) and wants_to_strafe(ship, foe):
        mount = best_mount(battle, ship, pilot, ship.front_mounts, foe, 1)
        if mount is not None:
            strafe(table, battle, ship, mount, mount.loaded, foe)
            return True
    if (
        wants_to_dogfight(ship)
        and battle.has_time(pilot, Action.DOGFIGHT)
        and can_engage(ship, foe)
    ):
        declare_maneuver(table, battle, ship, Maneuver.GO_OFFENSIVE, foe, STEADY)
        return True
    return False


def make_for_range(table: Table, battle: Battle, ship: Ship, foe: Ship) -> None:
    """Fly, unless the range and speed are right already and there is no call to evade."""
    course = best_course(battle, ship, foe)
    speed = ship.speed.rank if ship.plan.speed == NOT_GIVEN else ship.plan.speed
    is_travelling = course != HOLD and ship.range_to(foe) != wanted_band(battle, ship, foe)
    if is_travelling or is_getting_away(ship) or ship.standing_orders.rams:
        speed = travel_speed(ship)
    level = evasion_to_fly(battle, ship, foe)
    if course != HOLD or speed != ship.speed.rank or level != STEADY:
        ship.rounds_closing = max(0, ship.rounds_closing - course)
        fly(table, battle, ship, speed, level, course, False)


def evasion_to_fly(battle: Battle, ship: Ship, foe: Ship) -> int:
    if ship.standing_orders.evade != NOT_GIVEN:
        return best_evasion(battle, ship)
    if ship.pilot_fired == battle.round or (ship.orders is not None and ship.orders.fires):
        return STEADY
    if not band_between(battle, ship, foe).fires:
        return ship.plan.evasion

    # In range, it gives up its aim only if it is the one that is being shot at.
    is_alone = battle.enemies[foe.team].count == 1
    is_under_fire = ship.shown.attacked_in >= battle.round - 1
    return ship.plan.evasion if is_alone or is_under_fire else STEADY
