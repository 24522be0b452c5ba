"""`starkeel campaign`: empires and their fleets on a map, a year at a time."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

from starkeel.campaign import digests, maps, reports
from starkeel.campaign.chronicle import Campaign
from starkeel.campaign.tables import TABLES, sheet_in
from starkeel.campaign.turns import forecast
from starkeel.cli.battle import aside, messages
from starkeel.cli.options import OUTPUT, Output, key_values
from starkeel.core.campaign import World
from starkeel.core.document import Bullets, Drawing, Grid, Paragraph
from starkeel.core.errors import Unusable
from starkeel.core.words import counted, match, series
from starkeel.files.saving import check_unused, make_folder, write_file
from starkeel.referee.game import Game

app = App(name="campaign", help="Run fleets between battles.")
File = Annotated[Path, Parameter(help="The campaign's file, such as reach.campaign.")]
Reason = Annotated[str, Parameter(help="Why. It is logged, and told to each empire whose own records change.")]


def new(
    file: File,
    start: Annotated[list[Path] | None, Parameter(help="CSV files, or a folder of them.")] = None,
    /,
    *,
    sample: Annotated[bool, Parameter(help="Start from the sample, which has its first orders in.")] = False,
    title: Annotated[str, Parameter(help="What the reports call it.")] = "",
    rules: Annotated[str | None, Parameter(help="A rule system that has a campaign.")] = None,
    house_rules: Annotated[Path | None, Parameter(help="House rules, for the whole campaign.")] = None,
    output: Output = OUTPUT,
) -> None:
    """Start a campaign: empty, from spreadsheets, or from the sample."""
    world = Campaign.create(file, rules, start or (), sample=sample, title=title, house_rules=house_rules).world()
    counts = {"empire": len(world.empires), "system": len(world.systems), "ship": world.ship_count}
    holds = [counted(count, noun) for noun, count in counts.items()]
    _confirm(f"{file} has {series(holds)}.", world, output)
    if world.empires:
        aside(f"Keep {file} to yourself. For a player's report: starkeel campaign report {file} --empire NAME")
    else:
        aside(
            f"Keep {file} to yourself. To add an empire: starkeel campaign edit {file} empires name=Red --reason Setup"
        )


def _confirm(done: str, world: World, output: Output) -> None:
    state = f"Year {world.year} is {'waiting for its battles' if world.moved else 'due'}."
    output.show(lambda: [Paragraph(done), Paragraph(state, "quiet")], lambda: {"done": done, "due": world.year})


def report(
    file: File,
    /,
    *,
    empire: Annotated[str | None, Parameter(help="Whose private report.")] = None,
    referee: Annotated[bool, Parameter(help="Everything, for the referee alone.")] = False,
    year: Annotated[int | None, Parameter(help="An earlier year. 0 is the start.")] = None,
    battles: Annotated[bool, Parameter(help="Also tell the year's battles, round by round.")] = False,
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
    output.show(lambda: reports.report(data, pictures=output.format == "html"), lambda: data)


def orders(
    file: File,
    sent: Annotated[list[str] | None, Parameter(help="Files, order codes, or - for a pasted message.")] = None,
    /,
    *,
    empire: Annotated[str | None, Parameter(help="Who sent them. With nothing sent, show its orders.")] = None,
    template: Annotated[bool, Parameter(help="Print that empire's choices, as a file to fill in.")] = False,
    output: Output = OUTPUT,
) -> None:
    """Take orders and warn of what they lead to; print a template; or list who has not sent any."""
    campaign = Campaign(file)
    if template:
        if empire is None or sent:
            raise Unusable("a template is for one empire: use --template with --empire, and no orders")
        text = campaign.template(empire)
        if output == OUTPUT:
            sys.stdout.write(text)
        else:
            output.show(lambda: [Drawing(text)], lambda: {"template": text})
        return
    world = campaign.world()
    if sent:
        shown = campaign.receive(messages(sent), empire)
    else:
        shown = [] if empire is None else [match(empire, world.empires, "empire")]
    given = campaign.given(world)
    silent = [name for name in world.empires if name not in given]
    status = f"No orders yet for year {world.year} from {series(silent)}." if silent else "All orders are in."
    warnings = {name: forecast(world, name, given.get(name, {})).warnings for name in shown}
    echoes = [block for name in shown for block in reports.echo(name, world.year, given.get(name, {}), warnings[name])]
    data = {"year": world.year, "waiting": silent, "orders": {n: given.get(n) for n in shown}, "warnings": warnings}
    output.show(lambda: echoes or [Paragraph(status)], lambda: data)
    if shown:
        aside(status)


def turn(
    file: File,
    year: Annotated[int, Parameter(help="The year that is due, so that none is played twice by mistake.")],
    /,
    *,
    preview: Annotated[bool, Parameter(help="Show what would happen, with warnings, and save nothing.")] = False,
    pause: Annotated[
        bool, Parameter(help="Stop at any battles, in place of fighting them by standing orders.")
    ] = False,
    output: Output = OUTPUT,
) -> None:
    """Play a year, or finish one that has paused. What it prints is for the referee alone."""
    campaign = Campaign(file)
    world = campaign.turn(year, pause=pause, preview=preview)
    _show_news(campaign, world, output, preview=preview)
    if preview:
        aside("This was a preview: nothing is saved.")
    elif world.moved:
        aside(f"To settle one: starkeel campaign battle {file} NUMBER. Then play year {year} again, to finish it.")


def _show_news(campaign: Campaign, world: World, output: Output, *, preview: bool = False) -> None:
    data = digests.turn_data(campaign, world, preview=preview)
    output.show(lambda: reports.turn_report(data), lambda: data)


def battle(
    file: File,
    number: Annotated[int, Parameter(help="As `turn --pause` lists it.")],
    /,
    *,
    fight: Annotated[bool, Parameter(help="Settle it now, by standing orders.")] = False,
    game: Annotated[Path | None, Parameter(help="Hand it to `starkeel battle`, as this new file.")] = None,
    sheet: Annotated[Path | None, Parameter(help="Write its ships to this new CSV file, to enter a result.")] = None,
    result: Annotated[Path | None, Parameter(help="The finished game, or the filled-in .csv file.")] = None,
    output: Output = OUTPUT,
) -> None:
    """Settle one battle of a year that has paused."""
    campaign = Campaign(file)
    if fight + sum(path is not None for path in (game, sheet, result)) != 1:
        raise Unusable("choose one of --fight, --game, --sheet and --result")
    if game:
        campaign.hand_out(number, game)
    elif sheet:
        write_file(sheet, campaign.battle_sheet(number), overwrite=False)
        campaign.await_result(number)
    if game or sheet:
        world = campaign.world()
        aliases = "".join(f" {name} plays as {alias}." for name, alias in world.clashes[number - 1].aliases.items())
        _confirm(f"Wrote {game or sheet}.{aliases} Bring it back with --result {game or sheet}.", world, output)
    elif result is None:
        _show_news(campaign, campaign.fight(number), output)
    elif result.suffix.lower() == ".csv":
        _show_news(campaign, campaign.take_result(number, sheet_in(result)), output)
    else:
        _show_news(campaign, campaign.take_game(number, Game(result)), output)


def edit(
    file: File,
    table: Annotated[str, Parameter(help="empires, systems, classes, ships, fleets, queue or ledger.")],
    cells: Annotated[list[str] | None, Parameter(help="Such as name=Sol. With none, list the columns.")] = None,
    /,
    *,
    reason: Reason = "",
    remove: Annotated[bool, Parameter(help="Remove the system, class, ship or place in a queue.")] = False,
    output: Output = OUTPUT,
) -> None:
    """Add or change one row of the records: income, tech, traits, a system, a ship. It is logged."""
    campaign = Campaign(file)
    if not cells:
        fields = TABLES[match(table, TABLES, "table")](campaign.world()).fields
        rows = [[field.key, field.help] for field in fields]
        return output.show(
            lambda: [Grid(["Column", "Holds"], rows)], lambda: {field.key: field.help for field in fields}
        )
    done = campaign.edit(table, key_values(cells), reason, remove=remove, folder=Path())
    return _confirm(done, campaign.world(), output)


def import_(
    file: File,
    sheets: Annotated[list[Path], Parameter(help="CSV files, or a folder of them.")],
    /,
    *,
    reason: Reason = "",
    output: Output = OUTPUT,
) -> None:
    """Add or change rows of the records from spreadsheets: all of them, or none."""
    campaign = Campaign(file)
    _confirm(campaign.take(sheets, reason), campaign.world(), output)


def export(
    file: File,
    folder: Annotated[Path, Parameter(help="A new or empty folder.")],
    /,
    *,
    output: Output = OUTPUT,
) -> None:
    """Write the referee's records as CSV, and say what they leave out."""
    campaign = Campaign(file)
    sheets = {folder / f"{table}.csv": text for table, text in campaign.export().items()}
    check_unused(sheets)
    make_folder(folder)
    for path, text in sheets.items():
        write_file(path, text, overwrite=False)
    output.show(lambda: [Bullets([str(path) for path in sheets])], lambda: [str(path) for path in sheets])
    aside(digests.not_exported(campaign))


def undo(file: File, /, *, output: Output = OUTPUT) -> None:
    """Take back the last year, battle or edit. It is logged, and a year keeps its orders and its dice."""
    campaign = Campaign(file)
    _confirm(f"Took back {campaign.undo()}.", campaign.world(), output)


def log(file: File, /, *, output: Output = OUTPUT) -> None:
    """All that the referee has done, with the reasons."""
    rows = digests.history(Campaign(file))
    output.show(lambda: reports.grid(rows), lambda: rows)


COMMANDS: tuple[Callable[..., object], ...] = (new, report, orders, turn, battle, edit, import_, export, undo, log)
for place, command in enumerate(COMMANDS):
    app.command(command, sort_key=place)
app.command(
    "starkeel.cli.downtime:downtime", name="downtime", help="Trips, life support and repairs for one fleet file."
)
