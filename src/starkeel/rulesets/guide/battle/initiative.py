"""The order in which ships act."""

from starkeel.kit import Lineup, Refereed, Table, line_up_enemies, sort_by_initiative
from starkeel.rulesets.guide.battle.events import Initiative, TieBroken
from starkeel.rulesets.guide.battle.state import Battle, Ship


def roll_initiative(table: Table, battle: Battle) -> None:
    """Each ship that has no initiative yet rolls a d20 + Reflexes. The highest acts first."""
    for ship in battle.ships:
        ship.foe = None
        if ship.fighting and not ship.initiative:
            ship.initiative = table.face(20) + ship.build.reflexes
            table.tell(Initiative(ship))
    sort_by_initiative(battle.order)
    break_ties(table, battle.order)
    rank_ships(battle)
    battle.has_initiative = True


def break_ties(table: Table, order: list[Ship]) -> None:
    """Of the ships that are tied, a die picks the one to go next."""
    end_of_tie = 0
    for place in range(len(order) - 1):
        initiative = order[place].initiative
        while end_of_tie < len(order) and order[end_of_tie].initiative >= initiative:
            end_of_tie += 1
        tied = end_of_tie - place
        if tied > 1 and initiative:
            picked = place + table.face(tied) - 1
            order[place], order[picked] = order[picked], order[place]
            table.tell(TieBroken(order[place]))


def rank_ships(battle: Battle) -> None:
    """Give each ship its place in the order, and list each team's enemies in that order."""
    for rank, ship in enumerate(battle.order):
        ship.rank = rank
    line_up_enemies(battle.enemies, battle.order)


@Refereed
def make_lineups(battle: Battle) -> None:
    """Give each team a list of its enemies, with room for every ship."""
    battle.enemies = tuple(Lineup(list(battle.ships)) for _ in battle.forces)
    rank_ships(battle)


def forget_initiative(battle: Battle) -> None:
    battle.has_initiative = False
    for ship in battle.ships:
        ship.initiative = 0
