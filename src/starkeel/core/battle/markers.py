"""What a rule system adds to the board, beyond the facts and places that `observe` gives."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from starkeel.core.battle.observe_cache import one_look
from starkeel.core.battle.scene import Scene
from starkeel.core.battle.state import Unit

ALL_WEAPONS = ""  # as the name of a WeaponRange


class ModuleLight(NamedTuple):
    name: str
    state: Literal["sound", "damaged", "disabled"]


class Marker(NamedTuple):
    """How the board shows a ship to one viewer. Leave out whatever that viewer cannot know."""

    size: int | None = None  # on any scale; left out, it goes by the ship's "hull" fact
    initiative: int | None = None
    fighters_out: int = 0
    fighters_aboard: int = 0
    modules: Sequence[ModuleLight] = ()
    # Where range goes by bands: their names from the nearest out, and its nearest enemy's band
    bands: Sequence[str] = ()
    band: int | None = None
    pursues: str = ""  # the tag of the ship that it is chasing in a dogfight
    follows: str = ""  # the tag of its wing's leader


class WeaponRange(NamedTuple):
    """`name` is that of the weapon's `Shot`. One that changes with range is listed at each step."""

    name: str
    range: int
    is_ready: bool = True


class Shortcut(NamedTuple):
    """A button that gives one order. `path` leads to its field in the ship's order form."""

    label: str
    path: Sequence[str]
    value: Any = True
    names_target: bool = False  # the value is the ship's target, or else its nearest enemy
    bands: Sequence[int] = ()  # a tap on one of these range bands presses it


class OrderAids(NamedTuple):
    """What helps a player to order one of their own ships on the board."""

    weapons: Sequence[WeaponRange] = ()  # on the plane
    shortcuts: Sequence[Shortcut] = ()  # the yes-or-no orders of the form get buttons anyway
    bands_to: Mapping[Any, int] | None = None  # to each enemy, where it differs between them
    # In place of the rule system's `shots`, if those are not at the range that the ships are at
    shots: Callable[[Any, Any, Any], Sequence[Any]] | None = None


def plain_marker(scene: Scene, ship: Unit) -> Marker:
    return Marker()


def no_aids(scene: Scene, ship: Unit) -> OrderAids:
    return OrderAids()


def markers_in_view(scene: Scene, marker: Callable[[Scene, Any], Marker]) -> dict[str, Marker]:
    """The marker of each ship in sight, by its tag. `marker` is the rule system's hook."""
    with one_look():
        return {ship.tag: marker(scene, ship) for ship in scene.contacts}
