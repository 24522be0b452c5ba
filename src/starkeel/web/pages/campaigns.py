"""Campaigns: starting one, its reports, and moving it on."""

from fastapi import APIRouter, Response

from starkeel.campaign import digests, orders, reports
from starkeel.campaign.chronicle import Campaign
from starkeel.campaign.states import known_world, last_year
from starkeel.campaign.tables import TABLES, Sheet
from starkeel.core import limits
from starkeel.core.document import Heading
from starkeel.core.errors import Refused, StarkeelError, Unusable
from starkeel.core.fields import Choice, Field, Flag, Group, Several, Text, Values, Whole, write_table
from starkeel.core.words import match
from starkeel.rulesets import ruleset, with_campaigns
from starkeel.web.pages.table import open_game
from starkeel.web.seats import GAME
from starkeel.web.tasks import Button, house_field, task_page
from starkeel.web.visit import Referee, Visit, download, redirect
from starkeel.web.workspace import file_name

router = APIRouter()
SUFFIX, PAGE = ".campaign", "/campaign/year"
UPLOAD_BYTES = 3_000_000  # of a spreadsheet, which must fit in a request
REASON = Text("why", "it is logged, and told to an empire whose own records change", longest=limits.TEXT_LENGTH)


def open_campaign(visit: Visit, file: str) -> Campaign:
    return Campaign(visit.workspace.path(file, SUFFIX))


@router.api_route("/campaign", methods=["GET", "POST"])
def campaigns(visit: Referee, system: str = "") -> Response:
    rules, workspace = ruleset(system) if system else with_campaigns()[0], visit.workspace
    fields = [
        Text("title", "what the reports call it", default="Campaign"),
        Flag("sample", "start with three empires, and their first orders", default=False),
        house_field(visit.shelf, rules),
    ]

    def start(values: Values) -> Response:
        path = workspace.unused(workspace.path(file_name(values["title"], SUFFIX), SUFFIX))
        chosen = visit.shelf.rules(rules, values["house_rules"])
        Campaign.create(path, chosen, sample=values["sample"], title=values["title"])
        return redirect(PAGE, file=workspace.name_of(path))

    buttons = {"start": Button("Start the campaign", "Spreadsheets can be imported next.", start)}
    context = {"system": rules, "offered": with_campaigns(), "files": workspace.files(SUFFIX)}
    return task_page(visit, "campaigns.html", fields, buttons, {"sample": True}, **context)


@router.api_route(PAGE, methods=["GET", "POST"])
def year_page(visit: Referee, file: str, empire: str = "", year: int | None = None, preview: bool = False) -> Response:
    campaign, error = open_campaign(visit, file), None
    world, data = campaign.world(), None
    try:
        if visit.request.method == "POST":
            return _act(visit, file, campaign)
        if preview:
            data = digests.turn_data(campaign, campaign.turn(world.year, preview=True), preview=True)
    except StarkeelError as refusal:
        error = refusal
    if data:
        document = reports.turn_report(data)
    else:
        document = reports.report(campaign.report_data(empire or None, year=year), pictures=True)
        document = document if empire else [*document, Heading("Log"), *reports.grid(digests.history(campaign))]
    context = {"given": campaign.given(world), "waiting": digests.waiting(world), "last": last_year(world)}
    context |= {"file": file, "empire": empire, "year": year, "preview": bool(data), "tables": TABLES, "error": error}
    context |= {"not_exported": digests.not_exported(campaign), "sheet_bytes": UPLOAD_BYTES}
    games = [game.name for game in visit.workspace.files(GAME)] if world.moved else []
    return visit.page("campaign.html", campaign=campaign, world=world, document=document, games=games, **context)


def _act(visit: Visit, file: str, campaign: Campaign) -> Response:
    """Do what the button says."""
    if visit.text("entries") != str(len(campaign.log.entries)):
        raise Refused("the campaign has moved on since that page was made, so nothing was done. This is how it stands.")
    doing, _, rest = visit.text("do").partition(" ")
    number = Whole("the number").read(rest or 0)
    match doing:
        case "turn" | "pause":
            campaign.turn(number, pause=doing == "pause")
        case "undo":
            campaign.undo()
        case "receive":
            return redirect(PAGE, file=file, empire=campaign.receive([("the message", visit.text("message"))])[0])
        case "import":
            campaign.take([_uploaded(visit)], visit.text("reason"))
        case "fight":
            campaign.fight(number)
        case "hand":
            return _handed_out(visit, campaign, number)
        case "result" if visit.text("game"):
            campaign.take_game(number, open_game(visit, visit.text("game")))
        case "result":
            campaign.take_result(number, _uploaded(visit))
    return redirect(PAGE, file=file)


