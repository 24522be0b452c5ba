"""`starkeel battle`: the commands that show a game to people."""

import contextlib
import json
import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from starkeel.cli.notes import after_saving
from starkeel.cli.options import OUTPUT, Output, Plot
from starkeel.core.errors import Refused, Unusable
from starkeel.core.text.document import Drawing, Grid, Paragraph
from starkeel.core.text.words import quoted
from starkeel.files.saving import make_folder, write_file
from starkeel.files.source import read_text
from starkeel.referee import exports
from starkeel.referee.game import Game
from starkeel.referee.reports.report import FullLog, Report
from starkeel.referee.verification.posts import posts_in

GameFile = Annotated[Path, Parameter(help="The game's file, such as ambush.game.")]
Side = Annotated[str | None, Parameter(help="A side, by its name or its letter.")]


def show_report(report: Report, output: Output) -> None:
    output.show(lambda: report.document(pictures=output.format == "html"), report.data)


def show_template(game: Game, side: int, output: Output) -> None:
    from starkeel.referee.order_templates import order_template

    text = order_template(game, side)
    if output.format == "text" and not output.json:
        sys.stdout.write(text)
    else:
        output.show(lambda: [Drawing(text)], lambda: game.heading(side) | {"template": text})


def report(
    file: GameFile,
    /,
    *,
    side: Side = None,
    referee: Annotated[bool, Parameter(help="Everything, for the referee alone.")] = False,
    full: Annotated[
        bool, Parameter(help="Once it is over: the whole log and each side's luck.")
    ] = False,
    round: Annotated[int | None, Parameter(help="An earlier round. 0 is the opening.")] = None,
    all: Annotated[bool, Parameter(help="Every round so far.")] = False,
    plot: Plot = None,
    output: Output = OUTPUT,
) -> None:
    """The latest report: the public one, a side's or the referee's."""
    if (side is not None) + referee + full > 1 or (full and round is not None):
        raise Unusable("choose one of --side, --referee and --full; the last is of every round")
    game = Game(file)
    made = game.full_log() if full else game.report(side, referee=referee, round=round, whole=all)
    if plot:
        if not any(mark.position for frame in made.frames for mark in frame):
            raise Refused("there is no map to draw: this report has no ship with a position")
        from starkeel.reports.charts.plots import map_plot, save_plot

        save_plot(map_plot(made.frames, made.sides, made.title), plot)
    show_report(made, output)


def odds(
    file: GameFile,
    ship: Annotated[str, Parameter(help="The attacker.")],
    target: Annotated[str, Parameter(help="The enemy, by the name that the side knows it by.")],
    /,
    *,
    side: Annotated[
        Side, Parameter(help="The side that asks: only what it knows of the enemy counts.")
    ] = None,
    referee: Annotated[bool, Parameter(help="The true odds, for the referee alone.")] = False,
    output: Output = OUTPUT,
) -> None:
    """The odds of a ship's attacks on an enemy, as the game stands."""
    if (side is not None) == referee:
        raise Unusable("say who the odds are for, with one of --side and --referee")
    found = Game(file).odds(ship, target, side, referee=referee)
    output.show(found.document, found.data)


def pages(
    file: GameFile,
    /,
    *,
    folder: Annotated[
        Path | None, Parameter(help="Where. Left out, a folder beside the game.")
    ] = None,
    output: Output = OUTPUT,
) -> None:
    """Write each player's page: their report, map and order form."""
    from starkeel.web.offline.page import page_name, player_page

    game = Game(file)
    folder = folder or file.with_name(f"{file.stem}-pages")
    make_folder(folder)
    written = {name: str(folder / page_name(game, side)) for side, name in enumerate(game.sides)}
    for side, path in enumerate(written.values()):
        write_file(Path(path), player_page(game, side))
    advice = Paragraph("Send each page to its own side alone.", "quiet")
    output.show(lambda: [Grid([], list(written.items())), advice], lambda: written)


def export(
    file: GameFile,
    to: Annotated[
        Path | None, Parameter(help="A new file to write. Left out, it is printed.")
    ] = None,
    /,
    *,
    output: Output = OUTPUT,
) -> None:
    """The game for anybody to verify. Until it is over, only its seals."""
    game = Game(file)
    if to is None:
        sys.stdout.write(exports.export(game))
        return
    write_file(to, exports.export(game), overwrite=False)
    holds = (
        "the whole game and its secret"
        if game.over
        else "only the seals, since the battle is not over"
    )
    with after_saving(str(to)):
        output.show(
            lambda: [Paragraph(f"Wrote {to}, with {holds}.")],
            lambda: {"file": str(to), "over": game.over},
        )


def verify(
    export: Annotated[Path, Parameter(help="What `battle export` wrote.")],
    /,
    *,
    published: Annotated[
        list[str] | None,
        Parameter(help="A file of posts, or one commitment, digest or seal. May be repeated."),
    ] = None,
    full: Annotated[
        bool, Parameter(help="Also print the whole log, with each side's luck.")
    ] = False,
    output: Output = OUTPUT,
) -> int:
    """Play an exported game again, and check every roll."""
    data = exports.read_export(export)
    posts = [_posts(reference) for reference in published or ()]
    try:
        result = exports.verify(data, posts)
    except Refused as error:
        if not output.json:
            raise
        print(json.dumps({"verified": False, "fault": str(error)}))
        return 1
    if not full:
        output.show(result.document, result.data)
    elif result.replayed:
        log = FullLog(result.history)
        output.show(
            lambda: [*result.document(), *log.document(pictures=output.format == "html")],
            lambda: result.data() | {"log": log.data()},
        )
    else:
        output.show(lambda: [*result.document(), *result.orders()], result.data)
    return 0


def _posts(reference: str) -> str:
    """A value as it was typed, or else the text of a file."""
    if posts_in(reference):
        return reference
    text = read_text(Path(reference), exports.EXPORT_BYTES)
    if not posts_in(text):
        raise Unusable(f"{quoted(reference)} holds no commitment, digest or seal")
    return text


def survivors(
    file: GameFile,
    /,
    *,
    side: Annotated[str, Parameter(help="A side, by its name or its letter.")],
    save: Annotated[
        Path | None, Parameter(help="A new fleet file of them, with their damage.")
    ] = None,
    output: Output = OUTPUT,
) -> None:
    """A side's ships that came through, and their damage."""
    from starkeel.reports.ships.condition import condition_data, condition_table

    game = Game(file)
    number = game.setup.side(side)
    found = game.survivors(number)
    if save:
        from starkeel.cli.arena import save_survivors

        save_survivors(game.setup.matchup.fleets[number], found, save)
    with after_saving(str(save)) if save else contextlib.nullcontext():
        output.show(lambda: condition_table(found), lambda: list(map(condition_data, found)))
