"""What an event adds to the short story of a round.

A rule system's `recap` is asked only about an event that its `narrate` has told to the viewer, and
must give away no more than that sentence does.
"""

from typing import NamedTuple

from starkeel.core.battle.scene import Scene
from starkeel.core.battle.state import Unit


class Attack(NamedTuple):
    """Fire, which the story adds up into volleys. What the viewer does not learn is None."""

    ship: Unit
    target: Unit
    weapon: str = ""
    shots: int = 1
    hits: int | None = None
    damage: float | None = None  # to the hull, in points
    shields: int = 0  # the points that shields are seen to take
    shot_down: int = 0
    counted_in: str = ""  # what the target loses in place of points, such as "plane"


class Act(NamedTuple):
    """Anything else that several ships may do alike, in words for one ship and for many.

    A ship's `thing`s are listed together at the "{}", as in "launches {}".
    """

    ship: Unit
    one: str
    many: str
    thing: Unit | str = ""


Recap = Attack | Act | str | None  # a sentence is told as it is, and None is left to the rolls


def without_dice(text: str, scene: Scene) -> str:
    return text.replace(scene.dice, "")


def usual_recap(event: object, scene: Scene, text: str) -> Recap:
    """For rules with no `recap`: an event with a `ship`, a `target` and `damage` is an attack.

    That is only so for a viewer who is told of both ships, and can see the target's hull anyway.
    Any other viewer gets the rules' own sentence.
    """
    ship = getattr(event, "ship", None)
    target = getattr(event, "target", None)
    damage = getattr(event, "damage", None)
    if isinstance(ship, Unit) and isinstance(target, Unit) and isinstance(damage, int):
        are_named = _is_named(ship, scene, text) and _is_named(target, scene, text)
        is_in_points = target.GRAIN == 1 and damage >= 0
        if are_named and is_in_points and ship.team != target.team and scene.knows(target, "hull"):
            return Attack(ship, target, _weapon_named(event, text), damage=damage)
    return without_dice(text, scene)


def _is_named(ship: Unit, scene: Scene, text: str) -> bool:
    return scene.sees(ship) and scene.contacts[ship].identified and scene.name(ship) in text


def _weapon_named(event: object, text: str) -> str:
    weapon = getattr(event, "weapon", None) or getattr(event, "gun", None)
    name = getattr(weapon, "name", "")
    return name if name in text else ""
