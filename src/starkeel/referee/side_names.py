"""What a viewer may call each side. A side that is named after a ship would give that ship away."""

import re

from starkeel.core.scene import REFEREE, side_letter
from starkeel.core.words import fold, series
from starkeel.referee.log import Log
from starkeel.referee.setting import Setting
from starkeel.referee.views import view_of


def side_names(setting: Setting, log: Log, viewer: int) -> list[str]:
    """Such a side is "Side A" to its enemies, until they have identified one of its ships."""
    hidden = {side for side in range(len(setting.sides)) if _is_named_after_a_ship(setting, side)}
    if viewer == REFEREE:
        hidden.clear()
    elif viewer >= 0:
        hidden -= set(setting.sides_of(setting.teams[viewer]))
    for entry in log.standing("start", "round", "edit"):
        if not hidden:
            break
        hidden -= {mark.side for mark in view_of(entry, viewer).marks}
    return [f"Side {side_letter(side)}" if side in hidden else name for side, name in enumerate(setting.sides)]


def title_with(setting: Setting, names: list[str]) -> str:
    """The game's title. One that only lists the sides calls them by these names."""
    return _versus(setting, names) if setting.title == _versus(setting, setting.sides) else setting.title


def _versus(setting: Setting, names: list[str]) -> str:
    teams = [setting.sides_of(team) for team in dict.fromkeys(setting.teams)]
    return " v ".join(series(names[side] for side in sides) for sides in teams)


def _is_named_after_a_ship(setting: Setting, side: int) -> bool:
    fleet = setting.data["fleets"][side]
    names = [each.get("name", "") for each in (*fleet["ships"], *fleet["designs"])]
    return _stem(fleet["name"]) in map(_stem, names)


def _stem(name: str) -> str:
    """A name without the number or letter that tells it from its twins."""
    return fold(re.sub(r" (\d+|\([A-Z]\))$", "", name))
