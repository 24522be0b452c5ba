import starkeel
from starkeel.core.rulebook.rules import Rules
from starkeel.core.rulebook.rulings import Ruling
from starkeel.lab.balance import other_rulings
from starkeel.lab.balance.evidence import Evidence
from starkeel.lab.balance.findings import BalanceFinding
from starkeel.lab.balance.searching.arenas import Arena
from starkeel.lab.balance.searching.builds import one_ship
from starkeel.lab.balance.searching.pools import Pool, fight_newest
from starkeel.lab.balance.searching.survey import Survey
from starkeel.lab.search.space import Space


def test_a_numeric_ruling_is_halved_and_doubled_within_its_bounds():
    def tried(default, now):
        return list(
            other_rulings.alternatives(Ruling("x", "supplied", default, (), (1, 30), ""), now)
        )

    assert tried(20, 20) == [("x", 10), ("x", 30)]
    assert tried(20, 1) == [("x", 20), ("x", 2)]
    assert tried("none", "none") == [("x", 3)]
    assert tried({"a": 4, "b": 30}, {"a": 4, "b": 30}) == [("x.a", 2), ("x.a", 8), ("x.b", 15)]


def test_a_finding_that_a_number_decides_is_marked(runner):
    picket = starkeel.design("proposed:picket")
    usual_limit = picket.rules.ruling("round_limit")
    rules = Rules(picket.rules.ruleset, {"rulings": {"round_limit": 1}})
    builds = [one_ship(starkeel.Design(rules, picket.values))]
    pool = Pool(Arena(Space(rules, 74)), builds, [fight_newest(builds, 1)[0]])
    evidence = Evidence([Survey(1, [pool])], main=0)
    (tested,) = other_rulings.find_flips(runner, [BalanceFinding("stalls", "")], evidence, 1)
    assert pool.stalls == 1 and ("round_limit", usual_limit) in tested.flips