def _uploaded(visit: Visit) -> Sheet:
    if upload := visit.upload(UPLOAD_BYTES):
        return Sheet(*upload)
    raise Unusable("choose a CSV file")


def _handed_out(visit: Visit, campaign: Campaign, number: int) -> Response:
    workspace = visit.workspace
    name = file_name(f"{campaign.title[:40]} year {campaign.world().year} battle {number}", GAME)
    game = campaign.hand_out(number, path := workspace.unused(workspace.path(name, GAME)))
    for side in range(len(game.sides)):
        visit.site.seats.reseat(workspace.name_of(path), game, side)
    return redirect("/table/game", file=workspace.name_of(path))


@router.api_route("/campaign/orders", methods=["GET", "POST"])
def orders_page(visit: Referee, file: str, empire: str) -> Response:
    campaign = open_campaign(visit, file)
    world = campaign.world()
    name = match(empire, world.empires, "empire")
    known, sent = known_world(world, name), campaign.given(world).get(name, {})
    try:
        fields = orders.form(known, known.empires[name], sent)
    except Unusable:  # an edit has overtaken them
        fields, sent = orders.form(known, known.empires[name], {}), {}

    def give(values: Values) -> Response:
        if visit.request.query_params.get("due") != str(world.year):
            raise Refused(f"this form was for an earlier year, and year {world.year} is due")
        campaign.give(name, write_table(fields, values))
        return redirect(PAGE, file=file, empire=name)

    buttons = {"give": Button("Give the orders", "Its report will warn of what they lead to.", give)}
    context = {"campaign": campaign, "file": file, "heading": f"Orders of {name} for year {world.year}"}
    return task_page(visit, "campaign_form.html", fields, buttons, sent, **context)


def _longest(field: Field) -> int:
    """Of its cell, which may hold a list."""
    return limits.TEXT_LENGTH if isinstance(field, Group | Several) or field.key == "design" else limits.NAME_LENGTH


@router.api_route("/campaign/edit", methods=["GET", "POST"])
def edit_page(visit: Referee, file: str, table: str = "ledger", row: int | None = None) -> Response:
    """One row of a table, as the text of its cells."""
    campaign, table = open_campaign(visit, file), match(table, TABLES, "table")
    records = TABLES[table](campaign.world())
    rows = [] if table == "ledger" else list(records.rows())
    before = {} if row is None else rows[Whole("row", high=len(rows) - 1).read(row)]
    columns = [
        Choice(field.key, field.help, options=field.options, default="")
        if isinstance(field, Choice)
        else Text(field.key, field.help, default="", longest=_longest(field))
        for field in records.fields
        if field.key not in ("reason", "entry")
    ]

    def change(values: Values, *, remove: bool = False) -> Response:
        if row is not None and visit.request.query_params.get("entries") != str(len(campaign.log.entries)):
            raise Refused("the campaign has moved on since this form was filled: choose the row again")
        typed = {field.key: str(values[field.key]) for field in columns}
        cells = {key: text for key, text in typed.items() if text or before.get(key, "") != ""}
        campaign.edit(table, cells, values[REASON.key], remove=remove)
        return redirect(PAGE, file=file)

    buttons = {"change": Button("Make the change", "It is logged, and Undo takes it back.", change)}
    if before and table not in ("empires", "fleets"):
        buttons["remove"] = Button("Remove it", "Undo brings it back.", lambda values: change(values, remove=True))
    names = [", ".join(str(each[key]) for key in records.KEYS[::-1]) for each in rows]
    context = {"campaign": campaign, "file": file, "heading": f"Edit the {table}", "tables": TABLES, "table": table}
    start = {field.key: str(before[field.key]) for field in columns if field.key in before}
    return task_page(visit, "campaign_form.html", [*columns, REASON], buttons, start, names=names, row=row, **context)


@router.get("/campaign/file")
def file_page(visit: Referee, file: str, table: str = "", empire: str = "", battle: int = 0) -> Response:
    """A table or a battle's ships as CSV, or an empire's template."""
    campaign = open_campaign(visit, file)
    if empire:
        return download(file_name(f"orders of {empire}", ".toml"), campaign.template(empire))
    if battle:
        return download(f"battle-{battle}.csv", campaign.battle_sheet(battle))
    table = match(table, TABLES, "table")
    return download(f"{table}.csv", campaign.export([table])[table])
