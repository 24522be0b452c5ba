from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st

from starkeel.core.battle.initiative import Lineup, drop_enemy, line_up_enemies, sort_by_initiative
from starkeel.core.battle.state import Status, Unit


@given(st.integers(0, 600), st.randoms(use_true_random=True))
def test_everybody_acts_once_and_the_highest_first(count, random):
    actors = [
        SimpleNamespace(initiative=random.randint(-5, 30), number=number) for number in range(count)
    ]
    expected = sorted(actors, key=lambda actor: -actor.initiative)
    sort_by_initiative(actors)
    assert [actor.initiative for actor in actors] == [actor.initiative for actor in expected]
    assert sorted(actor.number for actor in actors) == list(range(count))
    assert count > 40 or actors == expected


@given(st.lists(st.integers(0, 2), max_size=12), st.randoms(use_true_random=True))
def test_each_team_s_lineup_is_its_enemies_that_are_left_in_their_order(teams, random):
    order = [Unit(hull=1, full_hull=1, team=team) for team in teams]
    enemies = tuple(Lineup(list(order)) for _ in range(3))
    line_up_enemies(enemies, order)
    for lost in random.sample(order, len(order)):
        lost.status = Status.DESTROYED
        drop_enemy(enemies, lost)
        for team, lineup in enumerate(enemies):
            expected = [ship for ship in order if ship.fighting and ship.team != team]
            assert lineup.ships == expected
            assert [lineup.at(place) for place in range(2 * lineup.count)] == expected * 2


def test_closing_ranks_keeps_the_ships_that_are_still_fighting():
    ships = [Unit(hull=1, full_hull=1, status=status) for status in (*Status, Status.FIGHTING)]
    lineup = Lineup(list(ships), end=len(ships))
    lineup.close_ranks()
    assert lineup.ships == [ships[0], ships[-1]]
