"""What every activity needs: lengths of time, and a ship's line in its fleet."""

from starkeel.kit import Berth, Values, count_of, track_assumptions
from starkeel.rulesets.starships.catalog import PartKind
from starkeel.rulesets.starships.design.parts import FittedPart, fitted_parts, of_kind

DAY = 24  # hours
WEEK = 7 * DAY


def duration(hours: int) -> str:
    """A length of time in words, such as "2 days 6 hours"."""
    days, rest = divmod(hours, DAY)
    if days and rest:
        return f"{count_of(days, 'day')} {count_of(rest, 'hour')}"
    return count_of(days, "day") if days else count_of(rest, "hour")


def with_placement(berth: Berth, values: Values) -> Berth:
    """The same ship, with some of its placement values changed."""
    return berth._replace(placement={**berth.placement, **values})


def parts_aboard(berth: Berth, kind: PartKind) -> list[FittedPart]:
    """The ship's parts of one kind, without results naming all its parts as assumptions."""
    with track_assumptions():
        return of_kind(fitted_parts(berth.design), kind)
