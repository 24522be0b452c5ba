"""The dogfight. Pilots choose maneuvers on their turns, and each pair is settled after all act.

    neutral --(go offensive)--> pursuit --(the defender wins)--> pursuit, the other way round
       ^                           |
       +--(broken off, or lost)----+

The pursuer's `pursuit_bonus` and `has_shot` then apply to its front weapons in the next round.
"""

from starkeel.kit import Table
from starkeel.rulesets.starships.actions import Action, Maneuver
from starkeel.rulesets.starships.battle.events import Acted, DogfightResult, Dogfought, Feat
from starkeel.rulesets.starships.battle.rules.checks import (
    OPPOSED,
    has_control,
    pilot_bonus,
    pilot_check,
    pilot_roll,
    pilot_terms,
)
from starkeel.rulesets.starships.battle.rules.damage import collide
from starkeel.rulesets.starships.battle.rules.leaving import end_dogfight, leave_wing
from starkeel.rulesets.starships.battle.rules.movement import set_range
from starkeel.rulesets.starships.battle.rules.piloting import evade
from starkeel.rulesets.starships.battle.rules.strafing import STRAFING_GAP
from starkeel.rulesets.starships.battle.scales import (
    CLOSE,
    EDGE_OF_SENSOR,
    HOLD,
    MILD,
    NOT_GIVEN,
    POINT_BLANK,
)
from starkeel.rulesets.starships.battle.ship import Ship
from starkeel.rulesets.starships.battle.state import Battle

LEAD_TO_HIT = 4
LEAD_AGAINST_OVERSHOOT = -8
LEAD_AGAINST_OFFENSIVE = 4
MAINTAIN_TO_HIT = -2
MAINTAIN_TO_KEEP = 2
LAG_TO_HIT_OVERSHOOT = 4
LAG_TO_HIT_OTHER = -2
WORTH_FOLLOWING = 8  # without orders, a pursuer follows a reckless pilot if this die would do


def can_engage(ship: Ship, other: Ship) -> bool:
    """Can it start a dogfight with the other? Each ship is in one at most."""
    if not ship.build.dogfights or not other.build.pursuable:
        return False
    if abs(ship.size - other.size) >= STRAFING_GAP:
        return False
    if ship.rival is not None or other.rival is not None or not other.fighting:
        return False
    return ship.range_to(other) == POINT_BLANK and ship.is_moving


def declare_maneuver(
    table: Table, battle: Battle, ship: Ship, maneuver: Maneuver, other: Ship, level: int
) -> None:
    """Going defensive and breaking off come with evasive maneuvers at `level`."""
    battle.spend_time(ship.pilot, Action.DOGFIGHT)
    ship.maneuver = maneuver
    ship.maneuver_target = other
    battle.dogfighting = True
    table.tell(Acted(ship, ship.pilot, Action.DOGFIGHT, other, 0))
    if maneuver == Maneuver.GO_DEFENSIVE or maneuver == Maneuver.BREAK_OFF:
        evade(table, battle, ship, level)


def settle_dogfights(table: Table, battle: Battle) -> None:
    if not battle.dogfighting:
        return

    # Pursuits that are under way
    for ship in battle.acting.ships:
        rival = ship.rival
        if rival is not None and ship.is_pursuing and not ship.settled:
            ship.settled = True
            rival.settled = True
            settle_pursuit(table, battle, ship, rival)

    # New dogfights
    for ship in battle.acting.ships:
        other = ship.maneuver_target
        if ship.maneuver != Maneuver.GO_OFFENSIVE or other is None:
            continue
        if ship.fighting and not ship.settled and can_engage(ship, other):
            ship.settled = True
            other.settled = True
            engage(table, battle, ship, other)

    # A maneuver lasts for one round.
    for ship in battle.acting.ships:
        ship.last_maneuver = ship.maneuver
        ship.maneuver = Maneuver.OTHER_ACTION
        ship.settled = False


