"""What a team remembers of a battle. Nothing is noted here that its sensors did not show."""

from dataclasses import dataclass, field

TENTHS = 10  # estimates are kept in tenths of a point


@dataclass(slots=True, eq=False)
class DefenseNotes:
    """What a team's shots have taught it of one class of enemy."""

    shots: int = 0
    surplus: int = 0  # tenths by which its defense rolls have beaten what was expected
    ruled_out: int = 0  # a bit for each type of defense that it cannot have
    against_fighters: int = -1  # what it last stopped of a fighter's attack; -1 before any


@dataclass(slots=True, eq=False)
class Dossier:
    """What one team has seen of one enemy ship."""

    defense: DefenseNotes = field(default_factory=DefenseNotes)
    attacks: int = 0  # rounds in which it has fired or rammed
    last_attack: int = 0  # the latest of those rounds
    harm: int = 0  # the damage that those attacks did
    victim: int = -1  # the number of the ship that it or its fighters last attacked
