"""The order in which ships act, and the order of each one's crew."""

from starkeel.kit import Table, line_up_enemies, sort_by_initiative
from starkeel.rulesets.starships.battle.events import Commanded, Feat, InitiativeDue, Mustered
from starkeel.rulesets.starships.battle.rules.checks import (
    OPPOSED,
    has_control,
    pilot_bonus,
    pilot_check,
)
from starkeel.rulesets.starships.battle.ship import Ship
from starkeel.rulesets.starships.battle.state import Battle
from starkeel.rulesets.starships.catalog import Skill

TIE_BREAK_DIE = 100


def roll_initiative(table: Table, battle: Battle) -> None:
    """Roll for the ships that have no initiative yet, and put all of them in order."""
    for ship in battle.ships:
        if ship.fighting and (battle.rulings.initiative_each_round or not ship.has_initiative):
            result = ship_initiative(table, battle, ship)
            ship.initiative = TIE_BREAK_DIE * result + table.face(TIE_BREAK_DIE)
            ship.has_initiative = True
            crew_initiative(table, ship)
            table.tell(Mustered(ship))
    sort_by_initiative(battle.turns)
    line_up(battle)
    battle.in_order = True


def ship_initiative(table: Table, battle: Battle, ship: Ship) -> int:
    """Roll a Pilot check, or Command and size if that is better or the ship has no Control."""
    for commander in ship.commanders:
        bonus = commander.skills[Skill.COMMAND] + ship.build.size_modifier
        if bonus > pilot_bonus(battle, ship) or not has_control(battle, ship):
            situation = table.announce(InitiativeDue(ship, commander, True, bonus))
            die = table.face(20)
            table.tell(Commanded(ship, die, bonus, situation))
            return die + bonus + situation
    return pilot_check(table, battle, ship, Feat.INITIATIVE, ship, OPPOSED)


def crew_initiative(table: Table, ship: Ship) -> None:
    """Each of a crew rolls a flat d20, and ties go to whoever is listed first."""
    if len(ship.crew) > 1:
        for member in ship.crew:
            table.announce(InitiativeDue(ship, member, False, 0))
            # No two are equal, so a commander can later swap any two.
            member.initiative = table.face(20) * len(ship.crew) - member.place
        sort_by_initiative(ship.turns)


def line_up(battle: Battle) -> None:
    """List the ships that act, and each team's enemies, in order of initiative."""
    battle.acting.clear()
    for ship in battle.turns:
        if ship.fighting:
            battle.acting.add(ship)
    line_up_enemies(battle.enemies, battle.turns)
