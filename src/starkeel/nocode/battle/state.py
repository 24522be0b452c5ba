"""What a battle holds. The author's choices are in it, so that every game runs the same code."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from starkeel import kit
from starkeel.kit import plane

NO_GROUP = -1  # of a critical hit that disables nothing, or of the hull
ANY_GROUP = -2
NO_CRITICAL = -1


class Map(IntEnum):
    NONE = 0
    BANDS = 1
    PLANE = 2


class Armor(IntEnum):
    REDUCTION = 0
    THRESHOLD = 1
    SAVE = 2


@dataclass(frozen=True, slots=True, kw_only=True)
class ToHit:
    """How attacks are rolled. A `score` is the dice times `sign`, so that higher is always better.

    An automatic hit is a roll of no dice that always hits.
    """

    dice: kit.Dice
    defense_dice: kit.Dice  # none, unless the roll is opposed
    sign: int
    # Scores that have an effect of their own, or kit.NEVER for an effect that the game lacks
    sure_hit: int
    sure_miss: int
    double: int
    critical: int
    # For tactics: the hits in a thousand rolls, for each score needed from `least_need` up
    least_need: int
    hits: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Critical:
    name: str
    faces: int
    group: int
    damage: kit.Dice


@dataclass(frozen=True, slots=True, kw_only=True)
class Mechanics:
    by_initiative: bool
    initiative_dice: kit.Dice

    map: Map
    band_names: tuple[str, ...]
    band_ends: tuple[int, ...]  # on the plane
    range_dice: kit.Dice

    to_hit: ToHit

    armor: Armor
    least_damage: int
    save_die: int
    save_number: int
    armor_before_shields: bool

    missile_die: int
    stopped_on: int

    critical_damage: int
    critical_die: int  # 0 if the game has no critical hits
    criticals: tuple[Critical, ...]


@dataclass(frozen=True, slots=True)
class DamageType:
    number: int = 0  # its place in `Ship.resists`; 0 is damage of no type
    to_shields: int = 100
    to_hull: int = 100
    ignores_shields: bool = False
    ignores_armor: bool = False


@dataclass(frozen=True, slots=True)
class BandShot:
    """One shot of a weapon in one range band."""

    rolls: int  # 0 if it cannot fire there; more than 1 only for a pool
    need: int  # the score to reach, before the target's evasion and the ship's accuracy
    damage: kit.Dice


@dataclass(frozen=True, slots=True, kw_only=True)
class Weapon:
    name: str
    attacks: tuple[BandShot, ...]  # by band
    shots: int
    type: DamageType
    piercing: int
    cooldown: int
    is_missile: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Figures:
    """What one part adds to its ship while it works."""

    armor: int
    resists: tuple[int, ...]
    shields: int
    recharge: int
    evasion: int
    accuracy: int
    initiative: int
    speed: int
    point_defense: int


@dataclass(slots=True, kw_only=True, eq=False)
class Fitting:
    """A ship's parts of one kind, or its hull."""

    name: str
    group: int
    figures: Figures
    count: int
    working: int = 0
    struck: int = 0  # by critical hits that have not taken effect yet


@dataclass(slots=True, kw_only=True, eq=False)
class Battery:
    """A ship's weapons of one kind, which fire together."""

    name: str
    weapon: Weapon
    fitting: Fitting
    range: int  # on the plane; elsewhere ships are no distance apart, and the band decides
    ammo: int
    ready_in_round: int = 0
    firepower: int = 0  # 0 once it can never fire again


@dataclass(frozen=True, slots=True)
class BatteryOrder:
    battery: Battery
    target: "Ship | None"
    hold: bool


@dataclass(frozen=True, slots=True)
class Orders:
    batteries: tuple[BatteryOrder, ...]


@dataclass(slots=True, kw_only=True, eq=False, repr=False)
class Ship(plane.PlaneShip):
    hull_name: str
    is_on_plane: bool
    prefers_distance: bool  # some weapon of its may do better in a further band
    fittings: tuple[Fitting, ...]
    batteries: tuple[Battery, ...]

    # The sums of its working parts
    armor: int = 0
    resists: list[int]
    full_shields: int = 0
    recharge: int = 0
    evasion: int = 0
    accuracy: int = 0
    initiative_bonus: int = 0
    thrust: int = 0  # the speed that its parts give, which may be below 0
    point_defense: int = 0

    shields: int = 0
    intercepts: int = 0  # the point defense that it has left this round
    initiative: int = 0
    needs_recount: bool = False  # a part has been struck, or a weapon has run out of ammunition
    orders: Orders | None = kit.ordered()

    def reach_in_words(self) -> str:
        return plane.PlaneShip.reach_in_words(self) if self.is_on_plane else ""

    def position_lines(self) -> Sequence[kit.Editable]:
        return plane.PlaneShip.position_lines(self) if self.is_on_plane else ()


@dataclass(slots=True, kw_only=True, eq=False)
class Battle(plane.PlaneBattle[Ship]):
    mechanics: Mechanics
    band: int  # that all ships are at, unless it is on the plane
    has_begun: bool = False

    def start_at_range(self, typed: int | str) -> None:
        if self.mechanics.map == Map.PLANE:
            plane.PlaneBattle.start_at_range(self, typed)
        elif self.mechanics.map == Map.BANDS:
            names = self.mechanics.band_names
            self.band = names.index(kit.Choice("range", options=names).read(typed))
        else:
            kit.Battle.start_at_range(self, typed)

    def start_at(self, ships: Sequence[Ship], x: int, y: int) -> None:
        if self.mechanics.map == Map.PLANE:
            plane.PlaneBattle.start_at(self, ships, x, y)
        else:
            kit.Battle.start_at(self, ships, x, y)

    def could_soon_fire(self, ship: Ship, enemy: Ship) -> bool:
        if ship.is_on_plane:
            return plane.PlaneBattle.could_soon_fire(self, ship, enemy)
        nearby = slice(max(0, self.band - 1), self.band + 2)  # the range moves one band a round
        for battery in ship.batteries:
            if any(attack.rolls for attack in battery.weapon.attacks[nearby]):
                return True
        return False
