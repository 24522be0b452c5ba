import json
import threading
import tomllib
from fractions import Fraction

import pytest
from builders import design_of

import starkeel
from starkeel.core.errors import Remedy
from starkeel.core.rulebook.rules import Rules
from starkeel.core.rulebook.rulings import Ruling
from starkeel.lab.balance import other_rulings, part_usage, prices
from starkeel.lab.balance.conclusions import Conclusion
from starkeel.lab.balance.data import balance_data
from starkeel.lab.balance.invulnerable import find_invulnerable
from starkeel.lab.balance.pool_growth import PoolGrower
from starkeel.lab.balance.pools import Pool, fight_newest, mean_share
from starkeel.lab.balance.report import balance_report
from starkeel.lab.balance.study import balance
from starkeel.lab.search.judging.fleet_plan import FleetPlan
from starkeel.lab.search.space import Space
from starkeel.reports.formats import render
from starkeel.tasks.executors import processes
from starkeel.tasks.runner import TaskRunner

PROPOSED = starkeel.ruleset("proposed")
BARGAIN = "Bargain Launcher"
DUD = "<b>Lucky Charm</b>"
PLANTED = {
    "parts": {
        BARGAIN: {"like": "Swarm Missile Launcher", "points": 2},
        DUD: {"like": "Beta Optical Sensor System", "view_range": 0},
    }
}


@pytest.fixture(scope="module")
def runner():
    with processes(1) as executor:
        yield TaskRunner(executor)


@pytest.fixture(scope="module")
def planted():
    return balance(Space(Rules(PROPOSED, PLANTED), 100), also=[Fraction(100)], steps=3, seed=1)


def test_a_gun_at_a_tenth_of_its_price_is_found_and_made_dearer(planted):
    assert ("always", BARGAIN) in [each[:2] for each in planted.conclusions]
    mended = Rules(PROPOSED, tomllib.loads(planted.house_rules))
    assert mended == planted.suggested.rules
    assert mended.row(PROPOSED.sections[0], BARGAIN).points >= 10
    assert mean_share(planted.suggested.pools, BARGAIN) < mean_share(planted.pools, BARGAIN)


def test_a_part_that_does_nothing_is_listed_apart_and_not_called_bad(planted):
    popularity = {each.part: each.popularity for each in planted.usages}
    assert popularity[DUD] == popularity["Communication Relay"] == "no use"
    assert DUD not in [each.subject for each in planted.conclusions]


def test_conclusions_on_supplied_figures_are_marked(planted):
    marked = {each.subject: list(each.supplied) for each in planted.conclusions}
    assert marked["Magnetic Rail System"] == ["Magnetic Rail System"]
    assert marked[BARGAIN] == []


def test_the_page_has_plots_needs_nothing_else_and_keeps_names_as_text(planted):
    page = render(balance_report(planted, plots=True), "html")
    assert page.count('<img src="data:image/svg+xml') == page.count("<img") >= 3
    assert (
        "<script" not in page and "<link" not in page and DUD not in page and "Lucky Charm" in page
    )
    assert len(json.loads(json.dumps(balance_data(planted)))["arenas"]) == 3


def test_stacked_armor_makes_a_sphere_vehicle_untouchable_unless_stacks_are_limited(runner):
    grower = PoolGrower(runner, 1)
    pools = grower.start(
        [Pool(Space(Rules.as_written(starkeel.ruleset("sphere")), 100), FleetPlan())]
    )
    builds = find_invulnerable(runner, pools[0], 1)
    armored = next(build for build in builds if "Armor" in build.part)
    assert all(
        starkeel.odds(attacker, armored.design).volley.mean == 0 for attacker in armored.attackers
    )
    (tested,) = other_rulings.find_flips(
        runner, [Conclusion("untouchable", 0)], pools, [armored], 1
    )
    assert "stack_limit" in dict(tested.flips)


def test_nothing_is_untouchable_where_a_natural_one_always_fails(runner):
    (pool,) = PoolGrower(runner, 1).start(
        [Pool(Space(Rules.as_written(starkeel.ruleset("loe")), 44), FleetPlan())]
    )
    assert find_invulnerable(runner, pool, 1) == []


