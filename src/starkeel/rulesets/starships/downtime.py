"""From one battle to the next: trips, waiting, recharging, repairs and upkeep."""

from collections.abc import Sequence

from starkeel.kit import (
    Berth,
    Choice,
    Several,
    Table,
    Values,
    Whole,
    check_hull,
    format_value,
    join_words,
)
from starkeel.kit.campaign import Activity, ActivityForecast, ActivityResult, Charge, Downtime
from starkeel.rulesets.starships import hyperspace, life_support, maintenance
from starkeel.rulesets.starships.life_support import DAY, changed, duration

DAYS = Whole("days", "how long", low=1, high=10_000)
ONLY = Several(
    "only",
    "what to mend, if not everything",
    each=Choice("repair", options=maintenance.REPAIRS),
    default=(),
)


def forecast_waiting(berths: Sequence[Berth], values: Values) -> ActivityForecast:
    return ActivityForecast(
        dangers=life_support.dangers(berths, DAY * values["days"], DAY * values["days"])
    )


def wait(table: Table, berths: Sequence[Berth], values: Values) -> ActivityResult:
    hours = DAY * values["days"]
    lines = [*life_support.deaths(berths, hours), f"The wait ends after {duration(hours)}."]
    return ActivityResult(
        [life_support.after(berth, hours) for berth in berths], lines, hours=hours
    )


def recharge(table: Table, berths: Sequence[Berth], values: Values) -> ActivityResult:
    charges = [charge for berth in berths for charge in life_support.recharge_bill(berth)]
    return ActivityResult(
        [changed(berth, {"life_support_used": 0}) for berth in berths], charges=charges
    )


def repair(table: Table, berths: Sequence[Berth], values: Values) -> ActivityResult:
    wanted = values["only"] or maintenance.REPAIRS
    charges = [charge for berth in berths for charge in maintenance.repair_bill(berth, wanted)]
    return ActivityResult(
        [maintenance.repaired(berth, wanted) for berth in berths], charges=charges
    )


def upkeep(table: Table, berths: Sequence[Berth], values: Values) -> ActivityResult:
    charges = [charge for berth in berths for charge in maintenance.upkeep_bill(berth)]
    return ActivityResult([changed(berth, {"hours_run": 0}) for berth in berths], charges=charges)


def total(bill: Sequence[Charge]) -> str:
    return format_value(sum(charge.price for charge in bill))


def status(berth: Berth) -> dict[str, str]:
    hull = berth.design.evaluation["hull"]
    check_hull(berth.name, hull, berth.placement["hull_lost"])
    return {
        "hull": f"{hull - berth.placement['hull_lost']:,} of {hull:,}",
        "damaged": join_words(maintenance.damaged(berth)) or "nothing",
        "life support": life_support.summary(berth),
        "recharge": total(life_support.recharge_bill(berth)),
        "repair": total(maintenance.repair_bill(berth)),
        "upkeep": total(maintenance.upkeep_bill(berth)),
    }


DOWNTIME = Downtime(
    activities=(
        Activity(
            "trip",
            "Jump through hyperspace.",
            hyperspace.travel,
            hyperspace.FIELDS,
            hyperspace.forecast,
            True,
        ),
        Activity(
            "wait", "Stay in space, on the ship's life support.", wait, [DAYS], forecast_waiting
        ),
        Activity("recharge", "Fill the life support.", recharge),
        Activity("repair", "Mend the hull and systems, and replace ammunition.", repair, [ONLY]),
        Activity("upkeep", "Pay for the hours run since the last upkeep.", upkeep),
    ),
    status=status,
)
