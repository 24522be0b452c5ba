"""Repairs that the crew make themselves, by the engineer's checks of a battle. They cost time."""

from collections.abc import Sequence

from starkeel.kit import Berth, Dice, Refused, Table, Values, Whole, count_of, percent
from starkeel.kit.campaign import ActivityForecast, ActivityResult
from starkeel.kit.crew import RollPrompt
from starkeel.rulesets.starships.actions import Station
from starkeel.rulesets.starships.catalog import ActionRow, Skill
from starkeel.rulesets.starships.downtime import life_support, maintenance
from starkeel.rulesets.starships.downtime.common import (
    MODIFIER,
    best_at,
    chance_to_pass,
    duration,
    roll_check,
    with_placement,
)

FIELDS = (Whole("hours", "how long the work takes", low=1, high=10_000, default=8), MODIFIER)


def fixable_hull(berth: Berth) -> int:
    """No more can be mended at one go than in one battle."""
    most: int = berth.design.evaluation["hull"] * berth.design.rules.ruling("hull_repairs") // 100
    lost: int = berth.placement["hull_lost"]
    return min(most, lost)


def jobs(berth: Berth) -> dict[str, ActionRow]:
    """Each thing that the crew could mend, with the action that mends it."""
    if not berth.placement["people_aboard"]:
        return {}
    rules = berth.design.rules
    found = {name: rules.row(ActionRow, "jury rig") for name in maintenance.damaged_systems(berth)}
    if fixable_hull(berth):
        found["hull"] = rules.row(ActionRow, "fix hull")
    return found


def engineer(berth: Berth, values: Values) -> tuple[str, int]:
    name, skill = best_at([berth], Station.ENGINEER, Skill.REPAIR)
    return name, skill + values["modifier"]


def forecast(berths: Sequence[Berth], values: Values) -> ActivityForecast:
    lines = []
    for berth in berths:
        name, bonus = engineer(berth, values)
        for thing, action in jobs(berth).items():
            chance = percent(chance_to_pass(bonus, action.dc))
            lines.append(
                f"{name} rolls Repair {bonus:+} against DC {action.dc} for the {thing}: {chance}."
            )
    if not lines:
        raise Refused("there is no damage that the crew could mend")
    return ActivityForecast(lines, life_support.dangers(berths, values["hours"], values["hours"]))


def mend(table: Table, berths: Sequence[Berth], values: Values) -> ActivityResult:
    hours = values["hours"]
    lines = []
    after = []
    for berth in berths:
        mended = berth
        for thing, action in jobs(berth).items():
            mended, line = try_to_mend(table, mended, values, thing, action)
            lines.append(line)
        after.append(mended)
    lines += [*life_support.deaths(after, hours), f"The work ends after {duration(hours)}."]
    after = [life_support.pass_time(berth, hours) for berth in after]
    return ActivityResult(after, lines, hours=hours)


def try_to_mend(
    table: Table, berth: Berth, values: Values, thing: str, action: ActionRow
) -> tuple[Berth, str]:
    """The ship after one check, and what happened."""
    name, bonus = engineer(berth, values)
    passes, roll = roll_check(table, name, f"Repair check for the {thing}", bonus, action.dc)
    line = f"{name} works on the {thing}: {roll}"
    if not passes:
        return berth, f"{line}, fails."
    if thing != "hull":
        return maintenance.make_repairs(berth, [thing]), f"{line}, mended."

    dice = Dice(action.effect, 6)
    table.announce(RollPrompt(name, "hull fixed", dice))
    faces = [table.face(dice.sides) for _ in range(dice.count)]
    fixed = min(sum(faces), fixable_hull(berth))
    mended = with_placement(berth, {"hull_lost": berth.placement["hull_lost"] - fixed})
    return (
        mended,
        f"{line}, {count_of(fixed, 'point')} fixed [{dice}: {' '.join(map(str, faces))}].",
    )
