"""The range between each pair of enemies, which changes by one band at most, after all act."""

from starkeel.kit import Left, Status, Table
from starkeel.rulesets.starships.actions import Action
from starkeel.rulesets.starships.battle.events import Feat, RangeChanged
from starkeel.rulesets.starships.battle.rules.checks import (
    OPPOSED,
    has_control,
    pilot_roll,
    pilot_terms,
    pursuit_penalty,
)
from starkeel.rulesets.starships.battle.rules.leaving import end_dogfight, leave_battle
from starkeel.rulesets.starships.battle.scales import BOARDING, CLOSER, FARTHER, HOLD, OUT_OF_RANGE
from starkeel.rulesets.starships.battle.ship import Ship
from starkeel.rulesets.starships.battle.state import Battle

PER_SPEED_CLASS = 5  # added to the faster pilot's check
OPPOSED_MARGIN = 10  # by which one must win when the two want opposite things
HOLDING = -1  # in place of a DC, for the roll to keep a range as it is


def set_range(table: Table, battle: Battle, ship: Ship, other: Ship, band: int) -> None:
    """A wing shares its ranges. A dogfight between the two ends."""
    one: Ship | None = battle.leader_of(ship)
    while one is not None:
        another: Ship | None = battle.leader_of(other)
        while another is not None:
            record_range(one, another, band)
            record_range(another, one, band)
            if one.rival is another:
                end_dogfight(one)
            another = another.wingman
        one = one.wingman
    table.tell(RangeChanged(ship, other, band))


def record_range(ship: Ship, other: Ship, band: int) -> None:
    # Its foe may no longer be the nearest enemy.
    foe = ship.foe
    if foe is not None:
        foe_draws_off = foe is other and band > ship.range_to(foe)
        other_comes_nearer = foe is not other and band < ship.range_to(foe)
        if foe_draws_off or other_comes_nearer:
            ship.foe_is_stale = True

    ship.ranges[other.number] = band
    ship.nearest = min(ship.nearest, band)


def is_in_wing_of(ship: Ship | None, other: Ship) -> bool:
    """Is there such a ship, and is it the other or in the same wing?"""
    return ship is not None and ship.leader_number == other.leader_number


def wanted_course(ship: Ship, other: Ship) -> int:
    """What the pilot would like to do about the range to this ship, or to its wing."""
    orders = ship.orders
    if orders is not None and ship.on_ordered_courses:
        for enemy in orders.back_off:
            if is_in_wing_of(enemy, other):
                return FARTHER
        for enemy in orders.close_on:
            if is_in_wing_of(enemy, other):
                return CLOSER
        return HOLD
    if ship.running:
        return FARTHER
    return ship.course if is_in_wing_of(ship.foe, other) else HOLD


def course_to(ship: Ship, other: Ship) -> int:
    """The wanted course, unless the ship is stopped, in a dogfight with it, or at the last band."""
    if not ship.is_moving or is_in_wing_of(ship.rival, other):
        return HOLD
    course = wanted_course(ship, other)
    if BOARDING <= ship.range_to(other) + course <= OUT_OF_RANGE:
        return course
    return HOLD


def roll_to_move(
    table: Table, battle: Battle, ship: Ship, course: int, other: Ship, dc: int
) -> int:
    faster = 0
    if battle.rulings.speed_always_counts or dc == OPPOSED:
        faster = PER_SPEED_CLASS * max(0, ship.speed.rank - other.speed.rank)
    if course == HOLD:
        feat = Feat.HOLD
    elif course == CLOSER:
        feat = Feat.CLOSE
    else:
        feat = Feat.OPEN
    if course != HOLD and (ship.running or is_in_wing_of(ship.foe, other)):
        ship.shown.course = course
        ship.shown.course_to = other
        ship.shown.course_round = battle.round
    terms = pilot_terms(battle, ship, other, pursuit_penalty(ship), faster)
    return pilot_roll(table, ship, feat, other, dc, terms)


def contest_range(table: Table, battle: Battle, ship: Ship, other: Ship) -> None:
    """Settle a pair in which the first ship may want a change."""
    course = course_to(ship, other)
    if course == HOLD:
        return

    # If both want a change, the pair is settled once, for the lower number.
    their_course = course_to(other, ship)
    if their_course != HOLD and other.number < ship.number:
        return

    # A strafing run ends at close range, and that is the pair's one band for the round.
    if is_in_wing_of(ship.strafed, other) or is_in_wing_of(other.strafed, ship):
        return

    dc = battle.actions[Action.FLY].dc
    if their_course == course:
        # Both want the same, and either may make the DC.
        own_roll = roll_to_move(table, battle, ship, course, other, dc)
        their_roll = roll_to_move(table, battle, other, course, ship, dc)
        moves = own_roll >= dc or their_roll >= dc
    elif their_course == HOLD:
        # The pilot must exceed the DC, and then the roll of the one who holds.
        own_roll = roll_to_move(table, battle, ship, course, other, dc + 1)
        moves = own_roll > dc
        if moves and not other.is_on_ground and has_control(battle, other):
            moves = own_roll > roll_to_move(table, battle, other, HOLD, ship, HOLDING)
    else:
        # They want opposite things, and only a clear winner prevails.
        own_roll = roll_to_move(table, battle, ship, course, other, OPPOSED)
        their_roll = roll_to_move(table, battle, other, their_course, ship, OPPOSED)
        moves = abs(own_roll - their_roll) >= OPPOSED_MARGIN
        if their_roll > own_roll:
            course = their_course
    if moves:
        set_range(table, battle, ship, other, ship.range_to(other) + course)


def move_all(table: Table, battle: Battle) -> None:
    """Settle every range that a wing's leader or a lone ship wants to change."""
    for ship in battle.acting.ships:
        if not ship.fighting or ship.is_wingman:
            continue
        foe = ship.foe
        if ship.running or ship.on_ordered_courses:
            for enemy in battle.enemies_of(ship):
                if not enemy.is_wingman:
                    contest_range(table, battle, ship, enemy)
        elif ship.course != HOLD and foe is not None and foe.fighting:
            contest_range(table, battle, ship, battle.leader_of(foe))


def depart(table: Table, battle: Battle) -> None:
    """Ships that have jumped or outrun every enemy leave together, unless no enemy is left."""
    anyone_leaves = False
    for ship in battle.acting.ships:
        if ship.leaving or has_outrun_enemies(battle, ship):
            ship.leaving = ship.fighting and battle.has_enemies(ship)
            anyone_leaves = anyone_leaves or ship.leaving
    if not anyone_leaves:
        return
    for ship in battle.ships:
        if ship.leaving:
            ship.leaving = False
            leave_battle(battle, ship, Status.LEFT)
            table.tell(Left(ship))


def has_outrun_enemies(battle: Battle, ship: Ship) -> bool:
    leader = battle.leader_of(ship)
    if not leader.running and not leader.on_ordered_courses:
        return False
    for enemy in battle.enemies_of(ship):
        if ship.range_to(enemy) < OUT_OF_RANGE:
            return False
    return True
