"""Phrases that many lines of the story share: who acted, the dice, and the damage."""

from collections.abc import Sequence
from typing import Any

from starkeel.kit import Dice, Roll, Scene, as_words
from starkeel.rulesets.starships.battle.events import Damage
from starkeel.rulesets.starships.battle.ship import CrewMember, Ship


def actor(scene: Scene, ship: Ship, member: CrewMember) -> str:
    """Only a ship's friends are told which of its crew acted."""
    if scene.is_friend(ship) and len(ship.crew) > 1:
        return f"{member.name} of {scene.name(ship)}"
    return scene.name(ship)


def label_terms(terms: Any, **labels: str) -> dict[str, int]:
    """A roll's modifiers under their fields' names, or under the labels that are given."""
    return {labels.get(key, as_words(key)): amount for key, amount in terms._asdict().items()}


def describe_roll(die: int, terms: dict[str, int], situation: int = 0) -> str:
    """A roll in words, such as "d20 14 + 2 gunner + 4 size - 2 close = 18"."""
    terms = {**terms, "situation": situation}
    text = f"d20 {die}"
    for label, amount in terms.items():
        if amount:
            sign = "-" if amount < 0 else "+"
            text += f" {sign} {abs(amount)} {label}"
    return f"{text} = {die + sum(terms.values())}"


def describe_dice(rolls: Sequence[Roll]) -> str:
    """Like dice as they fell, such as " [2d6: 3 5]", with a space before them."""
    if not rolls:
        return ""
    faces = " ".join(str(roll.face) for roll in rolls)
    return f" [{Dice(len(rolls), rolls[0].sides)}: {faces}]"


def describe_damage(scene: Scene, ship: Ship, damage: Damage) -> str:
    """Where the damage went. Only the ship's friends are told what it has left."""

    def left(points: int) -> str:
        return f" ({points:,} left)" if scene.is_friend(ship) else ""

    shares = []
    if damage.stopped:
        shares.append(f"{damage.stopped:,} stopped")
    if damage.shields:
        shares.append(f"{damage.shields:,} to the shields{left(ship.shields)}")
    if damage.hull:
        shares.append(f"{damage.hull:,} to the hull{left(max(0, ship.hull))}")
    return ", ".join(shares) or "no harm"
