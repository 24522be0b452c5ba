"""What the computer player makes of the facts that `text.view` shows."""

import re
from collections.abc import Mapping
from operator import attrgetter

from starkeel.kit import Sighting
from starkeel.rulesets.guide.battle.condition import marks_below
from starkeel.rulesets.guide.battle.knowledge.sharing import open_dossiers
from starkeel.rulesets.guide.battle.state import Battle, Ship
from starkeel.rulesets.guide.text.view import MODULE_FACTS

DAMAGED_MODULE = re.compile(r"(?P<name>.*) (disabled|with (?P<damage>\d+) damage)")


def believe(battle: Battle, sightings: Mapping[Ship, Sighting]) -> None:
    for ship, sighting in sightings.items():
        ship.crew = sighting.figure("crew", ship.crew)
        damage_modules(ship, sighting)
        deploy_fighters(ship, sighting)
        if ship.rulings.hull_marks:
            ship.marks_left = marks_below(ship)
    forget_order(battle, sightings)
    forget_dossiers(battle)


def damage_modules(ship: Ship, sighting: Sighting) -> None:
    whole = list(ship.modules)
    for fact in MODULE_FACTS.values():
        for item in sighting.inventory(fact).elements():
            if not (seen := DAMAGED_MODULE.fullmatch(item)):
                continue
            module = next((module for module in whole if module.name == seen["name"]), None)
            if module is not None:
                module.sound -= int(seen["damage"] or module.sound)
                whole.remove(module)


def deploy_fighters(ship: Ship, sighting: Sighting) -> None:
    """A damaged ship is taken to have sent out all that it could, and to have lost the rest."""
    out = sighting.inventory("fighters out") + sighting.inventory("cloaked fighters out")
    for fighter in ship.fighters:
        if out[fighter.name] > 0:
            out[fighter.name] -= 1
            fighter.deployed = True
        elif ship.hull < ship.full_hull and len(ship.fighters) <= ship.hangar_room:
            fighter.hull = 0


def forget_dossiers(battle: Battle) -> None:
    """A ship carries its enemies' notes on it, which are theirs alone. All start afresh."""
    for ship in battle.ships:
        ship.dossiers = ()
    open_dossiers(battle)
    for ship in battle.ships:
        for dossier in ship.dossiers:
            dossier.last_attack = battle.round


def forget_order(battle: Battle, sightings: Mapping[Ship, Sighting]) -> None:
    """The initiative of other sides is secret, so each playout rolls it."""
    for ship in sightings:
        ship.initiative = 0
    battle.order.sort(key=attrgetter("number"))
    battle.has_initiative = False
