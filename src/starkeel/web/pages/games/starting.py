"""Starting a battle whose players have links, with a referee or without."""

from collections.abc import Sequence
from typing import Any

from starkeel.core.fields import Flag, Values
from starkeel.files.inputs import Loadable
from starkeel.hosting.hosted_battle import HostedBattle
from starkeel.hosting.schedule import (
    FRIENDS_HOURS,
    HOURS,
    Schedule,
    check_schedule,
    leave_to_players,
    schedule_of,
    set_schedule,
)
from starkeel.referee.game import Game
from starkeel.web.handling.context import Site
from starkeel.web.workspace.folder import GAME
from starkeel.web.workspace.player_links import PlayerLink

PACE_FIELDS = (
    Flag("no_referee", "you play too, and see only your own side", default=False),
    Flag("when_ready", "play each round once everybody has sent orders", default=False),
    HOURS,
    Flag("run_on", "play on through rounds that need no decision", default=False),
)


def read_pace(pace: Values) -> Schedule:
    """The schedule that some values of `PACE_FIELDS` ask for. Raises the reason if it cannot be."""
    hours = float(pace.get("hours") or 0)
    schedule = Schedule(bool(pace.get("when_ready")), hours, bool(pace.get("run_on")))
    if pace.get("no_referee"):
        schedule = Schedule(when_ready=True, hours=hours or FRIENDS_HOURS, run_on=True)
    check_schedule(schedule)
    return schedule


def start_game(
    site: Site, file: str, sides: Sequence[Loadable], pace: Values, **options: Any
) -> dict[int, PlayerLink]:
    """Make the game, and return its links by side. The `options` are those of `Game.create`.

    Called again for the same file, it only does what was left undone.
    """
    schedule = read_pace(pace)
    path = site.workspace.path(file, GAME)
    game = Game(path) if path.exists() else Game.create(path, sides, **options)
    if not site.links.of(file, game):
        if not schedule_of(game.file).is_on:
            if pace.get("no_referee"):
                leave_to_players(HostedBattle(game), schedule.hours)
            elif schedule.is_on:
                set_schedule(HostedBattle(game), schedule)
        site.links.invite_all(file, game)
    return site.links.of(file, game)
