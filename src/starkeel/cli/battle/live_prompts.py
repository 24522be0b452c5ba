"""Playing a live round at one terminal, a question at a time. Each answer is saved as it comes."""

import sys

from starkeel.cli.notes import note
from starkeel.core.errors import Refused, Unusable
from starkeel.core.fields import Values, Whole
from starkeel.referee.crew.reports import describe_action
from starkeel.referee.crew.seating import CrewTable
from starkeel.referee.dice.real_dice import parse_faces
from starkeel.referee.live.seats import Seat


def ask_until_played(crew: CrewTable) -> None:
    lines_shown = 0
    while crew.file.is_live:
        report = crew.report()
        assert report.pause
        for line in report.lines[lines_shown:]:
            note(f"  {line}")
        lines_shown = len(report.lines)
        note(report.question)
        try:
            if report.pause.roll:
                answer = _ask('Each face; Enter for the computer\'s dice; or "back"')
                if answer == "back":
                    crew.take_back()
                else:
                    crew.roll(report.pause.seat, parse_faces(answer))
            else:
                crew.give(report.pause.seat, _ask_for_turn(crew, report.pause.seat))
        except Unusable as error:
            note(f"No: {error}.")


def _ask_for_turn(crew: CrewTable, seat: Seat) -> Values:
    """Add actions by number, until the turn is full or the player has had enough."""
    orders = crew.station(seat).orders
    while True:
        form = crew.station(seat, orders).form
        assert form
        actions = [*form.chosen, *form.open]
        for number, action in enumerate(actions, 1):
            mark = "x" if number <= len(form.chosen) else " "
            note(f"{number:>3} [{mark}] {describe_action(action)}")
        answer = _ask("A number to choose or drop; Enter to go ahead")
        if not answer:
            return orders
        try:
            chosen = Whole("the action", low=1, high=len(actions)).read(answer)
            orders = actions[chosen - 1].toggled
        except Unusable as error:
            note(f"No: {error}.")


def _ask(prompt: str) -> str:
    note(f"{prompt}: ", end="")
    answer = sys.stdin.readline()
    if not answer:
        raise Refused(
            "the round is not finished. All so far is kept: go on with battle live --ask."
        )
    return answer.strip().lower()
