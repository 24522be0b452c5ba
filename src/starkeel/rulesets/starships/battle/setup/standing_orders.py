"""The standing orders that a design or a fleet can give."""

from starkeel.kit import Answer, Choice, Flag, Values, common_orders, enum_member
from starkeel.rulesets.starships.battle.figures import Build, ShieldDuty, StandingOrders
from starkeel.rulesets.starships.battle.scales import NOT_GIVEN, POINT_BLANK, RANGES
from starkeel.rulesets.starships.catalog import ShipClass

SPEEDS = ["stationary", "docking", "cruising", "attack", "ramming"]
EVASIONS = ["none", "mild", "severe", "extreme"]
JUMP_AT = 25  # per cent of the hull, unless `retreat_at` is given
STANDING_ORDERS = (
    *common_orders(
        hold="hold every range, and neither chase nor run",
        escort="a friend: fire at its attackers, from its range",
        screen="a friend: fire at its attackers, from nearer than it is",
        keep_together="close no more than one band ahead of the friend that is farthest back",
        leash="the most rounds to spend closing on the enemy",
    ),
    Choice("range", "the range to make for", options=RANGES[:-1], default=None),
    Choice("speed", "the speed to fly at, if it can reach it", options=SPEEDS[1:], default=None),
    Choice("evade", "evasive maneuvers to fly whenever it can", options=EVASIONS, default=None),
    Flag("dogfight", "always start a dogfight at point blank, or never", default=None),
    Flag("strafe", "always strafe a ship that is large enough, or never", default=None),
    Flag("ram", "always ram at point blank, or never", default=None),
    Flag("wing", "whether fighters of one design fly in pairs", default=None),
    Choice("shields", "what to do first with them", options=["angle", "restore"], default=None),
    Choice(
        "scan_for", "what a scan of a target adds to", options=["attack", "damage"], default=None
    ),
)


def position_in(names: list[str], name: str | None) -> int:
    return NOT_GIVEN if name is None else names.index(name)


def read_standing_orders(orders: Values, build: Build, hull: int) -> StandingOrders:
    # Ramming and dogfighting take a ship to point blank, unless it is given another range.
    band = position_in(RANGES, orders["range"])
    if band == NOT_GIVEN and (orders["ram"] or (orders["dogfight"] and build.dogfights)):
        band = POINT_BLANK

    jump_at = JUMP_AT if orders["retreat_at"] is None else orders["retreat_at"]
    return StandingOrders.read(
        orders,
        hull,
        range=band,
        jump_hull=hull * jump_at // 100,
        speed=position_in(SPEEDS, orders["speed"]),
        evade=position_in(EVASIONS, orders["evade"]),
        dogfight=Answer.of(orders["dogfight"]),
        strafe=NOT_GIVEN if orders["strafe"] is None else int(orders["strafe"]),
        rams=bool(orders["ram"]),
        may_ram=orders["ram"] is None,
        wings=orders["wing"] is not False and build.ship_class == ShipClass.FIGHTER,
        always_wings=bool(orders["wing"]),
        shields=enum_member(ShieldDuty, orders["shields"] or "as needed"),
        scans_for_damage=orders["scan_for"] == "damage",
    )
