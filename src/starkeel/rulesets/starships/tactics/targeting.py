"""Which enemy a ship goes after."""

from starkeel.kit import (
    HUNDREDTHS,
    Priority,
    Table,
    TargetLost,
    find_ward,
    target_score,
    threat_removed,
)
from starkeel.rulesets.starships.battle.rules.gunnery import band_between
from starkeel.rulesets.starships.battle.scales import NOT_GIVEN, OUT_OF_RANGE
from starkeel.rulesets.starships.battle.ship import Ship
from starkeel.rulesets.starships.battle.state import Battle
from starkeel.rulesets.starships.tactics import intelligence
from starkeel.rulesets.starships.tactics.chances import chance_to_hit, volley_past_armor

MOST_WEIGHED = 64  # enemies for one choice, so that large battles scale
REVIEW_ROUNDS = 4  # a ship looks for a better foe this often, and sooner at the start
LOYALTY = 1.25  # how much better another must be, as scans and damage are lost by a change
OUT_OF_REACH = 0.05  # what fire counts for until it is in range
FRIENDS_SHARE = 0.2  # of an enemy's damage, as friends may have less armor
GUARD_DUTY = 100  # how much more an escort wants the enemy that is firing at its ward


def choose_foe(table: Table, battle: Battle, ship: Ship) -> None:
    """Take its rival, its leader's foe, or the best enemy that it can harm. With none, retreat."""
    foe = ship.foe
    leader = battle.leader_of(ship)
    if ship.rival is not None:
        foe = ship.rival
    elif ship.is_wingman and leader.foe is not None and leader.foe.fighting:
        foe = leader.foe
    elif foe is None or needs_a_new_look(battle, ship, foe):
        foe = best_foe(battle, ship)
        ship.foe_is_stale = ship.standing_orders.priority == Priority.WEAKEST
        ship.foe_review_round = battle.round + min(battle.round, REVIEW_ROUNDS)
    set_foe(ship, foe)
    ship.retreating = wants_to_retreat(battle, ship)

    # A player's orders overrule both choices.
    orders = ship.orders
    if orders is not None:
        if orders.target is not None and orders.target.fighting:
            set_foe(ship, orders.target)
            ship.retreating = ship.hull <= ship.standing_orders.retreat_hull
        elif orders.target is not None:
            table.tell(TargetLost(ship))
        if orders.retreat != NOT_GIVEN:
            ship.retreating = orders.retreat > 0


def needs_a_new_look(battle: Battle, ship: Ship, foe: Ship) -> bool:
    if not foe.fighting or not intelligence.may_harm(ship, foe):
        return True
    is_due = ship.foe_is_stale or battle.round >= ship.foe_review_round
    return is_due and battle.enemies[ship.team].count > 1


def set_foe(ship: Ship, foe: Ship | None) -> None:
    """A flight plan serves for any foe that looks the same."""
    old = ship.foe
    if foe is not None and (old is None or not look_alike(old, foe)):
        ship.plan.review_round = 0
    ship.foe = foe


def look_alike(one: Ship, other: Ship) -> bool:
    return one.size == other.size and one.shown.firepower.damage == other.shown.firepower.damage


def wants_to_retreat(battle: Battle, ship: Ship) -> bool:
    """It runs when it was told to, or if it can harm nobody and was not told to stay."""
    orders = ship.standing_orders
    if ship.hull <= orders.retreat_hull:
        return True
    never_retreats = orders.has_retreat_order and orders.retreat_hull == 0
    if ship.foe is not None or orders.hold or never_retreats:
        return False
    return ward_of(battle, ship) is None


def ward_of(battle: Battle, ship: Ship) -> Ship | None:
    """The friend that it escorts or screens."""
    if ship.standing_orders.ward == 0:
        return None
    ward: Ship | None = find_ward(battle.ships, ship, ship.standing_orders.ward)
    return ward


