"""Choosing the range, speed and evasion that make the best trade with a foe."""

from typing import NamedTuple

from starkeel.rulesets.starships.actions import Action
from starkeel.rulesets.starships.battle.rules.movement import OPPOSED_MARGIN, PER_SPEED_CLASS
from starkeel.rulesets.starships.battle.scales import (
    BOARDING,
    CLOSER,
    EXTREME,
    FARTHER,
    MILD,
    NOT_GIVEN,
    OUT_OF_RANGE,
    POINT_BLANK,
    PRIMARY_SENSOR,
    STATIONARY,
    STEADY,
)
from starkeel.rulesets.starships.battle.ship import Ship
from starkeel.rulesets.starships.battle.state import Battle
from starkeel.rulesets.starships.tactics import intelligence
from starkeel.rulesets.starships.tactics.chances import (
    chance_to_pass,
    chance_to_win_by,
)
from starkeel.rulesets.starships.tactics.duel import (
    Duel,
    band_for,
    blend,
    dealt,
    is_losing,
    merit,
    rounds_left,
    share,
    size_up_duel,
    taken,
    travel_speed,
)
from starkeel.rulesets.starships.tactics.point_blank import plan_for_point_blank
from starkeel.rulesets.starships.tactics.targeting import threat_to

REVIEW_ROUNDS = 6  # a plan is looked at again this often, and sooner at the start
CLEAR_GAIN = 1.03  # what a change must be worth, as estimates are rough
SLIM_CHANCE = 0.01
MOST_TRAVEL = 0.95  # of the rest of a fight, so that a slim chance to get in range is taken
OUTFLOWN = 2  # with less of an edge than this, to hold a range too often fails
HOPELESS = 2  # times as long to win as to be destroyed


class Exchange(NamedTuple):
    """All the damage dealt and taken over some rounds."""

    rounds: float
    damage: float
    their_damage: float


def keep_plan_fresh(battle: Battle, ship: Ship, foe: Ship) -> None:
    plan = ship.plan
    if battle.round >= plan.review_round or ship.range_to(foe) != plan.made_at:
        plan.review_round = battle.round + min(battle.round, REVIEW_ROUNDS)
        plan.made_at = ship.range_to(foe)
        make_plan(battle, ship, foe)


def make_plan(battle: Battle, ship: Ship, foe: Ship) -> None:
    plan = ship.plan
    duel = size_up_duel(battle, ship, foe)
    here = ship.range_to(foe)

    damage = dealt(battle, duel, here, ship.speed.rank, STEADY)
    their_damage = taken(battle, duel, here, ship.speed.rank, STEADY)
    enemies = battle.enemies[ship.team].count
    plan.is_doomed = is_losing(duel, HOPELESS * damage, their_damage, enemies)
    if not ship.can_move:
        return

    plan.speed = best_speed(battle, duel, here, rounds_left(duel, damage, their_damage))
    plan.evasion = best_evasion_level(battle, duel, here, plan.speed)
    plan.band = best_band(battle, duel, is_losing(duel, damage, their_damage, enemies))
    plan_to_keep_range(battle, duel, here)


def plan_to_keep_range(battle: Battle, duel: Duel, here: int) -> None:
    """A pilot who is outflown keeps a range far better by pushing back than by holding it."""
    ship = duel.ship
    foe = duel.foe
    is_outflown = piloting_edge(battle, duel, ship.plan.speed) < OUTFLOWN
    pushes_back = is_outflown and ship.firepower.lost_by_flying == 0
    ship.plan.resists_opening = pushes_back

    # It might succeed, and must not end where only the foe can fire.
    beyond = min(here + 1, OUT_OF_RANGE)
    is_outranged = (
        band_for(battle, foe, ship, beyond).fires and not band_for(battle, ship, foe, beyond).fires
    )
    ship.plan.resists_closing = pushes_back and not is_outranged


def piloting_edge(battle: Battle, duel: Duel, speed: int) -> int:
    """How much better its checks to change the range are than the foe's."""
    faster = PER_SPEED_CLASS * (speed - duel.foe.speed.rank)
    return duel.piloting + battle.rulings.speeds[speed].control + faster - duel.their_piloting


def best_speed(battle: Battle, duel: Duel, band: int, rounds: float) -> int:
    """Speed adds more to Defense than it takes from attacks."""
    ship = duel.ship
    top = ship.build.top_speed
    if ship.standing_orders.speed != NOT_GIVEN:
        return min(top, ship.standing_orders.speed)

    # A change may cost the pilot a shot.
    cost = CLEAR_GAIN + share(ship.firepower.lost_by_flying, ship.firepower) / max(1.0, rounds)
    best = top
    best_merit = 0.0
    for speed in range(top, STATIONARY, -1):
        damage = dealt(battle, duel, band, speed, STEADY)
        worth = merit(duel, damage, taken(battle, duel, band, speed, STEADY))
        if speed == ship.speed.rank:
            worth *= cost
        if worth > best_merit:
            best = speed
            best_merit = worth
    if best < ship.speed.rank and not is_safe_to_slow(battle, duel, band, best):
        return ship.speed.rank
    return best


