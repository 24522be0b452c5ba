"""The standing orders that are worth trying for one class of ship, when plans are searched."""

from collections.abc import Sequence

from starkeel.kit import Berth, Rules
from starkeel.rulesets.guide.battle.setup.muster import launch
from starkeel.rulesets.guide.battle.setup.standing_orders import WEAPON_LINES, WEAPON_TYPES
from starkeel.rulesets.guide.battle.state import Ship
from starkeel.rulesets.guide.catalog import Role
from starkeel.rulesets.guide.design.parts import fitted_parts, in_role

MOST_NAMED = 4  # classes of enemy that are tried as the target


def plan_options(rules: Rules, berth: Berth, enemies: Sequence[Berth]) -> dict[str, list[object]]:
    """Offer only what this ship can do, and what makes a difference against these enemies."""
    ship = launch(berth)
    classes = {enemy.design.name: enemy.design for enemy in enemies}
    faces_fighters = any(in_role(fitted_parts(each), Role.FIGHTER) for each in classes.values())
    options: dict[str, list[object]] = {}

    # What to attack, and with what
    if len(classes) > 1:
        dearest = sorted(classes, key=lambda name: (-classes[name].price, name))
        options["target_ship"] = [*dearest[:MOST_NAMED]]
    if len(enemies) > 1:
        options["target"] = ["weakest", "smallest", "largest", "nearest"]
    if ship.mobile:
        options["ram"] = ["always", "never"]
    weapons = weapon_choices(ship)
    if len(weapons) > 1:
        options["weapon"] = weapons
    if faces_fighters:
        options["engage"] = ["ships", "fighters"]

    # Its fighters and devices
    if ship.fighters:
        options["deploy"] = [True, False]
    if ship.fighters and faces_fighters:
        options["fighters_at"] = ["ships", "fighters"]
    if ship.cloak:
        options["cloak_at"] = [0, 60, 80]
    if ship.decoy_chance:
        options["decoy"] = [False, True]
    if ship.mobile:
        options["retreat_at"] = [0]
    if not ship.build.unused_slots:
        options["sacrifice"] = ["life support", "ftl", "misc"]
    return options


def weapon_choices(ship: Ship) -> list[object]:
    """One name for each different weapon: its type if that says which, or else its line."""
    weapons = {weapon.name: weapon.fitting for weapon in reversed(ship.weapons)}.values()
    types = [weapon.type for weapon in weapons]
    choices: list[object] = []
    for weapon in weapons:
        if weapon.type in WEAPON_TYPES and types.count(weapon.type) == 1:
            choices.append(weapon.type)
        elif weapon.label in WEAPON_LINES:
            choices.append(weapon.label)
    return choices
