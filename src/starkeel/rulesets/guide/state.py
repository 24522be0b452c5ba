"""What a battle holds."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum

from starkeel.core import battle
from starkeel.core.battle import Unit, ordered
from starkeel.core.dice import Dice
from starkeel.core.standing import Priority
from starkeel.rulesets.guide.catalog import Role, Slot
from starkeel.rulesets.guide.crew import Rounding

NEVER = 1 << 40  # a figure that nothing reaches
NONE = -1  # a place in a list that holds nothing


class Action(IntEnum):
    ATTACK = 0
    DEPLOY = 1
    RECALL = 2
    CLOAK = 3
    DECOY = 4
    RAM = 5
    RETREAT = 6
    HOLD = 7


class Engage(IntEnum):
    """What weapons or fighters go for."""

    EITHER = 0
    SHIPS = 1
    FIGHTERS = 2
    NOTHING = 3


class Ramming(IntEnum):
    WITH_A_RAM = 0
    NEVER = 1
    ALWAYS = 2


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Output:
    """What a module gives with some amount of damage. Most fields are the catalogue's columns."""

    working: bool = False
    worth: int = 0  # twice its mean roll
    lost_d6: int = 0  # from its attack
    wear: int = 0  # off its defense
    dice: int = 0  # of its attack or its defense
    sides: int = 6
    plus: int = 0
    strong: int = 0  # a bit for each type of defense
    weak: int = 0
    defense_type: int = 0  # its own bit
    charge: int = NEVER
    rating: int = 0  # in its own square
    stealth: int = 0
    vs_cloak: int = 0
    attack_bonus: int = 0
    defense_bonus: int = 0
    damage_d6: int = 0
    defense_d6: int = 0
    double_attack: bool = False
    fleet_defense: int = 0
    phalanx: int = 0
    fighters: int = 0
    ram: int = 0
    cloak: int = 0
    decoy: int = 0
    repair_hull: int = 0
    threshold: int = 0
    crew: int = 0  # an AI's, which is negative
    crew_saved: int = 0
    crew_room: int = 0
    years: int = 0
    speed: int = 0
    halts: int = 0
    field: int = 0
    far_rating: int = 0
    scan_range: int = 0
    chemicals_at: int = NEVER
    crew_at: int = NEVER
    species_at: int = NEVER
    passengers: int = 0
    cargo: int = 0
    capture_size: int = 0
    repair_levels: int = 0
    resupplies: int = 0


DISABLED = Output()


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Fitting:
    """What a module is."""

    part: str
    type: str
    name: str  # such as "Standard Weapon 3 (laser)"
    label: str  # its line on the record sheet, such as "Weapon1"
    role: Role
    slot: Slot
    level: int
    passive: bool  # it gives something that `take_stock` adds up
    anti_fighter: bool
    organic: bool
    rams: bool
    fighters_lost: int  # for each point of damage
    attacks: bool
    defends: bool
    outputs: tuple[Output, ...]  # by points of damage; the last is that of a disabled module


@dataclass(slots=True, eq=False)
class Module:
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


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Craft:
    """What a fighter is."""

    name: str  # such as "Bomber II"
    title: str  # with its type
    kind: int  # the same for all of one name
    attack: Dice
    strong: int
    weak: int
    vs_ships: int
    vs_ships_d6: int
    kamikaze: bool
    armor: int
    hull: int
    cloak: int
    jamming: int


@dataclass(slots=True, eq=False)
class Fighter:
    craft: Craft
    hull: int
    deployed: bool = False
    carrier: int = 0  # its ship's number

    @property
    def name(self) -> str:
        return self.craft.name


@dataclass(frozen=True, slots=True, kw_only=True)
class Rulings:
    rounding: Rounding
    rolls_each_round: bool
    all_or_nothing: bool
    matchup_dice: int
    points_a_hit: int  # the most module damage
    hull_marks: bool
    core_per_point: bool
    dead_core_drifts: bool
    whole_load: bool
    needs_skeleton: bool
    facts_add_up: bool
    top_keeps_bonus: bool
    unseen_dice: int
    cloak_is_net: bool
    coordination_screens: bool
    fighters_strong: bool
    fighters_weak: bool
    aa_halves_roll: bool
    shields_add_up: bool
    modules_add_up: bool
    ram_per_cent: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Build:
    """What no battle changes: the design's and the empire's share in each figure, and the standing orders."""

    species: str
    reflexes: int
    analytical: int
    insight: int
    damage_bonus: int
    defense_bonus: int
    threshold: int
    crew_needed: int  # before any AI
    crew_room: int
    years: int
    unused_slots: int
    priority: Priority
    engage: Engage
    ramming: Ramming
    retreat_hull: int
    cloak_hull: int


@dataclass(slots=True, kw_only=True, eq=False)
class Force:
    """What the ships of a team share."""

    ships: int = 0
    fleet_defense: int = 0
    phalanxes: int = 0
    deployed: int = 0
    jammed: int = 0
    surprised: bool = False
    first_enemy: int = 0  # no enemy is left before this place in the order


@dataclass(slots=True, kw_only=True, eq=False)
class Orders:
    acts: bool  # if not, tactics choose the action
    action: Action
    target: Ship | None
    weapon: int
    weapon_at: Engage
    second_weapon: int
    second_target: Ship | None
    fighters_at: Engage
    fighters_target: Ship | None
    fighter_kind: int
    spread: int
    sacrifice: Module | None


@dataclass(slots=True, kw_only=True, eq=False, repr=False)
class Ship(Unit):
    build: Build
    rulings: Rulings
    modules: tuple[Module, ...]  # the Core comes first
    weapons: tuple[Module, ...]
    defenses: tuple[Module, ...]
    passives: tuple[Module, ...]
    spares: tuple[Module, ...]  # all but the Core, in the order in which they are given up for it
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
    threshold: int = 0
    charge_time: int = NEVER  # with no working drive
    sensors: int = 0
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
    cloak: int = 0
    decoy_chance: int = 0
    repair: int = 0

    # How the battle has gone
    initiative: int = 0
    rank: int = 0  # its place in the order
    marks_left: int = 0
    mark: int = 0  # the hull at which the Core is next damaged
    stowed: int = 0
    deployed: int = 0
    cloaked: bool = False
    decoy: int = 0  # the chance of the one that is out
    charged: int = 0

    # What tactics remember
    foe: int = NONE  # a place in the order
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
    def undercrewed(self) -> bool:
        return self.crew < self.min_crew


@dataclass(slots=True, kw_only=True, eq=False)
class Battle(battle.Battle[Ship]):
    order: list[Ship]  # of initiative
    forces: tuple[Force, ...]  # by team
    marks: list[Fighter]  # room for the fighters that one attack can reach
    ranked: bool = False
    afloat: int = 0
    deployed: int = 0
