"""The `battle` commands that change a game by hand, or take a change back."""

import dataclasses
from typing import Annotated

from cyclopts import Parameter

from starkeel.cli.battle.shared import (
    GamePath,
    SideName,
    command_for,
    note_dropped_edits,
    note_how_to_reopen,
)
from starkeel.cli.notes import after_saving, note, note_each
from starkeel.cli.options import RULE_FILES, AllowIllegal, RuleFiles
from starkeel.cli.output import OUTPUT, Output
from starkeel.cli.reading import read_sides
from starkeel.core.errors import Refused, Unusable
from starkeel.core.text.document import Block, Bullets, Document, Grid, Paragraph
from starkeel.core.text.words import fold, join_first, join_words, quoted
from starkeel.referee.game import Game

SHIPS_NAMED = 40


def edit(
    file: GamePath,
    values: Annotated[
        list[str] | None, Parameter(help="Such as hull=10. With none, list the main values.")
    ] = None,
    /,
    *,
    ship: Annotated[str | None, Parameter(help="Whose values. Left out, the battle's own.")] = None,
    remove: Annotated[
        bool, Parameter(help="Take the ship, or else the whole side, out of the battle.")
    ] = False,
    add: Annotated[str | None, Parameter(help="A design or fleet that joins the side.")] = None,
    side: Annotated[
        SideName,
        Parameter(help="The side that is added to or removed, or that the ship is handed to."),
    ] = None,
    reason: Annotated[
        str, Parameter(name="--note", help="Why. Its owner is told now, and the others at the end.")
    ] = "",
    every: Annotated[
        bool, Parameter(name="--all", help="List every value, those of parts and crew too.")
    ] = False,
    allow_illegal: AllowIllegal = False,
    rule_files: RuleFiles = RULE_FILES,
    output: Output = OUTPUT,
) -> None:
    """Change any value, or add or remove a ship. It is logged."""
    game = Game(file)
    changes = dict(map(_read_change, values or ()))
    owner = None if side is None else game.setup.side(side)
    if not (changes or add or remove or side):
        _list_values(game, ship, every, output)
        return

    note_how_to_reopen(game)
    if add:
        if owner is None or ship or remove:
            raise Unusable("--add needs --side, and takes neither --ship nor --remove")
        loader = dataclasses.replace(rule_files.loader(), usual=game.setup.rules)
        (arrivals,) = read_sides(loader, [add])
        done = game.add(owner, arrivals, changes, note=reason, allow_illegal=allow_illegal)
    elif remove and owner is not None and not ship and not changes:
        done = game.remove_side(owner, note=reason)
    elif not ship and (remove or side):
        raise Unusable("say which ship, with --ship")
    elif ship and remove:
        if changes or side:
            raise Unusable("--remove takes no values and no --side")
        done = game.remove(ship, note=reason)
    else:
        done = game.edit(ship, changes, side=owner, note=reason)

    _confirm(game, "The edit", done, output)
    _note_lapses(game)


def truce(
    file: GamePath,
    sides: Annotated[
        list[str] | None, Parameter(help="By name or letter. With none, list the truces.")
    ] = None,
    /,
    *,
    end: Annotated[
        bool, Parameter(help="Take these sides out of their truce or alliance.")
    ] = False,
    reason: Annotated[str, Parameter(name="--note", help="Why. Everybody is told.")] = "",
    output: Output = OUTPUT,
) -> None:
    """Make a truce between some sides, or end one. It is logged."""
    game = Game(file)
    if not sides and not end:
        groups = [[game.sides[side] for side in group] for group in game.truces]
        lines = [f"{join_words(names)} are one team." for names in groups]
        text = "\n".join(lines) or "Every side fights alone."
        output.show_message([Paragraph(text)], {"truces": groups})
        return
    note_how_to_reopen(game)
    change = game.end_truce if end else game.make_truce
    _confirm(game, "The truce", change(*sides or (), note=reason), output)
    _note_lapses(game)


def _note_lapses(game: Game) -> None:
    for number, name in enumerate(game.sides):
        note_each(f"In the orders of {name}: {lapse.text}" for lapse in game.lapses(number))


def _list_values(game: Game, ship: str | None, every: bool, output: Output) -> None:
    """A ship has hundreds of inner values, such as `modules.3.sound`, which would bury the rest."""
    inner = game.values(ship)

    # A name such as "full hull" is listed as `full_hull`, which needs no quotes.
    keys = {fold(key): key for key in inner}
    main = {
        keys.get(fold(name), name): value for name, value in game.edit_form(ship).values().items()
    }

    listed = main | inner if every else main
    blocks: list[Block] = [Grid([], list(listed.items()))]
    unlisted = len(inner.keys() - listed.keys())
    if unlisted:
        hint = f"--all lists {unlisted:,} more, which the rules keep for themselves."
        blocks.append(Paragraph(hint, "quiet"))
    if not ship:
        names = join_first(game.ship_names(), SHIPS_NAMED)
        blocks.append(Paragraph(f"For a ship's values, use --ship: {names}.", "quiet"))
    output.show_message(blocks, main | inner)


def _read_change(typed: str) -> tuple[str, str]:
    key, sign, value = typed.partition("=")
    if not sign:
        raise Unusable(
            f"{quoted(typed)} is not a change, such as hull=10. To name a ship, use --ship."
        )
    return key, value


def _confirm(game: Game, what: str, done: str, output: Output, **more: object) -> None:
    """Print what a change did. `what` names it, and `more` is for the JSON."""
    state = "The battle is over." if game.over else f"Round {game.round + 1} is due."
    data = {"done": done, "round": game.round, "over": game.over, **more}
    with after_saving(what, command_for(game, "report", "--referee")):
        output.show_message([Paragraph(done), Paragraph(state, "quiet")], data)


def undo(
    file: GamePath,
    /,
    *,
    step: Annotated[bool, Parameter(help="Take back only the last lock, edit or end.")] = False,
    keep_edits: Annotated[
        bool, Parameter(help="Apply the edits made since the round again.")
    ] = False,
    preview: Annotated[
        bool, Parameter(help="Say what would go with the round, and change nothing.")
    ] = False,
    output: Output = OUTPUT,
) -> None:
    """Go back a round, keeping its orders. It is logged."""
    game = Game(file)
    if preview:
        if step:
            raise Unusable(
                "--preview is for a whole round: --step takes back one thing, and no more"
            )
        _preview_undo(game, output)
        return

    drops = [] if step else game.undo_drops(keep_edits=keep_edits)
    done = f"Took back {game.undo(step=step, keep_edits=keep_edits)}."
    _confirm(game, "The undo", done, output, dropped=drops)
    for line in drops:
        note(f"Dropped with it. {line}")
    if not step:
        note_dropped_edits(game)


def _preview_undo(game: Game, output: Output) -> None:
    if not game.round:
        raise Refused("no round has been played, so there is none to take back")
    drops = game.undo_drops()
    also = ", and with it:" if drops else " alone."
    document: Document = [
        Paragraph(f"An undo would take back round {game.round}{also}"),
        Bullets(drops),
    ]
    output.show_message(document, {"round": game.round, "dropped": drops})
    if drops != game.undo_drops(keep_edits=True):
        note(f"To keep the edits: {command_for(game, 'undo', '--keep-edits')}")


def redo_edits(file: GamePath, /, *, output: Output = OUTPUT) -> None:
    """Apply again the edits that an undo dropped."""
    game = Game(file)
    _confirm(game, "Each edit", "\n".join(game.redo_edits()), output)
