"""Events in words, for those who witness them."""

from starkeel.kit import PUBLIC, Scene
from starkeel.kit.plane import Docked, Launched, narrate_craft
from starkeel.rulesets.proposed import events
from starkeel.rulesets.proposed.gunnery import SURE_HIT, SURE_MISS
from starkeel.rulesets.proposed.state import Ship
from starkeel.rulesets.proposed.view import points


def narrate(event: object, scene: Scene) -> str | None:
    name = scene.name
    match event:
        case events.Hit() | events.Missed():
            return shot(event, scene)
        case events.AimLost(ship, gun) if scene.commands(ship):
            return f"{name(ship)}'s {gun.name} finds no such part to aim at, and fires at the hull."
        case events.Wrecked(ship, feature) if scene.knows(ship, "externals"):
            return f"{name(ship)} loses its {feature.fitting.name}."
        case Launched() | Docked() if scene.knows(event.carrier, "externals"):
            return narrate_craft(event, scene)
        case events.BaysShut(craft, carrier) if scene.commands(craft):
            return f"{name(craft)} cannot use the bays of {name(carrier)}."
        case events.Charging(ship) if scene.is_friend(ship):
            return f"{name(ship)} starts its drive, to leave at the end of round {ship.jumps}."
        case events.Spoke(ship) if ship.orders and hears(scene, ship):
            return f"{name(ship)} sends: “{ship.orders.message}”"
        case events.CalledTarget(ship, target) if scene.is_friend(ship) and hears(scene, ship):
            return f"{name(ship)} signals that it is engaging {name(target)}."
    return None


def hears(scene: Scene, sender: Ship) -> bool:
    listeners = (ship for ship in scene.battle.ships if scene.commands(ship) and not ship.gone)
    return scene.viewer != PUBLIC and any(
        sender.is_within(sender.message_range, ship) for ship in listeners
    )


def shot(event: events.Hit | events.Missed, scene: Scene) -> str | None:
    ship = event.ship
    target = event.target
    if not scene.knows(target, "externals"):
        # Else the count of shots would name the gun
        in_view = scene.knows(ship, "externals") and scene.sees(target)
        return (
            f"{scene.name(ship)}'s {event.gun.name} fires on {scene.name(target)}."
            if in_view
            else None
        )
    shooter = scene.name(ship)
    roll = ""
    if scene.knows(ship, "externals"):
        shooter += f"'s {event.gun.name}"
        roll = (
            f" [{scene.dice[2:-1]}, needs under {event.margin}]"
            if SURE_MISS < event.margin < SURE_HIT
            else ""
        )
    if isinstance(event, events.Missed):
        return f"{shooter} {'misses' if event.margin > SURE_MISS else 'cannot hit'} {scene.name(target)}{roll}."
    return f"{shooter} hits {scene.name(target)}{roll}: {effect(event, scene)}."


def effect(hit: events.Hit, scene: Scene) -> str:
    target = hit.target
    own = scene.is_friend(hit.target)
    if not hit.damage:
        left = f" (kinetic {target.kinetic_shield}, energy {target.energy_shield})" if own else ""
        return f"the shields take it{left}"
    left = f" ({points(target.hull)} left)" if own else ""
    if hit.feature is None:
        return f"{hit.damage} to the hull{left}"
    return f"{points(3 * hit.damage)} to its {hit.feature.fitting.name} and {points(hit.damage)} to the hull{left}"
