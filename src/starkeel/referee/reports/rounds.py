"""What reports and verification both say of a log's rounds: their names, dice and orders."""

from collections.abc import Iterable, Sequence
from typing import Any

from starkeel.core.battle.scene import REFEREE
from starkeel.core.text.words import join_words, quoted
from starkeel.storage.log import Entry


def name_rounds(numbers: Iterable[int]) -> str:
    """Such as "Rounds 1 to 4 and 7"."""
    rounds = set(numbers)
    firsts = sorted(number for number in rounds if number - 1 not in rounds)
    lasts = sorted(number for number in rounds if number + 1 not in rounds)
    spans = [
        f"{first} to {last}" if first < last else first
        for first, last in zip(firsts, lasts, strict=True)
    ]
    noun = "Rounds" if len(rounds) > 1 else "Round"
    return f"{noun} {join_words(spans)}"


def dice_notes(rounds: Sequence[Entry]) -> list[str]:
    """Which rounds had real dice, and which a public value."""
    notes: dict[str, list[int]] = {}
    for entry in rounds:
        if entry["typed"]:
            note = "real dice, typed in"
        elif entry.data.get("live", {}).get("real"):
            note = "players rolled some real dice"
        elif entry["mix"]:
            note = f"mixed with the public value {quoted(entry['mix'])}"
        else:
            continue
        notes.setdefault(note, []).append(entry["round"])
    return [f"{name_rounds(numbers)}: {note}." for note, numbers in notes.items()]


def orders_given(rounds: Sequence[Entry], viewer: int) -> list[dict[str, Any]]:
    """What each of the viewer's ships was told to do in each round. The referee has them all."""
    given = []
    for entry in rounds:
        for side, ships in enumerate(entry.data.get("live", entry.data)["orders"]):
            if viewer in (side, REFEREE):
                for ship, orders in ships.items():
                    given.append({"round": entry["round"], "ship": ship, "orders": orders})
    return given
