"""Short ways to make designs and battles."""

import starkeel
from starkeel.core.battle.scene import Scene
from starkeel.core.fields import read_table
from starkeel.engine.dice_tables import Scripted
from starkeel.engine.fight import Narrator
from starkeel.engine.matchup import Matchup


def design_of(ruleset, *parts, house=None, **fields):
    """A part is a name or a dict."""
    return starkeel.design(
        {"ruleset": ruleset, "parts": list(parts), "house_rules": house or {}, **fields}
    )


def faults(design, severity="error"):
    return sorted(
        finding.code for finding in design.evaluation.findings if finding.severity == severity
    )


class Bout:
    """A battle under way. `ships` has them by side and then as listed. The dice are scripted,
    unless given.
    """

    def __init__(self, *sides, faces=(), dice=None):
        self.matchup = Matchup(sides, allow_illegal=True)
        self.ruleset, self.battle = self.matchup.ruleset, self.matchup.muster()
        self.dice = dice or Scripted(faces)
        self.narrator = Narrator(self.ruleset, self.battle, self.dice, range(-2, len(sides)))
        self.narrator.begin()
        self.ships = sorted(self.battle.ships, key=lambda ship: ship.side)

    def scene(self, viewer):
        return Scene(self.battle, self.ruleset.observe, viewer)

    def order(self, ship, **orders):
        scene = self.scene(ship.side)
        self.ruleset.give_orders(
            scene, ship, read_table(self.ruleset.order_form(scene, ship), orders)
        )

    def play(self, rounds=1):
        for _ in range(rounds):
            self.narrator.play_round()

    def told(self, viewer=-1):
        return "\n".join(line.text for line in self.narrator.lines[viewer])
