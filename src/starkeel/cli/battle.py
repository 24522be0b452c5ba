"""`starkeel battle`: the commands that move a game on. Those that only read it are in
`battle_reports`.
"""

import contextlib
import dataclasses
import re
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

from starkeel.cli import battle_reports
from starkeel.cli.battle_reports import GameFile, Side, show_report
from starkeel.cli.battle_table import resolve_at_the_table
from starkeel.cli.notes import after_saving, as_typed, aside, tell_of_replaced
from starkeel.cli.options import (
    INPUTS,
    OUTPUT,
    AllowIllegal,
    Inputs,
    Output,
    load,
    pasted,
    print_notices,
)
from starkeel.core.errors import Refused, Unusable
from starkeel.core.text.document import Bullets, Code, Document, Grid, Heading, Paragraph
from starkeel.core.text.words import count_of, fold, join_first, join_words, quoted
from starkeel.files import codes
from starkeel.files.loading import only_one
from starkeel.files.source import read_text
from starkeel.referee.dice.real_dice import parse_faces
from starkeel.referee.game import Game
from starkeel.referee.reports.report import orders_receipt
from starkeel.referee.triggers import Trigger
from starkeel.rulesets import is_from_folder
from starkeel.storage.order_messages import PREFIX

app = App(name="battle", help="Referee a battle over days, with secret orders and checkable dice.")


def _command(game: Game, name: str, *options: object) -> str:
    """A command on this game, as it would be typed."""
    system = game.setup.ruleset
    folder = ["--ruleset-folder", str(system.folder)] if is_from_folder(system) else []
    return as_typed("battle", name, game.store.path, *options, *folder)


def _say_how_to_reopen(game: Game) -> None:
    """Before a change that a lock, or the end, is about to refuse."""
    if game.history.last_kind in ("lock", "end"):
        aside(f"To take back the {game.history.last_kind}: {_command(game, 'undo', '--step')}")


def new(
    file: GameFile,
    sides: Annotated[
        list[str], Parameter(help="Two or more designs or fleets: files, examples or share codes.")
    ],
    /,
    *,
    title: Annotated[str, Parameter(help="What the reports call it.")] = "",
    allies: Annotated[
        list[str] | None, Parameter(help="Sides that fight together, such as 1,3.")
    ] = None,
    allow_illegal: AllowIllegal = False,
    inputs: Inputs = INPUTS,
    output: Output = OUTPUT,
) -> None:
    """Start a game, and print the opening post."""
    from starkeel.cli.arena import matchup_of

    fleets = matchup_of(sides, inputs, allow_illegal, allies).fleets
    game = Game.create(file, fleets, title=title, allow_illegal=allow_illegal)
    with after_saving("The new game", _command(game, "report")):
        show_report(game.report(), output)
    aside(f"Keep {file} to yourself. For the players' pages: {_command(game, 'pages')}")


