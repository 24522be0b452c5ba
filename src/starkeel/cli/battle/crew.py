"""The `battle` commands for several players aboard one ship."""

from typing import Annotated

from cyclopts import Parameter

from starkeel.cli.battle.shared import GamePath, command_for, show_report
from starkeel.cli.notes import note
from starkeel.cli.output import OUTPUT, Output
from starkeel.cli.reading import read_key_values
from starkeel.core.errors import Unusable
from starkeel.referee.dice.real_dice import parse_faces
from starkeel.referee.game import Game

Person = Annotated[str, Parameter(help='One of a crew, such as Dex or "Dex of Long Odds".')]


def seats(
    file: GamePath,
    /,
    *people: Person,
    real_dice: Annotated[bool, Parameter(help="These players roll their own dice.")] = False,
    free: Annotated[bool, Parameter(help="Take these seats away from their players.")] = False,
    output: Output = OUTPUT,
) -> None:
    """Give some of a crew to players of their own, or list the seats."""
    crew = Game(file).crew
    if not people and (real_dice or free):
        raise Unusable("say whose seats are meant")
    for seat in [crew.seat(person) for person in people]:
        if free:
            crew.free(seat)
        else:
            crew.take(seat, real_dice=real_dice)
    output.show(crew.report())


def station(
    file: GamePath,
    person: Person,
    /,
    *orders: Annotated[str, Parameter(help="Open actions by name, and any details as KEY=VALUE.")],
    dice: Annotated[
        str | None, Parameter(help='The faces that they rolled when asked, such as "3 5 1".')
    ] = None,
    computer: Annotated[
        bool, Parameter(help="Leave this turn, or this roll, to the computer.")
    ] = False,
    output: Output = OUTPUT,
) -> None:
    """Show one person's open actions, or take their orders or their real dice."""
    game = Game(file)
    crew = game.crew
    seat = crew.seat(person)
    played = game.round
    if bool(orders) + (dice is not None) + computer > 1:
        raise Unusable("give orders, --dice or --computer, but only one of them")

    if dice is not None:
        faces = parse_faces(dice)
        if not faces:
            raise Unusable("--dice needs the face of each die, such as 14")
        crew.roll(seat, faces)
    elif computer and crew.station(seat).roll:
        crew.roll(seat)
    elif computer or orders:
        actions = [word for word in orders if "=" not in word]
        details = read_key_values([word for word in orders if "=" in word])
        crew.give(seat, {**crew.orders_for(seat, *actions), **details})

    if game.round > played:
        show_report(game.report(), output)
    else:
        output.show(crew.station(seat))


def live(
    file: GamePath,
    /,
    *,
    dice_only: Annotated[
        bool, Parameter(help="Play by the orders that wait, and stop only for real dice.")
    ] = False,
    ask: Annotated[bool, Parameter(help="Ask here for each turn and each roll.")] = False,
    take_back: Annotated[bool, Parameter(help="Take back the last answer or modifier.")] = False,
    finish: Annotated[bool, Parameter(help="Let the computer finish the round.")] = False,
    call_off: Annotated[bool, Parameter(help="Go back to before the round began.")] = False,
    output: Output = OUTPUT,
) -> None:
    """Start a round that stops at each player's turn, or show where it has got to."""
    game = Game(file)
    crew = game.crew
    played = game.round
    if take_back + finish + call_off > 1:
        raise Unusable("give only one of --take-back, --finish and --call-off")

    if take_back:
        crew.take_back()
    elif finish:
        crew.finish()
    elif call_off:
        crew.call_off()
    elif not game.file.is_live:
        crew.begin(turns=not dice_only)
    if ask:
        from starkeel.cli.battle.live_prompts import ask_until_played  # slow to import

        ask_until_played(crew)

    if game.round > played:
        show_report(game.report(), output)
        return
    report = crew.report()
    output.show(report)
    if report.pause:
        command = command_for(game, "station", report.pause.seat.title)
        note(f"To answer: {command} {'--dice FACES' if report.pause.roll else 'ACTION...'}")


def modifier(
    file: GamePath,
    who: Annotated[str, Parameter(help="One of a crew, or a ship for all who are aboard.")],
    amount: Annotated[int, Parameter(help="Such as 2 or -4.")],
    /,
    *,
    reason: Annotated[str, Parameter(help="Why, for the log.")] = "",
    whole_round: Annotated[
        bool, Parameter(help="For every check in this round, and not only the next.")
    ] = False,
    output: Output = OUTPUT,
) -> None:
    """Add a situational modifier to somebody's next check."""
    crew = Game(file).crew
    crew.modify(who, amount, reason, whole_round=whole_round)
    output.show(crew.report())