def is_safe_to_slow(battle: Battle, duel: Duel, band: int, speed: int) -> bool:
    """Would its own aim gain more than that of all its enemies together?"""
    ship = duel.ship
    if battle.enemies[ship.team].count == 1:
        return True
    defense = intelligence.known_defense(battle, ship)
    lower_defense = defense - ship.speed.defense + battle.rulings.speeds[speed].defense
    threat = 0.0
    greater_threat = 0.0
    for enemy in battle.enemies_of(ship):
        threat += threat_to(battle, ship, enemy, defense)
        greater_threat += threat_to(battle, ship, enemy, lower_defense)
    damage = dealt(battle, duel, band, ship.speed.rank, STEADY)
    return dealt(battle, duel, band, speed, STEADY) * threat >= damage * greater_threat


def best_evasion_level(battle: Battle, duel: Duel, band: int, speed: int) -> int:
    """Evasion spoils the ship's own aim, so it pays mostly when that is perfect or hopeless."""
    fire = duel.ship.firepower
    damage = dealt(battle, duel, band, speed, STEADY)
    their_damage = taken(battle, duel, band, speed, STEADY)
    best = STEADY
    if damage > 0 and fire.by_pilot == fire.damage:
        return best

    # With nothing to shoot at, only the damage taken counts.
    least = 0.0 if damage > 0 else 1.0
    best_merit = merit(duel, damage + least, their_damage) * CLEAR_GAIN
    by_gunners = 1 - share(fire.by_pilot, fire)
    bonus = duel.piloting + battle.rulings.speeds[speed].control
    for level in range(MILD, EXTREME + 1):
        chance = chance_to_pass(battle.rulings.evasions[level].dc - bonus)
        evading = blend(chance, dealt(battle, duel, band, speed, level), damage) * by_gunners
        dodging = blend(chance, taken(battle, duel, band, speed, level), their_damage)
        worth = merit(duel, evading + least, dodging)
        if worth > best_merit:
            best = level
            best_merit = worth
    return best


def chance_to_move(battle: Battle, duel: Duel, course: int) -> float:
    """The chance of gaining one band in a round, if the foe goes on as it has been."""
    foe = duel.foe
    speed = battle.rulings.speeds[travel_speed(duel.ship)]
    faster = PER_SPEED_CLASS * (speed.rank - foe.speed.rank)
    bonus = duel.piloting + speed.control
    edge = piloting_edge(battle, duel, speed.rank)
    their_course = foe.shown.course_toward(duel.ship, battle.round)
    if their_course == -course:
        return chance_to_win_by(OPPOSED_MARGIN - edge)
    makes_dc = chance_to_pass(battle.actions[Action.FLY].dc + 1 - bonus - max(0, faster))
    if their_course == course:
        return blend(0.5, 1.0, makes_dc)
    if not foe.is_moving:
        return makes_dc
    beats_them = chance_to_win_by(1 - edge)
    return min(makes_dc, beats_them) * blend(0.5, 1.0, max(makes_dc, beats_them))


def best_band(battle: Battle, duel: Duel, is_outgunned: bool) -> int:
    """The band that makes the best trade over the rest of the fight, counting the way there."""
    ship = duel.ship
    here = ship.range_to(duel.foe)
    close_damage, close_taken = plan_for_point_blank(battle, duel, ship.plan.speed, is_outgunned)
    flying = 1 - share(ship.firepower.lost_by_flying, ship.firepower)

    best = min(here, POINT_BLANK)
    best_merit = 0.0
    for course in (CLOSER, FARTHER):
        rounds_a_band = 1 / max(SLIM_CHANCE, chance_to_move(battle, duel, course))
        way = Exchange(0.0, 0.0, 0.0)
        band = here
        while band >= BOARDING and (band < PRIMARY_SENSOR or course == CLOSER):
            # Judge a fight at this band.
            damage = close_damage
            their_damage = close_taken
            if band != POINT_BLANK:
                damage = dealt(battle, duel, band, ship.plan.speed, STEADY)
                their_damage = taken(battle, duel, band, ship.plan.speed, STEADY)
            worth = merit_after(duel, way, damage, their_damage) if damage > 0 else 0.0
            if worth > best_merit:
                best = band
                best_merit = worth

            # Go on to the next, at full speed and with the pilot busy.
            damage = dealt(battle, duel, band, travel_speed(ship), STEADY) * flying
            their_damage = taken(battle, duel, band, travel_speed(ship), STEADY)
            way = Exchange(
                way.rounds + rounds_a_band,
                way.damage + rounds_a_band * damage,
                way.their_damage + rounds_a_band * their_damage,
            )
            band += course
    return best


def merit_after(duel: Duel, way: Exchange, damage: float, their_damage: float) -> float:
    """The merit of a fight at these rates, that begins with the way there."""
    if way.rounds == 0:
        return merit(duel, damage, their_damage) * CLEAR_GAIN
    damage_on_way = way.damage / way.rounds
    taken_on_way = way.their_damage / way.rounds
    part_over = min(MOST_TRAVEL, way.rounds / rounds_left(duel, damage_on_way, taken_on_way))
    rounds_there = (1 - part_over) * rounds_left(duel, damage, their_damage)
    travel = way.rounds / (way.rounds + rounds_there)
    average_damage = blend(travel, damage_on_way, damage)
    return merit(duel, average_damage, blend(travel, taken_on_way, their_damage))
