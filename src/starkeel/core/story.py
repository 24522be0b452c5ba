"""Words for the events that all rule systems share."""

from starkeel.core.battle import Destroyed, Ending, Left, TargetLost
from starkeel.core.plane.carriers import Docked, Launched
from starkeel.core.plane.state import Moved, Redirected, Retreats
from starkeel.core.scene import Scene

SHARED_EVENTS = (Destroyed, Left, TargetLost, Moved, Retreats, Redirected)

ENDINGS = {
    Ending.ALL_GONE: "nobody is left",
    Ending.STALEMATE: "nobody can hurt anybody",
    Ending.ROUND_LIMIT: "the round limit is reached",
}


def narrate_shared(event: object, scene: Scene) -> str | None:
    match event:
        case Destroyed(ship) if scene.sees(ship):
            return f"{scene.name(ship)} is destroyed."
        case Left(ship) if scene.sees(ship):
            return f"{scene.name(ship)} leaves the battle."
        case TargetLost(ship) if scene.commands(ship):
            return f"{scene.name(ship)} cannot attack the target that it was given, and picks its own."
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
