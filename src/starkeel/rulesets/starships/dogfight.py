"""The dogfight. Pilots choose maneuvers on their turns; each pair is settled at the end of the
round.

    neutral --(go offensive)--> pursuit --(the defender wins)--> pursuit, the other way round
       ^                           |
       +--(broken off, or lost)----+

What comes of it is a pursuer's `edge`, and whether it `has_shot`, for its front weapons in the next
round.
"""

from starkeel.kit import Table
from starkeel.rulesets.starships.actions import Action, Maneuver
from starkeel.rulesets.starships.checks import has_control, pilot_bonus, pilot_check, pilot_roll
from starkeel.rulesets.starships.damage import collide, end_dogfight, leave_wing
from starkeel.rulesets.starships.events import Acted, Dogfought, Feat, Outcome
from starkeel.rulesets.starships.movement import set_range
from starkeel.rulesets.starships.piloting import STRAFING_GAP, evade
from starkeel.rulesets.starships.state import (
    CLOSE,
    EDGE_OF_SENSOR,
    HOLD,
    MILD,
    POINT_BLANK,
    STATIONARY,
    UNSAID,
    Battle,
    Ship,
)

LEAD_TO_HIT = 4
LEAD_AGAINST_OVERSHOOT = -8
LEAD_AGAINST_OFFENSIVE = 4
MAINTAIN_TO_HIT = -2
MAINTAIN_TO_KEEP = 2
LAG_TO_HIT_OVERSHOOT = 4
LAG_TO_HIT_OTHER = -2
WORTH_FOLLOWING = 8  # tactics follow a reckless pilot if this die would do


def can_engage(ship: Ship, other: Ship) -> bool:
    """Each ship is in one dogfight at most."""
    suited = (
        ship.build.dogfights
        and other.build.pursuable
        and abs(ship.size - other.size) < STRAFING_GAP
    )
    free = ship.rival is None and other.rival is None and other.fighting
    return (
        suited
        and free
        and ship.ranges[other.number] == POINT_BLANK
        and ship.speed.rank > STATIONARY
    )


def choose_maneuver(
    table: Table, battle: Battle, ship: Ship, maneuver: Maneuver, other: Ship, level: int
) -> None:
    """Going defensive and breaking off come with evasive maneuvers at `level`."""
    ship.pilot.spend(battle.task(Action.DOGFIGHT))
    ship.maneuver = maneuver
    ship.mark = other
    battle.dogfighting = True
    table.tell(Acted(ship, ship.pilot, Action.DOGFIGHT, other, 0))
    if maneuver == Maneuver.GO_DEFENSIVE or maneuver == Maneuver.BREAK_OFF:
        evade(table, battle, ship, level)


def settle_dogfights(table: Table, battle: Battle) -> None:
    if not battle.dogfighting:
        return
    for ship in battle.acting.ships:
        rival = ship.rival
        if rival is not None and ship.is_pursuing and not ship.settled:
            ship.settled = rival.settled = True
            chase(table, battle, ship, rival.itself)
    for ship in battle.acting.ships:
        mark = ship.mark
        if (
            ship.maneuver == Maneuver.GO_OFFENSIVE
            and mark is not None
            and ship.fighting
            and not ship.settled
        ):
            other = mark.itself
            if can_engage(ship, other):
                ship.settled = other.settled = True
                engage(table, battle, ship, other)
    for ship in battle.acting.ships:
        ship.last_maneuver = ship.maneuver
        ship.maneuver = Maneuver.OTHER_ACTION
        ship.settled = False


def engage(table: Table, battle: Battle, ship: Ship, other: Ship) -> None:
    """From neutral. If both go offensive, the better Pilot check gains lead pursuit."""
    if other.maneuver != Maneuver.GO_OFFENSIVE or other.mark is not ship:
        pursue(table, battle, ship, other, Maneuver.MAINTAIN_PURSUIT)
        return
    lead = contest(table, battle, ship, other, 0)
    if lead == 0:
        table.tell(Dogfought(ship, Outcome.NEITHER, other))
    else:
        winner, loser = (ship, other) if lead > 0 else (other, ship)
        pursue(table, battle, winner, loser, Maneuver.LEAD_PURSUIT)
        recover(table, battle, loser)


def chase(table: Table, battle: Battle, attacker: Ship, defender: Ship) -> None:
    """One round of a pursuit. A pursuer who chose nothing, or has stopped, has broken off."""
    pursuit = attacker.maneuver
    defense = defender.maneuver
    if not Maneuver.LEAD_PURSUIT <= pursuit <= Maneuver.LAG_PURSUIT or not has_control(
        battle, attacker
    ):
        break_off(table, battle, attacker, defender)
        return
    attacker.pursuit = pursuit
    lagging = pursuit == Maneuver.LAG_PURSUIT
    if defense == Maneuver.GO_OFFENSIVE or (defense == Maneuver.FORCE_OVERSHOOT and not lagging):
        if contest(table, battle, attacker, defender, grip(pursuit, defense)) < 0:
            pursue(table, battle, defender, attacker, Maneuver.MAINTAIN_PURSUIT)
        else:
            pursue(table, battle, attacker, defender, pursuit)
            recover(table, battle, defender)
    elif (
        defense == Maneuver.GO_DEFENSIVE
        and lagging
        and contest(table, battle, attacker, defender, 0) < 0
    ):
        lose(table, attacker, defender)
    elif defense != Maneuver.FLY_RECKLESSLY or follows_through(table, battle, attacker, defender):
        pursue(table, battle, attacker, defender, pursuit)
        if defense == Maneuver.GO_DEFENSIVE and defender.lure != HOLD:
            lure(table, battle, attacker, defender)
    elif attacker.fighting and defender.fighting:
        lose(table, attacker, defender)


