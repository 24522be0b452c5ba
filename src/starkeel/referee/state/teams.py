"""Which sides are one team, as the referee's truces have left them."""

from collections.abc import Sequence

from starkeel.core.errors import Refused, Unusable
from starkeel.core.fields import Values
from starkeel.core.text.words import join_words
from starkeel.referee.state.setup import GameSetup
from starkeel.storage.log import Entry


def is_about_truce(edit: Values) -> bool:
    return "truce" in edit or "end_truce" in edit


def sides_named(edit: Values) -> list[int]:
    """The sides that such an edit is about."""
    return list(edit["truce"] if "truce" in edit else edit["end_truce"])


def teams_after(setup: GameSetup, edits: Sequence[Entry]) -> list[int]:
    """Each side's team after these edits."""
    teams = setup.teams
    for entry in edits:
        if is_about_truce(entry["edit"]):
            teams = changed_teams(setup, teams, entry["edit"])
    return teams


def changed_teams(setup: GameSetup, teams: Sequence[int], edit: Values) -> list[int]:
    """The teams after an edit that makes or ends a truce. Other teams keep their numbers."""
    sides = [setup.side(side) for side in sides_named(edit)]
    if "truce" in edit:
        return _joined(setup, teams, sides)
    return _parted(setup, teams, sides)


def _joined(setup: GameSetup, teams: Sequence[int], sides: Sequence[int]) -> list[int]:
    if len(sides) < 2:
        raise Unusable("a truce is between two sides or more")
    joining = {teams[side] for side in sides}
    if len(joining) == 1:
        names = join_words(setup.sides[side] for side in sides)
        raise Refused(f"{names} are on one team already")
    return [min(joining) if team in joining else team for team in teams]


def _parted(setup: GameSetup, teams: Sequence[int], sides: Sequence[int]) -> list[int]:
    if not sides:
        raise Unusable("say which side leaves its truce")
    for side in sides:
        if teams.count(teams[side]) == 1:
            raise Refused(f"{setup.sides[side]} is in no truce")

    # Each takes a number that is free, unless it is the last one left with the old number.
    parted = list(teams)
    for side in reversed(sides):
        if parted.count(parted[side]) > 1:
            parted[side] = min(set(range(len(teams))) - set(parted))
    return parted


def allied_groups(teams: Sequence[int]) -> list[list[int]]:
    """The sides of each team that has more than one."""
    groups: dict[int, list[int]] = {}
    for side, team in enumerate(teams):
        groups.setdefault(team, []).append(side)
    return [sides for sides in groups.values() if len(sides) > 1]
