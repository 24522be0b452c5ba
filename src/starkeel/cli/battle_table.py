"""Asking for real dice, one line at a time."""

import sys
from collections.abc import Callable

from starkeel.core.errors import Refused, Unusable
from starkeel.core.words import counted
from starkeel.referee.game import Game, Run
from starkeel.referee.tabletop import BadDie, DiceWanted, faces_in
from starkeel.reports.formats import printable


def _say(text: str, end: str = "\n") -> None:
    print(printable(text), end=end, file=sys.stderr, flush=True)


def resolve_at_the_table(game: Game, resolve: Callable[[list[int]], Run]) -> Run:
    """The round is played afresh with each new die, and the dice are saved as they come."""
    faces, heard = game.desk.typed_dice, 0
    if faces:
        _say(f"Going on from the {counted(len(faces), 'die', 'dice')} already typed. ", end="")
    _say('Type each face, or several; "back" takes one back.')
    while True:
        try:
            return resolve(faces)
        except BadDie as error:
            _say(f"No: {error.reason}.")
            prompt = 'Press Enter to drop the spare ones, or type "back"' if error.spare else "Type it again"
            faces = faces[: error.used]
        except DiceWanted as error:
            for text in error.told[heard:]:
                _say(f"  {text}")
            prompt, heard = f"Roll {error.wanted}", len(error.told)
        game.desk.keep_typed_dice(faces)
        _say(f"{prompt}: ", end="")
        if not (answer := sys.stdin.readline()):
            raise Refused("the round is not finished. The dice typed so far are kept: resolve again with --dice ask.")
        try:
            faces = faces[:-1] if answer.strip().lower() == "back" else faces + faces_in(answer)
        except Unusable as error:
            _say(f"No: {error}.")
