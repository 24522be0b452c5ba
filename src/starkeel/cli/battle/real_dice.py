"""Asking for real dice, one line at a time."""

import sys
from collections.abc import Callable

from starkeel.cli.notes import note
from starkeel.core.errors import Refused, Unusable
from starkeel.core.text.words import count_of
from starkeel.referee.dice.real_dice import BadDie, DiceWanted, parse_faces
from starkeel.referee.game import Game, RoundsPlayed


def resolve_with_real_dice(
    game: Game, resolve: Callable[[list[int]], RoundsPlayed]
) -> RoundsPlayed:
    """The round is played afresh with each new die, and the dice are saved as they come."""
    faces = game.file.typed_dice
    lines_shown = 0
    if faces:
        note(f"Going on from the {count_of(len(faces), 'die', 'dice')} already typed. ", end="")
    note('Type each face, or several; "back" takes one back.')
    while True:
        # Play as far as the dice go.
        try:
            return resolve(faces)
        except BadDie as error:
            note(f"No: {error.reason}.")
            if error.spare:
                prompt = 'Press Enter to drop the spare ones, or type "back"'
            else:
                prompt = "Type it again"
            faces = faces[: error.used]
        except DiceWanted as error:
            for text in error.told[lines_shown:]:
                note(f"  {text}")
            prompt = f"Roll {error.wanted}"
            lines_shown = len(error.told)

        # Ask for the next.
        game.file.keep_typed_dice(faces)
        note(f"{prompt}: ", end="")
        answer = sys.stdin.readline()
        if not answer:
            raise Refused(
                "the round is not finished. The dice typed so far are kept: "
                "resolve again with --dice ask."
            )
        try:
            faces = faces[:-1] if answer.strip().lower() == "back" else faces + parse_faces(answer)
        except Unusable as error:
            note(f"No: {error}.")
