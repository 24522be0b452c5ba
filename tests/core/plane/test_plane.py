import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from starkeel.core.battle.standing_orders import Priority
from starkeel.core.battle.state import Status
from starkeel.core.plane.geometry import root_rounded_up, step
from starkeel.core.plane.movement import remove_ship
from starkeel.core.plane.nearest import candidates_near, find_nearest_enemies, nearest_enemy_where
from starkeel.core.plane.setup import make_formations
from starkeel.core.plane.state import Battlefield, PlaneBattle, PlaneShip, StandingOrders
from starkeel.core.plane.tactics.targeting import best_enemy

offsets = st.integers(-300, 300)
scatter = st.lists(
    st.tuples(st.integers(0, 2), st.integers(-30, 30), st.integers(-30, 30)),
    min_size=2,
    max_size=30,
)


def plane_of(places):
    standing_orders = StandingOrders(Priority.NEAREST)
    ships = tuple(
        PlaneShip(hull=1, full_hull=1, speed=1, standing_orders=standing_orders, team=t, x=x, y=y)
        for t, x, y in places
    )
    for number, ship in enumerate(ships):
        ship.number = number
    battle = PlaneBattle(
        ships=ships, formations=make_formations(ships), battlefield=Battlefield((), 1, 50, 100)
    )
    find_nearest_enemies(battle)
    return battle


@given(scatter)
def test_the_search_finds_what_measuring_every_pair_finds(places):
    battle = plane_of(places)
    for ship in battle.ships:
        squares = [
            ship.squared_distance_to(other) for other in battle.ships if other.team != ship.team
        ]
        assert (ship.nearest_enemy and ship.squared_distance_to(ship.nearest_enemy)) == min(
            squares, default=None
        )


@given(scatter, st.lists(st.sets(st.integers(0, 29)), max_size=3))
def test_after_losses_the_search_finds_what_a_whole_new_one_finds(places, losses):
    updated = plane_of(places)
    afresh = plane_of(places)
    for lost in losses:
        afresh.positions_changed = True
        for battle in updated, afresh:
            for ship in battle.ships:
                if ship.number in lost:
                    remove_ship(battle, ship, Status.DESTROYED)
            find_nearest_enemies(battle)
        assert nearest_of(updated) == nearest_of(afresh)


def nearest_of(battle):
    return [
        (ship.nearest_enemy and ship.nearest_enemy.number, ship.nearest_squared)
        for ship in battle.ships
        if ship.fighting
    ]


@given(scatter, st.integers(0, 40))
def test_a_search_finds_the_nearest_enemy_that_suits(places, distance):
    battle = plane_of(places)
    ship = battle.ships[0]
    found = nearest_enemy_where(
        battle, ship, distance, lambda parity, enemy: enemy.x % 2 == parity, 1
    )
    squares = [
        ship.squared_distance_to(other)
        for other in battle.ships
        if other.team != ship.team and other.x % 2
    ]
    assert (found and ship.squared_distance_to(found)) == min(
        (square for square in squares if square <= distance**2), default=None
    )


@given(st.lists(st.tuples(offsets, offsets), min_size=13, max_size=40), st.integers(0, 300))
def test_the_candidates_include_every_enemy_within_the_distance(places, distance):
    battle = plane_of([(0, 0, 0), *((1, x, y) for x, y in places)])
    ship, *enemies = battle.ships
    candidates = candidates_near(battle.formations[1], ship, distance, 100)
    assert {enemy for enemy in enemies if ship.is_within(distance, enemy)} <= set(candidates)


@pytest.mark.parametrize(
    ("nearest", "distance", "chosen"), [(60, 69, 2), (60, 70, 2), (60, 71, 1), (75, 80, 1)]
)
def test_size_counts_only_as_far_off_as_it_can_be_made_out(nearest, distance, chosen):
    battle = plane_of([(0, 0, 0), (1, nearest, 0), (1, distance, 0)])
    ship = battle.ships[0]
    ship.sight = 100
    ship.longest_range = 10
    ship.detail_per_cent = 70
    ship.standing_orders = StandingOrders(Priority.LARGEST)
    battle.ships[2].size = 9
    assert best_enemy(battle, ship, lambda *_: 1).number == chosen


@given(offsets, offsets, st.integers(1, 50))
def test_a_step_is_nearly_its_reach_never_more_and_mirrors(dx, dy, reach):
    x, y = step(dx, dy, reach)
    assert reach - 1 < math.hypot(x, y) <= reach
    assert not dx or step(-dx, dy, reach) == (-x, y)


@given(st.integers(0, 8 * 10**14))
def test_a_root_rounds_up(square):
    assert root_rounded_up(square) == (math.isqrt(square - 1) + 1 if square else 0)
