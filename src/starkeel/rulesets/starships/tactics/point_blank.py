"""Whether it pays to dogfight, strafe or ram, and what a ship can then expect at point blank."""

from starkeel.kit import Answer
from starkeel.rulesets.starships.battle.memory import Firepower
from starkeel.rulesets.starships.battle.rules.strafing import STRAFING_GAP, strafing_dc
from starkeel.rulesets.starships.battle.scales import (
    POINT_BLANK,
    STEADY,
)
from starkeel.rulesets.starships.battle.state import Battle
from starkeel.rulesets.starships.catalog import ShipClass
from starkeel.rulesets.starships.tactics import intelligence
from starkeel.rulesets.starships.tactics.chances import (
    chance_to_pass,
    chance_to_win_by,
    past_armor,
)
from starkeel.rulesets.starships.tactics.duel import (
    Duel,
    blend,
    dealt,
    merit,
    share,
    taken,
    travel_speed,
)

LEAKS_THROUGH = 0.2  # the share of damage that counts however fast shields are restored
WORTH_CONTESTING = 0.3  # the chance in a dogfight at which it beats being pursued unopposed
RAMMING_MARGIN = 2  # how many times the foe's toughness a ship must have to choose to ram


def plan_for_point_blank(
    battle: Battle, duel: Duel, speed: int, is_outgunned: bool
) -> tuple[float, float]:
    """Choose whether to dogfight, strafe or ram, and return the damage dealt and taken."""
    ship = duel.ship
    plan = ship.plan
    damage = dealt(battle, duel, POINT_BLANK, speed, STEADY)
    their_damage = taken(battle, duel, POINT_BLANK, speed, STEADY)

    plan.dogfights = False
    if abs(ship.size - duel.foe.size) < STRAFING_GAP:
        damage, their_damage = plan_dogfight(battle, duel, speed, damage, their_damage)

    plan.strafes = False
    if duel.foe.size - ship.size >= STRAFING_GAP and ship.standing_orders.strafe != 0:
        strafing = strafing_worth(battle, duel, speed, damage)
        plan.strafes = strafing > damage
        damage = max(damage, strafing)

    # Only a foe whose weapons it has seen at work is worth that risk.
    plan.rams = False
    is_outgunned = is_outgunned and duel.foe.shown.has_attacked
    if is_outgunned and ship.standing_orders.may_ram and not duel.foe.is_on_ground:
        damage, their_damage = plan_ramming(battle, duel, damage, their_damage)
    return damage, their_damage


def plan_dogfight(
    battle: Battle, duel: Duel, speed: int, damage: float, their_damage: float
) -> tuple[float, float]:
    """Whoever gets behind has one shot a round with front weapons, and the other has none."""
    ship = duel.ship
    own = ship.firepower
    theirs = duel.foe.shown.firepower
    they_dogfight = duel.foe.is_moving and (
        duel.foe.build.ship_class == ShipClass.FIGHTER
        or (duel.foe.build.ship_class == ShipClass.TRANSPORT and theirs.from_front > 0)
    )
    if not ship.build.pursuable or not they_dogfight:
        return damage, their_damage

    edge = duel.piloting + battle.rulings.speeds[speed].control - duel.their_piloting
    behind = chance_to_win_by(-edge)
    if not ship.build.dogfights or ship.standing_orders.dogfight == Answer.NO:
        behind = 0.0
    chasing = damage * dogfight_share(own, behind)
    chased = their_damage * dogfight_share(theirs, 1 - behind)

    # A foe that would gain by a dogfight will start one.
    pays = merit(duel, chasing, chased) > merit(duel, damage, their_damage)
    ship.plan.dogfights = pays or (theirs.from_front > 0 and behind > WORTH_CONTESTING)
    if pays or theirs.from_front > 0:
        return chasing, chased
    return damage, their_damage


def dogfight_share(fire: Firepower, behind: float) -> float:
    """The share of its fire that a ship keeps, if it is the pursuer for this share of the time."""
    as_pursuer = 1 - share(fire.lost_by_flying, fire)
    as_pursued = min(as_pursuer, 1 - share(fire.from_front, fire))
    return blend(behind, as_pursuer, as_pursued)


def strafing_worth(battle: Battle, duel: Duel, speed: int, damage: float) -> float:
    """The plain fire that would destroy the foe as fast as a run every other round does."""
    ship = duel.ship
    foe = duel.foe
    fire = ship.firepower
    if fire.from_front == 0 or not foe.shown.shields_held:
        return 0.0
    bonus = duel.piloting + battle.rulings.speeds[speed].control
    chance = chance_to_pass(strafing_dc(battle, ship, foe) - bonus)
    to_hull = damage * share(fire.by_pilot - fire.lost_by_flying, fire) * chance / 2
    toughness = intelligence.presumed_toughness(ship, foe)
    passed_by = to_hull * toughness / intelligence.presumed_hull(ship, foe)
    if passed_by <= 0:
        return 0.0
    return passed_by + min(duel.their_restoring, passed_by * (1 / LEAKS_THROUGH - 1))


def plan_ramming(
    battle: Battle, duel: Duel, damage: float, their_damage: float
) -> tuple[float, float]:
    """Both take the same damage, so it pays a ship that is outgunned but far tougher."""
    ship = duel.ship
    foe = duel.foe
    toughness = intelligence.presumed_toughness(ship, foe)
    speed = battle.rulings.speeds[travel_speed(ship)]
    smaller = ship if ship.size < foe.size else foe
    most = smaller.build.ram_dice * battle.rulings.ram_die * speed.rank
    average = (most + smaller.build.ram_dice * speed.rank) // 2
    if ship.hull + ship.shields < RAMMING_MARGIN * max(toughness, average):
        return damage, their_damage

    need = intelligence.known_defense(battle, foe) - duel.piloting - speed.control
    chance = chance_to_pass(need)
    to_them = past_armor(average, most, intelligence.presumed_armor(foe))
    by_gunners = damage * (1 - share(ship.firepower.by_pilot, ship.firepower))
    ramming = by_gunners + chance * min(to_them, toughness)
    rammed = their_damage + chance * past_armor(average, most, ship.build.reduction)
    if merit(duel, ramming, rammed) <= merit(duel, damage, their_damage):
        return damage, their_damage
    ship.plan.rams = True
    return ramming, rammed
