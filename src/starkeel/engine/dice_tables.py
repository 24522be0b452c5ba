"""Tables for plain Python: seeded, scripted, and one that watches another."""

import itertools
from collections.abc import Callable, Iterable

from starkeel.core import limits
from starkeel.core.dice import Roll, Table
from starkeel.core.fields import Whole

# SplitMix64 (Steele, Lea and Flood, 2014). The compiled Table takes the same steps on 64-bit words.
GAMMA = 0x9E3779B97F4A7C15
MIXING_STEPS = ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB))
WORD = 2**64 - 1


def scramble(word: int) -> int:
    for shift, factor in MIXING_STEPS:
        word = (word ^ word >> shift) * factor & WORD
    return word


def trial_key(seed: int, trial: int) -> int:
    return scramble(seed + GAMMA & WORD) + (trial + 1) * GAMMA & WORD


def seed_or_random(seed: int | None) -> int:
    """The seed, or a fresh one short enough to type."""
    if seed is None:
        import secrets

        return secrets.randbelow(1_000_000_000)
    return Whole("seed", high=limits.SEED).read(seed)


class Seeded(Table):
    """The dice of one trial. Each trial of each seed starts at its own scrambled place in the
    sequence.
    """

    def __init__(self, seed: int, trial: int = 0) -> None:
        self.state = scramble(trial_key(seed, trial))

    def face(self, sides: int) -> int:
        self.state = self.state + GAMMA & WORD
        return 1 + ((scramble(self.state) >> 32) * sides >> 32)


class Scripted(Table):
    """Dice that fall as they are told to, for tests. It keeps the events."""

    def __init__(self, faces: Iterable[int] = ()) -> None:
        self.faces = list(faces)
        self.events: list[object] = []

    def face(self, sides: int) -> int:
        if not self.faces or not 1 <= self.faces[0] <= sides:
            raise ValueError(f"a d{sides} was rolled, and the script has {self.faces}")
        return self.faces.pop(0)

    def tell(self, event: object) -> None:
        self.events.append(event)


class Watched(Table):
    """Another Table's dice. Each event goes to `listen`, with the dice that have fallen since the
    last.
    """

    def __init__(self, dice: Table, listen: Callable[[object, list[Roll]], None]) -> None:
        self.dice = dice
        self.listen = listen
        self.pools: list[list[Roll]] = []  # the dice of each roll since the last event

    def face(self, sides: int) -> int:
        return self.roll(1, sides)

    def roll(self, count: int, sides: int) -> int:
        pool = [Roll(sides, self.dice.face(sides)) for _ in range(count)]
        if pool:
            self.pools.append(pool)
        return sum(roll.face for roll in pool)

    def announce(self, roll: object) -> int:
        return self.dice.announce(roll)

    def offer_turn(self, ship: object, seat: int) -> bool:
        return self.dice.offer_turn(ship, seat)

    def tell(self, event: object) -> None:
        self.listen(event, list(itertools.chain.from_iterable(self.pools)))
        self.pools = []
