"""A build that can force a draw counts, whether the mix happens to field it or not."""

import starkeel
from starkeel.core.rulebook.rules import Rules
from starkeel.lab.balance.evidence import Evidence
from starkeel.lab.balance.findings import BalanceFinding
from starkeel.lab.balance.searching.arenas import Arena
from starkeel.lab.balance.searching.builds import one_ship
from starkeel.lab.balance.searching.pools import Pool, fight_newest
from starkeel.lab.balance.searching.survey import Survey
from starkeel.lab.balance.showcases import add_examples
from starkeel.lab.search.space import Space

STEALTH = "Stealth System"


def ship(*lines):
    parts = [{"part": "Core", "level": 5}, {"part": "Basic Life Support", "level": 5}, *lines]
    return one_ship(starkeel.design({"ruleset": "guide", "parts": parts}))


def pool_of(*builds):
    space = Space(Rules.as_written(starkeel.ruleset("guide")), 100)
    results = [fight_newest(builds[: index + 1], 1)[0] for index in range(len(builds))]
    return Pool(Arena(space), builds, results)


def gunship():
    return ship({"part": "Standard Weapon", "level": 4, "type": "laser"})


def hider():
    return ship({"part": STEALTH, "level": 9})


def test_a_hider_outside_the_mix_makes_fights_stall_and_its_part_is_named(runner):
    assert pool_of(gunship(), ship()).stalls == 0

    pool = pool_of(gunship(), ship(), hider())
    assert (list(pool.mix), pool.staller, pool.stalls) == ([0], 2, 1)
    evidence = Evidence([Survey(1, [pool])], main=0)
    (finding,) = add_examples(runner, evidence, [BalanceFinding("stalls", "")], 1)
    assert finding.example.stalling_parts == [STEALTH]


def test_a_part_that_leads_in_one_pool_is_tried_in_the_others():
    pools = [pool_of(gunship()), pool_of(hider())]
    survey = Survey(1, pools, [STEALTH, "Ram"])
    assert [survey.overlooked_parts(index) for index in (0, 1)] == [[STEALTH], []]
