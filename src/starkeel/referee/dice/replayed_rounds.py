"""Which dice a round gets, so that an undo is never a way to roll again."""

from collections.abc import Sequence

from starkeel.core.errors import Refused, Remedy
from starkeel.referee.dice.public_values import public_number, without_wording
from starkeel.referee.dice.real_dice import TypedDice
from starkeel.referee.orders.ship_orders import SideOrders
from starkeel.referee.state.versions import last_round_entry
from starkeel.storage.log import Entry, Log


def check_mix(log: Log, mix: str) -> str:
    """The number in a public value, if the round that is due may take it."""
    number = public_number(str(mix))
    is_locked = log.in_force()[-1].kind == "lock"
    is_repeat = any(without_wording(entry["mix"]) == number for entry in _attempts(log))
    if not is_locked and not is_repeat:
        raise Refused(
            "a public value proves nothing unless it is chosen after the lock: lock first"
        )
    return number


def dice_for(
    log: Log, given: Sequence[SideOrders], mix: str | None, *, revealed: bool
) -> tuple[str, TypedDice | None]:
    """The public value for the round that is due, and any real dice typed for it before an undo."""
    attempts = _attempts(log)
    same_orders = [entry for entry in attempts if entry["orders"] == given]
    if same_orders:
        return _same_dice(log, same_orders[-1], mix)

    if revealed and not mix:
        raise Refused(
            "the secret has been exported, so its dice can be foreseen: lock, and draw a number",
            remedy=Remedy("To resolve with that number", {"mix": None}),
        )

    # With new orders, a number that the round has had before gives the dice that it gave then.
    for entry in reversed(attempts):
        if mix in (None, without_wording(entry["mix"])):
            return entry["mix"], None
    return mix or "", None


def _same_dice(log: Log, attempt: Entry, mix: str | None) -> tuple[str, TypedDice | None]:
    """The dice of an earlier attempt. Real ones are used again unless an edit has come since."""
    if mix not in (None, without_wording(attempt["mix"])):
        raise Refused(
            f"round {attempt['round']} has been rolled for these orders, and keeps its dice",
            remedy=Remedy("To play it again", {"mix": False}),
        )
    edited_since = any(entry.number > attempt.number for entry in log.in_force("edit"))
    if attempt["typed"] and not edited_since:
        return "", TypedDice([face for _, face in attempt["rolls"]])
    return attempt["mix"], None


def _attempts(log: Log) -> list[Entry]:
    """The times that the round now due has been played, and undone."""
    played = {entry.number for entry in log.in_force("round")}
    undone = [entry for entry in log if entry.kind == "round" and entry.number not in played]
    due = last_round_entry(log)["round"] + 1
    return [entry for entry in undone if entry["round"] == due]
