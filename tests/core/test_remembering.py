import starkeel
from starkeel.core.rules import Reliance, Rules, reliances, remembered


def test_what_is_remembered_is_worked_out_once_and_always_says_what_it_rests_on():
    calls = []

    @remembered
    def defense(rules, size):
        calls.append(size)
        return rules.ruling("base_defense") + size

    rules = Rules(starkeel.ruleset("starships"))
    assert (defense(rules, 4), defense(rules, 2)) == (14, 12)
    with reliances() as consulted:
        assert defense(rules, 4) == 14
    assert (calls, consulted) == ([4, 2], {Reliance("supplied", "base_defense")})
    assert defense(Rules(rules.ruleset, {"rulings": {"base_defense": 20}}), 4) == 24
