"""The columns of the catalogue."""

from dataclasses import dataclass
from enum import IntEnum

from starkeel.kit import Row, column


class DamageType(IntEnum):
    ENERGY = 0
    KINETIC = 1
    MISSILE = 2


class Role(IntEnum):
    """Where on a ship a shot can be aimed. Internal parts are in the hull."""

    HULL = 0
    WEAPONS = 1
    SHIELDS = 2
    PROPULSION = 3
    BAYS = 4
    RELAY = 5


@dataclass(frozen=True, kw_only=True)
class Part(Row):
    section = "parts"
    role: Role = column(Role.HULL, listed=False)
    points: int = 0
    health: int = 0
    length: int = 0
    type: DamageType = DamageType.KINETIC
    range: int = 0
    damage: int = 0
    shots: int = column(1, low=1, high=100)
    cooldown: int = column(1, low=1)
    hit_rating: int = 0
    burst_shots: int = column(0, high=100)  # a second rate of fire, to choose each time
    burst_cooldown: int = 0
    split_damage: int = 0  # to each shield, if it meets a kinetic one
    fixed_under: int = column(0, label="no turret", words="on a ship under {} m".format)
    limit: int | None = None  # how many a ship may have
    needs: str = ""
    from_length: int = column(0, label="for a ship", words="of {} m or more".format)
    under_length: int = column(0, label="for a ship", words="under {} m".format)
    # Past `from_length`
    one_per: int = column(0, label="one for each", words="further {} m".format)
    maneuverability: int = column(0, words="+{}".format)
    kinetic_shield: int = 0
    energy_shield: int = 0
    message_range: int = 0
    bay_capacity: int = column(0, words="{} m".format)
    view_range: int = column(0, high=10_000, words="+{}%".format)
    section_points: int = column(0, label="points", words="+{} a section".format)
    section_hull: int = column(0, label="hull", words="+{} a section".format)
    energy_damage: int = column(0, words="+{}".format)
    shield_bonus: int = column(0, label="shields", words="+{}".format)
    escapes: bool = False

    @property
    def is_weapon(self) -> bool:
        return self.role == Role.WEAPONS

    @property
    def is_external(self) -> bool:
        return self.role != Role.HULL


@dataclass(frozen=True, kw_only=True)
class Hull(Row):
    section = "hulls"
    length: int = column(5, low=1)
    points: int = 1
    health: int = column(1, low=1)
