"""Naming several rounds at once."""

from collections.abc import Iterable

from starkeel.core.text.words import join_words


def rounds_named(numbers: Iterable[int]) -> str:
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