def grip(pursuit: Maneuver, defense: Maneuver) -> int:
    """The pursuer's modifier against a defender who tries to turn the tables."""
    if pursuit == Maneuver.LEAD_PURSUIT:
        return (
            LEAD_AGAINST_OVERSHOOT
            if defense == Maneuver.FORCE_OVERSHOOT
            else LEAD_AGAINST_OFFENSIVE
        )
    return MAINTAIN_TO_KEEP if pursuit == Maneuver.MAINTAIN_PURSUIT else 0


def contest(table: Table, battle: Battle, ship: Ship, other: Ship, modifier: int) -> int:
    """By how much the first ship wins. A pursuer keeps its place on a tie."""
    if not has_control(battle, other):
        return 1  # it cannot contest anything
    result = pilot_roll(table, battle, ship, Feat.CONTEST, other, 0, modifier, 0)
    return result - pilot_roll(table, battle, other, Feat.CONTEST, ship, 0, 0, 0)


def pursue(table: Table, battle: Battle, attacker: Ship, defender: Ship, pursuit: Maneuver) -> None:
    """Put the attacker behind the defender, with the shot that its pursuit gives."""
    defense = defender.maneuver
    leave_wing(battle, attacker)
    leave_wing(battle, defender)
    attacker.rival = defender
    attacker.pursuit = pursuit
    attacker.has_shot = True
    defender.rival = attacker
    defender.pursuit = Maneuver.OTHER_ACTION
    defender.has_shot = False
    if pursuit != Maneuver.LAG_PURSUIT:
        attacker.edge = LEAD_TO_HIT if pursuit == Maneuver.LEAD_PURSUIT else MAINTAIN_TO_HIT
    elif defense == Maneuver.FORCE_OVERSHOOT:
        attacker.edge = LAG_TO_HIT_OVERSHOOT
    elif defense == Maneuver.OTHER_ACTION:
        attacker.edge = LAG_TO_HIT_OTHER
    else:
        attacker.edge = 0
        attacker.has_shot = defense == Maneuver.FLY_RECKLESSLY
    table.tell(Dogfought(attacker, Outcome.PURSUES, defender))


def lose(table: Table, attacker: Ship, defender: Ship) -> None:
    end_dogfight(attacker)
    table.tell(Dogfought(attacker, Outcome.LOSES_RIVAL, defender))


def break_off(table: Table, battle: Battle, attacker: Ship, defender: Ship) -> None:
    """A defender who was already turning on the attacker gets behind it."""
    if not has_control(battle, defender):
        lose(table, attacker, defender)
    elif defender.maneuver == Maneuver.GO_OFFENSIVE:
        pursue(table, battle, defender, attacker, Maneuver.LEAD_PURSUIT)
    elif defender.maneuver == Maneuver.FORCE_OVERSHOOT:
        pursue(table, battle, defender, attacker, Maneuver.MAINTAIN_PURSUIT)
    else:
        lose(table, attacker, defender)


def recover(table: Table, battle: Battle, ship: Ship) -> None:
    """The loser of a bid for the offensive may take mild evasive maneuvers at once."""
    if ship.recovers:
        evade(table, battle, ship, MILD)


def follows_through(table: Table, battle: Battle, attacker: Ship, defender: Ship) -> bool:
    """The defender flies recklessly. Is the attacker still behind it? From lag pursuit it can
    break, and try again.
    """
    if not has_control(battle, defender):
        return True
    dc = defender.dare
    if not survives(table, battle, defender, dc):
        return defender.fighting
    dares = (
        dc - pilot_bonus(battle, attacker) <= WORTH_FOLLOWING
        if attacker.follow == UNSAID
        else attacker.follow > 0
    )
    if dares:
        return survives(table, battle, attacker, dc)
    return (
        attacker.pursuit == Maneuver.LAG_PURSUIT
        and contest(table, battle, attacker, defender, 0) > 0
    )


def survives(table: Table, battle: Battle, ship: Ship, dc: int) -> bool:
    short = dc - pilot_check(table, battle, ship, Feat.RECKLESS, ship, dc)
    if short > 0:
        collide(table, battle, ship, table.roll(short * battle.rulings.crash_dice, 6))
    return short <= 0


def lure(table: Table, battle: Battle, attacker: Ship, defender: Ship) -> None:
    """An evading defender chooses where the dogfight goes: toward its friends, or away from
    them.
    """
    for friend in battle.ships:
        band = attacker.ranges[friend.number] + defender.lure
        apart = friend.flight != defender.flight and not friend.is_wingman
        if (
            friend.team == defender.team
            and friend.fighting
            and apart
            and CLOSE <= band <= EDGE_OF_SENSOR
        ):
            table.tell(Dogfought(defender, Outcome.LURES, attacker))
            set_range(table, battle, attacker, friend, band)
