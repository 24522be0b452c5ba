"""What a fleet can do between battles, and the state that its ships are in."""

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
from starkeel.rulesets.starships.downtime import (
    field_repairs,
    hyperspace,
    life_support,
    maintenance,
)
from starkeel.rulesets.starships.downtime.common import DAY, duration, with_placement

DAYS = Whole("days", "how long", low=1, high=10_000)
ONLY = Several(
    "only",
    "what to mend, if not everything",
    each=Choice("repair", options=maintenance.REPAIRS),
    default=(),
)


def forecast_waiting(berths: Sequence[Berth], values: Values) -> ActivityForecast:
    hours = DAY * values["days"]
    return ActivityForecast(dangers=life_support.dangers(berths, hours, hours))


def wait(table: Table, berths: Sequence[Berth], values: Values) -> ActivityResult:
    hours = DAY * values["days"]
    lines = [*life_support.deaths(berths, hours), f"The wait ends after {duration(hours)}."]
    after = [life_support.pass_time(berth, hours) for berth in berths]
    return ActivityResult(after, lines, hours=hours)


def recharge(table: Table, berths: Sequence[Berth], values: Values) -> ActivityResult:
    after = []
    charges = []
    for berth in berths:
        charges += life_support.recharge_bill(berth)
        after.append(with_placement(berth, {"life_support_used": 0}))
    return ActivityResult(after, charges=charges)


def repair(table: Table, berths: Sequence[Berth], values: Values) -> ActivityResult:
    wanted = values["only"] or maintenance.REPAIRS
    after = []
    charges = []
    for berth in berths:
        charges += maintenance.repair_bill(berth, wanted)
        after.append(maintenance.make_repairs(berth, wanted))
    return ActivityResult(after, charges=charges)


def upkeep(table: Table, berths: Sequence[Berth], values: Values) -> ActivityResult:
    after = []
    charges = []
    for berth in berths:
        charges += maintenance.upkeep_bill(berth)
        after.append(with_placement(berth, {"hours_run": 0}))
    return ActivityResult(after, charges=charges)


def bill_total(bill: Sequence[Charge]) -> str:
    return format_value(sum(charge.price for charge in bill))


def status(berth: Berth) -> dict[str, str]:
    hull = berth.design.evaluation["hull"]
    lost = berth.placement["hull_lost"]
    check_hull(berth.name, hull, lost)
    return {
        "hull": f"{hull - lost:,} of {hull:,}",
        "damaged": join_words(maintenance.damaged_systems(berth)) or "nothing",
        "life support": life_support.summary(berth),
        "recharge": bill_total(life_support.recharge_bill(berth)),
        "repair": bill_total(maintenance.repair_bill(berth)),
        "upkeep": bill_total(maintenance.upkeep_bill(berth)),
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
        Activity(
            "jury rig",
            "Have the engineers try to mend each system and the hull, away from a yard.",
            field_repairs.mend,
            field_repairs.FIELDS,
            field_repairs.forecast,
            True,
        ),
        Activity("upkeep", "Pay for the hours run since the last upkeep.", upkeep),
    ),
    status=status,
)
