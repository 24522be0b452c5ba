"""The range between each pair of enemies, which changes by one band at most, after all have
acted.
"""

from starkeel.kit import Left, Status, Table
from starkeel.rulesets.starships.actions import Action
from starkeel.rulesets.starships.checks import distraction, has_control, pilot_roll
from starkeel.rulesets.starships.damage import end_dogfight, remove
from starkeel.rulesets.starships.events import Feat, RangeChanged
from starkeel.rulesets.starships.figures import Ground
from starkeel.rulesets.starships.state import (
    BOARDING,
    CLOSER,
    FARTHER,
    HOLD,
    OUT_OF_RANGE,
    STATIONARY,
    Battle,
    Ship,
)

PER_SPEED_CLASS = 5
OPPOSED_MARGIN = 10


def set_range(table: Table, battle: Battle, ship: Ship, other: Ship, band: int) -> None:
    """A wing shares its ranges."""
    one: Ship | None = battle.ships[ship.flight]
    while one is not None:
        another: Ship | None = battle.ships[other.flight]
        while another is not None:
            note_range(one, another, band)
            note_range(another, one, band)
            if one.rival is another:
                end_dogfight(one)
            another = another.wingman
        one = one.wingman
    table.tell(RangeChanged(ship, other, band))


def note_range(ship: Ship, other: Ship, band: int) -> None:
    foe = ship.foe
    if foe is not None:
        held = ship.ranges[foe.number]
        ship.rethink = ship.rethink or (band > held if foe is other else band < held)
    ship.ranges[other.number], ship.nearest = band, min(ship.nearest, band)


def course_to(ship: Ship, other: Ship) -> int:
    """What the pilot is trying to do about the range to this ship, or to its wing."""
    orders = ship.orders
    foe = ship.foe
    rival = ship.rival
    course = ship.course if foe is not None and foe.flight == other.flight else HOLD
    if orders is not None and ship.charted:
        course = HOLD
        for enemy in orders.close_on:
            course = CLOSER if enemy.flight == other.flight else course
        for enemy in orders.back_off:
            course = FARTHER if enemy.flight == other.flight else course
    elif ship.running:
        course = FARTHER
    if ship.speed.rank == STATIONARY or (rival is not None and rival.flight == other.flight):
        return HOLD
    return course if BOARDING <= ship.ranges[other.number] + course <= OUT_OF_RANGE else HOLD


def roll_to_move(
    table: Table, battle: Battle, ship: Ship, course: int, other: Ship, dc: int
) -> int:
    counts = battle.rulings.speed_always_counts or dc == 0
    faster = PER_SPEED_CLASS * max(0, ship.speed.rank - other.speed.rank) if counts else 0
    feat = Feat.HOLD if course == HOLD else Feat.CLOSE if course == CLOSER else Feat.OPEN
    return pilot_roll(table, battle, ship, feat, other, dc, distraction(ship), faster)


def has_strafed(ship: Ship, other: Ship) -> bool:
    """A strafing run ends at close range, and that is the pair's one band for the round."""
    strafed = ship.strafed
    return strafed is not None and strafed.flight == other.flight


def contest_range(table: Table, battle: Battle, ship: Ship, other: Ship) -> None:
    """Settle a pair in which the first ship may want a change. If both do, the lower number settles
    it.
    """
    course = course_to(ship, other)
    theirs = course_to(other, ship)
    dc = battle.task(Action.FLY).dc
    if course == HOLD or (theirs != HOLD and other.number < ship.number):
        return
    if has_strafed(ship, other) or has_strafed(other, ship):
        return
    if theirs == course:
        first = roll_to_move(table, battle, ship, course, other, dc)
        moves = max(first, roll_to_move(table, battle, other, course, ship, dc)) >= dc
    elif theirs == HOLD:
        result = roll_to_move(table, battle, ship, course, other, dc + 1)
        moves = result > dc
        if moves and other.build.ground == Ground.NO and has_control(battle, other):
            moves = result > roll_to_move(table, battle, other, HOLD, ship, -1)
    else:
        lead = roll_to_move(table, battle, ship, course, other, 0) - roll_to_move(
            table, battle, other, theirs, ship, 0
        )
        moves = abs(lead) >= OPPOSED_MARGIN
        course = course if lead > 0 else theirs
    if moves:
        set_range(table, battle, ship, other, ship.ranges[other.number] + course)


def move_all(table: Table, battle: Battle) -> None:
    parting = False
    for ship in battle.acting.ships:
        foe = ship.foe
        parting = parting or ship.leaving
        if not ship.fighting or ship.is_wingman:
            continue
        if ship.running or ship.charted:
            parting = True
            for enemy in battle.enemies[ship.team].ships:
                if not enemy.is_wingman:
                    contest_range(table, battle, ship, enemy)
        elif ship.course != HOLD and foe is not None and foe.fighting:
            contest_range(table, battle, ship, battle.ships[foe.flight])
    if parting:
        depart(table, battle)


def depart(table: Table, battle: Battle) -> None:
    """Those that jump leave, and those that have drawn out of range of every enemy. With no enemy
    left, they stay.
    """
    for ship in battle.ships:
        leader = battle.ships[ship.flight]
        outran = (leader.running or leader.charted) and is_out_of_range(battle, ship)
        ship.leaving = ship.fighting and (ship.leaving or outran) and battle.has_enemies(ship)
    for ship in battle.ships:
        if ship.leaving:
            ship.leaving = False
            remove(battle, ship, Status.LEFT)
            table.tell(Left(ship))


def is_out_of_range(battle: Battle, ship: Ship) -> bool:
    for enemy in battle.enemies[ship.team].ships:
        if ship.ranges[enemy.number] < OUT_OF_RANGE:
            return False
    return True