def best_foe(battle: Battle, ship: Ship) -> Ship | None:
    """A named target comes first. Then the standing order ranks the enemies."""
    named = ship.standing_orders.target_ship
    if named != 0:
        foe = best_enemy(battle, ship, named)
        if foe is not None:
            return foe

    # Like ships fire together, so one that is no worse placed follows the last choice.
    squadron = ship.squadron
    foe = squadron.foe
    by_threat = ship.standing_orders.priority == Priority.THREAT
    if by_threat and foe is not None and squadron.round == battle.round and ship.is_against(foe):
        is_as_near = ship.range_to(foe) <= min(squadron.band, ship.nearest)
        if is_as_near and intelligence.may_harm(ship, foe):
            return foe

    foe = best_enemy(battle, ship, 0)
    if foe is not None:
        squadron.foe = foe
        squadron.round = battle.round
        squadron.band = ship.range_to(foe)
    return foe


def best_enemy(battle: Battle, ship: Ship, name: int) -> Ship | None:
    """The best of those with this name, if one is given. Ties go to the first in initiative."""
    ward = ward_of(battle, ship)
    best = None
    best_score = 0.0
    nearest = OUT_OF_RANGE
    is_free_choice = ship.standing_orders.priority == Priority.THREAT and ward is None
    weighed = 0
    for enemy in battle.enemies_of(ship):
        band = ship.range_to(enemy)
        nearest = min(nearest, band)
        if name != 0 and (enemy.cloak or not enemy.identity.is_called(name)):
            continue

        # In a great battle, once it has a choice, it weighs only its foe and any that are nearer.
        has_seen_enough = is_free_choice and weighed >= MOST_WEIGHED and enemy is not ship.foe
        if has_seen_enough and best is not None and band >= ship.range_to(best):
            continue
        weighed += 1
        score = foe_score(battle, ship, enemy, ward)
        if (best is None or score > best_score) and intelligence.may_harm(ship, enemy):
            best = enemy
            best_score = score
    ship.nearest = nearest
    return best


def foe_score(battle: Battle, ship: Ship, enemy: Ship, ward: Ship | None) -> float:
    priority = ship.standing_orders.priority
    if priority == Priority.THREAT:
        score = worth_of_firing(battle, ship, enemy, ward)
        return score * LOYALTY if enemy is ship.foe else score

    # Any other order ranks first, then nearness, and then the foe that it has.
    rank = target_score(priority, enemy)
    if priority == Priority.WEAKEST:
        rank = intelligence.known_damage(enemy)
    score = float(rank * (OUT_OF_RANGE + 1) - ship.range_to(enemy))
    return score + 0.5 if enemy is ship.foe else score


def worth_of_firing(battle: Battle, ship: Ship, enemy: Ship, ward: Ship | None) -> float:
    """The threat that a round of the ship's fire at this enemy would remove."""
    fire = ship.firepower
    band = band_between(battle, ship, enemy)
    need = intelligence.known_defense(battle, enemy) - fire.bonus - ship.speed.control
    damage = max(1.0, volley_past_armor(fire, intelligence.presumed_armor(enemy)))
    damage *= chance_to_hit(need - band.modifier)
    if not band.fires or enemy.is_under_cover:
        damage *= OUT_OF_REACH

    victim = ship if ward is None else ward
    threat = threat_to(battle, victim, enemy, intelligence.known_defense(battle, victim))
    if ward is not None and enemy.shown.last_target is ward:
        threat *= GUARD_DUTY
    return worth_of_damage(ship, enemy, threat, damage)


def worth_of_damage(ship: Ship, enemy: Ship, threat: float, damage: float) -> float:
    """The share of an enemy's threat that this damage removes."""
    toughness = intelligence.presumed_toughness(ship, enemy)
    return threat_removed(
        int(HUNDREDTHS * threat), 1 + int(HUNDREDTHS * damage), int(HUNDREDTHS * toughness)
    )


def threat_to(battle: Battle, ship: Ship, enemy: Ship, defense: int) -> float:
    """The damage that the enemy can be expected to do in a round to this ship, or one like it."""
    if enemy.cloak:
        return 0.0  # it must show itself to attack
    fire = enemy.shown.firepower
    band = band_between(battle, enemy, ship)
    need = defense - fire.bonus - enemy.speed.control
    damage = max(volley_past_armor(fire, ship.build.reduction), fire.damage * FRIENDS_SHARE)
    damage *= chance_to_hit(need - band.modifier)
    return damage if band.fires else damage * OUT_OF_REACH
