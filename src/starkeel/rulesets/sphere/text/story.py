"""Events in words. Each die is shown with the number that it had to exceed."""

from starkeel.kit import Act, Attack, Recap, Scene
from starkeel.kit.plane import Launched, narrate_craft, recap_craft
from starkeel.rulesets.sphere.battle import events
from starkeel.rulesets.sphere.battle.gunnery import meets_sink
from starkeel.rulesets.sphere.catalog import DamageType


def narrate(event: object, scene: Scene) -> str | None:
    name = scene.name
    match event:
        case events.Missed(ship, gun, target, to_hit):
            roll = describe_roll(scene, 0, to_hit)
            return f"{name(ship)}'s {gun.name} misses {name(target)}{roll}."
        case events.Hit(ship, gun, target, to_hit):
            roll = describe_roll(scene, 0, to_hit)
            damage = describe_damage(event, scene)
            return f"{name(ship)}'s {gun.name} hits {name(target)}{roll}: {damage}."
        case events.Defended(ship, gun, attacker, missile, to_hit, downed):
            roll = describe_roll(scene, 0, to_hit)
            verb = "shoots down" if downed else "fails to stop"
            return f"{name(ship)}'s {gun.name} {verb} {name(attacker)}'s {missile.name}{roll}."
        case events.Emptied(ship, gun):
            what = gun.name if gun.weapon.kind == DamageType.MISSILE else f"{gun.name} shot"
            return f"{name(ship)} has fired its last {what}."
        case events.Drained(ship):
            return f"{name(ship)}'s batteries are flat."
        case Launched():
            return narrate_craft(event, scene)
    return None


def describe_roll(scene: Scene, index: int, number: int) -> str:
    """One of the dice that were rolled for this event."""
    return f" [d20: {scene.rolls[index].face} against {number}]"


def describe_damage(hit: events.Hit, scene: Scene) -> str:
    target = hit.target
    steps = []
    if meets_sink(hit.gun.weapon, target):
        roll = describe_roll(scene, 1, target.build.energy_threshold)
        steps.append(f"the sink {describe_sink(hit)}{roll}")

    if hit.damage:
        roll = describe_roll(scene, -1, hit.to_damage)
        steps.append(f"{hit.damage:,} damage{roll}, {max(0, target.hull):,} HP left")
    elif hit.absorbed < hit.gun.weapon.damage:
        roll = describe_roll(scene, -1, hit.to_damage)
        defence = "structure" if target.build.warship else "armor"
        steps.append(f"the {defence} holds{roll}")
    return "; ".join(steps) or "no damage"


def describe_sink(hit: events.Hit) -> str:
    if hit.absorbed:
        return f"takes {hit.absorbed:,}"
    return "is full" if hit.target.sink == hit.target.build.sink_size else "fails"


def recap(event: object, scene: Scene, text: str) -> Recap:
    match event:
        case events.Missed(ship, gun, target):
            return Attack(ship, target, gun.name, hits=0, damage=0)
        case events.Hit(ship, gun, target):
            return Attack(ship, target, gun.name, hits=1, damage=event.damage)
        case events.Defended(ship, _, attacker, missile, _, downed):
            shot_down = Attack(attacker, ship, missile.name, hits=0, damage=0, shot_down=1)
            return shot_down if downed else None
        case events.Emptied(ship, gun):
            return Act(ship, "runs out of {} shots", "run out of {} shots", gun.name)
        case events.Drained(ship):
            return Act(ship, "has flat batteries", "have flat batteries")
        case Launched():
            return recap_craft(event)
    return text
