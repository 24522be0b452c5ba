"""The catalogue's tables and the rulings in force, as a battle holds them."""

import dataclasses
from collections.abc import Mapping, Sequence

from starkeel.kit import Rules, as_words, memoized
from starkeel.rulesets.starships.actions import Action
from starkeel.rulesets.starships.battle.figures import (
    ActionFigures,
    Band,
    Effects,
    Evasion,
    Rulings,
    ShieldRecovery,
    Speed,
)
from starkeel.rulesets.starships.battle.ship import HALVES, Ship
from starkeel.rulesets.starships.catalog import (
    ActionRow,
    ActionTime,
    EvasionLevel,
    Range,
    ShieldRestoration,
    ShipClass,
    Skill,
    SpeedClass,
    class_column,
    standard_rows,
)

NO_EVASION = Evasion("none")
HALVES_TAKEN = {
    ActionTime.FREE: 0,
    ActionTime.MOVE: 1,
    ActionTime.STANDARD: 1,
    ActionTime.FULL: HALVES,
}


@memoized
def bands_of(rules: Rules, ship_class: ShipClass) -> tuple[Band, ...]:
    bands = []
    for row in standard_rows(rules, Range):
        modifier = getattr(row, class_column(ship_class))
        fires = modifier is not None
        bands.append(Band(row.name.lower(), fires, row.limits(ship_class), modifier or 0))
    return tuple(bands)


@memoized
def recoveries_of(rules: Rules, ship_class: ShipClass) -> tuple[ShieldRecovery, ...]:
    rows = sorted(rules.rows(ShieldRestoration), key=lambda row: row.result)
    return tuple(ShieldRecovery(row.result, getattr(row, class_column(ship_class))) for row in rows)


@memoized
def speeds_of(rules: Rules) -> tuple[Speed, ...]:
    speeds = []
    for rank, row in enumerate(standard_rows(rules, SpeedClass)):
        name = row.name.lower().removesuffix(" speed")
        speeds.append(Speed(name, rank, row.defense, row.control))
    return tuple(speeds)


@memoized
def evasions_of(rules: Rules) -> tuple[Evasion, ...]:
    evasions = [NO_EVASION]
    for row in standard_rows(rules, EvasionLevel):
        evasions.append(Evasion(row.name.lower(), row.dc, row.dodge, row.attack, row.pilot))
    return tuple(evasions)


@memoized
def action_rows(rules: Rules) -> Mapping[Action, ActionRow]:
    # Results name the rows that a house rule changes. One ruling stands for all the others.
    for name in rules.house.get(ActionRow.section, ()):
        rules.row(ActionRow, name)
    rules.ruling("station_actions")

    rows = {row.name: row for row in rules.rows(ActionRow)}
    return {action: rows[as_words(action.name)] for action in Action}


@memoized
def action_figures(rules: Rules) -> tuple[ActionFigures, ...]:
    return tuple(
        ActionFigures(
            halves=HALVES_TAKEN[row.takes],
            major=row.takes >= ActionTime.STANDARD,
            skill=row.skill or Skill.PILOT,
            system=row.system,
            dc=row.dc,
            effect=row.effect,
        )
        for row in action_rows(rules).values()
    )


@memoized
def effects_of(rules: Rules) -> Effects:
    rows = action_rows(rules)
    names = [each.name for each in dataclasses.fields(Effects)]
    return Effects(**{name: rows[Action[name.upper()]].effect for name in names})


def may_choose_to_ram(ship: Ship) -> bool:
    return ship.standing_orders.may_ram and ship.can_move and bool(ship.mounts)


def rulings_of(rules: Rules, ships: Sequence[Ship]) -> Rulings:
    # Results name only the rulings that could matter to these ships.
    any_with_two_front = any(len(ship.front_mounts) > 1 for ship in ships)
    any_concealed = any(mount.concealed for ship in ships for mount in ship.mounts)
    any_dogfight = sum(ship.build.pursuable for ship in ships) > 1
    any_rammer = any(ship.standing_orders.rams or may_choose_to_ram(ship) for ship in ships)
    any_shields = any(ship.build.full_shields for ship in ships)
    any_stationary = any(not ship.is_moving for ship in ships)

    system_damage = rules.ruling("system_damage")
    return Rulings(
        speeds=speeds_of(rules),
        evasions=evasions_of(rules),
        base_defense=rules.ruling("base_defense"),
        range_by_target=rules.chose("range_modifier", "target"),
        evades_apart=rules.chose("action_list", "list"),
        initiative_each_round=rules.chose("initiative", "each_round"),
        speed_always_counts=rules.chose("speed_bonus", "always"),
        fires_all_forward=rules.chose("forward_fire", "all", matters=any_with_two_front),
        effect_rounds=rules.ruling("effect_rounds"),
        surprise=rules.ruling("surprise", matters=any_concealed),
        damage_share=system_damage["share"],
        damage_penalty=system_damage["penalty"],
        crash_dice=rules.ruling("crash_dice", matters=any_dogfight),
        ram_die=rules.ruling("ram_die", matters=any_rammer),
        rounds_per_minute=rules.ruling("rounds_per_minute", matters=any_shields),
        stationary_has_control=rules.chose("stationary_control", "zero", matters=any_stationary),
        limited_share=rules.ruling("limited", matters=False),
    )
