"""The `campaign` commands of each year: reports, orders, the turn and its battles."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from starkeel.campaign.campaign import Campaign
from starkeel.cli.campaign.shared import CampaignPath, after_saving_to, confirm, note_how_to_answer
from starkeel.cli.notes import after_saving, as_typed, note, note_each, note_replaced_orders
from starkeel.cli.output import OUTPUT, Output
from starkeel.cli.reading import read_order_messages
from starkeel.core.campaign.world import World
from starkeel.core.errors import Unusable
from starkeel.core.text.document import Grid, Paragraph
from starkeel.core.text.words import match_name
from starkeel.files.saving import make_folder, write_file


def report(
    file: CampaignPath,
    /,
    *,
    empire: Annotated[str | None, Parameter(help="Whose private report.")] = None,
    referee: Annotated[bool, Parameter(help="Everything, for the referee alone.")] = False,
    year: Annotated[int | None, Parameter(help="An earlier year. 0 is the start.")] = None,
    battles: Annotated[
        bool, Parameter(help="Also tell the year's battles, round by round.")
    ] = False,
    map: Annotated[
        Path | None, Parameter(help="Also draw the map, in this .svg or .png file.")
    ] = None,
    output: Output = OUTPUT,
) -> None:
    """An empire's private report and map, or the referee's."""
    if (empire is not None) == referee:
        raise Unusable("say whose report: --empire NAME, or --referee")
    if map and map.suffix.lower() not in (".svg", ".png"):
        raise Unusable("a map is an .svg file or a .png file")
    result = Campaign(file).full_report(
        empire, year=year, battles=battles or output.json, pictures=output.has_pictures
    )
    if map:
        from starkeel.reports.pictures import save_picture

        save_picture(result.map_svg(), map)
    output.show(result)


def pages(
    file: CampaignPath,
    /,
    *,
    folder: Annotated[
        Path | None, Parameter(help="Where. Left out, a folder beside the campaign.")
    ] = None,
    output: Output = OUTPUT,
) -> None:
    """Write each player's page: their star map, order form and report."""
    from starkeel.web.offline.empire_page import empire_page, empire_page_name

    campaign = Campaign(file)
    world = campaign.world()
    folder = folder or file.with_name(f"{file.stem}-pages")
    make_folder(folder)
    written = {}
    for name in world.empires:
        path = folder / empire_page_name(world, name)
        write_file(path, empire_page(campaign, name))
        written[name] = str(path)
    advice = Paragraph("Send each page to its own player alone.", "quiet")
    output.show_message([Grid([], list(written.items())), advice], written)


def orders(
    file: CampaignPath,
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
        output.show_template(campaign.template(empire), {})
    elif sent:
        senders = campaign.receive(read_order_messages(sent), empire)
        to_print = as_typed("campaign", "orders", file, "--empire", senders[0])
        with after_saving("Each set of orders", to_print):
            note_replaced_orders(campaign.replaced)
            note_each(campaign.passed_over)
            _show_orders(campaign, senders, output)
    elif empire is not None:
        _show_orders(campaign, [match_name(empire, campaign.world().empires, "empire")], output)
    else:
        _show_orders(campaign, [], output)


def _show_orders(campaign: Campaign, empires: list[str], output: Output) -> None:
    result = campaign.orders_report(empires)
    output.show(result)
    if empires:
        note(result.status)


def turn(
    file: CampaignPath,
    year: Annotated[
        int, Parameter(help="The year that is due, so that none is played twice by mistake.")
    ],
    /,
    *,
    preview: Annotated[
        bool, Parameter(help="Show what would happen, with money and warnings, and save nothing.")
    ] = False,
    pause: Annotated[
        bool, Parameter(help="Stop at any battles, in place of fighting them by standing orders.")
    ] = False,
    skip_stale: Annotated[
        bool, Parameter(help="Leave out the orders that no longer hold, and tell their players.")
    ] = False,
    output: Output = OUTPUT,
) -> None:
    """Play a year, or finish one that has paused. What it prints is for the referee alone."""
    campaign = Campaign(file)
    world = campaign.turn(year, pause=pause, preview=preview, skip_stale=skip_stale)
    if preview:
        _show_news(campaign, world, output, preview=True)
        note("This was a preview: nothing is saved.")
        return
    with after_saving_to(file, f"Year {year}"):
        _show_news(campaign, world, output)
    note_how_to_answer(file, campaign.decisions().data()["decisions"])
    if world.moved:
        settle = as_typed("campaign", "battle", file, "NUMBER")
        note(f"To settle one: {settle}. Then play year {year} again, to finish it.")


def _show_news(campaign: Campaign, world: World, output: Output, *, preview: bool = False) -> None:
    output.show(campaign.turn_report(world, preview=preview))
    note_each(campaign.passed_over)


def battle(
    file: CampaignPath,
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
    if len([chosen for chosen in (fight, game, sheet, result) if chosen]) != 1:
        raise Unusable("choose one of --fight, --game, --sheet and --result")
    if game:
        campaign.hand_out(number, game)
        _confirm_handed_out(campaign.world(), number, game, file, output)
    elif sheet:
        campaign.hand_out_sheet(number, sheet)
        _confirm_handed_out(campaign.world(), number, sheet, file, output)
    else:
        world = campaign.bring_back(number, result) if result else campaign.fight(number)
        with after_saving_to(file, "The battle"):
            _show_news(campaign, world, output)


def hand_out(
    file: CampaignPath,
    /,
    *,
    off: Annotated[bool, Parameter(help="Fight them by standing orders again.")] = False,
    output: Output = OUTPUT,
) -> None:
    """Have a year that plays by itself hand its battles to the players."""
    campaign = Campaign(file)
    campaign.hand_out_battles(not off)
    how = "fights its battles by standing orders" if off else "hands its battles to the players"
    with after_saving("The choice"):
        confirm(f"A year that plays by itself {how}.", campaign.world(), output)


def _confirm_handed_out(
    world: World, number: int, written: Path, file: Path, output: Output
) -> None:
    sentences = [f"Wrote {written}."]
    for name, alias in world.clashes[number - 1].aliases.items():
        sentences.append(f"{name} plays as {alias}.")
    sentences.append(f"Bring it back with --result {written}.")
    with after_saving_to(file, str(written)):
        confirm(" ".join(sentences), world, output)
