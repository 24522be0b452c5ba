"""Asking for real dice, one line at a time."""

import sys
from collections.abc import Callable, Sequence
from typing import TypeVar

from starkeel.cli.notes import note
from starkeel.core.errors import Refused, Unusable
from starkeel.core.text.words import count_of
from starkeel.referee.dice.real_dice import BadDie, DiceWanted, parse_faces

T = TypeVar("T")


def ask_for_dice(
    attempt: Callable[[list[int]], T],
    unfinished: str,
    kept: Sequence[int] = (),
    keep: Callable[[list[int]], None] = lambda faces: None,
) -> T:
    """Make the attempt afresh with each new die, and `keep` the dice as they come.

    `unfinished` is what to say if the answers run out.
    """
    faces = list(kept)
    lines_shown = 0
    if faces:
        note(f"Going on from the {count_of(len(faces), 'die', 'dice')} already typed. ", end="")
    note('Type each face, or several; "back" takes one back.')
    while True:
        # Play as far as the dice go.
        try:
            return attempt(faces)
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
        keep(faces)
        note(f"{prompt}: ", end="")
        answer = sys.stdin.readline()
        if not answer:
            raise Refused(unfinished)
        try:
            faces = faces[:-1] if answer.strip().lower() == "back" else faces + parse_faces(answer)
        except Unusable as error:
            note(f"No: {error}.")
