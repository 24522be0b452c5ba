"""Life support, which runs down by the person-week."""

import math
from collections.abc import Sequence
from fractions import Fraction

from starkeel.kit import Berth, format_value
from starkeel.kit.campaign import Charge
from starkeel.rulesets.starships.catalog import PartKind
from starkeel.rulesets.starships.downtime.common import WEEK, duration, parts_aboard, with_placement


def capacity(berth: Berth) -> int:
    person_weeks: int = berth.design["people"] * berth.design["weeks"]
    return person_weeks


def hourly_use(berth: Berth) -> Fraction:
    """The person-weeks that those aboard use in an hour."""
    # A system that stores nothing and needs no recharging, such as an EcoSystem, never runs down.
    for fitted in parts_aboard(berth, PartKind.LIFE_SUPPORT):
        if not fitted.part.recharge and not fitted.part.tons_per_person_week:
            return Fraction(0)
    use = Fraction(berth.placement["people_aboard"], WEEK)
    return 2 * use if berth.placement["life_support_damaged"] else use


def hours_left(berth: Berth) -> int | None:
    """How long the life support lasts, or None if it lasts for ever."""
    use = hourly_use(berth)
    if not use:
        return None
    hours: int = (capacity(berth) - berth.placement["life_support_used"]) // use
    return hours


def runs_out(berth: Berth, hours: int) -> bool:
    left = hours_left(berth)
    return left is not None and left < hours


def time_left(berth: Berth) -> str:
    left = hours_left(berth)
    return "endless" if left is None else duration(left)


def summary(berth: Berth) -> str:
    return time_left(berth) if berth.placement["people_aboard"] else "nobody aboard"


def dangers(berths: Sequence[Berth], least: int, most: int) -> list[str]:
    """Warnings about an activity that will take from `least` to `most` hours."""
    warnings = []
    for berth in berths:
        if not runs_out(berth, most):
            continue
        fate = "would die" if runs_out(berth, least) else f"could die: it may take {duration(most)}"
        warnings.append(
            f"{berth.name} has life support for {time_left(berth)}, and everyone aboard {fate}."
        )
    return warnings


def deaths(berths: Sequence[Berth], hours: int) -> list[str]:
    return [
        f"{berth.name}'s life support runs out after {time_left(berth)}. Everyone aboard dies."
        for berth in berths
        if runs_out(berth, hours)
    ]


def pass_time(berth: Berth, hours: int) -> Berth:
    """The ship after some hours in space."""
    before = berth.placement
    used = before["life_support_used"] + hours * hourly_use(berth)
    values = {
        "life_support_used": min(capacity(berth), used),
        "people_aboard": 0 if runs_out(berth, hours) else before["people_aboard"],
        "hours_run": before["hours_run"] + hours,
    }
    return with_placement(berth, values)


def round_up_to_hundredths(amount: int | Fraction) -> Fraction:
    return Fraction(math.ceil(amount * 100), 100)


def recharge_bill(berth: Berth) -> list[Charge]:
    used = berth.placement["life_support_used"]
    if not used:
        return []
    price = Fraction(berth.design.evaluation["recharge_cost"] * used, capacity(berth))
    item = f"{format_value(round_up_to_hundredths(used))} of {capacity(berth):,} person-weeks"
    return [Charge(berth.name, item, round_up_to_hundredths(price))]
