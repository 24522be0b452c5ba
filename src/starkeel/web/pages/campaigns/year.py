"""The referee's page for a campaign: its reports, and the buttons that move it on."""

from collections.abc import Sequence

from starlette.responses import Response

from starkeel.campaign.campaign import Campaign
from starkeel.campaign.orders.stale import review_orders
from starkeel.campaign.records.tables import TABLES
from starkeel.campaign.reports import contents
from starkeel.campaign.state.knowledge import last_year
from starkeel.core.errors import StarkeelError, Unusable
from starkeel.core.fields import Whole
from starkeel.core.text.document import Document, Heading
from starkeel.core.text.words import count_of, match_name
from starkeel.files.spreadsheets.files import Spreadsheet
from starkeel.storage.order_intake import fingerprint
from starkeel.web.handling.context import RequestContext, no_news, redirect
from starkeel.web.handling.routing import Router
from starkeel.web.hosting_news import referees_news
from starkeel.web.pages.campaigns.edits import answer_with_edit
from starkeel.web.pages.campaigns.opening import (
    YEAR_PAGE,
    check_campaign_fresh,
    game_of,
    open_campaign,
)
from starkeel.web.pages.games.table import open_game
from starkeel.web.stale_pages import check_fresh
from starkeel.web.workspace.folder import CAMPAIGN, GAME

router = Router()
UPLOAD_BYTES = 3_000_000  # of a spreadsheet, which must fit in a request


@router.get_or_post(YEAR_PAGE)
def year_page(
    context: RequestContext,
    file: str,
    empire: str = "",
    year: int | None = None,
    preview: bool = False,
    said: str = "",
    entries: int = 0,
) -> Response:
    """What a change `said` is shown for as long as the log has the `entries` that it left."""
    campaign = open_campaign(context, file)
    if not context.is_post and context.has_seen(_news(context, file, campaign)):
        return no_news()
    try:
        if context.is_post:
            return _act(context, file, campaign)
        said = said if entries == len(campaign.log.entries) else ""
        return _page(context, file, campaign, empire=empire, year=year, preview=preview, said=said)
    except StarkeelError as refusal:
        return _page(context, file, open_campaign(context, file), error=refusal)


def _entries_shown(context: RequestContext, campaign: Campaign) -> str:
    """The length that the log had when the page was opened, which its polls pass on."""
    return context.news_seen.partition(" ")[0] or str(len(campaign.log.entries))


def _news(context: RequestContext, file: str, campaign: Campaign) -> str:
    state = fingerprint({"seal": campaign.log.last_seal, "notes": campaign.notes})
    hosting = referees_news(campaign, context.site.scheduler.problem(file))
    return f"{_entries_shown(context, campaign)} {state} {hosting}"


def _report_and_post(
    context: RequestContext, campaign: Campaign, empire: str, year: int | None
) -> tuple[Document, Document]:
    """The report to read, and the one to copy. With no `empire` it is the referee's."""
    log: Document = []
    if not empire:
        log = [Heading("Log"), *campaign.log_report().document()]
    report = campaign.full_report(empire or None, year=year, pictures=True)
    document = [*report.document(), *log]
    if context.query("format") in ("", "html"):
        return document, document

    # A forum shows no pictures, so its copy has the map in letters.
    return document, [*campaign.full_report(empire or None, year=year).document(), *log]


def _page(
    context: RequestContext,
    file: str,
    campaign: Campaign,
    *,
    empire: str = "",
    year: int | None = None,
    preview: bool = False,
    said: str = "",
    warnings: Sequence[str] = (),
    error: StarkeelError | None = None,
) -> Response:
    world = campaign.world()
    if preview:
        played = campaign.turn(world.year, preview=True)
        document = campaign.turn_report(played, preview=True).document()
        posted = document
    else:
        document, posted = _report_and_post(context, campaign, empire, year)

    given = campaign.given(world)
    waiting = [battle for battle in contents.waiting(world) if battle["state"] != "settled"]
    games = {battle["number"]: game_of(context, campaign, battle["number"]) for battle in waiting}
    return context.page(
        "campaigns/year.html",
        campaign=campaign,
        world=world,
        file=file,
        empire=empire,
        year=year,
        last=last_year(world),
        preview=preview,
        document=document,
        posted=posted,
        said=said,
        warnings=warnings,
        error=error,
        given=given,
        seen=fingerprint(given),
        stale={name for name, sent in given.items() if review_orders(world, name, sent).faults},
        waiting=waiting,
        games={number: game for number, game in games.items() if game},
        game_files=[game.name for game in context.workspace.files(GAME)] if waiting else [],
        decisions=campaign.decisions().data()["decisions"],
        links=context.site.links.of(file, campaign),
        news=_news(context, file, campaign),
        has_moved_on=_entries_shown(context, campaign) != str(len(campaign.log.entries)),
        tables=TABLES,
        not_exported=campaign.not_exported(),
        sheet_bytes=UPLOAD_BYTES,
    )


