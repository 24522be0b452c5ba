"""Events in words. Everybody witnesses everything but another side's orders."""

import itertools

from starkeel.kit import Scene, count_of, with_count
from starkeel.kit.plane import Launched, narrate_craft
from starkeel.rulesets.loe.events import Salvo
from starkeel.rulesets.loe.gunnery import DIE, evades_on, saves_on


def narrate(event: object, scene: Scene) -> str | None:
    if isinstance(event, Salvo):
        return f"{opening(event, scene)}: {', '.join(steps(event, scene))}{outcome(event)}."
    return narrate_craft(event, scene) if isinstance(event, Launched) else None


def opening(salvo: Salvo, scene: Scene) -> str:
    ship = scene.name(salvo.ship)
    target = scene.name(salvo.target)
    if salvo.ship.auxiliary:
        return f"{ship} attacks {target} with {count_of(salvo.guns, 'plane')}"
    return f"{ship} fires {with_count(salvo.guns, salvo.battery.name)} at {target}"


def steps(salvo: Salvo, scene: Scene) -> list[str]:
    """Each step of the attack that came into play, with its own dice."""
    rulings = scene.battle.rulings
    faces = (str(roll.face) for roll in scene.rolls)

    def rolled(result: str, dice: int, need: int) -> str:
        return (
            f"{result} [{need}+: {' '.join(itertools.islice(faces, dice))}]"
            if dice and need <= DIE
            else ""
        )

    facing = salvo.hits - salvo.evaded - salvo.absorbed * rulings.barrier_first
    attack = (
        rolled(count_of(salvo.hits, "hit"), salvo.guns, salvo.battery.attack)
        or "no hit is possible"
    )
    evasion = rolled(f"{salvo.evaded} evaded", salvo.hits, evades_on(salvo.battery, salvo.target))
    armor = rolled(f"{salvo.saved} saved", facing, saves_on(salvo.battery, salvo.target))
    barrier = (
        f"{salvo.absorbed} on the barrier ({salvo.target.barrier} left)" if salvo.absorbed else ""
    )
    return list(
        filter(
            None,
            [attack, evasion, *((barrier, armor) if rulings.barrier_first else (armor, barrier))],
        )
    )


def outcome(salvo: Salvo) -> str:
    left = max(0, salvo.target.hull)
    lost = max(0, salvo.target.hull + salvo.damage) - left
    if not lost:
        return "; it is already lost" if salvo.damage else ""
    return f"; {count_of(lost, 'plane') + ' down' if salvo.target.auxiliary else f'{lost} MDP lost'}, {left} left"
