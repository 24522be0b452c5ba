"""What tactics remember about a ship from one round to the next."""

from dataclasses import dataclass

from starkeel.rulesets.starships.battle.scales import NOT_GIVEN, STEADY


@dataclass(slots=True, kw_only=True, eq=False)
class Firepower:
    """A round of a ship's attacks, summed up. Damage is the average, if every attack hits."""

    shots: int = 0
    damage: int = 0
    heaviest: int = 0  # the most that one hit can do
    bonus: int = 0  # of a typical attack, but for range, speed and evasion

    # Parts of `damage`
    by_pilot: int = 0  # lost if the pilot evades
    lost_by_flying: int = 0  # lost if the pilot's standard action goes on flying
    from_front: int = 0  # lost to a pursuer
    when_limited: int = 0  # left at a range where fire is limited

    def clear(self) -> None:
        self.shots = 0
        self.damage = 0
        self.heaviest = 0
        self.bonus = 0
        self.by_pilot = 0
        self.lost_by_flying = 0
        self.from_front = 0
        self.when_limited = 0


@dataclass(slots=True, kw_only=True, eq=False)
class Dossier:
    """What was last learned of any of some ships that look alike, and is presumed of them all."""

    armor: int = 0
    hull: int = 0
    shields: int = 0
    scanned_by: int = 0  # a bit for each team that knows the hull and shields


@dataclass(slots=True, kw_only=True, eq=False)
class FlightPlan:
    """How the pilot means to fight the present foe."""

    band: int = NOT_GIVEN  # to make for
    speed: int = NOT_GIVEN  # to fight at
    evasion: int = STEADY  # to fly while under fire
    dogfights: bool = False
    strafes: bool = False
    rams: bool = False
    resists_closing: bool = False  # by trying to open the range, and not just holding it
    resists_opening: bool = False
    is_doomed: bool = False  # it expects to be destroyed long before its enemies are

    # It is made again in this round, or when the range is no longer this one.
    review_round: int = 0
    made_at: int = NOT_GIVEN
