"""Verdicts and price tests, on searches whose results are made up."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import starkeel
from starkeel.lab.balance.evidence import FULL_STEPS, Evidence
from starkeel.lab.balance.findings import judge
from starkeel.lab.balance.invulnerable import InvulnerableBuild
from starkeel.lab.balance.prices import PriceChange
from starkeel.lab.balance.searching.arenas import Arena
from starkeel.lab.balance.searching.builds import one_ship
from starkeel.lab.balance.searching.challenges import Attempt, Challenge
from starkeel.lab.balance.searching.pools import Pool
from starkeel.lab.balance.searching.survey import Reading, Survey
from starkeel.lab.balance.suggestions import PriceTest
from starkeel.lab.search.judging.battle_series import SeriesResult
from starkeel.lab.search.space import Space
from starkeel.lab.search.work import Work

GUN = "Heavy Energy Cannon"
RAIL = "Magnetic Rail System"
BARE = starkeel.design({"ruleset": "proposed", "length": 100})
POOL = Pool(Arena(Space(BARE.rules, 74)), [one_ship(BARE)], [[None]])


def evidence(*searches, steps=FULL_STEPS, tries=10, stalls=0):
    """Each search is the share of the Gun, or the shares of the Gun and the Rail."""
    surveys = []
    for search in searches:
        gun, rail = search if isinstance(search, tuple) else (search, 0.5)
        shares = {GUN: gun, RAIL: rail}
        reading = Reading(shares, {}, stalls, leader=frozenset(), lead=0, edge=0.5)
        tried = Counter({(0, Challenge(GUN, is_banned)): tries for is_banned in (False, True)})
        surveys.append(Survey(1, [POOL], [GUN], [[reading]] * steps, tried))
    return Evidence(surveys, main=0)


def verdict(*searches, **options):
    findings, doubts = judge(evidence(*searches, **options))
    return [finding.kind for finding in findings], [(each.kind, each.reason) for each in doubts]


def test_what_both_searches_find_is_a_finding():
    assert verdict(1, 0.95) == (["always"], [])
    assert verdict(0, 0.01) == (["never"], [])
    assert verdict(0.4, 0.6) == ([], [])


def test_what_only_one_search_finds_is_not_yet_known():
    assert verdict(0, 0.5) == ([], [("never", "searches differ")])
    assert verdict(0, 1) == ([], [("always", "searches differ"), ("never", "searches differ")])


@pytest.mark.parametrize(
    ("niche", "doubts"), [((0.12, 0.11), []), ((0.2, 0.04), [("never", "too close")])]
)
def test_a_part_that_is_bought_in_one_kind_of_battle_is_not_called_useless(niche, doubts):
    unbought = evidence(0, 0).surveys
    surveys = []
    for survey, in_niche in zip(unbought, evidence(*niche).surveys, strict=True):
        step = [*survey.history[0] * 8, *in_niche.history[0]]
        tries = Counter({(0, Challenge(GUN)): 40})
        surveys.append(Survey(1, [POOL] * 9, [GUN], [step] * FULL_STEPS, tries))
    nine_battles = Evidence(surveys, main=0)
    assert nine_battles.share(GUN) < 0.015
    assert judge(nine_battles) == ([], [(kind, GUN, reason) for kind, reason in doubts])


def test_a_part_that_a_good_build_needs_is_not_called_useless():
    assert judge(replace(evidence(0, 0), niches=frozenset([GUN]))) == ([], [])


@pytest.mark.parametrize(("successes", "is_useless"), [(3, True), (4, False)])
def test_a_part_is_not_called_useless_if_good_builds_with_it_keep_turning_up(successes, is_useless):
    surveys = [
        replace(each, successes=Counter({GUN: successes})) for each in evidence(0, 0).surveys
    ]
    findings, doubts = judge(Evidence(surveys, main=0))
    assert bool(findings) == is_useless
    assert doubts == ([] if is_useless else [("never", GUN, "too close")])


def test_only_a_climb_that_matches_the_mix_counts_for_the_parts_that_it_kept():
    armed = one_ship(starkeel.design({"ruleset": "proposed", "length": 300, "parts": [GUN]}))
    attempts = [
        Attempt(Challenge(GUN), {}, Work(), armed, points=0.5, trimmed=armed),
        Attempt(Challenge(GUN), {}, Work(), armed, points=0.4, trimmed=armed),
        Attempt(Challenge(GUN), {}, Work(), armed, points=0.5, trimmed=one_ship(BARE)),
    ]
    even = SeriesResult(10, 0.5, 0.5, 0, 0, 0, 1, drove_off=False)
    pool = replace(POOL, results=[[even]])
    assert Survey(1, [pool]).after([pool], [attempts]).successes == {GUN: 1}


def test_a_claim_that_was_hardly_challenged_is_not_yet_known():
    assert verdict(0, 0, tries=1) == ([], [("never", "too few tries")])


def test_one_step_says_nothing_and_a_few_say_only_what_is_blatant():
    assert verdict(1, 1, steps=1) == ([], [("always", "too few tries")])
    assert verdict(1, 0.9, steps=4) == ([], [("always", "too few tries")])
    assert verdict(1, 1, steps=4) == (["always"], [])


def test_no_part_is_called_useless_while_fights_stall():
    assert verdict(0, 0, stalls=1) == (["stalls"], [("never", "fights stall")])


def test_a_passing_stall_in_one_search_does_not_silence_a_full_study():
    surveys = [*evidence(0, stalls=0.5).surveys, *evidence(0, stalls=0).surveys]
    assert judge(Evidence(surveys, main=0)).subjects("never") == [GUN]


def test_no_part_is_called_useless_if_fights_stall_in_one_search_only():
    surveys = [*evidence(0, stalls=0.9).surveys, *evidence(0, stalls=0.1).surveys]
    findings, doubts = judge(Evidence(surveys, main=0))
    assert not findings and ("never", GUN, "fights stall") in doubts


@pytest.mark.parametrize("share", [0, 1])
def test_nothing_else_is_found_while_a_build_is_untouchable(share):
    broken = replace(evidence(share, share), invulnerable=[InvulnerableBuild(BARE, RAIL)])
    findings, (doubt,) = judge(broken)
    assert [finding[:2] for finding in findings] == [("untouchable", RAIL)]
    assert doubt.subject == GUN and doubt.needs_other_rules


SHARES = st.sampled_from([0, 0.003, 0.04, 0.08, 0.5, 0.8, 0.9, 0.98, 1])


@given(SHARES, SHARES, SHARES, st.integers(1, FULL_STEPS))
def test_on_the_same_figures_a_shorter_study_says_no_more(first, second, stalls, steps):
    short, _ = verdict(first, second, stalls=stalls, steps=steps)
    full, _ = verdict(second, first, stalls=stalls)
    assert set(short) <= set(full) and not {"always", "never"} <= set(full)


@pytest.mark.parametrize(
    ("after", "outcome"),
    [
        ([(0.4, 0.5), (0.3, 0.5)], "more varied"),
        ([(0.99, 0.5), (0.99, 0.5)], "takes over"),
        ([(0.4, 0.5), (0.99, 0.5)], "takes over"),
        ([(0.4, 0.5), (0, 0.5)], "too seldom bought"),
        ([(0.5, 0), (0.5, 0)], "no more varied"),  # it has only taken the Rail's place
    ],
)
def test_a_cut_is_kept_only_if_every_search_finds_the_game_more_varied(after, outcome):
    cut = PriceChange(GUN, ["points"], Fraction(1, 2))
    assert PriceTest([cut], evidence(0.01, 0.01), evidence(*after)).outcome == outcome


def test_a_cut_that_fails_names_the_parts_that_were_still_not_bought():
    cuts = [PriceChange(part, ["points"], Fraction(1, 2)) for part in (GUN, RAIL)]
    test = PriceTest(cuts, evidence((0, 0), (0, 0)), evidence((0.3, 0.4), (0.3, 0.02)))
    assert (test.outcome, test.hardly_bought) == ("too seldom bought", [RAIL])
