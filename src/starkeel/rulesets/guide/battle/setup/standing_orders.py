"""The orders that a ship follows for a whole battle."""

from collections.abc import Sequence

from starkeel.kit import Choice, Flag, Values, Whole, choice_of, common_orders, enum_member
from starkeel.rulesets.guide.battle.specs import Ramming
from starkeel.rulesets.guide.battle.state import Module
from starkeel.rulesets.guide.catalog import Role, Slot
from starkeel.rulesets.guide.design.parts import FittedPart

WEAPON_TYPES = ["chemical", "laser", "missile", "plasma", "projectile"]
WEAPON_LINES = [f"Weapon{number}" for number in range(1, 10)]
MOST_WEAPONS = 60  # that an order can name, since each takes a bit of one word

STANDING_ORDERS = (
    *common_orders(
        hold="stand its ground: neither ram nor leave, unless another order says so",
        escort="a friend whose attackers it goes for, and with which it leaves",
        screen="a friend that it stays with, going for fighters and then for its attackers",
        keep_together="attack the same enemy as the others that have this order",
        leash=None,
    ),
    Choice(
        "weapon",
        "the one to fire while it works, by its type or its line on the record sheet",
        options=[*WEAPON_TYPES, *WEAPON_LINES],
        default=None,
    ),
    Choice(
        "engage",
        "what weapons and fighters go for, given the choice",
        options=["either", "ships", "fighters"],
        default=None,
    ),
    Choice(
        "fighters_at",
        "what its fighters go for, if not the same",
        options=["ships", "fighters"],
        default=None,
    ),
    Flag("deploy", "deploy its fighters, jammers too, at once; if false, never", default=None),
    Flag("decoy", "deploy a decoy whenever it is fired on; if false, never", default=None),
    choice_of(Ramming, "ram", "when to ram; with a ram, only where it pays"),
    Whole(
        "cloak_at",
        "cloak with this per cent of the hull left",
        high=100,
        usual=range(0, 81, 20),
        default=None,
    ),
    choice_of(Slot, "sacrifice", "the kind of system to disable first when the Core is damaged"),
)

# Per cent of the hull left, where the standing orders do not say
USUAL_ESCAPE_AT = 25
USUAL_CLOAK_AT = 40

SACRIFICE_ORDER = (
    Slot.CARGO,
    Slot.SENSOR,
    Slot.MISC,
    Slot.FTL,
    Slot.DEFENSE,
    Slot.WEAPON,
    Slot.LIFE_SUPPORT,
)


def escape_hull(parts: Sequence[FittedPart], full_hull: int) -> int:
    """The hull at which a ship gives up a losing fight. Only a Combat Engine is quick enough."""
    has_combat_engine = any(line.part.charge is not None for line in parts)
    return full_hull * USUAL_ESCAPE_AT // 100 if has_combat_engine else 0


def chosen_weapons(orders: Values, modules: Sequence[Module]) -> int:
    """A bit for each of the ship's weapons that its orders name."""
    weapons = [module.fitting for module in modules if module.fitting.attacks]
    bits = 0
    for place, weapon in enumerate(weapons[:MOST_WEAPONS]):
        if orders["weapon"] in (weapon.type, weapon.label):
            bits |= 1 << place
    return bits


def cloak_hull(orders: Values, full_hull: int) -> int:
    """The hull at which a ship cloaks."""
    per_cent: int = USUAL_CLOAK_AT if orders["cloak_at"] is None else orders["cloak_at"]
    return full_hull * per_cent // 100


def spares(orders: Values, modules: Sequence[Module]) -> tuple[Module, ...]:
    """The systems in the order in which they are disabled for the Core.

    What a battle needs least goes first, and life support last.
    """
    chosen_slot = enum_member(Slot, orders["sacrifice"]) if orders["sacrifice"] else None

    def importance(module: Module) -> tuple[bool, bool, bool, int, int]:
        fitting = module.fitting
        only_for_the_map = (
            module.output.halts > 0 or module.output.far_rating > module.output.rating
        )
        return (
            fitting.slot != chosen_slot,
            not only_for_the_map,
            fitting.role == Role.AI,
            SACRIFICE_ORDER.index(fitting.slot),
            fitting.level,
        )

    systems = [module for module in modules if module.fitting.role != Role.CORE]
    return tuple(sorted(systems, key=importance))
