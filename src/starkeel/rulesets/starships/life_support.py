"""Life support, which runs down by the person-week."""

import math
from collections.abc import Sequence
from fractions import Fraction

from starkeel.kit import Berth, Values, count_of, format_value, track_assumptions
from starkeel.kit.campaign import Charge
from starkeel.rulesets.starships.catalog import Kind
from starkeel.rulesets.starships.design import Fitted, fitted, of_kind

# hours
DAY = 24
WEEK = 168


def changed(berth: Berth, values: Values) -> Berth:
    return berth._replace(placement={**berth.placement, **values})


def duration(hours: int) -> str:
    """Such as "2 days 6 hours"."""
    days, rest = divmod(hours, DAY)
    if days and rest:
        return f"{count_of(days, 'day')} {count_of(rest, 'hour')}"
    return count_of(days, "day") if days else count_of(rest, "hour")


def capacity(berth: Berth) -> int:
    person_weeks: int = berth.design["people"] * berth.design["weeks"]
    return person_weeks


def fitted_as(berth: Berth, kind: Kind) -> list[Fitted]:
    """Its other parts are passed over, and not relied on."""
    with track_assumptions():
        return of_kind(fitted(berth.design), kind)


def hourly_use(berth: Berth) -> Fraction:
    """A system that stores nothing and needs no recharging, as an EcoSystem, never runs down."""
    supports = fitted_as(berth, Kind.LIFE_SUPPORT)
    given = berth.placement
    if any(not line.part.recharge and not line.part.tons_per_person_week for line in supports):
        return Fraction(0)
    return Fraction(given["people_aboard"] * (2 if given["life_support_damaged"] else 1), WEEK)


def hours_left(berth: Berth) -> int | None:
    """None if there is no end to them."""
    use = hourly_use(berth)
    return (capacity(berth) - berth.placement["life_support_used"]) // use if use else None


def runs_out(berth: Berth, hours: int) -> bool:
    return (left := hours_left(berth)) is not None and left < hours


def dangers(berths: Sequence[Berth], least: int, most: int) -> list[str]:
    """For a time that will be between these hours."""
    return [
        f"{berth.name} has life support for {duration(hours_left(berth) or 0)}, and everyone aboard "
        + ("would die." if runs_out(berth, least) else f"could die: it may take {duration(most)}.")
        for berth in berths
        if runs_out(berth, most)
    ]


def deaths(berths: Sequence[Berth], hours: int) -> list[str]:
    return [
        f"{berth.name}'s life support runs out after {duration(hours_left(berth) or 0)}. Everyone aboard dies."
        for berth in berths
        if runs_out(berth, hours)
    ]


def after(berth: Berth, hours: int) -> Berth:
    given = berth.placement
    values = {
        "life_support_used": min(
            capacity(berth), given["life_support_used"] + hours * hourly_use(berth)
        ),
        "people_aboard": 0 if runs_out(berth, hours) else given["people_aboard"],
        "hours_run": given["hours_run"] + hours,
    }
    return changed(berth, values)


def hundredths(amount: int | Fraction) -> Fraction:
    """Rounded up."""
    return Fraction(math.ceil(amount * 100), 100)


def recharge_bill(berth: Berth) -> list[Charge]:
    if not (used := berth.placement["life_support_used"]):
        return []
    price = Fraction(berth.design.evaluation["recharge_cost"] * used, capacity(berth))
    return [
        Charge(
            berth.name,
            f"{format_value(hundredths(used))} of {capacity(berth):,} person-weeks",
            hundredths(price),
        )
    ]


def summary(berth: Berth) -> str:
    if not berth.placement["people_aboard"]:
        return "nobody aboard"
    return "endless" if (left := hours_left(berth)) is None else duration(left)
