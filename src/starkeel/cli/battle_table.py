"""Asking for real dice, one line at a time."""

import sys
from collections.abc import Callable

from starkeel.core.errors import Refused, Unusable
from starkeel.core.text.words import count_of
from starkeel.referee.dice.real_dice import BadDie, DiceWanted, parse_faces
from starkeel.referee.game import Game, RoundsPlayed
from starkeel.reports.formats import printable


def _say(text: str, end: str = "\n") -> None:
    print(printable(text), end=end, file=sys.stderr, flush=True)


def resolve_at_the_table(game: Game, resolve: Callable[[list[int]], RoundsPlayed]) -> RoundsPlayed:
    """The round is played afresh with each new die, and the dice are saved as they come."""
    faces = game.file.typed_dice
    heard = 0
    if faces:
        _say(f"Going on from the {count_of(len(faces), 'die', 'dice')} already typed. ", end="")
    _say('Type each face, or several; "back" takes one back.')
    while True:
        try:
            return resolve(faces)
        except BadDie as error:
            _say(f"No: {error.reason}.")
            prompt = (
                'Press Enter to drop the spare ones, or type "back"'
                if error.spare
                else "Type it again"
            )
            faces = faces[: error.used]
        except DiceWanted as error:
            for text in error.told[heard:]:
                _say(f"  {text}")
            prompt = f"Roll {error.wanted}"
            heard = len(error.told)
        game.file.keep_typed_dice(faces)
        _say(f"{prompt}: ", end="")
        if not (answer := sys.stdin.readline()):
            raise Refused(
                "the round is not finished. The dice typed so far are kept: resolve again with --dice ask."
            )
        try:
            faces = faces[:-1] if answer.strip().lower() == "back" else faces + parse_faces(answer)
        except Unusable as error:
            _say(f"No: {error}.")
