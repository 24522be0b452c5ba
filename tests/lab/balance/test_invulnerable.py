import starkeel
from starkeel.core.rulebook.rules import Rules
from starkeel.lab.balance.evidence import Evidence
from starkeel.lab.balance.findings import BalanceFinding
from starkeel.lab.balance.invulnerable import find_invulnerable
from starkeel.lab.balance.other_rulings import find_flips
from starkeel.lab.balance.searching.arenas import Arena
from starkeel.lab.balance.searching.pool_growth import PoolGrower
from starkeel.lab.balance.searching.pools import Pool
from starkeel.lab.balance.searching.survey import Survey
from starkeel.lab.search.space import Space


def pool_of_examples(runner, name, budget):
    space = Space(Rules.as_written(starkeel.ruleset(name)), budget)
    return PoolGrower(runner).start([Pool(Arena(space))], 1)[0]


def test_stacked_armor_makes_a_sphere_vehicle_untouchable_unless_stacks_are_limited(runner):
    pool = pool_of_examples(runner, "sphere", 100)
    armored = next(build for build in find_invulnerable(runner, pool, 1) if "Armor" in build.part)
    assert all(starkeel.odds(each, armored.design).volley.mean == 0 for each in armored.attackers)
    evidence = Evidence([Survey(1, [pool])], main=0, invulnerable=[armored])
    (tested,) = find_flips(runner, [BalanceFinding("untouchable", armored.part)], evidence, 1)
    assert "stack_limit" in dict(tested.flips)


def test_nothing_is_untouchable_where_a_natural_one_always_fails(runner):
    assert find_invulnerable(runner, pool_of_examples(runner, "loe", 44), 1) == []
