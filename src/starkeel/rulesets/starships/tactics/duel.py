"""What a ship and its foe can expect to do to each other.

Each choice is judged by the damage that it deals in a round for the damage that it takes.
"""

from typing import NamedTuple

from starkeel.rulesets.starships.battle.figures import Band
from starkeel.rulesets.starships.battle.memory import Firepower
from starkeel.rulesets.starships.battle.scales import (
    NOT_GIVEN,
    POINT_BLANK,
)
from starkeel.rulesets.starships.battle.ship import Ship
from starkeel.rulesets.starships.battle.state import Battle
from starkeel.rulesets.starships.tactics import intelligence
from starkeel.rulesets.starships.tactics.chances import (
    chance_to_hit,
    volley_past_armor,
)

PATIENCE = 150  # a round costs a ship as much as losing one part in this many of its strength
LONGEST_VIEW = 40  # rounds
LEAKS_THROUGH = 0.2  # the share of damage that counts however fast shields are restored


class Duel(NamedTuple):
    """A ship and its foe, as the ship sees them."""

    ship: Ship
    foe: Ship
    damage: float  # in a round, past armor, if every attack hits
    need: int  # the die that hits, but for range, own speed and own evasion
    their_damage: float
    their_need: int  # likewise
    restoring: float  # shield points in a round
    their_restoring: float
    strength: float  # the damage that this ship, and as many as it has friends, can take
    toughness: float  # its share of the damage that would destroy the foe
    time_cost: float  # of a round, counted as damage taken
    piloting: int  # the bonus, but for speed
    their_piloting: int  # with their present speed


def size_up_duel(battle: Battle, ship: Ship, foe: Ship) -> Duel:
    own = ship.firepower
    theirs = foe.shown.firepower
    defense = battle.rulings.base_defense + ship.build.size_modifier
    their_bonus = theirs.bonus + foe.speed.control + foe.evasion.attack

    # Every friend is presumed to fire at the same foe, and to take its turn under fire.
    friends = max(1, battle.enemies[foe.team].count)

    # The longer a battle lasts, the more it matters to end it.
    impatience = 1 + battle.round / 20
    return Duel(
        ship=ship,
        foe=foe,
        damage=volley_past_armor(own, intelligence.presumed_armor(foe)),
        need=intelligence.known_defense(battle, foe) - own.bonus,
        their_damage=volley_past_armor(theirs, ship.build.reduction),
        their_need=defense - their_bonus,
        restoring=intelligence.usual_restoring(ship) if ship.build.full_shields else 0.0,
        their_restoring=intelligence.presumed_restoring(foe),
        strength=float(max(1, ship.hull + ship.shields) * friends),
        toughness=intelligence.presumed_toughness(ship, foe) / friends,
        time_cost=impatience * max(1, ship.full_hull + ship.build.full_shields) / PATIENCE,
        piloting=intelligence.piloting_of(ship),
        their_piloting=intelligence.presumed_piloting(foe) + foe.speed.control,
    )


# Damage each way


def band_for(battle: Battle, ship: Ship, target: Ship, band: int) -> Band:
    return target.build.bands[band] if battle.rulings.range_by_target else ship.build.bands[band]


def share(part: int, fire: Firepower) -> float:
    return part / max(1, fire.damage)


def fire_at(band: Band, fire: Firepower, damage: float, need: int) -> float:
    if not band.fires:
        return 0.0
    if band.limited:
        damage *= share(fire.when_limited, fire)
    return damage * chance_to_hit(need - band.modifier)


def dealt(battle: Battle, duel: Duel, band: int, speed: int, level: int) -> float:
    """The damage that the ship can expect to do in a round, with its pilot free to fire."""
    if duel.foe.is_under_cover and band != POINT_BLANK:
        return 0.0  # only a strafing run can hit it
    modifier = battle.rulings.speeds[speed].control + battle.rulings.evasions[level].attack
    row = band_for(battle, duel.ship, duel.foe, band)
    return fire_at(row, duel.ship.firepower, duel.damage, duel.need - modifier)


def taken(battle: Battle, duel: Duel, band: int, speed: int, level: int) -> float:
    defense = battle.rulings.speeds[speed].defense + battle.rulings.evasions[level].dodge
    row = band_for(battle, duel.foe, duel.ship, band)
    return fire_at(row, duel.foe.shown.firepower, duel.their_damage, duel.their_need + defense)


def net_of(damage: float, restoring: float) -> float:
    return max(damage - restoring, damage * LEAKS_THROUGH)


def merit(duel: Duel, damage: float, their_damage: float) -> float:
    gain = net_of(damage, duel.their_restoring)
    return gain / (net_of(their_damage, duel.restoring) + duel.time_cost)


def rounds_left(duel: Duel, damage: float, their_damage: float) -> float:
    """How long the fight with this foe would last at these rates."""
    killing = net_of(damage, duel.their_restoring) / duel.toughness
    dying = net_of(their_damage, duel.restoring) / duel.strength
    return 1 / max(killing, dying, 1 / LONGEST_VIEW)


def is_losing(duel: Duel, damage: float, their_damage: float, enemies: int) -> bool:
    """Would this many such foes destroy the ship before it and its friends destroyed them?"""
    own = duel.ship.hull + duel.ship.shields
    return their_damage * duel.toughness * enemies > damage * own


def blend(weight: float, one: float, other: float) -> float:
    return weight * one + (1 - weight) * other


def travel_speed(ship: Ship) -> int:
    if ship.standing_orders.speed != NOT_GIVEN:
        return min(ship.build.top_speed, ship.standing_orders.speed)
    return ship.build.top_speed
