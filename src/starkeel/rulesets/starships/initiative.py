"""The order in which ships act, and each one's crew."""

from starkeel.kit import Table, sort_by_initiative
from starkeel.rulesets.starships.catalog import Skill
from starkeel.rulesets.starships.checks import has_control, pilot_bonus, pilot_check
from starkeel.rulesets.starships.events import Commanded, Feat, Mustered
from starkeel.rulesets.starships.state import Battle, Ship

TIE_BREAK = 100  # sides


def roll_initiative(table: Table, battle: Battle) -> None:
    """For the ships that have none yet."""
    for ship in battle.ships:
        if ship.fighting and (battle.rulings.initiative_each_round or not ship.has_initiative):
            ship.initiative = TIE_BREAK * ship_initiative(table, battle, ship) + table.face(
                TIE_BREAK
            )
            if len(ship.crew) > 1:
                crew_initiative(table, battle, ship)
            table.tell(Mustered(ship))
            for place, member in enumerate(ship.turns):
                member.initiative = -place  # no ties are left, so a commander can swap any two
            ship.has_initiative = True
    sort_by_initiative(battle.turns)
    line_up(battle)
    battle.in_order = True


def ship_initiative(table: Table, battle: Battle, ship: Ship) -> int:
    """A Pilot check, or Command and size if that is better or the ship has no Control."""
    for commander in ship.commanders:
        bonus = commander.skills[Skill.COMMAND] + ship.build.size_modifier
        if bonus > pilot_bonus(battle, ship) or not has_control(battle, ship):
            die = table.face(20)
            table.tell(Commanded(ship, die, bonus))
            return die + bonus
    return pilot_check(table, battle, ship, Feat.INITIATIVE, ship, 0)


def crew_initiative(table: Table, battle: Battle, ship: Ship) -> None:
    """A flat d20 each, and ties go as listed. A counting sort has no comparisons for the processor
    to guess at.
    """
    places = battle.sorting
    for die in range(len(places)):
        places[die] = 0
    for member in ship.crew:
        member.initiative = table.face(20)
        places[member.initiative] += 1
    ahead = len(ship.crew)
    for die in range(len(places)):
        ahead -= places[die]
        places[die] = ahead
    for member in ship.crew:
        ship.turns[places[member.initiative]] = member
        places[member.initiative] += 1


def line_up(battle: Battle) -> None:
    battle.acting.clear()
    for enemies in battle.enemies:
        enemies.clear()
    for ship in battle.turns:
        if ship.fighting:
            battle.acting.add(ship)
            for team, enemies in enumerate(battle.enemies):
                if team != ship.team:
                    enemies.add(ship)
