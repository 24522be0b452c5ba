"""Each trial draws a lot, which says what plans it is fought under where the sides vary theirs."""

from starkeel.engine.dice_tables import trial_key

LOTS = 10_000
ALL_LOTS = range(LOTS)


def lot_for(key: int) -> int:
    """The lot of the trial with this key. This is compiled with the rules.

    The keys of a seed's trials go up by the golden ratio of a word, so even a few trials in a row
    spread evenly over the lots.
    """
    return (key >> 32 & 0xFFFFFFFF) * LOTS >> 32


def lot_of(seed: int, trial: int) -> int:
    return lot_for(trial_key(seed, trial))
