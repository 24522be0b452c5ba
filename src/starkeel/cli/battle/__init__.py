"""`starkeel battle`. Each command calls a method of `Game`."""

from collections.abc import Callable

from cyclopts import App

from starkeel.cli.battle import crew, editing, playing, showing

COMMANDS: list[Callable[..., object]] = [
    playing.new,
    showing.pages,
    playing.orders,
    playing.lock,
    playing.resolve,
    crew.seats,
    crew.station,
    crew.live,
    crew.modifier,
    showing.report,
    editing.edit,
    editing.truce,
    editing.undo,
    editing.redo_edits,
    playing.end,
    showing.odds,
    showing.export,
    showing.verify,
    showing.survivors,
]

battle = App(
    name="battle", help="Referee a battle over days, with secret orders and checkable dice."
)
for position, command in enumerate(COMMANDS):
    battle.command(command, sort_key=position)
