"""What no battle changes: the figures of modules, fighters, a ship's build and the rulings."""

import dataclasses
from dataclasses import dataclass
from enum import IntEnum

from starkeel.kit import NEVER, Answer, CommonOrders, Dice
from starkeel.rulesets.guide.catalog import Role, Slot
from starkeel.rulesets.guide.design.crew import Rounding

TWICE_A_D6 = 7  # mean rolls are doubled, to keep them whole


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
    WHEN_IT_PAYS = 3


@dataclass(frozen=True, slots=True, kw_only=True)
class Output:
    """What a module gives with some amount of damage. Most fields are the catalogue's columns."""

    working: bool = False
    # Of one module's outputs, those that give `update_figures` the same figures share a number
    figures_id: int = dataclasses.field(default=0, metadata={"saved_as": "stock"})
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

    @property
    def finds_life(self) -> bool:
        return min(self.chemicals_at, self.crew_at, self.species_at) != NEVER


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
    passive: bool  # it gives something that `update_figures` adds up
    anti_fighter: bool
    organic: bool
    rams: bool
    fighters_lost: int  # for each point of damage
    attacks: bool
    defends: bool
    outputs: tuple[Output, ...]  # by points of damage; the last is that of a disabled module


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Craft:
    """What a fighter is."""

    name: str  # such as "Bomber II"
    title: str  # with its type
    kind: int  # above 0, and the same for all of one name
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


@dataclass(frozen=True, slots=True, kw_only=True)
class Rulings:
    """The rulings that a battle reads. `rulings.toml` explains each."""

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
    defense_types: int = 5  # how many there are


@dataclass(frozen=True, slots=True, kw_only=True)
class Build(CommonOrders):
    """The design's and the empire's share in each figure, and the standing orders."""

    species: str
    sims: tuple[str, ...]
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
    engage: Engage
    fighters_at: Engage = Engage.EITHER
    ramming: Ramming
    deploy: Answer = Answer.NOT_GIVEN
    decoy: Answer = Answer.NOT_GIVEN
    cloak_hull: int
    has_cloak_order: bool = False
    escape_hull: int = 0  # at which it leaves a fight that it is losing, with no order to
    chosen_weapons: int = 0  # a bit for each place in `Ship.weapons` that the orders name
    interdicting: bool = False
