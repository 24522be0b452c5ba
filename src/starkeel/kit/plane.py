"""For rule systems whose ships move on a plane: state, movement, targeting and orders."""

from starkeel.core.plane.carriers import (
    ABOARD,
    LAUNCH,
    Docked,
    Launched,
    carrier_named,
    land,
    rides_on,
    take_off,
)
from starkeel.core.plane.geometry import EDGE
from starkeel.core.plane.movement import backing_speed, count_loss, head_for, move_all, remove
from starkeel.core.plane.orders import give_helm, helm_form
from starkeel.core.plane.state import (
    STANDING_ORDERS,
    Doctrine,
    Mover,
    Plane,
    Redirected,
    ground_for,
    wings_of,
)
from starkeel.core.plane.story import narrate_craft
from starkeel.core.plane.survey import line_up, nearest_where, survey
from starkeel.core.plane.tactics import (
    chase,
    choose_prey,
    has_free_hand,
    is_settled,
    learn_ranges,
    pick_target,
    steer,
    target_in_range,
    wants_out,
)
from starkeel.core.plane.view import position, whereabouts

__all__ = [
    "ABOARD",
    "EDGE",
    "LAUNCH",
    "STANDING_ORDERS",
    "Docked",
    "Doctrine",
    "Launched",
    "Mover",
    "Plane",
    "Redirected",
    "backing_speed",
    "carrier_named",
    "chase",
    "choose_prey",
    "count_loss",
    "give_helm",
    "ground_for",
    "has_free_hand",
    "head_for",
    "helm_form",
    "is_settled",
    "land",
    "learn_ranges",
    "line_up",
    "move_all",
    "narrate_craft",
    "nearest_where",
    "pick_target",
    "position",
    "remove",
    "rides_on",
    "steer",
    "survey",
    "take_off",
    "target_in_range",
    "wants_out",
    "whereabouts",
    "wings_of",
]
