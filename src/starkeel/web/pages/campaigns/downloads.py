"""A campaign's files to download: spreadsheets, order templates and offline pages."""

from starlette.responses import Response

from starkeel.campaign.records.tables import TABLES
from starkeel.core.text.words import match_name
from starkeel.web.handling.context import RequestContext, download
from starkeel.web.handling.routing import Router
from starkeel.web.offline.empire_page import empire_page, empire_page_name
from starkeel.web.pages.campaigns.opening import (
    open_campaign,
)
from starkeel.web.workspace.folder import file_name

router = Router()


@router.get("/campaign/page")
def offline_page(context: RequestContext, file: str, empire: str) -> Response:
    campaign = open_campaign(context, file)
    world = campaign.world()
    empire = match_name(empire, world.empires, "empire")
    return download(empire_page_name(world, empire), empire_page(campaign, empire))


@router.get("/campaign/file")
def file_page(
    context: RequestContext,
    file: str,
    table: str = "",
    empire: str = "",
    battle: int = 0,
    workbook: bool = False,
) -> Response:
    """The records or a battle's ships as a workbook or as CSV, or an empire's template."""
    campaign = open_campaign(context, file)
    if empire:
        return download(file_name(f"orders of {empire}", ".toml"), campaign.template(empire))
    if battle and workbook:
        return download(f"battle-{battle}.xlsx", campaign.battle_workbook(battle))
    if workbook:
        return download(file_name(campaign.title, ".xlsx"), campaign.export_workbook())
    if battle:
        return download(f"battle-{battle}.csv", campaign.battle_sheet(battle))
    table = match_name(table, TABLES, "table")
    return download(f"{table}.csv", campaign.export([table])[table])
