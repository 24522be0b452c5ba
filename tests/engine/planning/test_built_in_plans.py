"""What holds of plans in every rule system."""

import tomllib
from collections import Counter

import pytest

import starkeel
from starkeel.core.battle.state import advance_round
from starkeel.engine.backends import kernels
from starkeel.engine.dice_tables import Seeded
from starkeel.engine.matchup import Matchup
from starkeel.engine.planning.battle_plans import BattlePlans
from starkeel.engine.planning.mixes import SearchResult, always
from starkeel.engine.planning.squadrons import ship_classes, squadrons_for
from starkeel.engine.trials import PackedBattle
from starkeel.files.saving import fleet_data
from starkeel.reports.battles.plans import PlansReport

every_system = pytest.mark.parametrize("name", starkeel.ruleset_names())
BATTLES = 12


def demo(name):
    return [starkeel.design(f"{name}:{example}") for example in starkeel.ruleset(name).demo]


def sides_of(name):
    first, second = demo(name)
    mixed = [*starkeel.Fleet.of(first).berths, *starkeel.Fleet.of(second).berths]
    return [starkeel.Fleet("Mixed", mixed), starkeel.Fleet.of(second, 2)]


@every_system
def test_plans_depend_on_the_fleets_and_rules_alone(name):
    sides = sides_of(name)
    result = starkeel.simulate(*sides, battles=BATTLES, seed=1, workers=1)
    swapped = starkeel.simulate(*sides[::-1], battles=BATTLES, seed=1, workers=3, plain=True)
    assert (swapped.plans[::-1], swapped.wins[::-1]) == (result.plans, result.wins)
    assert swapped.tally.lengths == result.tally.lengths
    assert starkeel.simulate(*sides, battles=1, seed=2, rounds=1).plans == result.plans


@every_system
def test_a_told_fight_is_that_battle_of_the_simulation(name):
    battles = [starkeel.fight(*demo(name), seed=4, trial=trial).battle for trial in range(3)]
    result = starkeel.simulate(*demo(name), battles=3, seed=4)
    assert result.tally.attacks == sum(battle.attacks for battle in battles)
    assert result.data()["lengths"] == Counter(str(battle.round) for battle in battles)


@every_system
def test_pasted_plans_give_the_same_battle_with_no_search(name):
    sides = sides_of(name)
    result = starkeel.fight(*sides, seed=1, trial=7)
    pasted = [fleet_data(side) for side in sides]
    for side, plans in zip(pasted, result.plans, strict=True):
        for plan in plans:
            line = next(line for line in side["ships"] if line["name"] == plan.name)
            line.update(tomllib.loads(plan.paste))
    assert starkeel.fight(*pasted, seed=1, trial=7, tactics="usual").lines == result.lines


@every_system
def test_some_rounds_are_the_start_of_the_same_battles(name):
    whole = starkeel.simulate(*demo(name), battles=500, seed=1)
    rounds = round(whole.mean_rounds)
    start = starkeel.simulate(*demo(name), battles=500, seed=1, rounds=rounds)
    assert start.tally.lengths[:rounds] == whole.tally.lengths[:rounds]
    assert start.tally.lengths[rounds:] == [sum(whole.tally.lengths[rounds:])]


@every_system
def test_a_battle_under_way_is_fought_on_as_plain_python_would(name):
    matchup = Matchup(sides_of(name))
    rules = matchup.ruleset
    battle = matchup.muster()
    rules.begin(Seeded(1), battle)
    advance_round(Seeded(2), battle, rules.play_round, rules.can_hurt)
    packed = PackedBattle(battle, 2, begun=True)
    tally = packed.run(kernels.kernel(rules, type(battle)), 3, 0, 1).tally

    dice = Seeded(3)
    while not battle.over:
        advance_round(dice, battle, rules.play_round, rules.can_hurt)
    assert (tally.rounds, tally.attacks) == (battle.round, battle.attacks)


@every_system
def test_odds_in_both_directions_are_those_of_each(name):
    first, second = demo(name)
    both = starkeel.odds(first, second, both_ways=True)
    assert both.volley == starkeel.odds(first, second).volley
    assert both.data()["reverse"]["volley"] == starkeel.odds(second, first).data()["volley"]
    assert f"{second.name} fires on {first.name}" in starkeel.report(both)


def test_plans_that_go_round_between_a_win_and_a_draw_show_the_win():
    launchers = [{"part": "Swarm Missile Launcher", "count": 8}]
    battery = {"ruleset": "proposed", "name": "Battery", "length": 150, "parts": launchers}
    darts = {"ruleset": "proposed", "ships": [{"design": "proposed:dart", "count": 6}]}
    assert starkeel.simulate(battery, darts, battles=100, seed=1).wins == [100, 0]


def test_a_class_that_guards_itself_is_said_to_guard_another_of_its_ships():
    matchup = Matchup([starkeel.Fleet.of(design, 2) for design in demo("loe")])
    classes = ship_classes(matchup)
    name = classes[0].berths[0].design.name
    mixes = [always(({"escort": name}, {})), always(({}, {}))]
    if matchup.teams[classes[0].side] == 1:
        mixes.reverse()
    report = PlansReport.of(BattlePlans(matchup, classes, SearchResult(mixes)))
    [plan] = report.by_side[classes[0].side]
    assert (plan.words, plan.orders) == (f"escort another {name}", {"escort": name})


@pytest.mark.parametrize(
    ("given", "offered"),
    [
        ({}, {"leash", "escort", "screen"}),
        ({"range": 8}, set()),
        ({"escort": "Resolute"}, set()),
        ({"leash": 3}, set()),
    ],
)
def test_a_search_adds_no_leash_or_ward_that_would_work_against_an_order(given, offered):
    line = {"design": "loe:resolute", "count": 2, "orders": given}
    own = starkeel.load({"ruleset": "loe", "ships": [line]})
    matchup = Matchup([own, starkeel.design("loe:corsair")])
    classes = ship_classes(matchup)
    squadrons = squadrons_for(matchup, classes)
    [options] = [each.options for each in squadrons if each.team == matchup.teams[0]]
    assert options.keys() & {"leash", "escort", "screen"} == offered
