"""Words for what happens on the plane."""

from starkeel.core.battle.scene import Scene
from starkeel.core.plane.carriers import Docked, Launched
from starkeel.core.plane.state import Moved, Redirected, Retreats

PLANE_EVENTS = (Moved, Retreats, Redirected)


def narrate_plane_event(event: object, scene: Scene) -> str | None:
    match event:
        case Moved(mover) if scene.sees(mover):
            return f"{scene.name(mover)} moves to ({mover.x}, {mover.y})."
        case Retreats(mover) if scene.is_friend(mover):
            return f"{scene.name(mover)} gives up firing and retreats."
        case Redirected(mover, gun) if scene.commands(mover):
            return f"{scene.name(mover)}'s {gun.name} cannot reach the target that it was given."
    return None


def narrate_craft(event: Launched | Docked, scene: Scene) -> str | None:
    """A launch or a landing, for a viewer whom the rule system lets see the carrier's bays."""
    craft, carrier = (scene.name(ship) for ship in event)
    if isinstance(event, Launched):
        return f"{carrier} launches {craft if scene.sees(event.ship) else 'a craft'}."
    return f"{craft} docks with {carrier}." if scene.sees(event.ship) else None
