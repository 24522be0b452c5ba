"""The standing orders that are worth trying for a class of ship, the likeliest first."""

from collections.abc import Sequence

from starkeel.kit import Berth, Rules
from starkeel.rulesets.starships.battle.rules.strafing import is_large_enough
from starkeel.rulesets.starships.battle.scales import DOCKING, RANGES, STATIONARY
from starkeel.rulesets.starships.battle.setup.launch import launch
from starkeel.rulesets.starships.battle.setup.standing_orders import SPEEDS
from starkeel.rulesets.starships.battle.ship import Ship
from starkeel.rulesets.starships.catalog import ShipClass

LIKELY_RANGES = ["long", "point blank", "medium", "boarding", "bombardment", "close"]


def plan_options(rules: Rules, berth: Berth, enemies: Sequence[Berth]) -> dict[str, list[object]]:
    ship = launch(berth, sample=True)
    classes = {id(enemy.design): enemy for enemy in enemies}.values()
    foes = [launch(enemy, sample=True) for enemy in classes]

    options: dict[str, list[object]] = {}
    if len(foes) > 1:
        options["target_ship"] = list(dict.fromkeys(enemy.design.name for enemy in classes))
        options["target"] = ["largest", "smallest", "weakest", "nearest"]
    if ship.can_move:
        options |= flying_options(ship, foes)
    if ship.build.drives or not ship.mounts:
        options["retreat_at"] = [0]
    if ship.build.full_shields:
        options["shields"] = ["restore", "angle"]
    return options


def flying_options(ship: Ship, foes: Sequence[Ship]) -> dict[str, list[object]]:
    def anyone_fires(name: str) -> bool:
        return any(each.build.bands[RANGES.index(name)].fires for each in (ship, *foes))

    options: dict[str, list[object]] = {
        "range": [name for name in LIKELY_RANGES if anyone_fires(name)],
        "ram": [True, False],
        "hold": [True],
        "evade": ["none", "severe", "mild", "extreme"],
    }
    if ship.build.top_speed > DOCKING:
        options["speed"] = [SPEEDS[rank] for rank in range(ship.build.top_speed, STATIONARY, -1)]
    if ship.build.dogfights and any(foe.build.pursuable for foe in foes):
        options["dogfight"] = [True, False]
    if ship.front_mounts and any(is_large_enough(ship, foe) for foe in foes):
        options["strafe"] = [True, False]
    if ship.build.ship_class == ShipClass.FIGHTER:
        options["wing"] = [False]
    return options
