"""`starkeel campaign`: empires and their fleets on a map, a year at a time."""

import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

from starkeel.campaign.campaign import Campaign
from starkeel.campaign.records import redo
from starkeel.campaign.records.tables import TABLES
from starkeel.campaign.reports import contents, documents, maps
from starkeel.campaign.turns.years import forecast
from starkeel.cli.battle import messages
from starkeel.cli.notes import after_saving, as_typed, aside, tell_of_replaced
from starkeel.cli.options import OUTPUT, Output, key_values, print_notices
from starkeel.core.campaign.world import World
from starkeel.core.errors import Refused, Unusable
from starkeel.core.text.document import Block, Bullets, Drawing, Grid, Paragraph
from starkeel.core.text.words import count_of, join_words, match_name
from starkeel.files.saving import check_unused, make_folder, write_file
from starkeel.files.spreadsheets.files import is_spreadsheet, is_workbook
from starkeel.referee.game import Game

app = App(name="campaign", help="Run fleets between battles.")
File = Annotated[Path, Parameter(help="The campaign's file, such as reach.campaign.")]
Reason = Annotated[
    str, Parameter(help="Why. It is logged, and told to each empire whose own records change.")
]
LISTS = {
    "dropped": "Dropped with it:",
    "applied": "Applied again:",
    "not_applied": "Could not be applied again:",
    "offered": "The edits that an undo has dropped:",
}


def new(
    file: File,
    start: Annotated[
        list[Path] | None, Parameter(help="An .xlsx workbook, CSV files, or a folder of them.")
    ] = None,
    /,
    *,
    sample: Annotated[
        bool, Parameter(help="Start from the sample, which has its first orders in.")
    ] = False,
    title: Annotated[str, Parameter(help="What the reports call it.")] = "",
    rules: Annotated[str | None, Parameter(help="A rule system that has a campaign.")] = None,
    house_rules: Annotated[
        Path | None, Parameter(help="House rules, for the whole campaign.")
    ] = None,
    output: Output = OUTPUT,
) -> None:
    """Start a campaign: empty, from spreadsheets, or from the sample."""
    campaign = Campaign.create(
        file, rules, start or (), sample=sample, title=title, house_rules=house_rules
    )
    world = campaign.world()
    counts = {"empire": len(world.empires), "system": len(world.systems), "ship": world.ship_count}
    holds = [count_of(count, noun) for noun, count in counts.items()]
    with after_saving("The campaign", as_typed("campaign", "report", file, "--referee")):
        _confirm(
            " ".join([f"{file} has {join_words(holds)}.", *campaign.passed_over]), world, output
        )
    if world.empires:
        aside(
            f"Keep {file} to yourself. For a player's report: starkeel campaign report {file} --empire NAME"
        )
    else:
        aside(
            f"Keep {file} to yourself. To add an empire: starkeel campaign edit {file} empires name=Red --reason Setup"
        )


def _confirm(done: str, world: World, output: Output, **lists: Sequence[str]) -> None:
    """Each of the `lists` is a key of the JSON, and has its heading in LISTS."""
    blocks: list[Block] = [Paragraph(done)]
    for key, lines in lists.items():
        if lines:
            blocks += [Paragraph(LISTS[key]), Bullets(lines)]
    state = f"Year {world.year} is {'waiting for its battles' if world.moved else 'due'}."
    output.show(
        lambda: [*blocks, Paragraph(state, "quiet")],
        lambda: {"done": done, "due": world.year, **lists},
    )


def _confirm_logged(done: str, campaign: Campaign, output: Output, **lists: Sequence[str]) -> None:
    with after_saving("The change", as_typed("campaign", "log", campaign.store.path)):
        _confirm(done, campaign.world(), output, **lists)


