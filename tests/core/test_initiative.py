from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st

from starkeel.core.battle.initiative import sort_by_initiative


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
