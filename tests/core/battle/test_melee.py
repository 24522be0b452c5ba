from dataclasses import dataclass

from starkeel import kit


@dataclass(kw_only=True, eq=False)
class Ship(kit.Combatant):
    damage: int


def expected_damage(battle, ship, enemy):
    return kit.HUNDREDTHS * ship.damage


def targets(own, enemies, *, planned=True, **orders):
    """Whom each of the first team's ships fires at. A ship is (hull, damage)."""
    ships = [
        Ship(hull=hull, full_hull=hull, damage=damage, team=team, size=hull)
        for team, side in enumerate((own, enemies))
        for hull, damage in side
    ]
    for number, ship in enumerate(ships):
        ship.number = number
        ship.standing_orders = kit.CommonOrders.read(orders, ship.hull)
    battle = kit.Battle(ships=tuple(ships))
    if planned:
        kit.plan_targets(battle, expected_damage)
    chosen = [kit.choose_target(kit.Table(), battle, ship) for ship in ships[: len(own)]]
    return [target.number - len(own) for target in chosen]


def test_with_no_plan_each_ship_fires_across_the_table():
    assert targets([(9, 1), (9, 1)], [(9, 0), (9, 5)], planned=False) == [0, 1]


def test_fire_goes_where_it_removes_the_most_threat():
    # A point of damage removes 0, 6/30 and 3/10 of a point of firepower.
    assert targets([(9, 1)] * 3, [(1, 0), (30, 6), (10, 3)]) == [2, 2, 2]


def test_ships_turn_to_the_next_enemy_once_enough_is_aimed_at_one():
    assert sorted(targets([(9, 5)] * 4, [(10, 1), (10, 1)])) == [0, 0, 1, 1]


def test_a_decoy_is_left_alone_even_when_the_rest_are_covered():
    assert targets([(9, 5)] * 3, [(5, 0), (5, 1)]) == [1, 1, 1]


def test_a_standing_order_comes_before_threat():
    assert targets([(9, 1)], [(5, 9), (50, 1)], target="largest") == [1]
