"""For rule systems whose ships move on a plane. These names stay from release to release.

Subclass `PlaneShip` and `PlaneBattle`. In `muster`, call `make_formations` and `make_battlefield`,
and give each ship its ranges with `update_ranges`. Use `line_up` as `begin`. A round then goes:

1. `find_nearest_enemies` brings `battle.fighting_ships` up to date.
2. Each ship calls `choose_ship_target` and `plan_move`.
3. `move_all` makes the moves.
4. Each gun fires at the enemy that `choose_gun_target` gives it.
5. `remove_if_lost` takes away each ship that is destroyed or has escaped.
"""

from starkeel.core.plane.carriers import (
    ABOARD,
    LAUNCH,
    find_carrier,
    follow_carrier,
    land,
    take_off,
)
from starkeel.core.plane.events import Docked, Launched, Redirected
from starkeel.core.plane.geometry import MAX_DISTANCE
from starkeel.core.plane.movement import (
    backing_speed,
    head_for,
    hold_position,
    leave_battle,
    move_all,
    remove_if_lost,
)
from starkeel.core.plane.nearest import find_nearest_enemies, nearest_enemy_where
from starkeel.core.plane.orders import give_move_orders, move_order_form
from starkeel.core.plane.setup import line_up, make_battlefield, make_formations, may_any_retreat
from starkeel.core.plane.state import STANDING_ORDERS, PlaneBattle, PlaneShip, StandingOrders
from starkeel.core.plane.steering import (
    chase,
    is_free_to_move,
    plan_move,
    update_ranges,
    wants_to_retreat,
)
from starkeel.core.plane.story import narrate_craft
from starkeel.core.plane.targeting import choose_gun_target, choose_ship_target, target_in_range
from starkeel.core.plane.view import movement_facts, position

__all__ = [
    "ABOARD",
    "LAUNCH",
    "MAX_DISTANCE",
    "STANDING_ORDERS",
    "Docked",
    "Launched",
    "PlaneBattle",
    "PlaneShip",
    "Redirected",
    "StandingOrders",
    "backing_speed",
    "chase",
    "choose_gun_target",
    "choose_ship_target",
    "find_carrier",
    "find_nearest_enemies",
    "follow_carrier",
    "give_move_orders",
    "head_for",
    "hold_position",
    "is_free_to_move",
    "land",
    "leave_battle",
    "line_up",
    "make_battlefield",
    "make_formations",
    "may_any_retreat",
    "move_all",
    "move_order_form",
    "movement_facts",
    "narrate_craft",
    "nearest_enemy_where",
    "plan_move",
    "position",
    "remove_if_lost",
    "take_off",
    "target_in_range",
    "update_ranges",
    "wants_to_retreat",
]
