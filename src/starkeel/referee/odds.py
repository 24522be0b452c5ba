"""The odds of one ship's attacks on another as a game stands: the true ones, or as far as a side can know them."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from starkeel.core.battle import Unit
from starkeel.core.document import Document, Heading, Paragraph
from starkeel.core.errors import Refused
from starkeel.core.scene import REFEREE, Scene
from starkeel.core.words import match
from starkeel.engine.odds import Chances, Gallery
from starkeel.referee.course import Course
from starkeel.referee.editing import ship_names
from starkeel.referee.orders import ships_of
from starkeel.reports.battles import chances_data, chances_told


@dataclass(frozen=True)
class GameOdds:
    """With no `chances`, the `note` says why. `hull` is what the target has left, if the viewer knows it."""

    ship: str
    target: str
    audience: str
    chances: Chances | None
    note: str
    hull: Fraction | None = None

    def document(self) -> Document:
        head: Document = [Heading(f"{self.ship} fires on {self.target}", 1), Paragraph(self.audience, "quiet")]
        if self.chances is None:
            return [*head, Paragraph(self.note)]
        return [
            *head,
            Paragraph(self.note, "warning"),
            Paragraph("One shot at the ship as it is now, in range and with the weapon ready:"),
            *chances_told(self.chances, self.target, self.hull),
        ]

    def data(self) -> dict[str, Any]:
        told = {"ship": self.ship, "target": self.target, "note": self.note}
        return told | (chances_data(self.chances) if self.chances else {"attacks": [], "volley": None})


def attackers(scene: Scene) -> dict[str, Unit]:
    """The ships whose odds the viewer may ask for, by name."""
    ships = ship_names(scene.battle) if scene.viewer == REFEREE else ships_of(scene.battle, scene.viewer)
    return {name: ship for name, ship in ships.items() if not ship.gone}


def targets(scene: Scene) -> dict[str, Unit]:
    if scene.viewer == REFEREE:
        return {name: ship for name, ship in ship_names(scene.battle).items() if ship.fighting}
    seen = {scene.name(ship): ship for ship in scene.contacts if ship.fighting and not scene.is_friend(ship)}
    return dict(sorted(seen.items()))


def game_odds(course: Course, viewer: int, ship: str, target: str) -> GameOdds:
    """`viewer` is a side or REFEREE. A refusal, too, tells a side nothing that it does not know."""
    course.check_open()
    ruleset, battle = course.ruleset, course.battle()
    scene = Scene(battle, ruleset.observe, viewer)
    ships, enemies = attackers(scene), targets(scene)
    ship = match(ship, ships, "ship" if viewer == REFEREE else "ship of yours")
    target = match(target, enemies, "target")
    attacker, enemy = ships[ship], enemies[target]
    if attacker.team == enemy.team:
        raise Refused(f"{ship} and {target} are not enemies")
    audience = "For the referee alone." if viewer == REFEREE else f"For {course.setting.sides[viewer]} alone."
    try:
        presumed = "" if viewer == REFEREE else ruleset.presume(course.setting.rules, scene, attacker, enemy)
    except Refused as reason:
        return GameOdds(ship, target, audience, None, f"Too little is known of {target} for any odds: {reason}.")
    hull = Fraction(enemy.hull, enemy.GRAIN) if scene.knows(enemy, "hull") else None
    battle.round += 1  # what lasted only through the last round is over
    chances = Gallery(ruleset, battle, attacker, enemy).chances()
    if not chances.attacks:
        return GameOdds(ship, target, audience, None, f"{ship} has nothing to attack with.")
    note = f"These odds presume of {target} that {presumed}. The true ones may be far worse." if presumed else ""
    return GameOdds(ship, target, audience, chances, note, hull)
