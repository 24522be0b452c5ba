"""One attack: the roll to hit, point defense, damage, shields, armor and a critical hit."""

from starkeel import kit
from starkeel.nocode.battle.events import Hit, Missed, ShotDown
from starkeel.nocode.battle.state import (
    NO_CRITICAL,
    Armor,
    BandShot,
    Mechanics,
    Ship,
    ToHit,
    Weapon,
)

# The result of a roll to hit is MISS, or HIT plus any of the others.
MISS = 0
HIT = 1
DOUBLE = 2
CRITICAL = 4


def score_needed(ship: Ship, attack: BandShot, target: Ship) -> int:
    return attack.need + target.evasion - ship.accuracy


def is_hit(to_hit: ToHit, score: int, need: int) -> bool:
    return score >= to_hit.sure_hit or (score >= need and score > to_hit.sure_miss)


def roll_to_hit(table: kit.Table, to_hit: ToHit, need: int) -> int:
    score = to_hit.sign * kit.roll_dice(table, to_hit.dice)
    defense = kit.roll_dice(table, to_hit.defense_dice)
    if not is_hit(to_hit, score, need + defense):
        return MISS
    result = HIT
    if score >= to_hit.double:
        result += DOUBLE
    if score >= to_hit.critical:
        result += CRITICAL
    return result


def resolve(
    table: kit.Table,
    mechanics: Mechanics,
    ship: Ship,
    weapon: Weapon,
    attack: BandShot,
    target: Ship,
    result: int,
) -> tuple[int, int]:
    """All that follows a roll to hit. It returns the hull lost, and the critical hit if any."""
    if result == MISS:
        table.tell(Missed(ship, weapon, target, 0))
        return 0, NO_CRITICAL

    # Point defense has one try at each missile that would hit, while it has tries left.
    is_shot_at = weapon.is_missile and target.intercepts > 0
    if is_shot_at:
        target.intercepts -= 1
        if table.reaches(mechanics.missile_die, mechanics.stopped_on):
            table.tell(ShotDown(ship, weapon, target, 0))
            return 0, NO_CRITICAL

    rolled = max(0, kit.roll_dice(table, attack.damage))
    is_double = (result & DOUBLE) != 0
    if is_double:
        rolled *= 2

    # Shields and armor, in the game's order
    shields_before = target.shields
    damage = rolled
    if not mechanics.armor_before_shields:
        damage = pass_shields(weapon, target, damage)
    through = pass_armor(table, mechanics, armor_against(weapon, target), damage)
    stopped = damage - through
    damage = through
    if mechanics.armor_before_shields:
        damage = pass_shields(weapon, target, damage)
    damage = per_cent(damage, weapon.type.to_hull)

    # Only a hit that damages the hull can be critical.
    critical = NO_CRITICAL
    if damage > 0 and ((result & CRITICAL) != 0 or damage >= mechanics.critical_damage):
        critical = roll_critical(table, mechanics)
        damage += max(0, kit.roll_dice(table, mechanics.criticals[critical].damage))

    target.hull -= damage
    shields_lost = shields_before - target.shields
    table.tell(
        Hit(
            ship,
            weapon,
            target,
            attack,
            is_shot_at,
            rolled,
            is_double,
            shields_lost,
            stopped,
            critical,
            damage,
        )
    )
    return damage, critical


def per_cent(amount: int, share: int) -> int:
    """Rounded up."""
    return amount if share == 100 else (amount * share + 99) // 100


def pass_shields(weapon: Weapon, target: Ship, damage: int) -> int:
    """Wear down the shields, and return the damage that was not needed to empty them."""
    if weapon.type.ignores_shields or target.shields <= 0:
        return damage
    loss = per_cent(damage, weapon.type.to_shields)
    if loss <= target.shields:
        target.shields -= loss
        return 0
    spent = (target.shields * 100 + weapon.type.to_shields - 1) // weapon.type.to_shields
    target.shields = 0
    return max(0, damage - spent)


def armor_against(weapon: Weapon, target: Ship) -> int:
    if weapon.type.ignores_armor:
        return 0
    return max(0, target.armor + target.resists[weapon.type.number] - weapon.piercing)


def pass_armor(table: kit.Table, mechanics: Mechanics, armor: int, damage: int) -> int:
    """The damage that gets through. With no armor there is no save."""
    if armor == 0 or damage == 0:
        return damage
    if mechanics.armor == Armor.SAVE:
        is_saved = table.reaches(mechanics.save_die, mechanics.save_number - armor)
        return 0 if is_saved else damage
    return pass_fixed_armor(mechanics, armor, damage)


def pass_fixed_armor(mechanics: Mechanics, armor: int, damage: int) -> int:
    """The damage that gets through armor which needs no roll."""
    if mechanics.armor == Armor.THRESHOLD:
        return damage if damage > armor else 0
    return max(damage - armor, min(damage, mechanics.least_damage))


def roll_critical(table: kit.Table, mechanics: Mechanics) -> int:
    """A place in the table of critical hits."""
    face = table.face(mechanics.critical_die) if len(mechanics.criticals) > 1 else 1
    place = 0
    while face > mechanics.criticals[place].faces:
        face -= mechanics.criticals[place].faces
        place += 1
    return place
