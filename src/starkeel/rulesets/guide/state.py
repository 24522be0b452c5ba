"""What a battle holds, and changes."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum

from starkeel import kit
from starkeel.kit import NEVER, Unit, ordered
from starkeel.rulesets.guide.specs import Build, Craft, Engage, Fitting, Output, Rulings


class Action(IntEnum):
    ATTACK = 0
    DEPLOY = 1
    RECALL = 2
    CLOAK = 3
    DECOY = 4
    RAM = 5
    RETREAT = 6
    HOLD = 7


@dataclass(slots=True, eq=False)
class Module:
    # By a referee; all else follows from these
    EDITABLE = ("sound", "shut_down", "passengers", "cargo")
    fitting: Fitting
    now: Output
    sound: int  # its undamaged levels
    shut_down: bool = False  # for damage to the Core
    passengers: int = 0
    cargo: int = 0

    @property
    def damage(self) -> int:
        return self.fitting.level - self.sound

    @property
    def name(self) -> str:
        return self.fitting.name


@dataclass(slots=True, eq=False)
class Fighter:
    EDITABLE = ("hull", "deployed")
    craft: Craft
    hull: int
    deployed: bool = False
    carrier: int = 0  # its ship's number

    @property
    def name(self) -> str:
        return self.craft.name


@dataclass(slots=True, kw_only=True, eq=False)
class Force:
    """What the ships of a team share."""

    ships: int = 0
    fleet_defense: int = 0
    phalanxes: int = 0
    deployed: int = 0
    jammed: int = 0
    surprised: bool = False
    nearest: Ship | None = None  # the first enemy in the order


@dataclass(slots=True, kw_only=True, eq=False)
class Orders:
    acts: bool  # if not, tactics choose the action
    action: Action
    target: Ship | None
    weapon: Module | None
    weapon_at: Engage
    second_weapon: Module | None
    second_target: Ship | None
    fighters_at: Engage
    fighters_target: Ship | None
    fighter_kind: int  # 0 for any
    spread: int  # 0 leaves it to tactics
    sacrifice: Module | None


@dataclass(slots=True, kw_only=True, eq=False, repr=False)
class Ship(Unit):
    EDITABLE = (
        *(
            "name",
            "status",
            "hull",
            "full_hull",
            "size",
            "build",
            "modules",
            "fighters",
            "crew",
            "supply",
        ),
        *("marks_left", "cloaked", "decoy", "charged"),
    )
    build: Build
    rulings: Rulings
    modules: tuple[Module, ...]  # the Core comes first
    weapons: tuple[Module, ...]
    defenses: tuple[Module, ...]
    passives: tuple[Module, ...]
    spares: tuple[Module, ...]  # all but the Core, in the order in which they are given up for it
    bio_sensors: tuple[Module, ...] = ()
    fighters: tuple[Fighter, ...]
    crew: int
    supply: int  # years
    force: Force = field(default_factory=Force)
    orders: Orders | None = ordered()

    # What follows from the modules and the crew
    sound: int = 0
    min_crew: int = 0
    skeleton_crew: int = 0
    helpless: bool = False
    brittle: bool = False  # damage to its Core may do further harm
    versatile: bool = False  # tactics have more to choose from than firing and retreating
    shaken: bool = False  # the hit that it is taking has changed some of the figures below
    guns: int = 0  # working weapons that fire
    has_flak: bool = False
    threshold: int = 0
    charge_time: int = NEVER  # with no working drive
    sensors: int = 0
    sensor_rating: int = 0  # after jamming
    stealth: int = 0
    vs_cloak: int = 0
    attack_bonus: int = 0
    defense_bonus: int = 0
    damage_d6: int = 0
    defense_d6: int = 0
    double_attack: bool = False
    fleet_defense: int = 0
    phalanx: int = 0
    phalanxes: int = 0
    hangar_room: int = 0
    has_ram: bool = False
    ram: int = 0
    blow: int = 0  # what it does to the other ship in a collision
    cloak: int = 0
    decoy_chance: int = 0
    repair: int = 0

    # How the battle has gone
    initiative: int = 0
    rank: int = 0  # its place in the order
    ahead: Ship | None = None  # its neighbours there, among the ships that are still fighting
    behind: Ship | None = None
    marks_left: int = 0
    stowed: int = 0
    deployed: int = 0
    cloaked: bool = False
    decoy: int = 0  # the chance of the one that is out
    charged: int = 0

    # What tactics remember
    quarry: Ship | None = None
    futile: int = 0  # attacks in a row that did no damage
    fired_on: int = 0  # since its last action
    stalked: bool = False  # attacked by a ship that it cannot see
    exposed: bool = False  # attacked through its cloak
    has_hidden: bool = False
    has_decoyed: bool = False

    @property
    def mobile(self) -> bool:
        return self.charge_time != NEVER

    @property
    def can_deploy(self) -> bool:
        return self.stowed > 0 and self.hangar_room > self.deployed

    @property
    def undercrewed(self) -> bool:
        return self.crew < self.min_crew


@dataclass(slots=True, kw_only=True, eq=False)
class Battle(kit.Battle[Ship]):
    EDITABLE = ("round_limit",)
    order: list[Ship]  # of initiative
    forces: tuple[Force, ...]  # by team
    marks: list[Fighter]  # room for the fighters that one attack can reach
    first: Ship | None = None  # to act
    ranked: bool = False
    afloat: int = 0
    deployed: int = 0

    def ship_after(self, ship: Ship) -> Ship | None:
        """The next in the order, and after the last the first."""
        return self.first if ship.behind is None else ship.behind

    def enemies_of(self, ship: Ship) -> int:
        return self.afloat - ship.force.ships