def report(
    file: File,
    /,
    *,
    empire: Annotated[str | None, Parameter(help="Whose private report.")] = None,
    referee: Annotated[bool, Parameter(help="Everything, for the referee alone.")] = False,
    year: Annotated[int | None, Parameter(help="An earlier year. 0 is the start.")] = None,
    battles: Annotated[
        bool, Parameter(help="Also tell the year's battles, round by round.")
    ] = False,
    map: Annotated[Path | None, Parameter(help="Also draw the map, in this .svg file.")] = None,
    output: Output = OUTPUT,
) -> None:
    """An empire's private report and map, or the referee's."""
    if (empire is not None) == referee:
        raise Unusable("say whose report: --empire NAME, or --referee")
    if map and map.suffix.lower() != ".svg":
        raise Unusable("a map is an .svg file")
    data = Campaign(file).report_data(empire, year=year, battles=battles or output.json)
    if map:
        write_file(map, maps.picture(data).svg)
    output.show(lambda: documents.report(data, pictures=output.format == "html"), lambda: data)


def orders(
    file: File,
    sent: Annotated[
        list[str] | None, Parameter(help="Files, order codes, or - for a pasted message.")
    ] = None,
    /,
    *,
    empire: Annotated[
        str | None, Parameter(help="Who sent them. With nothing sent, show its orders.")
    ] = None,
    template: Annotated[
        bool, Parameter(help="Print that empire's choices, as a file to fill in.")
    ] = False,
    output: Output = OUTPUT,
) -> None:
    """Take orders and warn of what they lead to; print a template; or list who has not sent any."""
    campaign = Campaign(file)
    if template:
        if empire is None or sent:
            raise Unusable(
                "a template is for one empire: use --template with --empire, and no orders"
            )
        text = campaign.template(empire)
        if output == OUTPUT:
            sys.stdout.write(text)
        else:
            output.show(lambda: [Drawing(text)], lambda: {"template": text})
        return
    if sent:
        shown = campaign.receive(messages(sent), empire)
        with after_saving(
            "Each set of orders", as_typed("campaign", "orders", file, "--empire", shown[0])
        ):
            tell_of_replaced(campaign.replaced)
            print_notices(campaign.passed_over)
            _show_orders(campaign, shown, output)
    else:
        _show_orders(
            campaign,
            [] if empire is None else [match_name(empire, campaign.world().empires, "empire")],
            output,
        )


def _show_orders(campaign: Campaign, shown: Sequence[str], output: Output) -> None:
    world = campaign.world()
    given = campaign.given(world)
    silent = [name for name in world.empires if name not in given]
    status = (
        f"No orders yet for year {world.year} from {join_words(silent)}."
        if silent
        else "All orders are in."
    )
    warnings = {name: forecast(world, name, given.get(name, {})).warnings for name in shown}
    echoes = [
        block
        for name in shown
        for block in documents.echo(name, world.year, given.get(name, {}), warnings[name])
    ]
    data = {
        "year": world.year,
        "waiting": silent,
        "orders": {n: given.get(n) for n in shown},
        "warnings": warnings,
    }
    data["replaced"] = dict(campaign.replaced)
    output.show(lambda: echoes or [Paragraph(status)], lambda: data)
    if shown:
        aside(status)


def turn(
    file: File,
    year: Annotated[
        int, Parameter(help="The year that is due, so that none is played twice by mistake.")
    ],
    /,
    *,
    preview: Annotated[
        bool, Parameter(help="Show what would happen, with warnings, and save nothing.")
    ] = False,
    pause: Annotated[
        bool, Parameter(help="Stop at any battles, in place of fighting them by standing orders.")
    ] = False,
    output: Output = OUTPUT,
) -> None:
    """Play a year, or finish one that has paused. What it prints is for the referee alone."""
    campaign = Campaign(file)
    world = campaign.turn(year, pause=pause, preview=preview)
    if preview:
        _show_news(campaign, world, output, preview=True)
        aside("This was a preview: nothing is saved.")
        return
    with after_saving(f"Year {year}", as_typed("campaign", "report", file, "--referee")):
        _show_news(campaign, world, output)
    if world.moved:
        aside(
            f"To settle one: starkeel campaign battle {file} NUMBER. Then play year {year} again, to finish it."
        )