def orders(
    file: GameFile,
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
        if sender is None or sent:
            raise Unusable("a template is for one side: use --template with --side, and no orders")
        return battle_reports.show_template(game, sender, output)
    game.history.check_open()
    shown = [] if sender is None else [sender]
    if sent:
        _say_how_to_reopen(game)
        shown = game.receive(messages(sent), sender)
        print_notices(game.passed_over)
        tell_of_replaced(game.replaced)
    waiting = [game.sides[each] for each in game.waiting]
    status = (
        f"No orders yet for round {game.round + 1} from {join_words(waiting)}."
        if waiting
        else "All orders are in."
    )
    status += " They are locked." if game.locked else ""

    lapses = {each: game.lapses(each) for each in shown}

    def document() -> Document:
        echoes = [
            orders_receipt(
                game.sides[each],
                game.round + 1,
                game.orders(each) or {},
                list(game.forms(each)),
                lapses[each],
            )
            for each in shown
        ]
        return [block for each in echoes for block in each] or [Paragraph(status)]

    data = {
        "round": game.round + 1,
        "locked": game.locked,
        "waiting": waiting,
        "orders": {game.sides[each]: game.orders(each) for each in shown},
        "lapsed": {
            game.sides[each]: [lapse.text for lapse in lapses[each]]
            for each in shown
            if lapses[each]
        },
        "replaced": dict(game.replaced),
        "passed_over": game.passed_over,
    }
    again = _command(game, "orders", "--side", "NAME")
    with after_saving("Each set of orders", again) if sent else contextlib.nullcontext():
        output.show(document, lambda: data)
    if shown:
        aside(status)
    if unseen := [game.sides[each] for each in game.waiting if each in game.beaten]:
        aside(f"For your eyes only: no ships are left to {join_words(unseen)}.")
        aside(f"To tell everybody: {_command(game, 'edit')} --side NAME --remove")
    return None


def messages(references: list[str]) -> list[tuple[str, str]]:
    """The label and text of each. A code that a forum has broken with spaces arrives in several
    pieces.
    """
    joined: list[str] = []
    for reference in references:
        unfinished = (
            joined and codes.holds_code(joined[-1], PREFIX) and not joined[-1].endswith(".")
        )
        if unfinished and re.fullmatch(r"[A-Z2-7]+\.?|\.", reference):
            joined[-1] += reference
        else:
            joined.append(reference)
    return list(map(_message, joined))


def _message(reference: str) -> tuple[str, str]:
    if reference == "-":
        return "the pasted text", pasted()
    return (
        ("the code", reference)
        if codes.holds_code(reference, PREFIX)
        else (reference, read_text(Path(reference)))
    )


def lock(
    file: GameFile,
    /,
    *,
    again: Annotated[
        bool, Parameter(help="Only print the digest of the lock that is in place.")
    ] = False,
    output: Output = OUTPUT,
) -> None:
    """Close the orders, and print their digest to post."""
    game = Game(file)
    if not again:
        game.lock()
    elif not game.locked:
        raise Refused("the orders are not locked, so there is no digest to print")
    digest = game.log.in_force()[-1].seal
    number = game.round + 1
    document: Document = [
        Heading(f"{game.title_for()}: the orders for round {number} are locked", 1),
        Paragraph("This digest fixes them, and gives none of them away:"),
        Code(digest),
    ]
    with after_saving("The lock", _command(game, "lock", "--again")):
        output.show(lambda: document, lambda: {"round": number, "digest": digest})
    _note_silence(game, game.waiting)


def _note_silence(game: Game, sides: list[int]) -> None:
    if sides:
        aside(
            f"No orders from {join_words(game.sides[side] for side in sides)}: standing orders apply."
        )


def resolve(
    file: GameFile,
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
    output: Output = OUTPUT,
) -> None:
    """Play the round, or several, and print the public report."""
    game = Game(file)
    game.history.check_open()
    if round not in (None, game.round + 1):
        raise Refused(f"round {game.round + 1} is due, not round {round}")
    silent = [] if game.locked else game.waiting
    if dice is not None and dice.strip().lower() == "ask":
        run = resolve_at_the_table(
            game, lambda faces: game.resolve(mix=mix, dice=faces, rounds=rounds, until=until or ())
        )
    else:
        run = game.resolve(
            mix=mix,
            dice=None if dice is None else parse_faces(dice),
            rounds=rounds,
            until=until or (),
        )
    played = (
        f"Round {run.last}"
        if run.first == run.last
        else f"The run of rounds {run.first} to {run.last}"
    )
    with after_saving(played, _command(game, "report")):
        show_report(game.report(), output)
    _note_silence(game, silent)
    _offer_dropped_edits(game)
    if game.over and game.setup.in_campaign:
        aside(
            "Bring the result back to its campaign. The full log and the export would give away what empires hide."
        )
    elif game.over:
        aside(f"For everybody: {_command(game, 'report')} --full, and {_command(game, 'export')}")
    elif run.stopped_by:
        aside(f"Stopped after round {run.last}: {join_words(run.stopped_by)}.")


def edit(
    file: GameFile,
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
        Side, Parameter(help="The side that is added to or removed, or that the ship is handed to.")
    ] = None,
    note: Annotated[
        str, Parameter(help="Why. Its owner is told now, and the others at the end.")
    ] = "",
    every: Annotated[
        bool, Parameter(name="--all", help="List every value, those of parts and crew too.")
    ] = False,
    allow_illegal: AllowIllegal = False,
    inputs: Inputs = INPUTS,
    output: Output = OUTPUT,
) -> None:
    """Change any value, or add or remove a ship. It is logged."""
    game = Game(file)
    changes = dict(map(assignment, values or ()))
    owner = None if side is None else game.setup.side(side)
    if changes or add or remove or side:
        _say_how_to_reopen(game)
    if add:
        if owner is None or ship or remove:
            raise Unusable("--add needs --side, and takes neither --ship nor --remove")
        ships = only_one(load(dataclasses.replace(inputs.loader(), usual=game.setup.rules), add))
        done = game.add(owner, ships, changes, note=note, allow_illegal=allow_illegal)
    elif remove and owner is not None and not ship and not changes:
        done = game.remove_side(owner, note=note)
    elif not ship and (remove or side):
        raise Unusable("say which ship, with --ship")
    elif ship and remove:
        if changes or side:
            raise Unusable("--remove takes no values and no --side")
        done = game.remove(ship, note=note)
    elif changes or side:
        done = game.edit(ship, changes, side=owner, note=note)
    else:
        known = game.values(ship)
        offered = _under_their_keys(game.edit_form(ship).values(), known)
        hint = Paragraph(
            ""
            if ship
            else f"For a ship's values, use --ship: {join_first(game.ship_names(), 40)}.",
            "quiet",
        )
        return output.show(
            lambda: [*_values_listed(offered, known, every), hint], lambda: offered | known
        )
    _confirm(game, "The edit", done, output)
    for each, name in enumerate(game.sides):
        for lapse in game.lapses(each):
            aside(f"In the orders of {name}: {lapse.text}")
    return None


