"""Events in words, for those who witness them."""

from starkeel.kit import PUBLIC, Act, Attack, Recap, Scene
from starkeel.kit.plane import Docked, Launched, narrate_craft, recap_craft
from starkeel.rulesets.proposed.battle import events
from starkeel.rulesets.proposed.battle.state import QUARTERS, Ship
from starkeel.rulesets.proposed.design.hit_rating import SURE_HIT, SURE_MISS
from starkeel.rulesets.proposed.text.view import format_quarters


def narrate(event: object, scene: Scene) -> str | None:
    name = scene.name
    match event:
        case events.Hit() | events.Missed():
            return describe_shot(event, scene)
        case events.AimLost(ship, gun) if scene.commands(ship):
            return f"{name(ship)}'s {gun.name} finds no such part to aim at, and fires at the hull."
        case events.Wrecked(ship, external) if scene.knows(ship, "externals"):
            return f"{name(ship)} loses its {external.spec.name}."
        case Launched() | Docked() if scene.knows(event.carrier, "externals"):
            return narrate_craft(event, scene)
        case events.BaysShut(craft, carrier) if scene.commands(craft):
            return f"{name(craft)} cannot use the bays of {name(carrier)}."
        case events.Charging(ship) if scene.is_friend(ship):
            return f"{name(ship)} starts its drive, to leave at the end of round {ship.jump_round}."
        case events.Spoke(ship) if ship.orders and can_hear(scene, ship):
            return f"{name(ship)} sends: “{ship.orders.message}”"
        case events.CalledTarget(ship, target) if scene.is_friend(ship) and can_hear(scene, ship):
            return f"{name(ship)} signals that it is engaging {name(target)}."
    return None


def can_hear(scene: Scene, sender: Ship) -> bool:
    """Has the viewer a ship within range of the sender's messages?"""
    if scene.viewer == PUBLIC:
        return False
    listeners = (ship for ship in scene.battle.ships if scene.commands(ship) and not ship.gone)
    return any(sender.is_within(sender.message_range, ship) for ship in listeners)


def describe_shot(shot: events.Hit | events.Missed, scene: Scene) -> str | None:
    sees_gun = scene.knows(shot.ship, "externals")

    # A viewer who is far from the target does not see the result. One who cannot see the gun
    # either is told nothing, since the number of shots would give the gun away.
    if not scene.knows(shot.target, "externals"):
        if sees_gun and scene.sees(shot.target):
            return f"{scene.name(shot.ship)}'s {shot.gun.name} fires on {scene.name(shot.target)}."
        return None

    shooter = scene.name(shot.ship)
    target = scene.name(shot.target)
    roll = ""
    if sees_gun:
        shooter += f"'s {shot.gun.name}"
        if SURE_MISS < shot.margin < SURE_HIT:
            roll = f" [{scene.dice[2:-1]}, needs under {shot.margin}]"
    if isinstance(shot, events.Missed):
        verb = "misses" if shot.margin > SURE_MISS else "cannot hit"
        return f"{shooter} {verb} {target}{roll}."
    return f"{shooter} hits {target}{roll}: {describe_damage(shot, scene)}."


def describe_damage(hit: events.Hit, scene: Scene) -> str:
    """Only the target's own team is told what it has left."""
    target = hit.target
    is_own = scene.is_friend(target)
    if not hit.damage:
        left = (
            f" (kinetic {target.kinetic_shield}, energy {target.energy_shield})" if is_own else ""
        )
        return f"the shields take it{left}"
    left = f" ({format_quarters(target.hull)} left)" if is_own else ""
    if hit.feature is None:
        return f"{hit.damage} to the hull{left}"
    to_part = format_quarters(3 * hit.damage)
    to_hull = format_quarters(hit.damage)
    return f"{to_part} to its {hit.feature.spec.name} and {to_hull} to the hull{left}"


def recap(event: object, scene: Scene, text: str) -> Recap:
    match event:
        case events.Hit() | events.Missed():
            return recap_shot(event, scene)
        case events.Wrecked(ship, external):
            return Act(ship, "loses its {}", "lose their {}", external.spec.name)
        case Launched() | Docked():
            return recap_craft(event)
        case events.CalledTarget():
            return None
    return text


def recap_shot(shot: events.Hit | events.Missed, scene: Scene) -> Attack:
    weapon = shot.gun.name if scene.knows(shot.ship, "externals") else ""
    attack = Attack(shot.ship, shot.target, weapon)
    if not scene.knows(shot.target, "externals"):
        return attack
    if isinstance(shot, events.Missed):
        return attack._replace(hits=0, damage=0)
    to_hull = shot.damage if shot.feature is None else shot.damage / QUARTERS
    return attack._replace(hits=1, damage=to_hull)
