"""What can happen in a battle."""

from typing import NamedTuple

from starkeel.rulesets.guide.battle.state import Action, Fighter, Module, Ship


class Throw(NamedTuple):
    """The makings of a roll: its own dice, d6s added, d6s taken away, and a number to add."""

    dice: int
    sides: int
    added: int
    taken: int
    plus: int


class Initiative(NamedTuple):
    ship: Ship


class TieBroken(NamedTuple):
    ship: Ship  # the one that goes first


class Surprised(NamedTuple):
    ship: Ship


class Acted(NamedTuple):
    """Any action that needs no roll."""

    ship: Ship
    action: Action


class Uncloaked(NamedTuple):
    ship: Ship


class Thwarted(NamedTuple):
    """An ordered action has become impossible, so tactics chose."""

    ship: Ship
    action: Action


class WeaponLost(NamedTuple):
    """An ordered weapon no longer works, so tactics chose."""

    ship: Ship
    weapon: Module


class NoFighters(NamedTuple):
    """The fighters that it was told to attack are not there, so it went for a ship."""

    ship: Ship


class Fired(NamedTuple):
    ship: Ship
    weapon: Module
    target: Ship
    attack_throw: Throw
    attack: int
    defense_throw: Throw
    defense: int
    damage: int


class Strafed(NamedTuple):
    ship: Ship
    fighter: Fighter
    target: Ship
    throw: Throw
    attack: int
    defense: int
    damage: int


class Rammed(NamedTuple):
    ship: Ship
    target: Ship
    blow: int
    throw: Throw
    defense: int
    damage: int
    recoil: int


class DecoyTried(NamedTuple):
    ship: Ship
    chance: int
    drawn: bool


class Swept(NamedTuple):
    """A weapon's roll against one fighter or several."""

    ship: Ship
    weapon: Module
    throw: Throw
    attack: int
    fighters: int


class Dogfight(NamedTuple):
    ship: Ship
    fighter: Fighter
    attack: int


class FighterHit(NamedTuple):
    ship: Ship  # its carrier
    fighter: Fighter
    damage: int


class LostInHangar(NamedTuple):
    ship: Ship
    fighter: Fighter


class Stranded(NamedTuple):
    ship: Ship
    fighters: int


class ModuleHit(NamedTuple):
    ship: Ship
    module: Module


class MarksPassed(NamedTuple):
    ship: Ship
    core: Module
    marks: int  # and so points on the Core


class ShutDown(NamedTuple):
    ship: Ship
    module: Module


class Spilled(NamedTuple):
    ship: Ship
    module: Module
    passengers: int
    cargo: int


class CrewShort(NamedTuple):
    """Damage to its AI has left the ship short of hands, or damage to its Core adrift."""

    ship: Ship


class Repaired(NamedTuple):
    ship: Ship
    points: int
