"""What every activity needs: lengths of time, checks, and a ship's line in its fleet."""

from collections.abc import Sequence
from fractions import Fraction

from starkeel.kit import Berth, Dice, Table, Values, Whole, count_of, track_assumptions
from starkeel.kit.crew import RollPrompt
from starkeel.rulesets.starships.actions import Station
from starkeel.rulesets.starships.catalog import PartKind, Skill
from starkeel.rulesets.starships.design.crew import roster
from starkeel.rulesets.starships.design.parts import FittedPart, fitted_parts, of_kind

DAY = 24  # hours
WEEK = 7 * DAY
DIE = 20
MODIFIER = Whole("modifier", "the referee's, on each check", low=-100, high=100, default=0)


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


def best_at(berths: Sequence[Berth], station: Station, skill: Skill) -> tuple[str, int]:
    """The name and the bonus of whoever is best at a station, on any of the ships."""
    people = []
    for berth in berths:
        with track_assumptions():  # this does not rest on how the rest of the crew are posted
            posts = roster(berth.design)
        for post in posts:
            if station in post.stations:
                people.append((f"{post.name or 'Crew'} of {berth.name}", post.skills[skill]))
    return max(people, key=lambda person: person[1])


def chance_to_pass(bonus: int, dc: int) -> Fraction:
    return Fraction(max(0, min(DIE, DIE + 1 + bonus - dc)), DIE)


def roll_check(table: Table, person: str, purpose: str, bonus: int, dc: int) -> tuple[bool, str]:
    """Whether a check passes, and the roll in words."""
    table.announce(RollPrompt(person, purpose, Dice(1, DIE, bonus), against=f"DC {dc}"))
    die = table.face(DIE)
    return die + bonus >= dc, f"[{die}]{bonus:+} = {die + bonus}"
