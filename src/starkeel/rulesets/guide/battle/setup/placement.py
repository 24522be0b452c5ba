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
from starkeel.rulesets.guide.battle.condition import (
    aboard,
    damaged_output,
    marks_below,
    update_ship,
)
from starkeel.rulesets.guide.battle.damage import owed_to_core
from starkeel.rulesets.guide.battle.setup.modules import label_modules
from starkeel.rulesets.guide.battle.state import Ship
from starkeel.rulesets.guide.catalog import Role
from starkeel.rulesets.guide.design.parts import fitted_parts, in_role

MOST_LISTED = 200  # modules that can be named one by one: far more than any Core holds


def placement(design: Design) -> Sequence[Field]:
    parts = fitted_parts(design)
    modules = list(itertools.islice(label_modules(parts), MOST_LISTED))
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
    """The placement that brings a ship back as it is. Fighters that are only hurt are repaired."""
    lost = Counter(fighter.craft.title for fighter in ship.fighters if fighter.hull <= 0)
    titles = [fighter.craft.title for fighter in ship.fighters]
    modules = ship.modules[:MOST_LISTED]
    systems = [module for module in modules if module.fitting.role != Role.CORE]
    return {
        **hull_condition(ship),
        "damage": {module.fitting.label: module.damage for module in modules},
        "shut_down": tuple(sorted(module.fitting.label for module in systems if module.shut_down)),
        "crew": ship.crew,
        "passengers": aboard(ship, "passengers"),
        "cargo": aboard(ship, "cargo"),
        "fighters_lost": {title: lost[title] for title in titles},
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
    update_ship(ship)

    # A damaged Core takes its toll of the systems
    if ship.modules and ship.modules[0].fitting.role == Role.CORE:
        while system := owed_to_core(ship):
            system.shut_down = True
            update_ship(ship)
        if ship.rulings.hull_marks:
            ship.marks_left = marks_below(ship)

    for load in ("passengers", "cargo"):
        _stow(ship, name, load, values[load])


def _stow(ship: Ship, name: str, load: str, amount: int) -> None:
    """Fill the holds in the order of the record sheet."""
    if not amount:
        return
    left = amount
    for module in ship.modules:
        setattr(module, load, min(left, getattr(damaged_output(module), load)))
        left -= getattr(module, load)
    if left:
        raise Refused(f"{name} has room for {amount - left:,} {load}, not {amount:,}.")
