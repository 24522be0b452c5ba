"""The list of campaigns, and starting one."""

from starlette.responses import Response

from starkeel.campaign.campaign import Campaign
from starkeel.core.fields import Flag, Text, Values
from starkeel.rulesets import ruleset, with_campaigns
from starkeel.web.handling.context import RequestContext, redirect
from starkeel.web.handling.form_page import Button, form_page, house_field
from starkeel.web.handling.routing import Router
from starkeel.web.pages.campaigns.opening import (
    YEAR_PAGE,
)
from starkeel.web.workspace.folder import CAMPAIGN

router = Router()


@router.get_or_post("/campaign")
def campaigns(context: RequestContext, system: str = "") -> Response:
    rules = ruleset(system) if system else with_campaigns()[0]
    workspace = context.workspace
    fields = [
        Text("title", "what the reports call it", default="Campaign"),
        Flag("sample", "start with three empires, and their first orders", default=False),
        house_field(context.library, rules),
    ]

    def start(values: Values) -> Response:
        path = workspace.new_path(values["title"], CAMPAIGN)
        chosen = context.library.rules(rules, values["house_rules"])
        campaign = Campaign.create(path, chosen, sample=values["sample"], title=values["title"])
        if context.has_server:
            for empire in campaign.world().empires.values():
                context.site.links.renew(workspace.name_of(path), campaign, empire.key)
        return redirect(YEAR_PAGE, file=workspace.name_of(path))

    buttons = {
        "start": Button(
            "Start the campaign",
            "To start from your own workbook, untick the sample and import it next.",
            start,
        )
    }
    variables = {"system": rules, "offered": with_campaigns(), "files": workspace.files(CAMPAIGN)}
    return form_page(
        context, "campaigns/start.html", fields, buttons, {"sample": True}, **variables
    )
