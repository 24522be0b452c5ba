"""What every page of a campaign begins with: opening it, and checking that a form is fresh."""

from starkeel.campaign.campaign import Campaign
from starkeel.web.handling.context import RequestContext
from starkeel.web.stale_pages import check_log_fresh

SUFFIX = ".campaign"
YEAR_PAGE = "/campaign/year"


def open_campaign(context: RequestContext, file: str) -> Campaign:
    return Campaign(context.workspace.path(file, SUFFIX))


def check_campaign_fresh(campaign: Campaign, seen: str) -> None:
    """`seen` is the length that the log had when the page was made."""
    check_log_fresh(seen, campaign.log.entries, "campaign", lambda entry: entry["text"])
