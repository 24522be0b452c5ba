"""Short ways to make designs and battles under the Shipbuilder's Guide."""

from dataclasses import replace

from builders import Bout, design_of

import starkeel
from starkeel.core.fields import read_table
from starkeel.engine.dice_tables import Seeded
from starkeel.rulesets.guide.battle.initiative import rank_ships

FRAME = ("Core 10", "Basic Life Support 10 x3", "Standard FTL 1")
LASER = "Standard Weapon 1 laser"
ARMOR = "Primary Defense 1 armor"
TOUGH = {"hardiness": 100, "strength": 200}


def part(text):
    """Such as "Standard Weapon 3 laser x2"."""
    words = text.split()
    count = int(words.pop()[1:]) if words[-1].startswith("x") else 1
    at = next(place for place, word in enumerate(words) if word.isdigit())
    kind = {"type": " ".join(words[at + 1 :])} if words[at + 1 :] else {}
    return {"part": " ".join(words[:at]), "level": int(words[at]), "count": count, **kind}


def design(*parts, traits=None, tech=None, rulings=None, **fields):
    empire = {"traits": traits or {}} | ({} if tech is None else {"tech": tech})
    return design_of(
        "guide", *map(part, parts), empire=empire, house={"rulings": rulings or {}}, **fields
    )


def ship(*parts, **fields):
    """A hull of 41 points with these parts. It has more life support than is legal, so as never to
    lack crew.
    """
    return design(*FRAME, *parts, **fields)


def fleet(*designs, **state):
    """`state` is the placement of the first ship."""
    berths = [starkeel.Fleet.of(each).berths[0] for each in designs]
    berths[0] = berths[0]._replace(
        placement=read_table(designs[0].rules.ruleset.placement(designs[0]), state)
    )
    names = [
        berth._replace(name=f"{berth.name} {place}" if place else berth.name)
        for place, berth in enumerate(berths)
    ]
    return replace(starkeel.Fleet.of(designs[0]), berths=names)


class Dice(Seeded):
    """Seeded dice that first fall as they are told to."""

    def __init__(self, faces):
        super().__init__(1)
        self.faces = list(faces)

    def face(self, sides):
        assert not self.faces or self.faces[0] <= sides
        return self.faces.pop(0) if self.faces else super().face(sides)


def bout(*sides, faces=()):
    """Ships act in the order given, hold until they are told otherwise, and are named A, B..."""
    fleets = [side if isinstance(side, starkeel.Fleet) else fleet(side) for side in sides]
    letters = iter("ABCDEFGH")
    fleets = [
        replace(each, berths=[berth._replace(name=next(letters)) for berth in each.berths])
        for each in fleets
    ]
    fight = Bout(*fleets, dice=Dice([]))
    fight.battle.order[:] = fight.ships
    rank_ships(fight.battle)
    for each in fight.ships:
        fight.order(each, **({} if each.helpless else {"action": "hold"}))
    fight.dice.faces = list(faces)
    return fight, *fight.ships


def lost(each):
    return each.full_hull - each.hull