def test_cargo_has_no_use_in_battle_and_a_phalanx_has(runner):
    rules = Rules.as_written(starkeel.ruleset("guide"))
    others = set(Space(rules, 100).parts) - {"Cargo Compartments", "Phalanx"}
    tried = part_usage.try_parts_free(runner, Space(rules, 100, ban=sorted(others)), 1)
    assert (
        tried["Cargo Compartments"].affects_battle,
        tried["Cargo Compartments"].affects_stats,
    ) == (False, True)
    assert tried["Phalanx"].affects_battle and tried["Phalanx"].gain > 0.1


def test_a_flagship_carries_the_escorts_that_its_bays_hold():
    # 25 m each, and the carrier holds 120 m
    plan = FleetPlan(escort=starkeel.design("proposed:dart"), escort_count=6)
    fleets = [plan.fleet(starkeel.design(f"proposed:{name}")) for name in ("carrier", "cruiser")]
    assert [len(fleet.berths) for fleet in fleets] == [7, 7]
    aboard = [sum(bool(berth.placement["aboard"]) for berth in fleet.berths) for fleet in fleets]
    assert aboard == [4, 0]


def test_bays_show_their_use_with_escorts(planted):
    assert (
        planted.free_trials["Carrier Bays"].affects_battle
        and planted.free_trials["Extended Carrier Bays"].affects_battle
    )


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
    boat = design_of("proposed", "Swarm Missile Launcher", length=100)
    rounds = starkeel.fight(boat, boat, seed=1).battle.round
    boat = starkeel.Design(Rules(PROPOSED, {"rulings": {"round_limit": rounds - 2}}), boat.values)
    pool = Pool(
        Space(boat.rules, 40), FleetPlan(), [boat], [fight_newest(FleetPlan(), [boat], 1)[0]]
    )
    (tested,) = other_rulings.find_flips(runner, [Conclusion("stalls", 0)], [pool], [], 1)
    assert pool.stalls == 1 and ("round_limit", 2 * (rounds - 2)) in tested.flips


def test_a_study_with_too_few_seconds_says_what_it_left_out():
    result = starkeel.balance("proposed", [40, 40], seconds=0.01, seed=1)
    assert (result.steps, result.out_of_time, result.interrupted) == (1, True, False)
    assert "other prices and other rulings." in " ".join(starkeel.report(result).split())
    assert Remedy("To give it more time", {"seconds": None}) in balance_report(result)


def test_a_part_above_the_builders_tech_is_out_of_reach(runner):
    rules = Rules.as_written(starkeel.ruleset("loe"))
    part = "Truestealth Device"
    others = sorted(set(Space(rules, 44).parts) - {part})
    spaces = [Space(rules, 44, require=[f"milieu = {milieu}"], ban=others) for milieu in (4, 5)]
    assert [part_usage.try_parts_free(runner, space, 1)[part].fits for space in spaces] == [
        False,
        True,
    ]


@pytest.mark.parametrize("name", starkeel.ruleset_names())
def test_a_suggested_price_makes_the_part_dearer_and_survives_its_file(name):
    space = Space(Rules.as_written(starkeel.ruleset(name)), 0)
    design = starkeel.design(f"{name}:{starkeel.ruleset(name).demo[0]}")
    change = prices.price_change(space, design.parts[0].part, Fraction(2))
    rules = Rules(
        space.rules.ruleset,
        tomllib.loads(prices.house_rules_file(prices.apply_changes(space.rules, [change]))),
    )
    assert starkeel.Design(rules, design.values).price > design.price


def test_a_free_part_is_made_larger():
    space = Space(Rules.as_written(starkeel.ruleset("sphere")), 0)
    assert prices.price_change(space, "Verniers", Fraction(2)).columns[0] == "space"


@pytest.mark.parametrize("name", starkeel.ruleset_names())
def test_a_stopped_study_gives_what_it_has(name):
    example = starkeel.design(f"{name}:{starkeel.ruleset(name).demo[0]}")
    stop = threading.Event()

    def progress(report):
        if report.doing == "Growing the pools":
            stop.set()

    result = balance(
        Space(example.rules, example.price),
        also=[example.price],
        seed=1,
        progress=progress,
        stop=stop,
    )
    assert result.interrupted and len(result.pools) == 3
    assert all(not pool.space.faults(design) for pool in result.pools for design in pool.designs)
    assert "Stopped early" in render(balance_report(result))
