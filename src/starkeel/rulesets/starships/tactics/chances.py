"""The arithmetic that a player does before choosing: chances on a d20, and damage past armor."""

from starkeel.rulesets.starships.battle.memory import Firepower

FACES = 20
LUCKY_SHARE = 0.1  # of what the best roll puts past armor that stops an average one


def chance_to_hit(need: int) -> float:
    """A natural 20 always hits, and a natural 1 never."""
    return max(1, min(FACES - 1, FACES + 1 - need)) * (1 / FACES)


def chance_to_pass(need: int) -> float:
    return max(0, min(FACES, FACES + 1 - need)) * (1 / FACES)


def chance_to_win_by(margin: int) -> float:
    """The chance that one d20 beats another by this much or more."""
    if margin > 0:
        return pairs_apart(margin) * (1 / FACES**2)
    return 1 - pairs_apart(1 - margin) * (1 / FACES**2)


def pairs_apart(margin: int) -> int:
    """How many rolls of two d20 have the first ahead by at least this margin, of 1 or more."""
    room = max(0, FACES - margin)
    return room * (room + 1) // 2


def past_armor(average: int, most: int, armor: int) -> float:
    """About how much of a hit gets through."""
    return max(0.0, average - armor, (most - armor) * LUCKY_SHARE)


def volley_past_armor(fire: Firepower, armor: int) -> float:
    """About how much of a round's damage gets through, if every attack hits."""
    lucky = (fire.heaviest - armor) * LUCKY_SHARE
    return max(0.0, fire.damage - armor * fire.shots, lucky)
