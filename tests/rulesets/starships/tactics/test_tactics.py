"""Whether tactics play the game well."""

import pytest
from builders import Bout
from hypothesis import given
from hypothesis import strategies as st
from rulesets.starships.yard import LONG, TURRET, Drill, example, ship

import starkeel
from starkeel.core.ships.fleet import Fleet
from starkeel.engine.dice_tables import Seeded
from starkeel.engine.fight import fight
from starkeel.engine.matchup import Matchup
from starkeel.rulesets.starships.actions import Action
from starkeel.rulesets.starships.tactics.targeting import best_foe


def ordered(name, **orders):
    return starkeel.design(example(name).write() | {"ruleset": "starships", "orders": orders})


def rates(*sides):
    result = starkeel.simulate(*sides, battles=2000, seed=1, workers=1, tactics="usual")
    return [count / 2000 for count in (*result.wins, result.draws)]


@pytest.mark.parametrize("takes", ["free", "move", "standard", "full"])
@pytest.mark.parametrize(
    "action", ["dogfight", "strafe", "enter formation", "attack", "fire forward", "aid"]
)
def test_tactics_spend_no_time_that_they_lack_whatever_an_action_takes(action, takes):
    house = {"ruleset": "starships", "house_rules": {"actions": {action: {"takes": takes}}}}
    sides = [
        Fleet.of(starkeel.design(example(name).write() | house), 2)
        for name in ("interceptor", "bomber")
    ]
    bout = Bout(*sides, dice=Seeded(1))
    for _ in range(12):
        bout.battle.round += 1
        bout.ruleset.play_round(bout.dice, bout.battle)
        assert all(person.halves_left >= 0 for each in bout.ships for person in each.crew)


def test_the_starter_ships_can_each_beat_the_other():
    transport, fighter, draws = rates(example("freighter"), example("fighter"))
    assert min(transport, fighter) > 0.35
    assert draws < 0.01


@pytest.mark.parametrize(
    "name",
    ["fighter", "freighter", "bomber", "smuggler", "gunship", "cruiser", "station", "patrol"],
)
def test_few_even_fights_are_draws(name):
    assert rates(example(name), example(name))[2] < 0.1


@pytest.mark.parametrize("name", ["fighter", "gunship", "cruiser"])
def test_an_ace_crew_beats_a_trained_one(name):
    assert rates(example(name).but(crew_quality="ace"), example(name))[0] > 0.75


def test_tactics_use_every_station():
    battles = [
        fight(Matchup([example("patrol"), example("free-traders")]), 1, trial) for trial in range(6)
    ]
    battles += [
        fight(Matchup([example("gunship")] * 2), 1),
        fight(Matchup([example("bomber"), example("bunker")]), 1),
    ]
    battles += [fight(Matchup([Fleet.of(example("bomber"), 16), example("cruiser")]), 1)]
    dogfighters = Fleet.of(ordered("interceptor", dogfight=True, speed="cruising"), 2)
    battles += [fight(Matchup([dogfighters, dogfighters]), 1)]
    battles += [fight(Matchup([ordered("smuggler", retreat_at=100), example("smuggler")]), 1)]
    taken = {line.details.get("action") for battle in battles for line in battle.lines}
    unnamed = {
        "fly casually",
        "keep formation",
        "fire forward",
        "attack",
        "linked attack",
        "ram",
        "strafe",
    }
    assert {action.name.lower().replace("_", " ") for action in Action} - unnamed - taken == set()


def test_tactics_turn_to_an_enemy_that_comes_nearer():
    bout = Drill(
        ship(TURRET, speed=0, orders={"target": "nearest"}), Fleet.of(ship(name="Blue"), 2), at=LONG
    )
    bout.round([20], blue={"close_on": "Red"})
    assert "at Blue 2" in bout.round([1], {"action": "attack"})


@given(st.integers(0, 10**6))
def test_the_short_search_for_a_foe_finds_the_nearest(seed):
    bout = Bout(
        *(
            Fleet.of(ordered(name, target="nearest"), 3)
            for name in ("fighter", "freighter", "interceptor")
        ),
        dice=Seeded(seed),
    )
    for _ in range(5):
        bout.ruleset.play_round(bout.dice, bout.battle)
        bout.battle.round += 1
        for each in bout.ships:
            if enemies := [other for other in bout.battle.turns if each.is_against(other)]:
                nearest = min(
                    (each.ranges[e.number], e is not each.foe, i) for i, e in enumerate(enemies)
                )
                assert best_foe(bout.battle, each) is enemies[nearest[2]]


def test_heavy_fighters_settle_it_in_a_dogfight():
    matchup = Matchup([ordered("interceptor", dogfight=True)] * 2)
    told = " ".join(line.text for trial in range(5) for line in fight(matchup, 1, trial).lines)
    assert all(f"in {pursuit} pursuit" in told for pursuit in ("lead", "maintain", "lag"))