def _show_news(campaign: Campaign, world: World, output: Output, *, preview: bool = False) -> None:
    data = contents.turn_data(campaign, world, preview=preview)
    if campaign.passed_over:
        data["passed_over"] = campaign.passed_over
    output.show(lambda: documents.turn_report(data), lambda: data)
    print_notices(campaign.passed_over)


def battle(
    file: File,
    number: Annotated[int, Parameter(help="As `turn --pause` lists it.")],
    /,
    *,
    fight: Annotated[bool, Parameter(help="Settle it now, by standing orders.")] = False,
    game: Annotated[
        Path | None, Parameter(help="Hand it to `starkeel battle`, as this new file.")
    ] = None,
    sheet: Annotated[
        Path | None, Parameter(help="Write its ships to this new .xlsx or .csv file, to fill in.")
    ] = None,
    result: Annotated[
        Path | None, Parameter(help="The finished game, or the filled-in .xlsx or .csv file.")
    ] = None,
    output: Output = OUTPUT,
) -> None:
    """Settle one battle of a year that has paused."""
    campaign = Campaign(file)
    if fight + sum(path is not None for path in (game, sheet, result)) != 1:
        raise Unusable("choose one of --fight, --game, --sheet and --result")
    if game:
        campaign.hand_out(number, game)
    elif sheet:
        ships = (
            campaign.battle_workbook(number)
            if is_workbook(sheet)
            else campaign.battle_sheet(number)
        )
        write_file(sheet, ships, overwrite=False)
        campaign.await_result(number)
    if game or sheet:
        world = campaign.world()
        aliases = "".join(
            f" {name} plays as {alias}."
            for name, alias in world.clashes[number - 1].aliases.items()
        )
        done = f"Wrote {game or sheet}.{aliases} Bring it back with --result {game or sheet}."
        with after_saving(str(game or sheet), as_typed("campaign", "report", file, "--referee")):
            _confirm(done, world, output)
        return

    if result is None:
        world = campaign.fight(number)
    elif is_spreadsheet(result):
        world = campaign.take_result(number, result)
    else:
        world = campaign.take_game(number, Game(result))
    with after_saving("The battle", as_typed("campaign", "report", file, "--referee")):
        _show_news(campaign, world, output)


def edit(
    file: File,
    table: Annotated[
        str, Parameter(help="empires, systems, classes, ships, fleets, queue or ledger.")
    ],
    cells: Annotated[
        list[str] | None, Parameter(help="Such as name=Sol. With none, list the columns.")
    ] = None,
    /,
    *,
    reason: Reason = "",
    remove: Annotated[
        bool, Parameter(help="Remove the system, class, ship or place in a queue.")
    ] = False,
    output: Output = OUTPUT,
) -> None:
    """Add or change one row of the records: income, tech, traits, a system, a ship. It is
    logged.
    """
    campaign = Campaign(file)
    if not cells:
        fields = TABLES[match_name(table, TABLES, "table")](campaign.world()).fields
        rows = [[field.key, field.help] for field in fields]
        return output.show(
            lambda: [Grid(["Column", "Holds"], rows)],
            lambda: {field.key: field.help for field in fields},
        )
    done = campaign.edit(table, key_values(cells), reason, remove=remove, folder=Path())
    return _confirm_logged(done, campaign, output)


def import_(
    file: File,
    sheets: Annotated[
        list[Path], Parameter(help="An .xlsx workbook, CSV files, or a folder of them.")
    ],
    /,
    *,
    reason: Reason = "",
    output: Output = OUTPUT,
) -> None:
    """Add or change rows of the records from spreadsheets: all of them, or none."""
    campaign = Campaign(file)
    _confirm_logged(campaign.take(sheets, reason), campaign, output)