def _under_their_keys(offered: dict[str, str], known: dict[str, str]) -> dict[str, str]:
    """A name such as "full hull" is listed as `full_hull`, which needs no quotes."""
    keys = {fold(key): key for key in known}
    return {keys.get(fold(name), name): value for name, value in offered.items()}


def _values_listed(offered: dict[str, str], known: dict[str, str], every: bool) -> Document:
    """A ship has hundreds of inner values, such as `modules.3.sound`, which would bury the rest."""
    if every:
        return [Grid([], list((offered | known).items()))]
    more = len(known.keys() - offered.keys())
    return [
        Grid([], list(offered.items())),
        Paragraph(
            f"--all lists {more:,} more, which the rules keep for themselves." if more else "",
            "quiet",
        ),
    ]


def assignment(typed: str) -> tuple[str, str]:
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
    with after_saving(what, _command(game, "report", "--referee")):
        output.show(lambda: [Paragraph(done), Paragraph(state, "quiet")], lambda: data)


def undo(
    file: GameFile,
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
        return _preview_undo(game, output)
    drops = [] if step else game.undo_drops(keep_edits=keep_edits)
    done = f"Took back {game.undo(step=step, keep_edits=keep_edits)}."
    _confirm(game, "The undo", done, output, dropped=drops)
    for line in drops:
        aside(f"Dropped with it. {line}")
    if not step:
        _offer_dropped_edits(game)
    return None


def _preview_undo(game: Game, output: Output) -> None:
    if not game.round:
        raise Refused("no round has been played, so there is none to take back")
    drops = game.undo_drops()
    also = ", and with it:" if drops else " alone."
    document: Document = [
        Paragraph(f"An undo would take back round {game.round}{also}"),
        Bullets(drops),
    ]
    output.show(lambda: document, lambda: {"round": game.round, "dropped": drops})
    if drops != game.undo_drops(keep_edits=True):
        aside(f"To keep the edits: {_command(game, 'undo', '--keep-edits')}")


def _offer_dropped_edits(game: Game) -> None:
    if count := len(game.dropped_edits()):
        aside(f"To apply {count_of(count, 'dropped edit')} again: {_command(game, 'redo-edits')}")


def redo_edits(file: GameFile, /, *, output: Output = OUTPUT) -> None:
    """Apply again the edits that an undo dropped."""
    game = Game(file)
    _confirm(game, "Each edit", "\n".join(game.redo_edits()), output)


def end(file: GameFile, /, *, output: Output = OUTPUT) -> None:
    """Stop the battle where it stands, so that it can be shown and verified."""
    game = Game(file)
    game.end()
    with after_saving("The end of the battle", _command(game, "report")):
        show_report(game.report(), output)


COMMANDS: tuple[Callable[..., object], ...] = (
    *(
        new,
        battle_reports.pages,
        orders,
        lock,
        resolve,
        battle_reports.report,
        edit,
        undo,
        redo_edits,
        end,
    ),
    *(battle_reports.odds, battle_reports.export, battle_reports.verify, battle_reports.survivors),
)
for place, command in enumerate(COMMANDS):
    app.command(command, sort_key=place)
