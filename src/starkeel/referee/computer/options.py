"""The standing orders that the computer tries: those that the rules suggest for any battle, and
some that suit only this moment.
"""

import math
from collections.abc import Sequence

from starkeel.core.ruleset import PlanOptions
from starkeel.engine.planning.squadrons import options_for, with_objectives
from starkeel.referee.computer.belief import Belief
from starkeel.referee.computer.knowledge import OwnShip

MOST_TARGETS = 3
# Each is a bearing in degrees, and a distance in rounds of flight.
MOVES = (
    *((bearing, 1) for bearing in (0, 180, 90, 270, 45, 225, 135, 315)),
    *((bearing, 3) for bearing in (90, 270)),
    *((bearing, 0.4) for bearing in (0, 180)),
)


def orders_to_try(ships: Sequence[OwnShip], belief: Belief) -> PlanOptions:
    berth = ships[0].filed
    options = dict(options_for(berth.design.rules, berth, belief.enemies))
    unset = {key for key, value in berth.orders.items() if value is None}
    if "retreat_at" in options:
        options["retreat_at"] = [0]  # never, since it has come to fight
    if "target_ship" in unset and len(belief.enemies) > 1 and (names := _most_damaged(belief)):
        options["target_ship"] = [*names, *options.get("target_ship", ())]
    if "waypoints" in unset and (moves := _moves(ships)):
        options["waypoints"] = moves
    return with_objectives(options, berth, belief.battle, ships[0].ship)


def _most_damaged(belief: Belief) -> list[str]:
    targets = [ship for ship in belief.identified if ship.fighting and not ship.auxiliary]
    targets.sort(key=lambda ship: ship.hull / max(1, ship.full_hull))
    return [ship.name for ship in targets[:MOST_TARGETS]]


def _moves(ships: Sequence[OwnShip]) -> list[str]:
    """Points near the middle ship of a squadron. From there, it would fight on as before."""
    ship = ships[len(ships) // 2].ship
    place = {line.field.key: line.value for line in ship.position_lines()}
    if not ship.fighting or not place.get("speed"):
        return []
    points = []
    for bearing, rounds in MOVES:
        distance = rounds * place["speed"]
        x = place["x"] + int(distance * math.cos(math.radians(bearing)))
        y = place["y"] + int(distance * math.sin(math.radians(bearing)))
        points.append(f"({x}, {y})")
    return list(dict.fromkeys(points))
