"""Range bands without a map: all ships are at the same range, and the faster side moves it."""

from starkeel import kit
from starkeel.kit import plane
from starkeel.nocode.battle.estimates import round_damage
from starkeel.nocode.battle.events import RangeChanged, RangeWanted
from starkeel.nocode.battle.state import Battle, Ship

NO_BAND = -1


def set_range(table: kit.Table, battle: Battle) -> None:
    """The range moves one band towards the wish of the fastest team. In a tie, the nearer wins."""
    highest = -kit.NEVER
    goal = battle.band
    for formation in battle.formations:
        if formation.count > 0:
            wish = wanted_band(battle, formation)
            total = slowest_speed(formation) + kit.roll_dice(table, battle.mechanics.range_dice)
            table.tell(RangeWanted(formation.ships[0], wish, total))
            if total > highest or (total == highest and wish < goal):
                highest = total
                goal = wish
    if goal != battle.band:
        battle.band += 1 if goal > battle.band else -1
        table.tell(RangeChanged(battle.band))
        table.tell(kit.SightChanged(battle.round))


def slowest_speed(formation: plane.Formation[Ship]) -> int:
    slowest = kit.NEVER
    for ship in formation.fighting_ships:
        slowest = min(slowest, max(0, ship.thrust))
    return slowest


def ordered_band(ship: Ship) -> int:
    order = ship.move_order
    if order is not None and order.range >= 0:
        return order.range
    return ship.standing_orders.range


def wanted_band(battle: Battle, formation: plane.Formation[Ship]) -> int:
    """The band that most of a team's ships are ordered to; without orders, its best one."""
    bands = len(battle.mechanics.band_ends)
    wish = NO_BAND
    most_votes = 0
    for band in range(bands):
        votes = 0
        for ship in formation.fighting_ships:
            if ordered_band(ship) == band:
                votes += 1
        if votes > most_votes:
            wish = band
            most_votes = votes
    return best_band(battle, formation.ships[0].team) if wish == NO_BAND else wish


def best_band(battle: Battle, team: int) -> int:
    """Where a team's share of the damage is greatest. With nothing to fire, that is far away."""
    best = len(battle.mechanics.band_ends) - 1
    best_share = 0
    for band in range(len(battle.mechanics.band_ends)):
        dealt = 0
        taken = 0
        for ship in battle.fighting_ships:
            enemy = ship.target
            if enemy is not None and not ship.retreating:
                if ship.team == team:
                    dealt += round_damage(battle, ship, enemy, band, 0)
                elif enemy.team == team:
                    taken += round_damage(battle, ship, enemy, band, 0)
        share = 1 + 1000 * dealt // (dealt + taken) if dealt > 0 else 0
        if share > best_share:
            best = band
            best_share = share
    return best