def _act(context: RequestContext, file: str, campaign: Campaign) -> Response:
    """Do what the button says."""
    action, _, rest = context.text("do").partition(" ")
    if action == "receive":
        return _receive(context, file, campaign, overruled=rest)
    if action in ("invite", "revoke"):
        return _change_link(context, file, campaign, rest, is_wanted=action == "invite")
    number = Whole("the number").read(rest or 0)

    # A battle that has been handed out this year can be opened from a page of any age.
    is_this_year = context.text("year") == str(campaign.world().year)
    if action == "hand" and is_this_year and game_of(context, campaign, number):
        return _hand_out(context, campaign, number)
    check_campaign_fresh(campaign, context.text("entries"))

    said = ""
    match action:
        case "turn" | "pause":
            campaign.turn(number, pause=action == "pause")
        case "undo" | "undo-year":
            said = f"Took back {campaign.undo(year=action == 'undo-year')}."
        case "undo-keep":
            said = f"Took back {campaign.undo(keep_edits=True)}."
        case "redo":
            said = f"Applied {count_of(len(campaign.redo_edits()), 'edit')} again."
        case "answer":
            said = campaign.answer(number, context.text("answer"))
        case "answer-edit":
            return answer_with_edit(file, campaign, number, context.text("answer"))
        case "hand-out":
            campaign.hand_out_battles(bool(number))
        case "forget":
            campaign.forget_edits()
        case "import":
            said = campaign.take([_uploaded_spreadsheet(context)], context.text("reason"))
            return _page(context, file, campaign, said=said)
        case "fight":
            campaign.fight(number)
        case "hand":
            return _hand_out(context, campaign, number)
        case "result":
            _take_result(context, campaign, number)
    warnings = [
        *campaign.passed_over,
        *(f"Could not apply {fault}" for fault in campaign.not_redone),
    ]
    if warnings:
        return _page(context, file, campaign, said=said, warnings=warnings)
    return redirect(
        YEAR_PAGE, file=file, said=said, entries=len(campaign.log.entries) if said else None
    )


def _change_link(
    context: RequestContext, file: str, campaign: Campaign, key: str, *, is_wanted: bool
) -> Response:
    """Make or revoke an empire's link, unless another page has changed it meanwhile."""
    context.need_server()
    keys = [empire.key for empire in campaign.world().empires.values()]
    key = match_name(key, keys, "empire")
    link = context.site.links.of(file, campaign).get(key)
    changed = "that link was changed from another page. This is how it stands now."
    check_fresh(context.text("seat"), link.id if link else "", changed)
    context.site.links.renew(file, campaign, key, anew=is_wanted)
    return redirect(YEAR_PAGE, file=file)


def _receive(context: RequestContext, file: str, campaign: Campaign, *, overruled: str) -> Response:
    """Ask before a waiting order is lost. `overruled` is the fingerprint of those asked about."""
    messages = [("the message", context.text("message"))]
    campaign.receive(messages, preview=True)
    if campaign.replaced and overruled != fingerprint(campaign.given(campaign.world())):
        return _page(context, file, campaign, warnings=campaign.passed_over)
    empire = campaign.receive(messages)[0]
    if campaign.passed_over:
        said = f"Took the orders of {empire}."
        return _page(
            context, file, open_campaign(context, file), said=said, warnings=campaign.passed_over
        )
    return redirect(YEAR_PAGE, file=file, empire=empire)


def _take_result(context: RequestContext, campaign: Campaign, number: int) -> None:
    """A spreadsheet that was chosen comes before the game, which the page picks by itself."""
    if upload := context.upload_bytes(UPLOAD_BYTES):
        campaign.take_result(number, Spreadsheet(*upload))
    elif context.text("game"):
        campaign.take_game(number, open_game(context, context.text("game")))
    else:
        raise Unusable("choose the finished game, or a spreadsheet of its ships")


def _uploaded_spreadsheet(context: RequestContext) -> Spreadsheet:
    if upload := context.upload_bytes(UPLOAD_BYTES):
        return Spreadsheet(*upload)
    raise Unusable("choose a workbook or a CSV file")


def _hand_out(context: RequestContext, campaign: Campaign, number: int) -> Response:
    """Go to the battle's game, which is made if need be. Its players need no new links."""
    workspace = context.workspace
    game = game_of(context, campaign, number)
    if game is None:
        title = f"{campaign.title[:40]} year {campaign.world().year} battle {number}"
        path = workspace.new_path(title, GAME)
        game = campaign.hand_out(number, path)
    return redirect("/table/game", file=workspace.name_of(game.store.path))


@router.get("/campaign/of")
def campaign_of(context: RequestContext, file: str) -> Response:
    """From a game to the campaign that handed it out."""
    game = open_game(context, file)
    for listed in context.workspace.latest_files(CAMPAIGN):
        try:
            if Campaign(listed.path).has_handed_out(game):
                return redirect(YEAR_PAGE, file=listed.name)
        except Unusable:
            continue  # A damaged campaign says so on its own page.
    raise Unusable("the campaign that handed out this battle is not in the workspace")


@router.get("/campaign/undo")
def undo_page(context: RequestContext, file: str) -> Response:
    """What would go with the last year, and the choice of what to do with the edits."""
    campaign = open_campaign(context, file)
    undone = campaign.to_undo(year=True)
    return context.page(
        "campaigns/undo.html",
        campaign=campaign,
        file=file,
        year=undone[0]["year"],
        drops=campaign.undo_drops(),
        has_edits=any(entry.kind == "edit" for entry in undone),
    )
