"""The `campaign` commands that start, change and export the referee's records."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from starkeel.campaign.campaign import Campaign
from starkeel.cli.campaign.shared import CampaignPath, after_saving_to, confirm, note_how_to_answer
from starkeel.cli.notes import after_saving, as_typed, note
from starkeel.cli.output import OUTPUT, Output
from starkeel.cli.reading import read_key_values
from starkeel.core.errors import Refused
from starkeel.core.text.document import Bullets
from starkeel.core.text.words import count_of, join_words

Reason = Annotated[
    str, Parameter(help="Why. It is logged, and told to each empire whose own records change.")
]


def new(
    file: CampaignPath,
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
    contents = [
        count_of(len(world.empires), "empire"),
        count_of(len(world.systems), "system"),
        count_of(world.ship_count, "ship"),
    ]
    done = " ".join([f"{file} has {join_words(contents)}.", *campaign.passed_over])
    with after_saving_to(file, "The campaign"):
        confirm(done, world, output)
    if world.empires:
        command = as_typed("campaign", "report", file, "--empire", "NAME")
        note(f"Keep {file} to yourself. For a player's report: {command}")
    else:
        command = as_typed("campaign", "edit", file, "empires", "name=Red", "--reason", "Setup")
        note(f"Keep {file} to yourself. To add an empire: {command}")


def _confirm_logged(done: str, campaign: Campaign, output: Output, **lists: Sequence[str]) -> None:
    with after_saving("The change", as_typed("campaign", "log", campaign.store.path)):
        confirm(done, campaign.world(), output, **lists)


def edit(
    file: CampaignPath,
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
    """Add or change one row of the records: income, tech, traits, a system, a ship.

    It is logged.
    """
    campaign = Campaign(file)
    if cells:
        done = campaign.edit(table, read_key_values(cells), reason, remove=remove, folder=Path())
        _confirm_logged(done, campaign, output)
    else:
        output.show(campaign.columns_report(table))


def decisions(file: CampaignPath, /, *, output: Output = OUTPUT) -> None:
    """List what waits for the referee: requests, colonists, undefended systems and debts."""
    result = Campaign(file).decisions()
    output.show(result)
    note_how_to_answer(file, result.data()["decisions"])


def answer(
    file: CampaignPath,
    number: Annotated[int, Parameter(help="As `decisions` lists it.")],
    text: Annotated[str, Parameter(help="The answer. Only that empire is told.")] = "",
    table: Annotated[str, Parameter(help="The table of an edit that settles it.")] = "",
    cells: Annotated[list[str] | None, Parameter(help="That edit's cells, as for `edit`.")] = None,
    /,
    *,
    reason: Reason = "",
    remove: Annotated[bool, Parameter(help="The edit removes its row.")] = False,
    output: Output = OUTPUT,
) -> None:
    """Settle one of the decisions, with an answer and any edit that goes with it."""
    campaign = Campaign(file)
    row = read_key_values(cells or [])
    done = campaign.answer(number, text, table, row, reason=reason, remove=remove, folder=Path())
    _confirm_logged(done, campaign, output)


def import_(
    file: CampaignPath,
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
    file: CampaignPath,
    folder: Annotated[
        Path, Parameter(help="A new .xlsx file, or a new or empty folder for CSV files.")
    ],
    /,
    *,
    output: Output = OUTPUT,
) -> None:
    """Write the referee's records as a workbook or as CSV, and say what they leave out."""
    campaign = Campaign(file)
    written = [str(path) for path in campaign.export_to(folder)]
    with after_saving("The export"):
        output.show_message([Bullets(written)], written)
    note(campaign.not_exported())


def undo(
    file: CampaignPath,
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
    """Take back the last year, battle or edit.

    It is logged, and a year keeps its orders and its dice.
    """
    campaign = Campaign(file)
    year = year or keep_edits
    dropped = campaign.undo_drops() if year else []
    if preview:
        done = f"This would take back {campaign.undo_preview(year=year)}."
        confirm(done, campaign.world(), output, dropped=dropped)
        return

    done = f"Took back {campaign.undo(year=year, keep_edits=keep_edits)}."
    _confirm_logged(
        done,
        campaign,
        output,
        dropped=dropped,
        applied=campaign.redone,
        not_applied=campaign.not_redone,
    )
    offered = campaign.dropped_edits()
    if offered:
        edits = count_of(len(offered), "dropped edit")
        command = as_typed("campaign", "redo-edits", file)
        note(f"To apply {edits} again, now or after the year: {command}")


def redo_edits(
    file: CampaignPath,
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
        confirm("Nothing has changed.", campaign.world(), output, offered=offered)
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


def log(file: CampaignPath, /, *, output: Output = OUTPUT) -> None:
    """All that the referee has done, with the reasons."""
    output.show(Campaign(file).log_report())
