"""What each event adds to a round's short story. It is never more than `story` tells."""

from starkeel.kit import Act, Attack, Recap, Scene, without_dice
from starkeel.rulesets.guide.battle import events
from starkeel.rulesets.guide.battle.state import Action, Ship
from starkeel.rulesets.guide.text.story import sees_fighter

ACTIONS = {  # for one ship, and for many
    Action.DEPLOY: ("deploys its fighters", "deploy their fighters"),
    Action.RECALL: ("recalls its fighters", "recall their fighters"),
    Action.DECOY: ("deploys a decoy", "deploy decoys"),
}
LEFT_TO_THE_ROLLS = (events.Initiative, events.TieBroken, events.Swept, events.Dogfight)


def recap(event: object, scene: Scene, text: str) -> Recap:
    match event:
        case events.Fired(ship, weapon, target):
            name = weapon.name if scene.knows(ship, "weapons") else ""
            return with_result(Attack(ship, target, name), target, event.damage, scene)
        case events.Strafed(ship, fighter, target) if sees_fighter(scene, ship, fighter):
            return with_result(Attack(ship, target, "fighter"), target, event.damage, scene)
        case events.Rammed(ship, target) if scene.knows(target, "damage"):
            return recap_ramming(event, scene)
        case events.Acted(ship, action) if action in ACTIONS:
            return Act(ship, *ACTIONS[action])
        case events.Acted(ship, Action.CLOAK) if not ship.cloaked:
            return Act(ship, "cloaks", "cloak")
        case events.Uncloaked(ship):
            return Act(ship, "drops its cloak", "drop their cloaks")
        case events.Surprised(ship):
            return Act(ship, "is taken by surprise", "are taken by surprise")
        case events.DecoyTried(ship, _, drawn):
            return Act(ship, "loses a decoy", "lose decoys") if drawn else None
        case events.FighterHit(ship, fighter):
            return None if fighter.hull else Act(ship, "loses {}", "lose {}", fighter.name)
        case events.ModuleHit(ship, module) | events.MarksPassed(ship, module):
            if module.sound:
                return Act(ship, "takes a hit to its {}", "take hits to their {}", module.name)
            return Act(ship, "loses its {}", "lose their {}", module.name)
        case events.ShutDown(ship, module):
            return Act(ship, "shuts down its {}", "shut down their {}", module.name)
    return None if isinstance(event, LEFT_TO_THE_ROLLS) else without_dice(text, scene)


def with_result(attack: Attack, target: Ship, damage: int, scene: Scene) -> Attack:
    """Whoever sees the target can tell a hit from a miss, but not always how hard it was."""
    if not scene.sees(target):
        return attack
    hits = 1 if damage else 0
    return attack._replace(hits=hits, damage=damage if scene.knows(target, "damage") else None)


def recap_ramming(event: events.Rammed, scene: Scene) -> str:
    text = f"{scene.name(event.ship)} rams {scene.name(event.target)} for {event.damage} damage"
    if event.recoil > 0 and scene.knows(event.ship, "damage"):
        return f"{text}, and takes {event.recoil} itself."
    return f"{text}."
