"""The `battle` commands that show a game to people."""

import contextlib
import dataclasses
import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from starkeel.cli.battle.shared import GamePath, Rolls, SideName, show_report
from starkeel.cli.notes import ANSWER_IS_NO, after_saving
from starkeel.cli.options import Plot
from starkeel.cli.output import OUTPUT, Output, print_json, save_survivors
from starkeel.cli.wording import error_text
from starkeel.core.errors import Refused, Unusable
from starkeel.core.text.document import Grid, Paragraph
from starkeel.core.text.words import quoted
from starkeel.files.saving import make_folder, write_file
from starkeel.files.toml.source import read_text
from starkeel.referee.game import Game
from starkeel.referee.reports.report import FullLog, Report


def report(
    file: GamePath,
    /,
    *,
    side: SideName = None,
    referee: Annotated[bool, Parameter(help="Everything, for the referee alone.")] = False,
    full: Annotated[
        bool, Parameter(help="Once it is over: the whole log and each side's luck.")
    ] = False,
    round: Annotated[int | None, Parameter(help="An earlier round. 0 is the opening.")] = None,
    all: Annotated[bool, Parameter(help="Every round so far.")] = False,
    rolls: Rolls = False,
    plot: Plot = None,
    output: Output = OUTPUT,
) -> None:
    """The latest report: the public one, a side's or the referee's."""
    views = [side is not None, referee, full]
    if views.count(True) > 1 or (full and round is not None):
        raise Unusable("choose one of --side, --referee and --full; the last is of every round")
    game = Game(file)
    shown = game.full_log() if full else game.report(side, referee=referee, round=round, whole=all)
    if plot:
        _save_plot(shown, plot, is_whole=full or all)
    show_report(shown, output, rolls=rolls)


def _save_plot(shown: Report, path: Path, *, is_whole: bool) -> None:
    """The board or, for a whole battle on the plane, the track of each ship."""
    from starkeel.reports.charts.drawing import chart_svg
    from starkeel.reports.charts.tracks import Tracks
    from starkeel.reports.pictures import save_picture

    board = shown.board()
    if is_whole and board.is_plane:
        save_picture(chart_svg(shown.title, Tracks(shown.frames)), path)
    else:
        save_picture(board.svg(), path)


def odds(
    file: GamePath,
    ship: Annotated[str, Parameter(help="The attacker.")],
    target: Annotated[str, Parameter(help="The enemy, by the name that the side knows it by.")],
    /,
    *,
    side: Annotated[
        SideName, Parameter(help="The side that asks: only what it knows of the enemy counts.")
    ] = None,
    referee: Annotated[bool, Parameter(help="The true odds, for the referee alone.")] = False,
    output: Output = OUTPUT,
) -> None:
    """The odds of a ship's attacks on an enemy, as the game stands."""
    if (side is not None) == referee:
        raise Unusable("say who the odds are for, with one of --side and --referee")
    output.show(Game(file).odds(ship, target, side, referee=referee))


def pages(
    file: GamePath,
    /,
    *,
    folder: Annotated[
        Path | None, Parameter(help="Where. Left out, a folder beside the game.")
    ] = None,
    output: Output = OUTPUT,
) -> None:
    """Write each player's page: their report, map and order form."""
    from starkeel.web.offline.battle_page import page_name, player_page

    game = Game(file)
    folder = folder or file.with_name(f"{file.stem}-pages")
    make_folder(folder)
    written = {}
    for side, name in enumerate(game.sides):
        if side in game.setup.computer.sides:
            continue
        path = folder / page_name(game, side)
        write_file(path, player_page(game, side))
        written[name] = str(path)
    advice = Paragraph("Send each page to its own side alone.", "quiet")
    output.show_message([Grid([], list(written.items())), advice], written)


def export(
    file: GamePath,
    to: Annotated[
        Path | None, Parameter(help="A new file to write. Left out, it is printed.")
    ] = None,
    /,
    *,
    output: Output = OUTPUT,
) -> None:
    """The game for anybody to verify. Until it is over, only its seals."""
    from starkeel.referee import exports

    game = Game(file)
    if to is None:
        sys.stdout.write(exports.export(game))
        return
    write_file(to, exports.export(game), overwrite=False)
    if game.over:
        done = f"Wrote {to}, with the whole game and its secret."
    else:
        done = f"Wrote {to}, with only the seals, since the battle is not over."
    with after_saving(str(to)):
        output.show_message([Paragraph(done)], {"file": str(to), "over": game.over})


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
    rolls: Rolls = False,
    output: Output = OUTPUT,
) -> int:
    """Play an exported game again, and check every roll."""
    from starkeel.referee import exports

    data = exports.read_export(export)
    posts = [_read_posts(reference) for reference in published or ()]
    try:
        result = exports.verify(data, posts)
    except Refused as error:
        if not output.json:
            raise
        print_json({"verified": False, "fault": error_text(error)})
        return ANSWER_IS_NO
    if not full:
        output.show(result)
    elif result.replayed:
        log = FullLog(result.history, rolls=rolls)
        output.show_either(
            lambda: [*result.document(), *log.document(pictures=output.has_pictures)],
            lambda: result.data() | {"log": log.data()},
        )
    else:
        output.show_either(lambda: [*result.document(), *result.orders()], result.data)
    return 0


def _read_posts(reference: str) -> str:
    """A value as it was typed, or else the text of a file."""
    from starkeel.referee import exports
    from starkeel.referee.verification.posts import posts_in

    if posts_in(reference):
        return reference
    text = read_text(Path(reference), exports.EXPORT_BYTES)
    if not posts_in(text):
        raise Unusable(f"{quoted(reference)} holds no commitment, digest or seal")
    return text


def survivors(
    file: GamePath,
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
    ships = game.survivors(number)
    if save:
        fleet = game.setup.matchup.fleets[number]
        save_survivors(dataclasses.replace(fleet, berths=[ship.berth for ship in ships]), save)
    with after_saving(str(save)) if save else contextlib.nullcontext():
        output.show_either(lambda: condition_table(ships), lambda: list(map(condition_data, ships)))
