"""What a team's tactics share: its best sensors, its squadrons, and its notes on each enemy."""

from starkeel.kit import Answer, Refereed
from starkeel.rulesets.guide.battle.notes import DefenseNotes, Dossier
from starkeel.rulesets.guide.battle.sensors import SEES_SIZE, knows
from starkeel.rulesets.guide.battle.state import Battle, Ship, Squadron


@Refereed
def prepare_tactics(battle: Battle) -> None:
    """Make whatever is missing or out of date. What the teams have learned is kept."""
    for force in battle.forces:
        force.best_sensors = 0
    for ship in battle.ships:
        if ship.fighting:
            ship.force.best_sensors = max(ship.force.best_sensors, ship.sensors)
    open_dossiers(battle)
    form_squadrons(battle)


def open_dossiers(battle: Battle) -> None:
    """Give each team a dossier on each ship. It takes ships of one size to be of one class."""
    observers = {ship.team: ship for ship in battle.ships}
    classes: dict[tuple[int, int, int], DefenseNotes] = {}
    for ship in battle.ships:
        for team in range(len(ship.dossiers), len(battle.forces)):
            notes = DefenseNotes()
            if team in observers and not ship.cloaked and knows(observers[team], ship, SEES_SIZE):
                notes = classes.setdefault((team, ship.team, ship.size), notes)
            ship.dossiers += (Dossier(notes),)


def form_squadrons(battle: Battle) -> None:
    """Put like ships together. A squadron whose ships are unchanged keeps its target."""
    members: dict[object, list[Ship]] = {}
    for ship in battle.ships:
        members.setdefault(squadron_key(ship), []).append(ship)
    taken = set()
    for ships in members.values():
        squadron = ships[0].squadron
        if squadron in taken:
            squadron = Squadron()
        taken.add(squadron)
        for ship in ships:
            ship.squadron = squadron


def squadron_key(ship: Ship) -> object:
    """Ships that are told to keep together are one squadron, however they are armed."""
    build = ship.build
    orders = (ship.team, build.priority, build.target_ship, build.escort, build.screen)
    if build.keep_together == Answer.YES:
        return orders
    weapons = tuple(weapon.name for weapon in ship.weapons)
    return (orders, weapons, ship.size, len(ship.fighters))
