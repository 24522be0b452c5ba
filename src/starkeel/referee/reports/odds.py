"""The odds of one ship's attacks on another as a game stands, truly or as a side can know them."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from starkeel.core.battle.scene import REFEREE, Scene
from starkeel.core.battle.state import Unit
from starkeel.core.errors import Refused
from starkeel.core.text.document import Document, Heading, Paragraph
from starkeel.core.text.words import match_name
from starkeel.engine.odds import Chances, OddsCalculator
from starkeel.referee.history import GameHistory
from starkeel.referee.state.ship_names import all_ships, ships_left
from starkeel.reports.battles.odds import chances_data, chances_document


@dataclass(frozen=True)
class GameOdds:
    """The chances stay numbers until `data` is asked for, as they can take long to write out."""

    ship: str
    target: str
    audience: str
    chances: Chances | None
    note: str  # what was presumed of the target, or why there are no chances
    hull: Fraction | None = None  # what the target has left, if the viewer knows it

    def data(self) -> dict[str, Any]:
        chances = chances_data(self.chances) if self.chances else {"attacks": [], "volley": None}
        return {"ship": self.ship, "target": self.target, "note": self.note, **chances}

    def document(self) -> Document:
        head: Document = [
            Heading(f"{self.ship} fires on {self.target}", 1),
            Paragraph(self.audience, "quiet"),
        ]
        if self.chances is None:
            return [*head, Paragraph(self.note)]
        return [
            *head,
            Paragraph(self.note, "warning"),
            Paragraph("One shot at the ship as it is now, in range and with the weapon ready:"),
            *chances_document(self.chances, self.target, self.hull),
        ]


def attackers(scene: Scene) -> dict[str, Unit]:
    """The ships whose odds the viewer may ask for, by name."""
    if scene.viewer == REFEREE:
        return {name: ship for name, ship in all_ships(scene.battle).items() if not ship.gone}
    return ships_left(scene.battle, scene.viewer)


def targets(scene: Scene) -> dict[str, Unit]:
    """The ships that the viewer may ask for odds against, by the names that it knows them by."""
    if scene.viewer == REFEREE:
        return {name: ship for name, ship in all_ships(scene.battle).items() if ship.fighting}
    enemies = [ship for ship in scene.contacts if ship.fighting and not scene.is_friend(ship)]
    return {scene.name(ship): ship for ship in sorted(enemies, key=scene.name)}


def game_odds(history: GameHistory, viewer: int, ship: str, target: str) -> GameOdds:
    """`viewer` is a side or REFEREE. A refusal, too, tells a side nothing that it does not know."""
    history.check_open()
    ruleset = history.ruleset
    battle = history.battle()
    scene = Scene(battle, ruleset.observe, viewer)
    is_referee = viewer == REFEREE
    audience = f"For {'the referee' if is_referee else history.setup.sides[viewer]} alone."

    # Find the two ships.
    ships = attackers(scene)
    enemies = targets(scene)
    ship = match_name(ship, ships, "ship" if is_referee else "ship of yours")
    target = match_name(target, enemies, "target")
    attacker = ships[ship]
    enemy = enemies[target]
    if attacker.team == enemy.team:
        raise Refused(f"{ship} and {target} are not enemies")

    # Replace what a side cannot know of its enemy.
    note = ""
    if not is_referee:
        try:
            presumed = ruleset.presume(history.setup.rules, scene, attacker, enemy)
        except Refused as reason:
            note = f"Too little is known of {target} for any odds: {reason.problem}."
            return GameOdds(ship, target, audience, None, note)
        if presumed:
            note = (
                f"These odds presume of {target} that {presumed}. The true ones may be far worse."
            )
    hull = Fraction(enemy.hull, enemy.GRAIN) if scene.knows(enemy, "hull") else None

    battle.round += 1  # what lasted only through the last round is over
    chances = OddsCalculator(ruleset, battle, attacker, enemy).chances()
    if not chances.attacks:
        return GameOdds(ship, target, audience, None, f"{ship} has nothing to attack with.")
    return GameOdds(ship, target, audience, chances, note, hull)
