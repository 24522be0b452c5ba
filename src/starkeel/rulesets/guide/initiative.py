"""The order in which ships act."""

from starkeel.core.dice import Table
from starkeel.rulesets.guide.events import Initiative, TieBroken
from starkeel.rulesets.guide.state import NONE, Battle, Ship


def roll_initiative(table: Table, battle: Battle) -> None:
    """A d20 + Reflexes for each ship that has none yet. The highest acts first."""
    for ship in battle.ships:
        if ship.fighting and not ship.initiative:
            ship.initiative = table.face(20) + ship.build.reflexes
            table.tell(Initiative(ship))
    arrange(battle.order)
    break_ties(table, battle.order)
    for rank in range(len(battle.order)):
        battle.order[rank].rank, battle.order[rank].foe = rank, NONE
    for force in battle.forces:
        force.first_enemy = 0
    battle.ranked = True


def arrange(order: list[Ship]) -> None:
    """Shell's sort, since Python's own does not compile."""
    gap = len(order)
    while gap > 1:
        gap = gap // 4 + 1
        for start in range(gap, len(order)):
            ship, place = order[start], start
            while place >= gap and order[place - gap].initiative < ship.initiative:
                order[place] = order[place - gap]
                place -= gap
            order[place] = ship


def break_ties(table: Table, order: list[Ship]) -> None:
    """Of the ships that are tied, a die picks the one to go next."""
    end = 0
    for place in range(len(order) - 1):
        end = max(end, place + 1)
        while end < len(order) and order[end].initiative == order[place].initiative:
            end += 1
        if end - place > 1 and order[place].initiative:
            picked = place + table.face(end - place) - 1
            order[place], order[picked] = order[picked], order[place]
            table.tell(TieBroken(order[place]))
