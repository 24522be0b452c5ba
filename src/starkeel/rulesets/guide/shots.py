"""The attacks that one ship can make on another, for exact odds."""

from collections.abc import Iterator
from functools import partial

from starkeel.kit import Shot, limits
from starkeel.rulesets.guide.battle import rolls
from starkeel.rulesets.guide.battle.events import Throw
from starkeel.rulesets.guide.battle.sensors import can_see
from starkeel.rulesets.guide.battle.state import Battle, Module, Ship
from starkeel.rulesets.guide.tactics.weapons import is_free_to_fire

MOST_WAYS = 100_000  # for the two rolls of one attack to fall


def shots(battle: Battle, ship: Ship, target: Ship) -> list[Shot]:
    """List every kind of attack, with how often it is made in one attack action, which may be 0."""
    can_attack = can_see(ship, target) and not ship.helpless
    found: dict[str, Shot] = {}
    counts: dict[str, int] = {}
    for name, fire, times in _attacks(ship, target):
        counts[name] = counts.get(name, 0) + times
        if name not in found:
            found[name] = Shot(name, fire if can_attack else lambda table: 0, times)
    return [shot._replace(times=counts[name]) for name, shot in found.items()]


def _attacks(ship: Ship, target: Ship) -> Iterator[tuple[str, partial[int], int]]:
    """Yield the name, the roll and the count of each weapon, fighter and Ram."""
    first = _best_weapon(ship, target, None)
    second = _best_weapon(ship, target, first) if ship.double_attack else None
    weapons = [weapon for weapon in ship.weapons if weapon.output.working]
    for weapon in weapons:
        offense, guard = rolls.attack_throws(ship, weapon, target)
        ways = _count_totals(offense) * _count_totals(guard)
        limits.at_most(MOST_WAYS, ways, "ways for one attack to fall")
        fire = partial(rolls.weapon_damage, ship=ship, weapon=weapon, target=target)
        yield weapon.name, fire, 1 if weapon in (first, second) else 0

    fighters = [fighter for fighter in ship.fighters if fighter.hull > 0]
    for fighter in fighters:
        strafe = partial(rolls.fighter_damage, ship=ship, fighter=fighter, target=target)
        yield fighter.craft.title, strafe, 1

    # A ship rams, once, only if it has nothing else
    times = 0 if weapons or fighters else 1
    for module in ship.modules:
        if module.fitting.rams and module.output.working and ship.mobile:
            yield module.fitting.part, partial(rolls.ram_damage, ship=ship, target=target), times
            times = 0


def _best_weapon(ship: Ship, target: Ship, used: Module | None) -> Module | None:
    """The weapon that the ship settles on, once its first shots have shown it the defense."""

    def margin(weapon: Module) -> float:
        offense, guard = rolls.attack_throws(ship, weapon, target)
        share = 0.5 if weapon.fitting.anti_fighter else 1
        return share * _mean(offense) - _mean(guard)

    places = range(len(ship.weapons))
    weapons = [ship.weapons[place] for place in places if is_free_to_fire(ship, place, used)]
    return max(weapons, key=margin, default=None)


def _mean(throw: Throw) -> float:
    return throw.dice * (throw.sides + 1) / 2 + 3.5 * (throw.added - throw.taken) + throw.plus


def _count_totals(throw: Throw) -> int:
    return 1 + rolls.highest(throw) - rolls.lowest(throw)
