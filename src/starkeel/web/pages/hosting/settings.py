"""The page that sets a game's schedule and its Discord channel.

For a battle with no referee it is all that the host has, besides a player's own page.
"""

from starlette.responses import Response

from starkeel.commands import hosting
from starkeel.core.battle.scene import PUBLIC
from starkeel.core.errors import StarkeelError, Unusable
from starkeel.hosting.hosted_battle import HostedBattle
from starkeel.hosting.hosted_game import HostedGame
from starkeel.hosting.status import HostingStatus
from starkeel.web.forms.reading import DAMAGED
from starkeel.web.handling.context import RequestContext, no_news, redirect
from starkeel.web.handling.routing import Router
from starkeel.web.pages.games.table_actions import change_link
from starkeel.web.stale_pages import check_fresh, stamp
from starkeel.web.workspace.folder import CAMPAIGN, GAME

router = Router()
CHANGED = "the schedule, or the game, has changed since that page was made. Nothing was saved."


@router.get_or_post("/hosting")
def settings(context: RequestContext, file: str) -> Response:
    context.need_server()
    is_campaign = file.lower().endswith(CAMPAIGN)
    game = hosting.open_hosted(context.workspace.path(file, CAMPAIGN if is_campaign else GAME))
    error = None
    if context.is_post:
        try:
            _act(context, file, game)
            return redirect("/hosting", file=file)
        except StarkeelError as refusal:
            error = refusal
            game = game.reopened()

    status = HostingStatus.of(game)
    links = context.site.links.of(file, game.saved)
    problem = context.site.scheduler.problem(file)
    news = stamp(ascii([status, links, problem]))
    if not context.is_post and context.has_seen(news):
        return no_news()
    return context.page(
        "hosting/settings.html",
        file=file,
        status=status,
        version=_version(status),
        is_campaign=is_campaign,
        seats=_seats(game),
        links=links,
        problem=problem,
        news=news,
        error=error,
    )


def _version(status: HostingStatus) -> str:
    """What a form for the schedule must have seen. Saving it ends a hold."""
    return stamp(ascii([status.schedule, status.hold]))


def _seats(game: HostedGame) -> dict[int, str]:
    """The public name of each side of a battle that a person plays."""
    if not isinstance(game, HostedBattle):
        return {}
    names = game.game.history.side_names(PUBLIC)
    computer = game.game.setup.computer.sides
    return {side: name for side, name in enumerate(names) if side not in computer}


def _act(context: RequestContext, file: str, game: HostedGame) -> None:
    store = game.saved.store
    action, _, side = context.text("do").partition(" ")
    if action == "schedule":
        check_fresh(context.text("version"), _version(HostingStatus.of(game)), CHANGED)
        deadline = context.text("deadline")
        hosting.host_schedule(
            store,
            when_ready=bool(context.text("when_ready")),
            hours=context.text("hours").strip() or 0,
            run_on=bool(context.text("run_on")),
            deadline=deadline and deadline + context.text("zone"),
        )
    elif action == "connect":
        hosting.host_discord(store, context.text("address") or " ")
    elif action in ("off", "retry", "repost", "arrived"):
        hosting.host_discord(store, **{action: True})  # type: ignore[arg-type]
    elif action in ("invite", "revoke") and isinstance(game, HostedBattle):
        change_link(context, file, game.game, side, is_wanted=action == "invite")
    else:
        raise Unusable(DAMAGED)
