"""The last hearing of a part that the best builds hardly ever buy."""

from builders import design_of

from starkeel.lab.balance.evidence import Evidence
from starkeel.lab.balance.niches import find_niches
from starkeel.lab.balance.searching.arenas import Arena
from starkeel.lab.balance.searching.builds import one_ship
from starkeel.lab.balance.searching.challenges import Challenge
from starkeel.lab.balance.searching.pools import Pool, fight_newest
from starkeel.lab.balance.searching.survey import Survey
from starkeel.lab.search.space import Space

GUN = "Naval Artillery"
OTHER_GUN = "Energy Gun"


def warship(*parts):
    return one_ship(design_of("loe", *parts, hull="Large Warship"))


def niches(runner, part, build):
    """The best build has two guns, and the search last tried this one with the part."""
    best = warship({"part": GUN, "count": 2})
    results, _ = fight_newest([best], seed=1)
    pool = Pool(Arena(Space(best.designs[0].rules, 100)), [best], [results])
    survey = Survey(1, [pool], [part], latest={(0, Challenge(part)): build})
    return find_niches(runner, Evidence([survey], main=0), [part], seed=1)


def test_a_part_that_a_winning_build_needs_has_a_niche(runner):
    assert niches(runner, OTHER_GUN, warship({"part": OTHER_GUN, "count": 8})) == {OTHER_GUN}


def test_a_part_that_a_winning_build_only_carries_has_none(runner):
    assert not niches(runner, OTHER_GUN, warship({"part": GUN, "count": 8}, OTHER_GUN))


def test_a_part_that_only_a_losing_build_needs_has_none(runner):
    assert not niches(runner, OTHER_GUN, warship(OTHER_GUN))
