"""What a battle holds, and changes."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from enum import IntEnum

from starkeel import kit
from starkeel.kit import NAMELESS, NEVER, Identity, Lineup, Unit, ordered
from starkeel.rulesets.guide.battle.notes import DefenseNotes, Dossier
from starkeel.rulesets.guide.battle.specs import Build, Craft, Engage, Fitting, Output, Rulings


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
    """One module of one ship, with its damage and its load."""

    # What a referee may change; all else follows from these
    EDITABLE = ("sound", "shut_down", "passengers", "cargo")
    fitting: Fitting
    output: Output = field(metadata={"saved_as": "now"})  # what it gives at present
    sound: int  # its undamaged levels
    shut_down: bool = False  # for damage to the Core
    passengers: int = 0
    cargo: int = 0
    # For a weapon: the class of enemy that it last fired on, and its own share of the surplus
    tried_on: DefenseNotes | None = None
    surplus: int = 0

    @property
    def damage(self) -> int:
        return self.fitting.level - self.sound

    @property
    def name(self) -> str:
        return self.fitting.name


@dataclass(slots=True, eq=False)
class Fighter:
    """One fighter, which is lost when it has no hull."""

    EDITABLE = ("hull", "deployed")
    craft: Craft
    hull: int
    deployed: bool = False
    carrier: int = 0  # its ship's number
    threat: int = 0  # in hundredths, to the enemy that is now choosing among fighters

    @property
    def name(self) -> str:
        return self.craft.name


@dataclass(slots=True, kw_only=True, eq=False)
class Force:
    """What the ships of a team share."""

    ships: int = 0  # that are still fighting
    fleet_defense: int = 0
    phalanxes: int = 0
    deployed: int = 0  # fighters
    jammed: int = 0  # what enemy jammers take from its sensor ratings
    surprised: bool = False
    best_sensors: int = 0  # among its ships, before jamming
    armed_enemies: int = 0  # that it has seen attack
    # The hull of its ships and fighters in the round `Battle.watched_since`, and the least since
    watched_hull: int = 0
    lowest_hull: int = 0


@dataclass(slots=True, kw_only=True, eq=False)
class Squadron:
    """Like ships under like orders, which choose one target for all."""

    foe: Ship | None = None
    chosen_in: int = 0  # the round
    armed_enemies: int = 0  # that the team knew of then
    good_enough: int = 0  # the worth, in millionths, that will do for the next target


@dataclass(slots=True, kw_only=True, eq=False)
class Orders:
    """What a player has told a ship to do in this round."""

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
        "marks_left",
        "cloaked",
        "decoy",
        "charged",
    )
    identity: Identity = NAMELESS
    build: Build
    rulings: Rulings
    modules: tuple[Module, ...]  # the Core comes first
    weapons: tuple[Module, ...]
    defenses: tuple[Module, ...]
    passives: tuple[Module, ...]  # those that work without being used
    spares: tuple[Module, ...]  # all but the Core, in the order in which they are given up for it
    bio_sensors: tuple[Module, ...] = ()
    fighters: tuple[Fighter, ...]
    crew: int
    supply: int  # years
    force: Force = field(default_factory=Force)
    orders: Orders | None = ordered()

    # What follows from the modules and the crew
    sound_levels: int = field(default=0, metadata={"saved_as": "sound"})  # of all its modules
    min_crew: int = 0
    skeleton_crew: int = 0
    helpless: bool = False  # it can take no action
    figures_stale: bool = False  # the hit that it is taking has changed some of those below
    guns: int = 0  # working weapons that fire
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
    ram: int = 0  # the damage that its Rams stop in a collision
    blow: int = 0  # what it does to the other ship in a collision
    cloak: int = 0
    decoy_chance: int = 0
    repair: int = 0

    # How the battle has gone
    initiative: int = 0
    rank: int = 0  # its place in the order
    marks_left: int = 0  # the hull marks that it has yet to pass
    stowed: int = 0  # fighters in its hangars
    deployed: int = 0  # fighters out
    cloaked: bool = False
    decoy: int = 0  # the chance of the one that is out
    charged: int = 0  # rounds for which its drive has been charging

    # What tactics remember
    foe: Ship | None = field(default=None, metadata={"saved_as": "quarry"})
    squadron: Squadron = field(default_factory=Squadron)
    dossiers: tuple[Dossier, ...] = ()  # what each team has seen of it
    fired_on: int = 0  # since its last action
    damage_taken: int = 0  # from those attacks
    stalked: bool = False  # attacked by a ship that it cannot see
    exposed: bool = False  # attacked through its cloak
    has_hidden: bool = False

    @property
    def mobile(self) -> bool:
        return self.charge_time != NEVER

    @property
    def can_deploy(self) -> bool:
        return self.stowed > 0 and self.hangar_room > self.deployed

    @property
    def undercrewed(self) -> bool:
        return self.crew < self.min_crew

    def sees_like(self, other: Ship) -> bool:
        return self.sensor_rating == other.sensor_rating and self.vs_cloak == other.vs_cloak

    def start_cloaked(self, is_cloaked: bool) -> None:
        if not self.cloak:
            Unit.start_cloaked(self, is_cloaked)
        self.cloaked = is_cloaked

    def module_names(self) -> dict[Module, str]:
        """Name each module. Those of one name are told apart by their lines on the record sheet."""
        counts = Counter(module.name for module in self.modules)
        names = {}
        for module in self.modules:
            if counts[module.name] > 1:
                names[module] = f"{module.fitting.label}: {module.name}"
            else:
                names[module] = module.name
        return names


@dataclass(slots=True, kw_only=True, eq=False)
class Battle(kit.Battle[Ship]):
    EDITABLE = ("round_limit",)
    order: list[Ship]  # of initiative
    forces: tuple[Force, ...]  # by team
    enemies: tuple[Lineup[Ship], ...] = ()  # those that each team is still fighting
    # Room to list the fighters that one attack can reach
    fighter_targets: list[Fighter] = field(metadata={"saved_as": "marks"})
    has_initiative: bool = field(default=False, metadata={"saved_as": "ranked"})
    deployed: int = 0  # fighters
    watched_since: int = 0  # the round from which its pace is measured
    is_futile: bool = False  # at the present pace, the round limit will come first

    def has_enemies(self, ship: Ship) -> bool:
        return self.enemies[ship.team].count > 0

    def enemies_each(self, ship: Ship) -> float:
        """How many enemies there are for each ship of its team."""
        return self.enemies[ship.team].count / ship.force.ships

    def enemies_before(self, ship: Ship, rank: int) -> int:
        """Count the ship's enemies that act before this place in the order."""
        count = 0
        for enemy in self.enemies[ship.team].ships:
            if enemy.rank >= rank:
                break
            count += 1
        return count
