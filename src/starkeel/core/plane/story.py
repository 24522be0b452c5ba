"""Words for what happens on the plane."""

from starkeel.core.battle.recap import Act
from starkeel.core.battle.scene import Scene
from starkeel.core.plane.events import Docked, Launched, Moved, Redirected, Retreats

PLANE_EVENTS = (Moved, Retreats, Redirected)


def narrate_plane_event(event: object, scene: Scene) -> str | None:
    match event:
        case Moved(ship) if scene.sees(ship):
            return f"{scene.name(ship)} moves to ({ship.x}, {ship.y})."
        case Retreats(ship) if scene.is_friend(ship):
            return f"{scene.name(ship)} gives up firing and retreats."
        case Redirected(ship, gun) if scene.commands(ship):
            return f"{scene.name(ship)}'s {gun.name} cannot reach the target that it was given."
    return None


def narrate_craft(event: Launched | Docked, scene: Scene) -> str | None:
    """Tell of a launch or a landing, to a viewer who may see the carrier's bays."""
    craft = scene.name(event.ship)
    carrier = scene.name(event.carrier)
    in_sight = scene.sees(event.ship)
    if isinstance(event, Launched):
        return f"{carrier} launches {craft if in_sight else 'a craft'}."
    return f"{craft} docks with {carrier}." if in_sight else None


def recap_craft(event: Launched | Docked) -> Act:
    if isinstance(event, Launched):
        return Act(event.carrier, "launches {}", "launch {}", event.ship)
    return Act(event.ship, "docks with {}", "dock with {}", event.carrier)
