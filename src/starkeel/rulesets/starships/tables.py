"""The tables and rulings in force, as a battle holds them."""

from collections.abc import Mapping, Sequence
from dataclasses import fields

from starkeel.kit import Rules, as_words, memoized
from starkeel.rulesets.starships import catalog, figures
from starkeel.rulesets.starships.actions import Action
from starkeel.rulesets.starships.catalog import Class, Skill, Takes, for_class, written
from starkeel.rulesets.starships.state import HALVES, STATIONARY, Ship

NO_EVASION = figures.Evasion("none")


@memoized
def bands_of(rules: Rules, ship_class: Class) -> tuple[figures.Band, ...]:
    bands = []
    for row in written(rules, catalog.Range):
        modifier = getattr(row, for_class(ship_class))
        limited = row.limited_from is not None and ship_class >= row.limited_from
        bands.append(figures.Band(row.name.lower(), modifier is not None, limited, modifier or 0))
    return tuple(bands)


@memoized
def recoveries_of(rules: Rules, ship_class: Class) -> tuple[figures.Recovery, ...]:
    rows = sorted(rules.rows(catalog.Restoring), key=lambda row: row.result)
    return tuple(figures.Recovery(row.result, getattr(row, for_class(ship_class))) for row in rows)


@memoized
def speeds_of(rules: Rules) -> tuple[figures.Speed, ...]:
    rows = written(rules, catalog.SpeedClass)
    return tuple(
        figures.Speed(row.name.lower().removesuffix(" speed"), rank, row.defense, row.control)
        for rank, row in enumerate(rows)
    )


@memoized
def evasions_of(rules: Rules) -> tuple[figures.Evasion, ...]:
    rows = written(rules, catalog.EvasionLevel)
    return NO_EVASION, *(
        figures.Evasion(row.name.lower(), row.dc, row.dodge, row.attack, row.pilot) for row in rows
    )


@memoized
def duties(rules: Rules) -> Mapping[Action, catalog.Duty]:
    """Browsed, and not relied on one by one: the ruling `station_actions` stands for them."""
    rows = {row.name: row for row in rules.rows(catalog.Duty)}
    for name in rules.house.get(catalog.Duty.section, ()):
        rules.row(catalog.Duty, name)
    rules.ruling("station_actions")
    return {action: rows[as_words(action.name)] for action in Action}


@memoized
def tasks_of(rules: Rules) -> tuple[figures.Task, ...]:
    rows = duties(rules)
    halves = {
        action: {Takes.FREE: 0, Takes.FULL: HALVES}.get(row.takes, 1)
        for action, row in rows.items()
    }
    major = {action: row.takes >= Takes.STANDARD for action, row in rows.items()}

    def fitting(left: int, major_used: bool) -> int:
        return sum(
            1 << action
            for action in Action
            if halves[action] <= left and not (major_used and major[action])
        )

    leaves = {
        used: tuple(fitting(left, used) for left in range(HALVES + 2)) for used in (False, True)
    }
    return tuple(
        figures.Task(
            halves=halves[action],
            major=major[action],
            leaves=leaves[major[action]],
            skill=row.skill or Skill.PILOT,
            system=row.system,
            dc=row.dc,
            effect=row.effect,
        )
        for action, row in rows.items()
    )


@memoized
def effects_of(rules: Rules) -> figures.Effects:
    return figures.Effects(
        *(duties(rules)[Action[each.name.upper()]].effect for each in fields(figures.Effects))
    )


def rulings_of(rules: Rules, ships: Sequence[Ship]) -> figures.Rulings:
    system_damage = rules.ruling("system_damage")
    any_stationary = any(ship.speed.rank == STATIONARY for ship in ships)
    return figures.Rulings(
        speeds=speeds_of(rules),
        evasions=evasions_of(rules),
        steady=NO_EVASION,
        base_defense=rules.ruling("base_defense"),
        range_by_target=rules.chose("range_modifier", "target"),
        evades_apart=rules.chose("action_list", "list"),
        initiative_each_round=rules.chose("initiative", "each_round"),
        speed_always_counts=rules.chose("speed_bonus", "always"),
        fires_all_forward=rules.chose(
            "forward_fire", "all", matters=any(len(ship.front) > 1 for ship in ships)
        ),
        effect_rounds=rules.ruling("effect_rounds"),
        surprise=rules.ruling(
            "surprise", matters=any(mount.concealed for ship in ships for mount in ship.mounts)
        ),
        damage_share=system_damage["share"],
        damage_penalty=system_damage["penalty"],
        crash_dice=rules.ruling(
            "crash_dice", matters=sum(ship.build.pursuable for ship in ships) > 1
        ),
        ram_die=rules.ruling("ram_die", matters=any(ship.doctrine.rams for ship in ships)),
        rounds_per_minute=rules.ruling(
            "rounds_per_minute", matters=any(ship.build.full_shields for ship in ships)
        ),
        stationary_has_control=rules.chose("stationary_control", "zero", matters=any_stationary),
    )
