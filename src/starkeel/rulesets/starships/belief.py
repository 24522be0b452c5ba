"""What the computer player makes of the facts that `text.view` shows."""

from collections.abc import Mapping

from starkeel.kit import Sighting, as_words
from starkeel.rulesets.starships.actions import Maneuver
from starkeel.rulesets.starships.battle.memory import Dossier
from starkeel.rulesets.starships.battle.setup.muster import share_dossiers
from starkeel.rulesets.starships.battle.ship import Ship
from starkeel.rulesets.starships.battle.state import Battle
from starkeel.rulesets.starships.catalog import System


def believe(battle: Battle, sightings: Mapping[Ship, Sighting]) -> None:
    own_ships = [ship for ship in battle.ships if ship not in sightings]
    for ship in own_ships:
        # Who has scanned it, and what they learned, is the enemy's affair.
        ship.shown.scanned_by = 0
        ship.shown.dossier = Dossier()
        copy_ranges(ship, sightings)
        if ship.rival in sightings and ship.rival is not None:
            join_dogfight(battle, ship, ship.rival, sightings[ship.rival])
    share_dossiers(own_ships)

    for ship, sighting in sightings.items():
        # Until a scan shows its shields, they are taken to be down once it is damaged.
        is_whole = ship.hull == ship.full_hull
        ship.shields = sighting.figure("shields", ship.shields if is_whole else 0)
        ship.shown.has_attacked = any(own.shown.last_attacker is ship for own in own_ships)
        if "damage" in sighting.facts and "cloak" not in sighting.facts:
            ship.cloak = 0
        for system in System:
            if as_words(system.name) in sighting.facts.get("damaged", ""):
                ship.set_damaged(system, True)


def copy_ranges(own: Ship, sightings: Mapping[Ship, Sighting]) -> None:
    """A ship knows its range to each other, which is also that ship's range to it."""
    known = list(own.ranges)
    for ship, sighting in sightings.items():
        own.ranges[ship.number] = known[sighting.number]
        ship.ranges[own.number] = known[sighting.number]


def join_dogfight(battle: Battle, own: Ship, rival: Ship, sighting: Sighting) -> None:
    battle.dogfighting = True
    rival.rival = own
    for maneuver in Maneuver:
        if sighting.facts.get("dogfight", "").startswith(f"{as_words(maneuver.name)} of "):
            rival.pursuit = maneuver
