"""A player's own pages in a campaign: their empire's map, orders and reports, and its battles."""

import contextlib
from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.responses import Response

from starkeel.campaign.campaign import Campaign
from starkeel.campaign.reports import documents
from starkeel.campaign.turns.battles import battle_name
from starkeel.core.campaign.records import CampaignBattle
from starkeel.core.campaign.world import World
from starkeel.core.errors import Refused, Unusable
from starkeel.core.fields import Values, Whole
from starkeel.referee.game import Game
from starkeel.storage.order_intake import fingerprint
from starkeel.web.cache import Cache
from starkeel.web.handling.context import RequestContext, no_news, redirect
from starkeel.web.handling.routing import Router
from starkeel.web.hosting_news import players_news
from starkeel.web.pages.campaigns.opening import game_of, latest_report
from starkeel.web.pages.campaigns.order_form import EmpireForm
from starkeel.web.pages.games.side_page import side_page
from starkeel.web.workspace.folder import CAMPAIGN
from starkeel.web.workspace.player_links import PlayerLink

router = Router()
MOVED_ON = "that year has been played, with the last orders that arrived. This is the new one."
_stamps = Cache(1024)


class Player(NamedTuple):
    """Somebody who has come by an empire's secret link."""

    link: PlayerLink
    campaign: Campaign


class OwnBattle(NamedTuple):
    """One of the empire's battles that has a game. Its address tells of no other's."""

    name: str
    url: str
    game: Game
    side: int


def _find_player(context: RequestContext, id: str, token: str) -> Player | None:
    """None means that there is no such link."""
    context.need_server()
    link = context.site.links.find(id, token)
    if link is None:
        return None
    with contextlib.suppress(Unusable):  # what is wrong with the file is not for players to know
        campaign = Campaign(context.site.workspace.path(link.file, CAMPAIGN))
        if campaign.log.secret.commitment == link.commitment:
            return Player(link, campaign)
    raise HTTPException(403, "The referee has put this campaign away.")


def _player_asking(context: RequestContext, id: str) -> Player | None:
    return _find_player(context, id, context.link_token)


def _empire_of(player: Player, world: World) -> str:
    for name, empire in world.empires.items():
        if empire.key == player.link.side:
            return name
    raise HTTPException(403, "The referee has taken this empire out of the campaign.")


@router.post("/empire/{id}/enter", for_anyone=True)
def enter(context: RequestContext, id: str) -> Response:
    player = _find_player(context, id, context.text("token"))
    if not player:
        raise HTTPException(403, "This link does not work. Ask the referee for a new one.")
    return context.let_in(player.link)


@router.get_or_post("/empire/{id}", for_anyone=True)
def empire_page(context: RequestContext, id: str, year: int | None = None) -> Response:
    """`year` is that of an earlier report to read."""
    player = _player_asking(context, id)
    if not player:
        return context.page("sign_in.html", 403, action=f"/empire/{id}/enter")
    if not context.is_post and context.has_seen(_news(player)):
        return no_news()

    campaign = player.campaign
    world = campaign.world()
    empire = _empire_of(player, world)
    due = Whole("due").read(context.text("due") or world.year)
    form = EmpireForm(context, campaign, empire, due)
    if due != world.year:
        form.start_afresh(Refused(MOVED_ON))

    # The script keeps the report that it has, unless there is news.
    latest = latest_report(campaign, empire)
    news = _news(player)
    shown = None
    if not (context.is_quick and context.has_seen(news)):
        shown = _report_on(campaign, empire, latest, year)
    return context.page(
        "campaigns/empire.html",
        campaign=campaign,
        empire=empire,
        url=player.link.url,
        is_closed=world.moved,
        battles=_own_battles(context, player, world),
        news=news,
        last=latest["year"],
        year=shown and shown["year"],
        document=shown and documents.report(shown, pictures=True, has_board=shown is latest),
        **form.variables(latest, news),
    )


def _report_on(campaign: Campaign, empire: str, latest: Values, year: int | None) -> Values:
    """The latest serves for a year that has been undone, or that came before the empire did."""
    if year is not None and 0 <= year < latest["year"]:
        with contextlib.suppress(Unusable):
            return campaign.report_data(empire, year=year)
    return latest


def _news(player: Player) -> str:
    """It is made of what the page shows, since the length of the log tells of others' affairs."""
    campaign = player.campaign

    def own_stamp() -> str:
        world = campaign.world()
        empire = _empire_of(player, world)
        shown = {
            "report": latest_report(campaign, empire),
            "orders": campaign.given(world).get(empire),
            "battles": [bool(battle.game) for _, battle in _unsettled_battles(world, empire)],
            "schedule": players_news(campaign),
        }
        return fingerprint(shown)

    key = (campaign.version(), fingerprint(campaign.notes), player.link.side)
    return _stamps.recall(key, own_stamp)


def _unsettled_battles(world: World, empire: str) -> list[tuple[int, CampaignBattle]]:
    """Those that the empire has been drawn into, with their numbers."""
    numbered = enumerate(world.clashes, 1)
    return [
        (number, each) for number, each in numbered if empire in each.teams and not each.settled
    ]


def _own_battles(context: RequestContext, player: Player, world: World) -> list[OwnBattle]:
    empire = _empire_of(player, world)
    battles = []
    for number, battle in _unsettled_battles(world, empire):
        game = game_of(context, player.campaign, number)
        side = player.campaign.side_in(number, empire) if game else None
        if game and side is not None:
            x, y = battle.place
            url = f"{player.link.url}/battle/{world.year}/{x}/{y}"
            battles.append(OwnBattle(battle_name(world, battle), url, game, side))
    return battles


@router.get_or_post("/empire/{id}/battle/{year}/{x}/{y}", for_anyone=True)
def battle_page(
    context: RequestContext,
    id: str,
    year: int,
    x: int,
    y: int,
    round: int | None = None,
    view: str = "",
) -> Response:
    """The empire's side of a battle that is being fought at the table."""
    player = _player_asking(context, id)
    if not player:
        return redirect(f"/empire/{id}")
    for battle in _own_battles(context, player, player.campaign.world()):
        if battle.url == f"{player.link.url}/battle/{year}/{x}/{y}":
            context.request.state.back = ("Star map", player.link.url)
            return side_page(context, battle.game, battle.side, round, view)
    return context.page("campaigns/settled.html", url=player.link.url)
