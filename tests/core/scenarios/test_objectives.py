"""Objectives decide the winner, in the same way wherever a battle is fought."""

import pytest
from scenario_builders import chase, getaway, loaded, ships, side

import starkeel
from starkeel.core.battle.state import Ending, Status, advance_round, objectives_met
from starkeel.core.dice import Table
from starkeel.engine.matchup import Matchup
from starkeel.rulesets import ruleset_names

every_ruleset = pytest.mark.parametrize("system", ruleset_names())


def begun(data):
    return Matchup(loaded(data), as_listed=True).muster()


def play(battle, *, can_hurt=True, **statuses):
    """A round in which only this happens. Ships are named with _ for a space."""

    def play_round(table, battle):
        for ship in battle.ships:
            ship.status = statuses.get(ship.name.replace(" ", "_"), ship.status)

    advance_round(Table(), battle, play_round, lambda *_: can_hurt)
    return battle.ending, battle.winner


GOES_ON = (Ending.NOT_YET, -1)


def test_destroying_the_named_ship_wins_and_no_other():
    battle = begun(getaway())
    assert play(battle, Picket=Status.DESTROYED) == GOES_ON
    assert play(battle, Mule=Status.DESTROYED) == (Ending.OBJECTIVE, 1)
    assert objectives_met(battle) == ["Mule is destroyed"]


def test_getting_away_counts_for_more_than_holding_the_field():
    battle = begun(getaway())
    assert play(battle, Picket=Status.DESTROYED, Mule=Status.LEFT) == (Ending.OBJECTIVE, 0)


def test_the_last_side_left_still_wins():
    battle = begun(getaway())
    assert play(battle, Raider_1=Status.LEFT, Raider_2=Status.DESTROYED) == (Ending.VICTORY, 0)


def test_a_ship_lasts_to_the_end_of_its_round_and_no_sooner():
    battle = begun(chase(runner={"objectives": [{"lasts": "Mule", "rounds": 3}]}))
    assert [play(battle) for _ in range(3)] == [GOES_ON, GOES_ON, (Ending.OBJECTIVE, 0)]


@pytest.mark.parametrize("status", [Status.LEFT, Status.DESTROYED])
def test_a_ship_that_is_gone_in_the_last_round_has_not_lasted(status):
    battle = begun(chase(runner={"objectives": [{"lasts": "Mule"}]}, round_limit=1))
    assert play(battle, Mule=status) == (Ending.ROUND_LIMIT, -1)


def test_a_count_asks_for_some_of_a_class():
    hunters = {"ships": [ships("proposed:raider", 3)]}
    battle = begun(
        chase(runner={"objectives": [{"destroyed": "Raider", "count": 2}]}, hunters=hunters)
    )
    assert play(battle, Raider_1=Status.DESTROYED, Raider_2=Status.LEFT) == GOES_ON
    assert play(battle, Raider_3=Status.DESTROYED) == (Ending.OBJECTIVE, 0)
    assert objectives_met(battle) == ["2 of the 3 Raider ships are destroyed"]


def test_enemies_that_meet_objectives_together_draw():
    runner = {"objectives": [{"destroyed": "Raider 1"}]}
    battle = begun(chase(runner=runner, hunters={"objectives": [{"destroyed": "Mule"}]}))
    assert play(battle, Mule=Status.DESTROYED, Raider_1=Status.DESTROYED) == (Ending.TIED, -1)


def test_there_is_no_stalemate_while_a_ship_may_yet_last():
    battle = begun(chase(runner={"objectives": [{"lasts": "Mule"}]}))
    assert play(battle, can_hurt=False) == GOES_ON
    assert play(battle, can_hurt=False, Mule=Status.DESTROYED) == (Ending.STALEMATE, -1)


def test_ships_that_never_meet_are_not_called_off_before_one_has_lasted():
    still = {"orders": {"hold": True}}
    runner = still | {"objectives": [{"lasts": "Mule"}]}
    fight = starkeel.fight(chase(runner=runner, hunters=still, round_limit=30), tactics="usual")
    assert (fight.winners, fight.battle.round) == ([0], 30)


def test_allies_share_the_win():
    sides = [
        side("Red", ships("proposed:picket"), alliance="pact", objectives={"lasts": "Picket"}),
        side("Blue", ships("proposed:raider")),
        side("Gold", ships("proposed:dart"), alliance="pact"),
    ]
    fight = starkeel.fight(chase(sides=sides, round_limit=2), tactics="usual")
    assert fight.winners == [0, 2]
    assert "Red and Gold win in 2 rounds: Picket lasts 2 rounds." in starkeel.report(fight)


@every_ruleset
def test_compiled_and_plain_and_told_battles_agree(system):
    runner = {"objectives": [{"lasts": "Mule", "rounds": 7}, {"gets_away": "Mule"}]}
    data = chase(system, runner, {"objectives": [{"destroyed": "Mule"}]})
    options = {"seed": 3, "tactics": "usual"}
    compiled = starkeel.simulate(data, battles=12, **options)
    assert compiled.compiled
    assert compiled.tally == starkeel.simulate(data, battles=12, plain=True, **options).tally
    assert compiled.tally.endings[Ending.OBJECTIVE] > 0
    told = [starkeel.fight(data, trial=trial, **options).winners for trial in range(12)]
    assert compiled.wins == [told.count([0]), told.count([1])]


def test_the_search_for_plans_runs_when_running_wins():
    data = getaway(range=60)
    assert starkeel.simulate(data, battles=200, seed=1, tactics="usual").wins[0] < 100
    best = starkeel.simulate(data, battles=200, seed=1)
    assert best.wins == [200, 0]
    mule, picket = best.planning.planned_fleet(0).berths
    assert (mule.orders["retreat_at"], picket.orders["retreat_at"]) == (100, None)


def test_a_mirror_match_is_even():
    lines = ships("proposed:lancer"), ships("proposed:raider", 2)
    sides = [side(name, *lines, objectives={"destroyed": "Lancer"}) for name in ("Red", "Blue")]
    result = starkeel.simulate(chase(sides=sides, range=20), battles=2000, seed=1)
    assert result.plans[0] == result.plans[1]
    assert abs(result.wins[0] - result.wins[1]) < 180  # four standard errors
