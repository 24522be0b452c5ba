"""The referee's page for entering an empire's orders."""

from starlette.responses import Response

from starkeel.campaign.state.renaming import current_name
from starkeel.core.text.words import match_name
from starkeel.storage.order_intake import fingerprint
from starkeel.web.handling.context import RequestContext, no_news, redirect
from starkeel.web.handling.routing import Router
from starkeel.web.pages.campaigns.opening import YEAR_PAGE, latest_report, open_campaign
from starkeel.web.pages.campaigns.order_form import EmpireForm

router = Router()


@router.get_or_post("/campaign/orders")
def orders_page(
    context: RequestContext, file: str, empire: str, due: int | None = None
) -> Response:
    """`due` is the year that the form was opened for."""
    campaign = open_campaign(context, file)
    world = campaign.world()
    empire = match_name(current_name(world, empire), world.empires, "empire")
    if due is None:
        return redirect("/campaign/orders", file=file, empire=empire, due=world.year)

    news = f"{len(campaign.log.entries)} {fingerprint(campaign.given(world).get(empire))}"
    if not context.is_post and context.has_seen(news):
        return no_news()
    form = EmpireForm(context, campaign, empire, due)
    if form.is_given:
        return redirect(YEAR_PAGE, file=file, empire=empire)
    return context.page(
        "campaigns/orders.html",
        campaign=campaign,
        file=file,
        heading=f"Orders of {empire} for year {due}",
        news=news,
        **form.variables(latest_report(campaign, empire), news),
    )
