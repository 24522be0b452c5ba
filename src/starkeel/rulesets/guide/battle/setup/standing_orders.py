"""The orders that a ship follows for a whole battle."""

import dataclasses
from collections.abc import Sequence

from starkeel.kit import RETREAT_AT, TARGET, Values, Whole, choice_of, enum_member
from starkeel.rulesets.guide.battle.specs import Engage, Ramming
from starkeel.rulesets.guide.battle.state import Module
from starkeel.rulesets.guide.catalog import Role, Slot
from starkeel.rulesets.guide.design.parts import FittedPart

STANDING_ORDERS = (
    TARGET,
    RETREAT_AT,
    dataclasses.replace(
        choice_of(
            Engage, "engage", "what weapons and fighters go for, given the choice", Engage.EITHER
        ),
        options=["either", "ships", "fighters"],
    ),
    choice_of(Ramming, "ram", "when to ram; with a ram, only where it pays", Ramming.WITH_A_RAM),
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
USUAL_RETREAT_AT = 25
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


def retreat_hull(orders: Values, parts: Sequence[FittedPart], full_hull: int) -> int:
    """The hull at which a ship leaves. Unless told to, only one with a Combat Engine does."""
    per_cent: int | None = orders["retreat_at"]
    if per_cent is None:
        has_combat_engine = any(line.part.charge is not None for line in parts)
        per_cent = USUAL_RETREAT_AT if has_combat_engine else 0
    return full_hull * per_cent // 100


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