def engage(table: Table, battle: Battle, ship: Ship, other: Ship) -> None:
    """Start a dogfight. If both go offensive, the better Pilot check gains lead pursuit."""
    if other.maneuver != Maneuver.GO_OFFENSIVE or other.maneuver_target is not ship:
        pursue(table, battle, ship, other, Maneuver.MAINTAIN_PURSUIT)
        return
    margin = contest(table, battle, ship, other, 0)
    if margin == 0:
        table.tell(Dogfought(ship, DogfightResult.NEITHER, other))
        return
    winner = ship if margin > 0 else other
    loser = other if margin > 0 else ship
    pursue(table, battle, winner, loser, Maneuver.LEAD_PURSUIT)
    evade_after_losing(table, battle, loser)


def settle_pursuit(table: Table, battle: Battle, attacker: Ship, defender: Ship) -> None:
    pursuit = attacker.maneuver
    defense = defender.maneuver

    # A pursuer who chose nothing, or has stopped, has broken off.
    chose_pursuit = Maneuver.LEAD_PURSUIT <= pursuit <= Maneuver.LAG_PURSUIT
    if not chose_pursuit or not has_control(battle, attacker):
        break_off(table, battle, attacker, defender)
        return
    attacker.pursuit = pursuit
    lagging = pursuit == Maneuver.LAG_PURSUIT

    # The defender tries to get behind the attacker. One that lags cannot be made to overshoot.
    if defense == Maneuver.GO_OFFENSIVE or (defense == Maneuver.FORCE_OVERSHOOT and not lagging):
        if contest(table, battle, attacker, defender, contest_modifier(pursuit, defense)) < 0:
            pursue(table, battle, defender, attacker, Maneuver.MAINTAIN_PURSUIT)
        else:
            pursue(table, battle, attacker, defender, pursuit)
            evade_after_losing(table, battle, defender)

    # The defender evades, which can shake off an attacker that lags.
    elif defense == Maneuver.GO_DEFENSIVE:
        if lagging and contest(table, battle, attacker, defender, 0) < 0:
            lose_pursuit(table, attacker, defender)
        else:
            pursue(table, battle, attacker, defender, pursuit)
            if defender.lure != HOLD:
                lure(table, battle, attacker, defender)

    # The defender flies recklessly, and either ship may crash.
    elif defense == Maneuver.FLY_RECKLESSLY:
        if follow_reckless_flying(table, battle, attacker, defender):
            pursue(table, battle, attacker, defender, pursuit)
        elif attacker.fighting and defender.fighting:
            lose_pursuit(table, attacker, defender)

    else:
        pursue(table, battle, attacker, defender, pursuit)


def contest_modifier(pursuit: Maneuver, defense: Maneuver) -> int:
    """The pursuer's modifier against a defender who tries to get behind it."""
    if pursuit == Maneuver.LEAD_PURSUIT:
        if defense == Maneuver.FORCE_OVERSHOOT:
            return LEAD_AGAINST_OVERSHOOT
        return LEAD_AGAINST_OFFENSIVE
    if pursuit == Maneuver.MAINTAIN_PURSUIT:
        return MAINTAIN_TO_KEEP
    return 0


def contest(table: Table, battle: Battle, ship: Ship, other: Ship, modifier: int) -> int:
    """Roll opposed Pilot checks, and return the first ship's margin. A pursuer wins ties."""
    if not has_control(battle, other):
        return 1  # it cannot contest anything
    own_terms = pilot_terms(battle, ship, other, modifier, 0)
    own_roll = pilot_roll(table, ship, Feat.CONTEST, other, OPPOSED, own_terms)
    their_terms = pilot_terms(battle, other, ship, 0, 0)
    their_roll = pilot_roll(table, other, Feat.CONTEST, ship, OPPOSED, their_terms)
    return own_roll - their_roll


