"""Making and ending a truce, in which sides are one team.

The edit is plain data, with one of these keys:

    truce      the sides that join, each with any allies that it has
    end_truce  the sides that each leave theirs, to fight alone
"""

import dataclasses
from collections.abc import Sequence
from typing import Any

from starkeel.core.battle.state import Battle, Ending, Unit
from starkeel.core.errors import Refused
from starkeel.core.fields import Values
from starkeel.core.text.words import join_words
from starkeel.referee.edits.apply import muster_again, settle
from starkeel.referee.state.setup import GameSetup
from starkeel.referee.state.ship_links import swap_links
from starkeel.referee.state.teams import changed_teams, teams_after
from starkeel.storage.log import Log


def apply_truce(setup: GameSetup, log: Log, battle: Battle[Any], edit: Values) -> Battle[Any]:
    """The battle with its new teams. One that has no enemies left in it is a draw."""
    if "truce" in edit and battle.over:
        raise Refused("the battle is over")
    before = teams_after(setup, log.in_force("edit"))
    teams = changed_teams(setup, before, edit)

    for ship in battle.ships:
        ship.team = teams[ship.side]
    for ship in battle.ships:
        _forget_changed(ship, before)
    objectives = [dataclasses.replace(each, team=teams[each.side]) for each in battle.objectives]
    battle.objectives = tuple(objectives)

    battle = muster_again(setup, log, battle, [])
    if "truce" in edit:
        battle.ending = Ending.TRUCE  # unless it turns out that enemies are left
    settle(setup, battle)
    return battle


def _forget_changed(ship: Unit, teams_before: Sequence[int]) -> None:
    """A ship stops aiming at those that are now friends, and guarding those that are enemies."""

    def unless_changed(other: Unit, may_be_none: bool) -> Unit | None:
        was_friend = teams_before[other.side] == teams_before[ship.side]
        is_friend = other.team == ship.team
        return None if may_be_none and was_friend != is_friend else other

    swap_links(ship, unless_changed)


def describe_truce(edit: Values, names: Sequence[str], note: str) -> str:
    """What was done, given what the reader calls each side."""
    if "truce" in edit:
        sides = join_words(names[side] for side in edit["truce"])
        text = f"{sides} make a truce: they hold fire, and share what they see."
    else:
        sides = join_words(names[side] for side in edit["end_truce"])
        text = f"The truce is over for {sides}."
    return f"{text} {note}".strip()
