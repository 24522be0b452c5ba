"""Which dice a round gets, so that an undo is never a way to roll again."""

from starkeel.core.errors import Refused
from starkeel.referee.dice.public_values import bare, public_number
from starkeel.referee.dice.real_dice import TypedDice
from starkeel.referee.history import GameHistory, Orders
from starkeel.storage.log import Entry


def _attempts(history: GameHistory) -> list[Entry]:
    """The times that the round now due has been played, and undone."""
    due = history.round + 1
    in_force = {entry.number for entry in history.log.in_force("round")}
    undone = [
        entry for entry in history.log if entry.kind == "round" and entry.number not in in_force
    ]
    return [entry for entry in undone if entry["round"] == due]


def checked_mix(history: GameHistory, mix: str) -> str:
    """The number in a public value, if the round that is due may take it."""
    number = public_number(str(mix))
    is_repeat = any(bare(entry["mix"]) == number for entry in _attempts(history))
    if history.last_kind != "lock" and not is_repeat:
        raise Refused(
            "a public value proves nothing unless it is chosen after the lock: lock first"
        )
    return number


def dice_for(
    history: GameHistory, given: Orders, mix: str | None, *, revealed: bool
) -> tuple[str, TypedDice | None]:
    """The public value of the round that is due, or the real dice that were typed for it before an
    undo.
    """
    attempts = _attempts(history)
    same = next((entry for entry in reversed(attempts) if entry["orders"] == given), None)

    # With new orders, a number that the round has had before gives the dice that it gave then.
    if same is None:
        if revealed and not mix:
            raise Refused(
                "the secret has been exported, so its dice can be foreseen: lock, and resolve with --mix"
            )
        earlier = [entry["mix"] for entry in attempts if mix in (None, bare(entry["mix"]))]
        return earlier[-1] if earlier else mix or "", None

    # The same orders get the same dice.
    if mix not in (None, bare(same["mix"])):
        raise Refused(
            f"round {same['round']} has been rolled for these orders, and keeps its dice: drop --mix"
        )
    if same["typed"] and all(entry.number < same.number for entry in history.log.in_force("edit")):
        return "", TypedDice([face for _, face in same["rolls"]])
    return same["mix"], None
