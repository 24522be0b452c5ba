"""How ships fight. `play_round` and what it calls are compiled: keep to numbers, `if` and `for`."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from starkeel import kit

from .design import Part


@dataclass(frozen=True)
class Gun:
    name: str
    hits_on: int
    damage: int


@dataclass(kw_only=True, eq=False)
class Ship(kit.Combatant):  # which has a name, a team and a hull
    armor: int
    guns: tuple[Gun, ...]


@dataclass(kw_only=True, eq=False)
class Battle(kit.Battle[Ship]):
    least_damage: int  # rulings travel in the battle, so that house rules need no recompiling


class Fired(NamedTuple):  # an event: `narrate` puts words to it
    ship: Ship
    gun: Gun
    target: Ship
    damage: int


def launch(berth: kit.Berth) -> Ship:
    stats = berth.design.evaluation
    guns = tuple(
        Gun(part.name, part.hits_on, part.damage) for part in berth.design.each(Part) if part.damage
    )
    return Ship(hull=stats["hull"], full_hull=stats["hull"], armor=stats["armor"], guns=guns)


def launch_with_orders(berth: kit.Berth) -> Ship:
    ship = launch(berth)
    ship.identity = kit.Identity.of(berth)
    ship.standing_orders = kit.CommonOrders.read(berth.orders, ship.hull)
    return ship


def muster(rules: kit.Rules, ships: tuple[Ship, ...]) -> Battle:
    return Battle(ships=ships, least_damage=rules.ruling("least_damage"))


def expected_damage(battle: Battle, ship: Ship, enemy: Ship) -> int:
    """In a round, and in hundredths. Tactics choose targets by it, so an estimate will do."""
    total = 0
    for gun in ship.guns:
        total += max(battle.least_damage, gun.damage - enemy.armor) * (7 - gun.hits_on)
    return kit.HUNDREDTHS * total // 6


def shoot(table: kit.Table, battle: Battle, ship: Ship, gun: Gun, target: Ship) -> int:
    """One shot. The odds, the simulator and the referee all run this one function."""
    damage = 0
    if table.reaches(6, gun.hits_on):
        damage = max(battle.least_damage, gun.damage - target.armor)
    target.hull -= damage
    battle.attacks += 1
    table.tell(Fired(ship, gun, target, damage))
    return damage


def play_round(table: kit.Table, battle: Battle) -> None:
    kit.plan_targets(battle, expected_damage)
    for ship in battle.ships:
        target = kit.choose_target(table, battle, ship)
        if target is not None:
            for gun in ship.guns:
                shoot(table, battle, ship, gun, target)
    kit.count_losses(table, battle)


def shots(battle: Battle, ship: Ship, target: Ship) -> list[kit.Shot]:
    """The attacks that `odds` works out."""
    fire = partial(shoot, battle=battle, ship=ship, target=target)
    return [
        kit.Shot(gun.name, partial(fire, gun=gun), ship.guns.count(gun))
        for gun in dict.fromkeys(ship.guns)
    ]


def narrate(event: Fired, scene: kit.Scene) -> str:
    result = f"{event.damage} damage" if event.damage else "no damage"
    gun = f"{scene.name(event.ship)}'s {event.gun.name}"
    return f"{gun} fires on {scene.name(event.target)}{scene.dice}: {result}."
