"""For rule systems whose ships move on a plane. These names stay from release to release.

Subclass `PlaneShip` and `PlaneBattle`. In `muster`, call `make_formations` and `make_battlefield`,
and give each ship its ranges with `update_ranges`. Use `line_up` as `begin`. A round then goes:

1. `assess_battle` notes how tough and how dangerous each ship is.
2. Each ship calls `choose_enemy` and `steer`.
3. `move_all` makes the moves.
4. Each gun fires at the enemy that `aim_gun` gives it, and calls `commit_damage`.
5. `remove_if_lost` takes away each ship that is destroyed or has escaped.
6. `call_off_if_idle` ends a battle that is going nowhere.

Tactics go by three functions of the rule system's, which use only what an enemy could know:

- `toughness_of(ship)` is the damage that would destroy the ship now.
- `damage_at(battle, ship, enemy, distance)` is the hundredths of damage that the ship can expect
  to do in an average round. It never rises with distance.
- `salvo_damage(battle, ship, gun, enemy)` is the hundredths that a gun can expect if it fires now,
  counting no hit as more than `enemy.toughness`. With 0 the gun does not fire at that enemy.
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
    remove_ship,
)
from starkeel.core.plane.nearest import find_nearest_enemies, nearest_enemy_where
from starkeel.core.plane.orders import give_move_orders, move_order_form
from starkeel.core.plane.places import Places
from starkeel.core.plane.setup import line_up, make_battlefield, make_formations, may_any_retreat
from starkeel.core.plane.standing_orders import (
    PLANE_ORDERS,
    StandingOrders,
    plane_plan_options,
)
from starkeel.core.plane.state import Battlefield, Formation, PlaneBattle, PlaneShip, StartLine
from starkeel.core.plane.story import narrate_craft, recap_craft
from starkeel.core.plane.tactics.assessment import assess_battle, threat_of
from starkeel.core.plane.tactics.fire_control import (
    aim_gun,
    choose_fire_target,
    commit_damage,
    damage_needed,
)
from starkeel.core.plane.tactics.ranges import update_ranges
from starkeel.core.plane.tactics.stalemate import call_off_if_idle
from starkeel.core.plane.tactics.steering import (
    chase,
    is_beaten,
    is_free_to_move,
    keep_between,
    steer,
    wants_to_retreat,
)
from starkeel.core.plane.tactics.targeting import choose_enemy, has_preference, target_in_range
from starkeel.core.plane.view import movement_facts, position

__all__ = [
    "ABOARD",
    "LAUNCH",
    "MAX_DISTANCE",
    "PLANE_ORDERS",
    "Battlefield",
    "Docked",
    "Formation",
    "Launched",
    "Places",
    "PlaneBattle",
    "PlaneShip",
    "Redirected",
    "StandingOrders",
    "StartLine",
    "aim_gun",
    "assess_battle",
    "backing_speed",
    "call_off_if_idle",
    "chase",
    "choose_enemy",
    "choose_fire_target",
    "commit_damage",
    "damage_needed",
    "find_carrier",
    "find_nearest_enemies",
    "follow_carrier",
    "give_move_orders",
    "has_preference",
    "head_for",
    "hold_position",
    "is_beaten",
    "is_free_to_move",
    "keep_between",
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
    "plane_plan_options",
    "position",
    "recap_craft",
    "remove_if_lost",
    "remove_ship",
    "steer",
    "take_off",
    "target_in_range",
    "threat_of",
    "update_ranges",
    "wants_to_retreat",
]
