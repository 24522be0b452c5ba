import starkeel
from starkeel.core.assumptions import Assumption, track_assumptions
from starkeel.core.rulebook.rules import Rules, memoized


def test_what_is_remembered_is_worked_out_once_and_always_says_what_it_rests_on():
    calls = []

    @memoized
    def defense(rules, size):
        calls.append(size)
        return rules.ruling("base_defense") + size

    rules = Rules(starkeel.ruleset("starships"))
    assert (defense(rules, 4), defense(rules, 2)) == (14, 12)
    with track_assumptions() as consulted:
        assert defense(rules, 4) == 14
    assert (calls, consulted) == ([4, 2], {Assumption("supplied", "base_defense")})
    assert defense(Rules(rules.ruleset, {"rulings": {"base_defense": 20}}), 4) == 24


def test_no_more_is_remembered_than_the_limit(monkeypatch):
    monkeypatch.setattr("starkeel.core.caching.MOST_KEPT", 3)

    @memoized
    def doubled(rules, number):
        return 2 * number

    rules = Rules(starkeel.ruleset("starships"))
    assert [doubled(rules, number) for number in range(10)] == list(range(0, 20, 2))
    assert len(rules.memo) <= 3
