"""The `battle` commands that move a game on."""

import contextlib
from typing import Annotated

from cyclopts import Parameter

from starkeel.cli.battle.shared import (
    GamePath,
    Rolls,
    command_for,
    note_dropped_edits,
    note_how_to_reopen,
    show_report,
)
from starkeel.cli.notes import after_saving, note, note_each, note_replaced_orders
from starkeel.cli.options import RULE_FILES, Allies, AllowIllegal, RuleFiles, Sides
from starkeel.cli.output import OUTPUT, Output
from starkeel.cli.reading import read_battle, read_order_messages
from starkeel.cli.real_dice import ask_for_dice
from starkeel.core.errors import Unusable
from starkeel.core.text.document import Code, Document, Heading, Paragraph
from starkeel.core.text.words import join_words
from starkeel.referee.dice.real_dice import parse_faces
from starkeel.referee.game import Game, RoundsPlayed
from starkeel.referee.state.computer_sides import Difficulty
from starkeel.referee.triggers import Trigger

UNFINISHED = (
    "the round is not finished. The dice typed so far are kept: resolve again with --dice ask."
)


def new(
    file: GamePath,
    sides: Sides,
    /,
    *,
    title: Annotated[str, Parameter(help="What the reports call it.")] = "",
    computer: Annotated[
        list[str] | None,
        Parameter(help="A side for the computer to play, by name or letter. May be repeated."),
    ] = None,
    difficulty: Annotated[Difficulty, Parameter(help="How well the computer plays.")] = "hard",
    allies: Allies = None,
    allow_illegal: AllowIllegal = False,
    rule_files: RuleFiles = RULE_FILES,
    output: Output = OUTPUT,
) -> None:
    """Start a game, and print the opening post."""
    from starkeel.commands.fighting import make_matchup  # the other commands start faster without

    matchup = make_matchup(
        *read_battle(rule_files.loader(), sides), allies=allies or (), allow_illegal=allow_illegal
    )
    game = Game.create(
        file,
        matchup.sides,
        title=title,
        allow_illegal=allow_illegal,
        computer=computer or (),
        difficulty=difficulty,
    )
    with after_saving("The new game", command_for(game, "report")):
        show_report(game.report(), output)
    _note_computer(game)
    note(f"Keep {file} to yourself. For the players' pages: {command_for(game, 'pages')}")


def orders(
    file: GamePath,
    sent: Annotated[
        list[str] | None, Parameter(help="Order codes, files, or - for a pasted message.")
    ] = None,
    /,
    *,
    side: Annotated[
        str | None, Parameter(help="Who sent them. With nothing sent, show that side's orders.")
    ] = None,
    template: Annotated[
        bool, Parameter(help="Print that side's legal choices, as a file to fill in.")
    ] = False,
    output: Output = OUTPUT,
) -> None:
    """Take orders and echo them; print a template; or list who has not sent any."""
    game = Game(file)
    sender = None if side is None else game.setup.side(side)
    if template:
        from starkeel.referee.order_templates import order_template

        if sender is None or sent:
            raise Unusable("a template is for one side: use --template with --side, and no orders")
        output.show_template(order_template(game, sender), game.heading(sender))
        return

    # Take in whatever was sent.
    game.history.check_open()
    shown = [] if sender is None else [sender]
    if sent:
        note_how_to_reopen(game)
        shown = game.receive(read_order_messages(sent), sender)
        note_each(game.passed_over)
        note_replaced_orders(game.replaced)

    # Show the orders as they now stand.
    report = game.orders_report(shown)
    to_print = command_for(game, "orders", "--side", "NAME")
    with after_saving("Each set of orders", to_print) if sent else contextlib.nullcontext():
        output.show(report)
    if shown:
        note(report.status)
    beaten = [game.sides[each] for each in game.waiting if each in game.beaten]
    if beaten:
        note(f"For your eyes only: no ships are left to {join_words(beaten)}.")
        note(f"To tell everybody: {command_for(game, 'edit')} --side NAME --remove")


def lock(
    file: GamePath,
    /,
    *,
    again: Annotated[
        bool, Parameter(help="Only print the digest of the lock that is in place.")
    ] = False,
    output: Output = OUTPUT,
) -> None:
    """Close the orders, and print their digest to post."""
    game = Game(file)
    digest = game.digest if again else game.lock()
    number = game.round + 1
    document: Document = [
        Heading(f"{game.title_for()}: the orders for round {number} are locked", 1),
        Paragraph("This digest fixes them, and gives none of them away:"),
        Code(digest),
    ]
    with after_saving("The lock", command_for(game, "lock", "--again")):
        output.show_message(document, {"round": number, "digest": digest})
    _note_silence(game, game.waiting)


def _note_computer(game: Game) -> None:
    if warning := game.computer_warning():
        note(warning)


def _note_silence(game: Game, sides: list[int]) -> None:
    if sides:
        names = join_words(game.sides[side] for side in sides)
        note(f"No orders from {names}: standing orders apply.")


def resolve(
    file: GamePath,
    /,
    *,
    mix: Annotated[
        str | None,
        Parameter(help="A whole number drawn in public after the lock, such as a forum's roll."),
    ] = None,
    dice: Annotated[
        str | None, Parameter(help='Real dice in the order rolled, such as "3 5 1"; or ask.')
    ] = None,
    until: Annotated[
        list[Trigger] | None, Parameter(help="Run on by standing orders. May be repeated.")
    ] = None,
    rounds: Annotated[int | None, Parameter(help="Run on for at most this many rounds.")] = None,
    round: Annotated[
        int | None, Parameter(help="Do nothing unless this is the round that is due.")
    ] = None,
    rolls: Rolls = False,
    output: Output = OUTPUT,
) -> None:
    """Play the round, or several, and print the public report."""
    game = Game(file)
    silent = [] if game.locked else game.waiting

    def play(faces: list[int] | None) -> RoundsPlayed:
        return game.resolve(mix=mix, dice=faces, rounds=rounds, until=until or (), round=round)

    if dice is None:
        played = play(None)
    elif dice.strip().lower() == "ask":
        played = ask_for_dice(play, UNFINISHED, game.file.typed_dice, game.file.keep_typed_dice)
    else:
        played = play(parse_faces(dice))

    if played.first == played.last:
        what = f"Round {played.last}"
    else:
        what = f"The run of rounds {played.first} to {played.last}"
    with after_saving(what, command_for(game, "report")):
        show_report(game.report(), output, rolls=rolls)
    _note_silence(game, silent)
    _note_computer(game)
    note_dropped_edits(game)
    _note_what_follows(game, played)


def _note_what_follows(game: Game, played: RoundsPlayed) -> None:
    if game.over and game.setup.in_campaign:
        note(
            "Bring the result back to its campaign. "
            "The full log and the export would give away what empires hide."
        )
    elif game.over:
        full_log = command_for(game, "report", "--full")
        note(f"For everybody: {full_log}, and {command_for(game, 'export')}")
    elif played.stopped_by:
        note(f"Stopped after round {played.last}: {join_words(played.stopped_by)}.")


def end(file: GamePath, /, *, output: Output = OUTPUT) -> None:
    """Stop the battle where it stands, so that it can be shown and verified."""
    game = Game(file)
    game.end()
    with after_saving("The end of the battle", command_for(game, "report")):
        show_report(game.report(), output)
