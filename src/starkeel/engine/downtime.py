"""One activity between battles, for some of a fleet's ships."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from starkeel.core.assumptions import Assumption, track_assumptions
from starkeel.core.campaign.downtime import Activity, ActivityForecast, ActivityResult, Downtime
from starkeel.core.dice import Table
from starkeel.core.errors import Refused, Remedy
from starkeel.core.fields import Values, read_table
from starkeel.core.ships.fleet import Berth, Fleet
from starkeel.core.text.words import match_name
from starkeel.engine.dice_tables import Seeded, seed_or_random


@dataclass(frozen=True)
class DowntimeResult:
    """A preview of an activity that rolls dice has no `outcome`. Only one that rolled the
    computer's has a `seed`.
    """

    activity: Activity
    forecast: ActivityForecast
    outcome: ActivityResult | None
    seed: int | None
    fleet: Fleet  # as it is afterwards
    rests_on: set[Assumption]


def downtime_of(fleet: Fleet) -> Downtime:
    system = fleet.rules.ruleset
    if not system.downtime:
        raise Refused(
            f"the {system.id} rules have no trips or repairs for a fleet file. "
            "Its lines can be edited."
        )
    described: Downtime = system.module(system.downtime).DOWNTIME
    return described


def choose_ships(fleet: Fleet, names: Sequence[str]) -> list[Berth]:
    """With no names, all of the ships."""
    known = [berth.name for berth in fleet.berths]
    wanted = {match_name(name, known, "ship") for name in names}
    return [berth for berth in fleet.berths if not wanted or berth.name in wanted]


def carry_out_activity(
    fleet: Fleet,
    name: str,
    typed: Values,
    *,
    ships: Sequence[str] = (),
    seed: int | None = None,
    preview: bool = False,
    risk_lives: bool = False,
    real_dice: Table | None = None,
) -> DowntimeResult:
    activities = {activity.name: activity for activity in downtime_of(fleet).activities}
    activity = activities[match_name(name, activities, "activity")]
    berths = choose_ships(fleet, ships)
    seed = seed_or_random(seed)
    values = read_table(activity.fields, typed)
    with track_assumptions() as consulted:
        forecast = activity.forecast(berths, values)
        if forecast.dangers and not preview and not risk_lives:
            raise Refused(
                "\n".join([*forecast.dangers, "Nothing is changed."]),
                remedy=Remedy("To go ahead", {"risk_lives": True}),
            )
        outcome = None
        if not (preview and activity.rolls):
            outcome = activity.carry_out(real_dice or Seeded(seed), berths, values)
    changed = outcome.berths if outcome else ()
    now = {berth.name: berth for berth in changed}
    after = replace(fleet, berths=[now.get(berth.name, berth) for berth in fleet.berths])
    is_seeded = outcome and activity.rolls and not real_dice
    return DowntimeResult(
        activity, forecast, outcome, seed if is_seeded else None, after, consulted
    )
