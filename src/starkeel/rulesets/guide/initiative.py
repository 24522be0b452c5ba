"""The order in which ships act."""

from starkeel.kit import Table, sort_by_initiative
from starkeel.rulesets.guide.events import Initiative, TieBroken
from starkeel.rulesets.guide.state import Battle, Force, Ship


def roll_initiative(table: Table, battle: Battle) -> None:
    """A d20 + Reflexes for each ship that has none yet. The highest acts first."""
    for ship in battle.ships:
        ship.quarry = None
        if ship.fighting and not ship.initiative:
            ship.initiative = table.face(20) + ship.build.reflexes
            table.tell(Initiative(ship))
    sort_by_initiative(battle.order)
    break_ties(table, battle.order)
    rank_ships(battle)
    battle.ranked = True


def rank_ships(battle: Battle) -> None:
    """Link the ships that are fighting in their order, so that no round or search passes over those
    that are gone.
    """
    battle.first = None
    for rank in range(len(battle.order) - 1, -1, -1):
        ship = battle.order[rank]
        ship.rank = rank
        ship.ahead = None
        ship.behind = battle.first
        if ship.fighting:
            if battle.first is not None:
                battle.first.ahead = ship
            battle.first = ship
    for force in battle.forces:
        force.nearest = first_enemy(force, battle.first)


def drop_out(battle: Battle, ship: Ship) -> None:
    """Take a ship out of the order. It still leads to those behind it."""
    if ship.ahead is None:
        battle.first = ship.behind
    else:
        ship.ahead.behind = ship.behind
    if ship.behind is not None:
        ship.behind.ahead = ship.ahead
    for force in battle.forces:
        if force.nearest is ship:
            force.nearest = first_enemy(force, ship.behind)


def first_enemy(force: Force, ship: Ship | None) -> Ship | None:
    """From this ship on. With no distances, a team's nearest enemy is the first to act."""
    while ship is not None and ship.force is force:
        ship = ship.behind
    return ship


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
