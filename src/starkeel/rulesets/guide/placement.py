"""A ship's present state, as a line of a fleet gives it."""

import itertools
from collections import Counter
from collections.abc import Sequence

from starkeel.kit import (
    HULL_LOST,
    Choice,
    Design,
    Field,
    Flag,
    Refused,
    Several,
    Values,
    Whole,
    hull_condition,
    lose_hull,
    optional_group,
)
from starkeel.rulesets.guide.catalog import Role
from starkeel.rulesets.guide.condition import aboard, as_damaged, marks_below, review
from starkeel.rulesets.guide.damage import owed_to_core
from starkeel.rulesets.guide.design import fitted, in_role
from starkeel.rulesets.guide.fittings import labelled
from starkeel.rulesets.guide.state import Ship

MOST_LISTED = 200  # modules that can be named one by one: far more than any Core holds


def placement(design: Design) -> Sequence[Field]:
    parts = fitted(design)
    modules = list(itertools.islice(labelled(parts), MOST_LISTED))
    damage = [Whole(label, line.title, high=line.part.level, default=0) for label, line in modules]
    systems = Choice(
        "shut_down", options=[label for label, line in modules if line.part.role != Role.CORE]
    )
    lost = [Whole(line.title, high=line.copies, default=0) for line in in_role(parts, Role.FIGHTER)]
    return [
        Whole(
            "built_hull",
            "its full hull, if the empire's traits have changed since",
            low=1,
            default=None,
        ),
        HULL_LOST,
        optional_group("damage", "points on each module, by its line on the record sheet", damage),
        Several(
            "shut_down",
            "the systems disabled by damage to the Core",
            each=systems,
            unordered=True,
            default=(),
        ),
        Whole("crew", "how many are aboard; the maximum if left out", default=None),
        Whole("passengers", "how many are aboard", default=0),
        Whole("cargo", "units aboard", default=0),
        Whole("supply", "years left; its range if left out", default=None),
        optional_group("fighters_lost", "how many of each kind are gone", lost),
        Flag(
            "interdicting",
            "it is caught running an interdictor, and can only defend",
            default=False,
        ),
    ]


def condition(ship: Ship) -> Values:
    """Fighters that are only hurt are repaired aboard."""
    lost = Counter(fighter.craft.title for fighter in ship.fighters if fighter.hull <= 0)
    modules = ship.modules[:MOST_LISTED]
    return {
        **hull_condition(ship),
        "damage": {module.fitting.label: module.damage for module in modules},
        "shut_down": tuple(
            sorted(m.fitting.label for m in modules if m.shut_down and m.fitting.role != Role.CORE)
        ),
        "crew": ship.crew,
        "passengers": aboard(ship, "passengers"),
        "cargo": aboard(ship, "cargo"),
        "fighters_lost": {
            fighter.craft.title: lost[fighter.craft.title] for fighter in ship.fighters
        },
        "interdicting": False,
    }


def place(ship: Ship, name: str, values: Values) -> None:
    """Bring a new ship to the state that these values describe."""
    lose_hull(ship, name, values)
    for module in ship.modules:
        module.sound -= values["damage"].get(module.fitting.label, 0)
        module.shut_down = module.fitting.label in values["shut_down"]
    lost = dict(values["fighters_lost"])
    for fighter in ship.fighters:
        if lost.get(fighter.craft.title):
            lost[fighter.craft.title] -= 1
            fighter.hull = 0
    ship.stowed = sum(fighter.hull > 0 for fighter in ship.fighters)
    review(ship)
    if ship.modules and ship.modules[0].fitting.role == Role.CORE:
        while system := owed_to_core(ship):
            system.shut_down = True
            review(ship)
        ship.marks_left = marks_below(ship) * ship.rulings.hull_marks
    for load in ("passengers", "cargo"):
        _stow(ship, name, load, values[load])


def _stow(ship: Ship, name: str, load: str, amount: int) -> None:
    """Fill the holds in the order of the record sheet."""
    left = amount
    for module in ship.modules if amount else ():
        setattr(module, load, min(left, getattr(as_damaged(module), load)))
        left -= getattr(module, load)
    if left:
        raise Refused(f"{name} has room for {amount - left:,} {load}, not {amount:,}.")