def export(
    file: File,
    folder: Annotated[
        Path, Parameter(help="A new .xlsx file, or a new or empty folder for CSV files.")
    ],
    /,
    *,
    output: Output = OUTPUT,
) -> None:
    """Write the referee's records as a workbook or as CSV, and say what they leave out."""
    campaign = Campaign(file)
    sheets: Mapping[Path, str | bytes]
    if is_workbook(folder):
        sheets = {folder: campaign.export_workbook()}
    else:
        sheets = {folder / f"{table}.csv": text for table, text in campaign.export().items()}
        check_unused(sheets)
        make_folder(folder)
    for path, text in sheets.items():
        write_file(path, text, overwrite=False)
    with after_saving("The export"):
        output.show(
            lambda: [Bullets([str(path) for path in sheets])],
            lambda: [str(path) for path in sheets],
        )
    aside(contents.not_exported(campaign))


def undo(
    file: File,
    /,
    *,
    year: Annotated[
        bool, Parameter(help="The last year, with its battles and every edit since.")
    ] = False,
    keep_edits: Annotated[
        bool, Parameter(help="As --year, and then apply those edits again.")
    ] = False,
    preview: Annotated[
        bool, Parameter(help="Say what would be taken back, and change nothing.")
    ] = False,
    output: Output = OUTPUT,
) -> None:
    """Take back the last year, battle or edit. It is logged, and a year keeps its orders and its
    dice.
    """
    campaign = Campaign(file)
    year = year or keep_edits
    dropped = campaign.undo_drops() if year else []
    if preview:
        first = campaign.to_undo(year=year)[0]
        what = f"year {first['year']}" if year else first["text"]
        _confirm(f"This would take back {what}.", campaign.world(), output, dropped=dropped)
        return

    entries = len(campaign.log.entries)
    done = f"Took back {campaign.undo(year=year, keep_edits=keep_edits)}."
    applied = [redo.describe_entry(entry) for entry in campaign.log.entries[entries + 1 :]]
    _confirm_logged(
        done, campaign, output, dropped=dropped, applied=applied, not_applied=campaign.not_redone
    )
    if offered := campaign.dropped_edits():
        command = as_typed("campaign", "redo-edits", file)
        aside(
            f"To apply {count_of(len(offered), 'dropped edit')} again, now or after the year: {command}"
        )


def redo_edits(
    file: File,
    /,
    *,
    preview: Annotated[bool, Parameter(help="List them, and change nothing.")] = False,
    forget: Annotated[bool, Parameter(help="Apply none, and stop offering them.")] = False,
    output: Output = OUTPUT,
) -> None:
    """Apply again the edits that went when a year or a battle was undone."""
    campaign = Campaign(file)
    offered = campaign.dropped_edits()
    if not offered:
        raise Refused("no undo has dropped an edit that is still to be applied")
    if preview:
        _confirm("Nothing has changed.", campaign.world(), output, offered=offered)
    elif forget:
        campaign.forget_edits()
        _confirm_logged(
            f"Forgot {count_of(len(offered), 'edit')}.", campaign, output, offered=offered
        )
    else:
        applied = campaign.redo_edits()
        done = f"Applied {len(applied):,} of {count_of(len(offered), 'edit')} again."
        _confirm_logged(done, campaign, output, applied=applied, not_applied=campaign.not_redone)
        if campaign.not_redone:
            raise Refused("the rest stay on offer: try them again later, or use --forget")


def log(file: File, /, *, output: Output = OUTPUT) -> None:
    """All that the referee has done, with the reasons."""
    rows = contents.history(Campaign(file))
    output.show(lambda: documents.grid(rows), lambda: rows)


COMMANDS: tuple[Callable[..., object], ...] = (
    new,
    report,
    orders,
    turn,
    battle,
    edit,
    import_,
    export,
    undo,
    redo_edits,
    log,
)
for place, command in enumerate(COMMANDS):
    app.command(command, sort_key=place)
app.command(
    "starkeel.cli.downtime:downtime",
    name="downtime",
    help="Trips, life support and repairs for one fleet file.",
)
