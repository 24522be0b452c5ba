"""What every page of a campaign begins with: opening it, and checking that a form is fresh."""

from starkeel.campaign.campaign import Campaign
from starkeel.core.fields import Values
from starkeel.referee.game import Game
from starkeel.storage.order_intake import fingerprint
from starkeel.web.cache import Cache
from starkeel.web.handling.context import RequestContext
from starkeel.web.stale_pages import check_log_fresh
from starkeel.web.workspace.folder import CAMPAIGN, GAME

YEAR_PAGE = "/campaign/year"
_reports = Cache(256)


def open_campaign(context: RequestContext, file: str) -> Campaign:
    return Campaign(context.workspace.path(file, CAMPAIGN))


def check_campaign_fresh(campaign: Campaign, seen: str) -> None:
    """`seen` is the length that the log had when the page was made."""
    check_log_fresh(seen, campaign.log.entries, "campaign", lambda entry: entry["text"])


def latest_report(campaign: Campaign, empire: str) -> Values:
    """It is kept until the log grows or that empire's orders change."""
    orders = campaign.given(campaign.world()).get(empire)
    key = (campaign.version(), empire, fingerprint(orders))
    return _reports.recall(key, lambda: campaign.report_data(empire))


def game_of(context: RequestContext, campaign: Campaign, number: int) -> Game | None:
    """A battle's game is found by its secret, since its file may have been renamed."""
    return campaign.game_of(number, [game.path for game in context.site.workspace.files(GAME)])
