"""`starkeel campaign`. Each command but `downtime` calls a method of `Campaign`."""

from collections.abc import Callable

from cyclopts import App

from starkeel.cli.campaign import records, years

COMMANDS: list[Callable[..., object]] = [
    records.new,
    years.pages,
    years.report,
    years.orders,
    years.turn,
    years.battle,
    years.hand_out,
    records.decisions,
    records.answer,
    records.edit,
    records.import_,
    records.export,
    records.undo,
    records.redo_edits,
    records.log,
]

campaign = App(name="campaign", help="Run fleets between battles.")
for position, command in enumerate(COMMANDS):
    campaign.command(command, sort_key=position)
campaign.command(
    "starkeel.cli.campaign.downtime:downtime",
    name="downtime",
    help="Trips, life support and repairs for one fleet file.",
)
