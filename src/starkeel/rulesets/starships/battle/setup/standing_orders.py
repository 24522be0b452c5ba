"""The standing orders that a design or a fleet can give."""

from collections.abc import Sequence

from starkeel.kit import RETREAT_AT, TARGET, Choice, Flag, Priority, Values, enum_member
from starkeel.rulesets.starships.battle.figures import Band, Build, StandingOrders
from starkeel.rulesets.starships.battle.scales import NOT_GIVEN, POINT_BLANK, PRIMARY_SENSOR
from starkeel.rulesets.starships.catalog import ShipClass

RANGES = ["boarding", "point blank", "close", "medium", "long", "bombardment", "primary sensor"]
EVASIONS = ["none", "mild", "severe", "extreme"]
JUMP_AT = 25  # per cent of the hull, unless `retreat_at` is given
STANDING_ORDERS = (
    TARGET,
    RETREAT_AT,
    Choice("range", "the range to make for", options=RANGES[:-1], default=None),
    Choice("evade", "evasive maneuvers to fly whenever it can", options=EVASIONS, default=None),
    Flag("strafe", "always strafe a ship that is large enough, or never", default=None),
    Flag("ram", "ram at point blank", default=False),
    Flag("wing", "let fighters of one design fly in pairs", default=True),
)


def best_range(bands: Sequence[Band], nearest: int) -> int:
    """The band, from `nearest` outward, at which all weapons fire with the best modifier."""

    def merit(band: int) -> tuple[bool, bool, int]:
        return bands[band].fires, not bands[band].limited, bands[band].modifier

    return max(range(nearest, PRIMARY_SENSOR), key=merit)


def read_standing_orders(orders: Values, build: Build, hull: int) -> StandingOrders:
    if orders["range"]:
        band = RANGES.index(orders["range"])
    elif orders["ram"]:
        band = POINT_BLANK
    else:
        band = best_range(build.bands, POINT_BLANK)
    retreat_at = orders["retreat_at"]
    jump_at = JUMP_AT if retreat_at is None else retreat_at
    return StandingOrders(
        priority=enum_member(Priority, orders["target"]),
        range=band,
        retreat_hull=hull * retreat_at // 100 if retreat_at else -1,
        jump_hull=hull * jump_at // 100,
        evade=EVASIONS.index(orders["evade"]) if orders["evade"] else NOT_GIVEN,
        strafe=NOT_GIVEN if orders["strafe"] is None else int(orders["strafe"]),
        rams=orders["ram"],
        wings=orders["wing"] and build.ship_class == ShipClass.FIGHTER,
    )
