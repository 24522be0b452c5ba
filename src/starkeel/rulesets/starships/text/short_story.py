"""What each event adds to a round's short story. It is never more than `story` tells."""

from starkeel.kit import Act, Attack, Recap, Scene, as_words
from starkeel.rulesets.starships.actions import Action
from starkeel.rulesets.starships.battle import events
from starkeel.rulesets.starships.battle.events import DogfightResult, Feat
from starkeel.rulesets.starships.catalog import System
from starkeel.rulesets.starships.text.phrases import describe_damage

FLYING = {  # for one ship, and for many
    Feat.CLOSE: ("makes for {}", "make for {}"),
    Feat.OPEN: ("turns away from {}", "turn away from {}"),
    Feat.STRAFE: ("dives at {}", "dive at {}"),
    Feat.RAM: ("tries to ram {}", "try to ram {}"),
}
WORK_ON_ANOTHER = {
    Action.SCAN_TARGET: ("scans {}", "scan {}"),
    Action.JAM: ("jams {}", "jam {}"),
}
WORK_ABOARD = {
    Action.RESTORE_SHIELDS: ("restores some shields", "restore some shields"),
    Action.FIX_HULL: ("patches its hull", "patch their hulls"),
    Action.JURY_RIG: ("mends a system", "mend a system"),
    Action.LOAD_TRIP: ("is ready to jump", "are ready to jump"),
}


def recap(event: object, scene: Scene, text: str) -> Recap:
    match event:
        case events.Attacked(ship, _, mount, _, target, hit=hit, blow=blow):
            attack = Attack(ship, target, mount.weapon.name, hits=int(hit))
            return attack._replace(damage=blow.hull, shields=blow.shields)
        case events.Piloted(ship, feat, other) if feat in FLYING:
            return Act(ship, *FLYING[feat], other)
        case events.Dogfought(ship, DogfightResult.PURSUES, other):
            return Act(ship, "gets on the tail of {}", "get on the tail of {}", other)
        case events.Dogfought(ship, DogfightResult.LOSES_RIVAL, other):
            return Act(ship, "is shaken off by {}", "are shaken off by {}", other)
        case events.Raked(ship, _, target):
            return Act(ship, "rakes {}", "rake {}", target)
        case events.Saved(ship, blow=blow):
            return f"{scene.name(ship)} takes cover: {describe_damage(scene, ship, blow)}."
        case events.Collided(ship, blow):
            return f"{scene.name(ship)} collides: {describe_damage(scene, ship, blow)}."
        case events.Worked(ship, _, action, target, check, dc) if check.total >= dc:
            if action in WORK_ON_ANOTHER:
                return Act(ship, *WORK_ON_ANOTHER[action], target)
            if action in WORK_ABOARD:
                return Act(ship, *WORK_ABOARD[action])
        case events.Acted(action=Action.BREAK_FORMATION | Action.ENTER_FORMATION | Action.JUMP):
            return text
        case events.SystemDamaged(ship, system) if ship.is_damaged(system):
            name = as_words(System(system).name)
            return Act(ship, "takes a hit to its {}", "take hits to their {}", name)
        case events.Unable():
            return text
    return None
