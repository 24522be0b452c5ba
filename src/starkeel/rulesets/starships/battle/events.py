"""What can happen in a battle.

The names of events and of their fields appear in JSON and in saved games. The fields of the three
`Terms` classes are the words that the story uses for a roll's modifiers.
"""

from enum import IntEnum
from typing import NamedTuple

from starkeel.rulesets.starships.actions import Action
from starkeel.rulesets.starships.battle.ship import CrewMember, Mount, Ship


class SkillTerms(NamedTuple):
    skill: int
    aid: int
    equipment: int
    system: int
    motivation: int


class PilotTerms(NamedTuple):
    pilot: int
    aid: int
    size: int
    maneuverability: int
    control: int
    evasion: int
    engines: int
    intercept: int
    pursuit: int
    faster: int


class AttackTerms(NamedTuple):
    gunner: int
    aid: int
    fire_control: int
    size: int
    range: int
    maneuverability: int
    control: int
    linked: int
    evasion: int
    weapons: int
    scan: int
    coordination: int
    pursuit: int
    strafing: int
    surprise: int


class Check(NamedTuple):
    """A d20 and its modifiers. `situation` is the referee's."""

    die: int
    terms: tuple[int, ...]
    situation: int
    total: int


class Damage(NamedTuple):
    """Damage as rolled, and where it went."""

    rolled: int
    stopped: int
    shields: int
    hull: int


class Feat(IntEnum):
    """What a Pilot check is for."""

    INITIATIVE = 0
    EVADE = 1
    CLOSE = 2
    HOLD = 3
    OPEN = 4
    CONTEST = 5
    RECKLESS = 6
    STRAFE = 7
    RAM = 8


class DogfightResult(IntEnum):
    """How a round of a dogfight ends, for the ship that the event names first."""

    PURSUES = 0
    LOSES_RIVAL = 1
    NEITHER = 2
    LURES = 3


class Piloted(NamedTuple):
    """A Pilot check. With a DC of 0 or less, it is rolled against another's."""

    ship: Ship
    feat: Feat
    other: Ship
    check: Check
    dc: int


class Commanded(NamedTuple):
    """The commander rolled the ship's initiative."""

    ship: Ship
    die: int
    bonus: int
    situation: int


class Mustered(NamedTuple):
    """The ship rolled to break ties in initiative, and its crew rolled for their own order."""

    ship: Ship


class Worked(NamedTuple):
    """An action with a skill check.

    `detail` is the points regained, the System, or the place in the crew of the one who is helped.
    """

    ship: Ship
    member: CrewMember
    action: Action
    target: Ship
    check: Check
    dc: int
    detail: int


class Acted(NamedTuple):
    """An action with no check."""

    ship: Ship
    member: CrewMember
    action: Action
    target: Ship
    detail: int


class Attacked(NamedTuple):
    """An attack. `called` is true if the commander's roll stood in for the gunner's."""

    ship: Ship
    member: CrewMember
    mount: Mount
    weapons: int
    target: Ship
    terms: AttackTerms
    defense: int
    called: bool
    hit: bool
    blow: Damage
    situation: int

    @property
    def damage(self) -> int:
        return self.blow.hull


class Raked(NamedTuple):
    """The attack roll of a run at the ground."""

    ship: Ship
    mount: Mount
    target: Ship
    check: Check


class Saved(NamedTuple):
    """A ground target made a Reflex save."""

    ship: Ship
    dc: int
    saved: bool
    blow: Damage


class Collided(NamedTuple):
    ship: Ship
    blow: Damage


class SystemDamaged(NamedTuple):
    ship: Ship
    system: int


class Regenerated(NamedTuple):
    ship: Ship
    points: int


class RangeChanged(NamedTuple):
    ship: Ship
    other: Ship
    band: int


class Dogfought(NamedTuple):
    ship: Ship
    outcome: DogfightResult
    other: Ship


class Unable(NamedTuple):
    """An ordered action could not be taken, so tactics chose."""

    ship: Ship
    member: CrewMember
    action: Action
    reason: str


# These are announced before their dice, and are no part of the story.


class CheckDue(NamedTuple):
    """A skill check or an attack roll. A `dc` of 0 means that it has none."""

    ship: Ship
    member: CrewMember
    action: Action
    other: Ship
    bonus: int
    dc: int


class PilotCheckDue(NamedTuple):
    ship: Ship
    feat: Feat
    other: Ship
    bonus: int
    dc: int


class InitiativeDue(NamedTuple):
    """A commander's roll for the ship, or anybody's for their own place in the crew."""

    ship: Ship
    member: CrewMember
    for_ship: bool
    bonus: int


class DiceDue(NamedTuple):
    """The damage that an action does, or the points that it mends."""

    ship: Ship
    member: CrewMember
    action: Action
    dice: int
    sides: int
