"""What a viewer may call each side. A side that is named after a ship would give that ship away."""

import re

from starkeel.core.battle.scene import PUBLIC, REFEREE, side_letter
from starkeel.core.text.words import fold, join_words
from starkeel.referee.state.setup import GameSetup
from starkeel.referee.state.versions import CHANGES
from starkeel.referee.state.views import sides_in_view
from starkeel.storage.log import Log


def side_names(setup: GameSetup, log: Log, viewer: int) -> list[str]:
    """A side named after a ship is "Side A" to its enemies, until they identify a ship of it.

    The sides of a scenario are known to all.
    """
    if viewer == REFEREE or "scenario" in setup.data:
        return setup.sides
    hidden = {side for side in range(len(setup.sides)) if _is_named_after_a_ship(setup, side)}
    if viewer != PUBLIC:
        hidden -= set(setup.sides_of(setup.teams[viewer]))
    for entry in log.in_force(*CHANGES):
        if not hidden:
            break
        hidden -= sides_in_view(entry, viewer)
    return [
        f"Side {side_letter(side)}" if side in hidden else name
        for side, name in enumerate(setup.sides)
    ]


def title_with(setup: GameSetup, names: list[str]) -> str:
    """The game's title. One that only lists the sides calls them by these names."""
    if setup.title == _versus(setup, setup.sides):
        return _versus(setup, names)
    return setup.title


def _versus(setup: GameSetup, names: list[str]) -> str:
    teams = [setup.sides_of(team) for team in dict.fromkeys(setup.teams)]
    return " v ".join(join_words(names[side] for side in sides) for sides in teams)


def _is_named_after_a_ship(setup: GameSetup, side: int) -> bool:
    fleet = setup.data["fleets"][side]
    names = [each.get("name", "") for each in (*fleet["ships"], *fleet["designs"])]
    return _stem(fleet["name"]) in map(_stem, names)


def _stem(name: str) -> str:
    """A name without the number or letter that tells it from its twins."""
    return fold(re.sub(r" (\d+|\([A-Z]\))$", "", name))
