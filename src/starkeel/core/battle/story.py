"""Words for the events and endings that all rule systems share."""

from starkeel.core.battle.scene import Scene
from starkeel.core.battle.state import Destroyed, Ending, Left, TargetLost

BATTLE_EVENTS = (Destroyed, Left, TargetLost)
ENDINGS = {
    Ending.ALL_GONE: "nobody is left",
    Ending.STALEMATE: "nobody can hurt anybody",
    Ending.ROUND_LIMIT: "the round limit is reached",
    Ending.TIED: "enemies meet their objectives in the same round",
    Ending.TRUCE: "all who are left have made a truce",
}


def narrate_battle_event(event: object, scene: Scene) -> str | None:
    match event:
        case Destroyed(ship) if scene.sees(ship):
            return f"{scene.name(ship)} is destroyed."
        case Left(ship) if scene.sees(ship):
            return f"{scene.name(ship)} leaves the battle."
        case TargetLost(ship) if scene.commands(ship):
            return (
                f"{scene.name(ship)} cannot attack the target that it was given, and picks its own."
            )
    return None
