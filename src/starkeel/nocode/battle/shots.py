"""The attacks that exact odds are worked out for."""

from functools import partial

from starkeel import kit
from starkeel.nocode.battle.attacks import resolve, roll_to_hit, score_needed
from starkeel.nocode.battle.estimates import band_between
from starkeel.nocode.battle.state import BandShot, Battery, Battle, Mechanics, Ship, Weapon

# Exact odds replay each attack for every way that its dice can fall and every state of the target,
# and then add the attacks up. These limits keep each of the two to some seconds.
MOST_REPLAYS = 1_000_000
MOST_SUMS = 30_000_000


def shots(battle: Battle, ship: Ship, target: Ship) -> list[kit.Shot]:
    """In a battle, at the present range. For new ships, at the nearest, with the others listed."""
    if battle.has_begun:
        return shots_in_band(battle, ship, target, band_between(battle, ship, target))
    names = battle.mechanics.band_names
    found = []
    for battery in _armed(ship):
        # The shots of further bands are fired no times, and so stay out of the volley.
        seen: set[tuple[int, kit.Dice, int]] = set()
        attacks = battery.weapon.attacks
        for band, attack in enumerate(attacks):
            figures = (attack.need, attack.damage, attack.rolls)
            if attack.rolls and figures not in seen:
                shot = _shot(battle, ship, battery, target, attack)
                where = f"{names[band]} range" if len(names) > 1 else ""
                if seen and shot.variant:  # a pool, whose number of dice the row would not show
                    where += f", where it has {kit.count_of(attack.rolls, 'die', 'dice')}"
                variant = ", ".join(filter(None, [shot.variant, where]))
                found.append(shot._replace(variant=variant, times=0 if seen else shot.times))
                seen.add(figures)
    _check_effort(battle.mechanics, ship, target)
    return found


def shots_in_band(battle: Battle, ship: Ship, target: Ship, band: int) -> list[kit.Shot]:
    """The attacks of the weapons that can fire in one band."""
    _check_effort(battle.mechanics, ship, target)
    return [
        _shot(battle, ship, battery, target, battery.weapon.attacks[band])
        for battery in _armed(ship)
        if battery.weapon.attacks[band].rolls
    ]


def _armed(ship: Ship) -> list[Battery]:
    return [battery for battery in ship.batteries if battery.firepower]


def _shot(battle: Battle, ship: Ship, battery: Battery, target: Ship, attack: BandShot) -> kit.Shot:
    weapon = battery.weapon
    fire = partial(_fire, battle.mechanics, ship, weapon, attack, target)
    is_pool = any(each.rolls > 1 for each in weapon.attacks)
    times = battery.firepower * weapon.shots * attack.rolls
    return kit.Shot(weapon.name, fire, times, "each die" if is_pool else "")


def _fire(
    mechanics: Mechanics,
    ship: Ship,
    weapon: Weapon,
    attack: BandShot,
    target: Ship,
    table: kit.Table,
) -> int:
    need = score_needed(ship, attack, target)
    result = table.gathered(partial(roll_to_hit, to_hit=mechanics.to_hit, need=need))
    damage, _ = resolve(table, mechanics, ship, weapon, attack, target, result)
    return damage


def _totals(dice: kit.Dice) -> int:
    return dice.highest - dice.lowest + 1


def _check_effort(mechanics: Mechanics, ship: Ship, target: Ship) -> None:
    """Refuse odds that would take minutes, by a generous estimate."""
    to_hit = mechanics.to_hit
    factor = 1 if to_hit.double == kit.NEVER else 2
    extra = max((result.damage.highest for result in mechanics.criticals), default=0)
    critical_paths = sum(result.faces * _totals(result.damage) for result in mechanics.criticals)
    rolls = 0
    missiles = 0
    most_damage = 0
    most_faces = 0
    paths = 0
    for battery in _armed(ship):
        weapon = battery.weapon
        count = battery.firepower * weapon.shots * max(each.rolls for each in weapon.attacks)
        highest = max(each.damage.highest for each in weapon.attacks)
        faces = factor * max(_totals(each.damage) for each in weapon.attacks)
        share = max(weapon.type.to_hull, weapon.type.to_shields)
        rolls += count
        missiles += count if weapon.is_missile else 0
        most_damage += count * (factor * highest * share // 100 + extra)
        most_faces = max(most_faces, faces)
        paths += _totals(to_hit.dice) * _totals(to_hit.defense_dice)
        paths += 2 * faces * max(1, critical_paths)

    shield_states = 1 + min(target.shields, most_damage)
    intercept_states = 1 + min(target.intercepts, missiles)
    states = shield_states * intercept_states
    # Mostly the hull is untouched while shields hold, but some weapons go past them.
    types = [battery.weapon.type for battery in _armed(ship)]
    if any(each.ignores_shields for each in types):
        pairs = states * most_damage
    else:
        pairs = states + intercept_states * most_damage
    sums = rolls * pairs * most_faces if states > 1 else 0
    if states * paths > MOST_REPLAYS or sums > MOST_SUMS:
        raise kit.Unusable(
            f"{ship.name}'s attacks on {target.name} can fall in too many ways for exact odds.",
            remedy=kit.Remedy("To see who wins", command="simulate"),
        )