def pursue(table: Table, battle: Battle, attacker: Ship, defender: Ship, pursuit: Maneuver) -> None:
    """Put the attacker behind the defender, with the shot that its pursuit gives."""
    leave_wing(battle, attacker)
    leave_wing(battle, defender)

    defender.rival = attacker
    defender.pursuit = Maneuver.OTHER_ACTION
    defender.has_shot = False

    attacker.rival = defender
    attacker.pursuit = pursuit
    attacker.has_shot = True
    if pursuit == Maneuver.LEAD_PURSUIT:
        attacker.pursuit_bonus = LEAD_TO_HIT
    elif pursuit == Maneuver.MAINTAIN_PURSUIT:
        attacker.pursuit_bonus = MAINTAIN_TO_HIT
    # In lag pursuit, the shot depends on what the defender did.
    elif defender.maneuver == Maneuver.FORCE_OVERSHOOT:
        attacker.pursuit_bonus = LAG_TO_HIT_OVERSHOOT
    elif defender.maneuver == Maneuver.OTHER_ACTION:
        attacker.pursuit_bonus = LAG_TO_HIT_OTHER
    else:
        attacker.pursuit_bonus = 0
        attacker.has_shot = defender.maneuver == Maneuver.FLY_RECKLESSLY
    table.tell(Dogfought(attacker, DogfightResult.PURSUES, defender))


def lose_pursuit(table: Table, attacker: Ship, defender: Ship) -> None:
    end_dogfight(attacker)
    table.tell(Dogfought(attacker, DogfightResult.LOSES_RIVAL, defender))


def break_off(table: Table, battle: Battle, attacker: Ship, defender: Ship) -> None:
    """A defender who was already turning on the attacker gets behind it."""
    if not has_control(battle, defender):
        lose_pursuit(table, attacker, defender)
    elif defender.maneuver == Maneuver.GO_OFFENSIVE:
        pursue(table, battle, defender, attacker, Maneuver.LEAD_PURSUIT)
    elif defender.maneuver == Maneuver.FORCE_OVERSHOOT:
        pursue(table, battle, defender, attacker, Maneuver.MAINTAIN_PURSUIT)
    else:
        lose_pursuit(table, attacker, defender)


def evade_after_losing(table: Table, battle: Battle, ship: Ship) -> None:
    """The loser of a bid for the offensive may take mild evasive maneuvers at once."""
    if ship.evades_on_losing:
        evade(table, battle, ship, MILD)


def follow_reckless_flying(table: Table, battle: Battle, attacker: Ship, defender: Ship) -> bool:
    """The defender flies recklessly. Return whether the attacker is still behind it."""
    if not has_control(battle, defender):
        return True

    # The defender must make the DC that it chose.
    dc = defender.reckless_dc
    if not fly_recklessly(table, battle, defender, dc):
        return defender.fighting

    # An attacker who follows must make the same DC.
    if attacker.follow == NOT_GIVEN:
        follows = dc - pilot_bonus(battle, attacker) <= WORTH_FOLLOWING
    else:
        follows = attacker.follow > 0
    if follows:
        return fly_recklessly(table, battle, attacker, dc)

    # From lag pursuit it can break away, and try to get behind the defender again.
    if attacker.pursuit == Maneuver.LAG_PURSUIT:
        return contest(table, battle, attacker, defender, 0) > 0
    return False


def fly_recklessly(table: Table, battle: Battle, ship: Ship, dc: int) -> bool:
    """Return whether the pilot makes the check. The worse a failure, the harder the crash."""
    shortfall = dc - pilot_check(table, battle, ship, Feat.RECKLESS, ship, dc)
    if shortfall <= 0:
        return True
    collide(table, battle, ship, table.roll(shortfall * battle.rulings.crash_dice, 6))
    return False


def lure(table: Table, battle: Battle, attacker: Ship, defender: Ship) -> None:
    """An evading defender chooses where the dogfight goes: toward its friends, or away."""
    for friend in battle.ships:
        if friend.team != defender.team or not friend.fighting:
            continue
        leads_another_wing = not friend.is_wingman and friend.number != defender.leader_number
        band = attacker.range_to(friend) + defender.lure
        if leads_another_wing and CLOSE <= band <= EDGE_OF_SENSOR:
            table.tell(Dogfought(defender, DogfightResult.LURES, attacker))
            set_range(table, battle, attacker, friend, band)
