"""`starkeel host`, for a battle or a campaign that runs by itself."""

from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

from starkeel.cli.notes import note
from starkeel.cli.output import OUTPUT, Output
from starkeel.commands import hosting
from starkeel.core.errors import Unusable

GamePath = Annotated[Path, Parameter(help="The battle's or the campaign's file.")]
WHO_RUNS_IT = (
    "This is done while `starkeel serve` runs on the file's folder, "
    "or whenever you run `starkeel host advance`."
)

host = App(name="host", help="Let a battle or a campaign play by itself, and post to Discord.")


@host.command(sort_key=1)
def schedule(
    game: GamePath,
    /,
    *,
    when_ready: Annotated[bool, Parameter(help="Play once everybody has sent orders.")] = False,
    hours: Annotated[str, Parameter(help="Play at a deadline, this long after the last.")] = "",
    deadline: Annotated[
        str, Parameter(help='The next deadline, in your time, such as "2031-05-24 20:00".')
    ] = "",
    run_on: Annotated[bool, Parameter(help="Play on while nothing needs a decision.")] = False,
    off: Annotated[bool, Parameter(help="Leave each round to the referee again.")] = False,
    output: Output = OUTPUT,
) -> None:
    """Say when each round is played."""
    if off == bool(when_ready or hours or deadline or run_on):
        raise Unusable("give --when-ready, --hours or both, or else --off")
    status = hosting.host_schedule(
        game, when_ready=when_ready, hours=hours or 0, run_on=run_on, deadline=deadline
    )
    output.show(status)
    if not off:
        note(WHO_RUNS_IT)


@host.command(sort_key=2)
def discord(
    game: GamePath,
    address: Annotated[str, Parameter(help="The address of the channel's webhook.")] = "",
    /,
    *,
    off: Annotated[bool, Parameter(help="Stop posting, and forget the address.")] = False,
    retry: Annotated[bool, Parameter(help="Go on after a failure.")] = False,
    repost: Annotated[bool, Parameter(help="Send the posts that are in doubt again.")] = False,
    arrived: Annotated[bool, Parameter(help="Take the posts that are in doubt as sent.")] = False,
    output: Output = OUTPUT,
) -> None:
    """Post the public story, the board and reminders to a Discord channel."""
    output.show(
        hosting.host_discord(game, address, off=off, retry=retry, repost=repost, arrived=arrived)
    )
    if not off:
        note(WHO_RUNS_IT)


@host.command(sort_key=3)
def status(game: GamePath, /, *, output: Output = OUTPUT) -> None:
    """Show the deadline, who is awaited, and any trouble with Discord."""
    output.show(hosting.host_status(game))


@host.command(sort_key=4)
def advance(game: GamePath, /, *, output: Output = OUTPUT) -> None:
    """Play and post whatever is due now, with no server."""
    output.show(hosting.host_advance(game))
