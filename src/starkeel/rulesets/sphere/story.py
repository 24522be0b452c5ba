"""Events in words. Each die is shown with the number that it had to exceed."""

from starkeel.kit import Scene
from starkeel.kit.plane import Launched, narrate_craft
from starkeel.rulesets.sphere import events
from starkeel.rulesets.sphere.catalog import Kind
from starkeel.rulesets.sphere.gunnery import meets_sink


def narrate(event: object, scene: Scene) -> str | None:
    name = scene.name
    match event:
        case events.Missed(ship, gun, target, to_hit):
            return f"{name(ship)}'s {gun.name} misses {name(target)}{die(scene, 0, to_hit)}."
        case events.Hit(ship, gun, target, to_hit):
            return f"{name(ship)}'s {gun.name} hits {name(target)}{die(scene, 0, to_hit)}: {effect(event, scene)}."
        case events.Defended(ship, gun, attacker, missile, to_hit, downed):
            result = "shoots down" if downed else "fails to stop"
            return f"{name(ship)}'s {gun.name} {result} {name(attacker)}'s {missile.name}{die(scene, 0, to_hit)}."
        case events.Emptied(ship, gun):
            return f"{name(ship)} has fired its last {gun.name}{'' if gun.weapon.kind == Kind.MISSILE else ' shot'}."
        case events.Drained(ship):
            return f"{name(ship)}'s batteries are flat."
        case Launched():
            return narrate_craft(event, scene)
    return None


def die(scene: Scene, index: int, number: int) -> str:
    return f" [d20: {scene.rolls[index].face} against {number}]"


def effect(hit: events.Hit, scene: Scene) -> str:
    target = hit.target
    steps = []
    if meets_sink(hit.gun.weapon, target):
        full = target.sink == target.build.sink_size
        result = f"takes {hit.absorbed:,}" if hit.absorbed else "is full" if full else "fails"
        steps.append(f"the sink {result}{die(scene, 1, target.build.energy_threshold)}")
    if hit.damage:
        steps.append(
            f"{hit.damage:,} damage{die(scene, -1, hit.to_damage)}, {max(0, target.hull):,} HP left"
        )
    elif hit.absorbed < hit.gun.weapon.damage:
        steps.append(
            f"the {'structure' if target.build.warship else 'armor'} holds{die(scene, -1, hit.to_damage)}"
        )
    return "; ".join(steps) or "no damage"
