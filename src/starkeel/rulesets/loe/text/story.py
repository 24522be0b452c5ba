"""Events in words. Everybody witnesses everything but another side's orders."""

import itertools

from starkeel.kit import Attack, Recap, Scene, count_of, with_count
from starkeel.kit.plane import Launched, narrate_craft, recap_craft
from starkeel.rulesets.loe.battle.events import Salvo
from starkeel.rulesets.loe.battle.gunnery import evades_on, saves_on
from starkeel.rulesets.loe.design.saves import D10


def narrate(event: object, scene: Scene) -> str | None:
    if isinstance(event, Salvo):
        steps = ", ".join(describe_steps(event, scene))
        return f"{describe_attack(event, scene)}: {steps}{describe_losses(event)}."
    if isinstance(event, Launched):
        return narrate_craft(event, scene)
    return None


def describe_attack(salvo: Salvo, scene: Scene) -> str:
    ship = scene.name(salvo.ship)
    target = scene.name(salvo.target)
    if salvo.ship.auxiliary:
        return f"{ship} attacks {target} with {count_of(salvo.guns, 'plane')}"
    return f"{ship} fires {with_count(salvo.guns, salvo.battery.name)} at {target}"


def describe_steps(salvo: Salvo, scene: Scene) -> list[str]:
    """Each step of the attack that came into play, with its own dice."""
    battery = salvo.battery
    target = salvo.target
    barrier_first = scene.battle.rulings.barrier_first
    faces = (str(roll.face) for roll in scene.rolls)

    def with_dice(result: str, dice: int, need: int) -> str:
        """Show the next few dice beside a step's result. A step with no roll has no words."""
        if not dice or need > D10:
            return ""
        return f"{result} [{need}+: {' '.join(itertools.islice(faces, dice))}]"

    saves = salvo.hits - salvo.evaded
    if barrier_first:
        saves -= salvo.absorbed
    attack = with_dice(count_of(salvo.hits, "hit"), salvo.guns, battery.attack)
    evasion = with_dice(f"{salvo.evaded} evaded", salvo.hits, evades_on(battery, target))
    armor = with_dice(f"{salvo.saved} saved", saves, saves_on(battery, target))
    barrier = f"{salvo.absorbed} on the barrier ({target.barrier} left)" if salvo.absorbed else ""

    steps = [attack or "no hit is possible", evasion]
    steps += [barrier, armor] if barrier_first else [armor, barrier]
    return [step for step in steps if step]


def describe_losses(salvo: Salvo) -> str:
    left = max(0, salvo.target.hull)
    lost = hull_lost(salvo)
    if not lost:
        return "; it is already lost" if salvo.damage else ""
    if salvo.target.auxiliary:
        return f"; {count_of(lost, 'plane')} down, {left} left"
    return f"; {lost} MDP lost, {left} left"


def hull_lost(salvo: Salvo) -> int:
    return max(0, salvo.target.hull + salvo.damage) - max(0, salvo.target.hull)


def recap(event: object, scene: Scene, text: str) -> Recap:
    if isinstance(event, Salvo):
        return Attack(
            event.ship,
            event.target,
            "" if event.ship.auxiliary else event.battery.name,
            shots=event.guns,
            hits=event.hits - event.evaded,
            damage=hull_lost(event),
            shields=event.absorbed,
            counted_in="plane" if event.target.auxiliary else "",
        )
    if isinstance(event, Launched):
        return recap_craft(event)
    return text
