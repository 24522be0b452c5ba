"""The commands for a battle or a campaign that runs by itself."""

from datetime import datetime
from pathlib import Path

from starkeel.campaign.campaign import Campaign
from starkeel.campaign.hosted_campaign import HostedCampaign
from starkeel.core.errors import Unusable
from starkeel.hosting import discord, running
from starkeel.hosting.hosted_battle import HostedBattle
from starkeel.hosting.hosted_game import HostedGame
from starkeel.hosting.schedule import HOURS, Schedule, set_schedule
from starkeel.hosting.status import HostingStatus
from starkeel.referee.game import Game
from starkeel.storage.saved_game import Location
from starkeel.storage.store import Store


def as_hosted(game: Game | Campaign) -> HostedGame:
    return HostedBattle(game) if isinstance(game, Game) else HostedCampaign(game)


def open_hosted(path: Location) -> HostedGame:
    """The battle or the campaign that is kept there."""
    file = path.path if isinstance(path, Store) else Path(path)
    return as_hosted(Campaign(path) if file.suffix.lower() == ".campaign" else Game(path))


def host_status(path: Location) -> HostingStatus:
    """The game's schedule and deadline, who is awaited, and how its posts to Discord have gone."""
    return HostingStatus.of(open_hosted(path))


def host_schedule(
    path: Location,
    *,
    when_ready: bool = False,
    hours: float | str = 0,
    run_on: bool = False,
    deadline: datetime | str | None = None,
) -> HostingStatus:
    """Say when each round is played, in place of what was said before. By default, it is not.

    `deadline` is that of the round that is due. With no time zone, it is in this computer's.
    """
    game = open_hosted(path)
    if isinstance(hours, float):
        hours = f"{hours:f}"
    schedule = Schedule(when_ready, float(HOURS.read(hours)), run_on)
    set_schedule(game, schedule, deadline=_moment(deadline) if deadline else None)
    return HostingStatus.of(game)


def _moment(deadline: datetime | str) -> float:
    try:
        if isinstance(deadline, str):
            deadline = datetime.fromisoformat(" ".join(deadline.upper().split()))
        return deadline.timestamp()
    except (ValueError, OverflowError, OSError):
        raise Unusable(
            "the deadline must be a date and a time, such as 2031-05-24 20:00", "deadline"
        ) from None


def host_discord(
    path: Location,
    address: str = "",
    *,
    off: bool = False,
    retry: bool = False,
    repost: bool = False,
    arrived: bool = False,
) -> HostingStatus:
    """Post the game's public news to the webhook at this `address`, or turn that `off`.

    `retry` goes on after a failure. Posts that are in doubt either `arrived`, or need a `repost`.
    """
    if [bool(address), off, retry, repost, arrived].count(True) != 1:
        raise Unusable("give the webhook's address, or else one thing to do with the channel")
    game = open_hosted(path)
    if address:
        discord.connect(game, address)
    elif off:
        discord.disconnect(game)
    elif retry:
        discord.retry(game)
    else:
        discord.settle_doubts(game, repost=repost)
    return HostingStatus.of(game)


def host_advance(path: Location) -> HostingStatus:
    """Play and post whatever is due now, as the web app does by itself."""
    game = running.catch_up(open_hosted(path), running.play)
    return HostingStatus.of(running.catch_up(game, running.post))
