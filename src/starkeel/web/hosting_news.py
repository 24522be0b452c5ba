"""What the pages of a battle or a campaign show of its schedule, and when that has changed."""

import dataclasses

from starkeel.campaign.campaign import Campaign
from starkeel.commands.hosting import as_hosted
from starkeel.core.battle.scene import PUBLIC
from starkeel.hosting.status import HostingStatus
from starkeel.referee.game import Game
from starkeel.web.stale_pages import stamp


def hosting_status(game: Game | Campaign) -> HostingStatus:
    return HostingStatus.of(as_hosted(game))


def public_name(game: Game | Campaign, side: int | None) -> str:
    """What the list of those who are awaited calls a battle's side."""
    if not isinstance(game, Game) or side is None:
        return ""
    return game.history.side_names(PUBLIC)[side]


def players_news(game: Game | Campaign) -> str:
    """A word that changes whenever `hosting/deadline.html` would."""
    status = hosting_status(game)
    if not status.schedule.is_on:
        return ""
    return stamp(ascii(dataclasses.replace(status, channel=None)))


def referees_news(game: Game | Campaign, problem: str) -> str:
    """The same for `hosting/card.html`, given any problem that the scheduler has met."""
    return stamp(ascii([hosting_status(game), problem]))
