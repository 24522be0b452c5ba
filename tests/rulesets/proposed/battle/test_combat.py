"""The course of a battle: moving, choosing targets, leaving and ending."""

import pytest
from builders import Bout
from proposed_builders import DRIVE, EPS, HEAVY, LIGHT, MEDIUM, SWARM, at, ship

import starkeel
from starkeel.core.battle.state import Ending, Status


def test_fleets_start_100_apart_and_move_by_their_maneuverability():
    bout = Bout(ship(25, LIGHT, EPS), ship(400, MEDIUM))
    assert abs(bout.ships[0].x - bout.ships[1].x) == 100
    bout.play()
    assert [abs(each.x) for each in bout.ships] == [50 - (4 + 20 // 8), 50 - 4]


@pytest.mark.parametrize(("retreat", "moved"), [(None, 2), (True, 5)])
def test_backing_away_is_at_half_speed_unless_it_gives_up_firing(retreat, moved):
    bout, shooter, _ = at(4, (100, MEDIUM), (500, LIGHT))
    start = shooter.x
    bout.order(shooter, move_to=[start * 20, 0], **({"retreat": True} if retreat else {}))
    bout.play()
    assert abs(shooter.x - start) == moved
    assert ("A's Medium" in bout.told()) == (not retreat)


def test_a_longer_gun_does_not_fire_unanswered_for_ever():
    told = starkeel.fight(
        ship(200, HEAVY, name="Long", orders={"aim": "hull"}),
        ship(200, LIGHT, "Reinforced Hull", name="Short"),
        seed=1,
        tactics="usual",
    )
    assert any(line.text.startswith("Short's Light") for line in told.lines)


def test_losses_count_at_the_end_of_the_round():
    bout, *_ = at(5, (25, SWARM), (25, SWARM))
    bout.play()
    assert bout.battle.ending == Ending.ALL_GONE


def test_a_drive_takes_the_ship_out_three_rounds_after_the_order():
    bout, runner, _ = at(60, (200, LIGHT, *DRIVE), (100, MEDIUM))
    bout.order(runner, hold=True, jump=True)
    bout.play(3)
    assert runner.fighting
    bout.play()
    assert (runner.status, bout.matchup.sides_of(bout.battle.winner)) == (Status.LEFT, [1])


def test_a_standing_order_to_retreat_saves_a_fast_ship():
    coward = ship(50, EPS, EPS, LIGHT, "Reinforced Hull", orders={"retreat_at": 80})
    result = starkeel.simulate(coward, ship(500, SWARM), battles=10, seed=1)
    assert (result.tally.escaped, result.wins) == ([10, 0], [0, 10])


@pytest.mark.parametrize(("priority", "victim"), [("largest", "Big"), ("smallest", "Small")])
def test_standing_orders_choose_the_target(priority, victim):
    prey = [
        starkeel.Fleet.of(ship(length, name=name)).berths[0]
        for length, name in ((300, "Big"), (200, "Small"))
    ]
    told = starkeel.fight(
        ship(100, HEAVY, orders={"target": priority}), starkeel.Fleet("Prey", prey), seed=1
    )
    assert (
        next(line.text for line in told.lines if line.kind == "Destroyed")
        == f"{victim} is destroyed."
    )


def test_an_order_that_cannot_be_carried_out_falls_back_visibly():
    bout, shooter, _ = at(30, (100, MEDIUM), (500, LIGHT))
    bout.order(shooter, hold=True, target="b")
    bout.play()
    assert "cannot reach the target" in bout.told(0)
    assert "cannot reach the target" not in bout.told(1)


@pytest.mark.parametrize(
    ("side", "ending"),
    [
        (ship(100), Ending.STALEMATE),
        (ship(50, HEAVY, EPS), Ending.STALEMATE),
        (ship(100, MEDIUM, orders={"range": 40}), Ending.STALEMATE),
    ],
    ids=["unarmed", "unhittable", "out of range"],
)
def test_a_stalemate_is_a_draw(side, ending):
    result = starkeel.simulate(side, side, battles=5, seed=1)
    assert result.draws == result.tally.endings[ending] == 5


@pytest.mark.parametrize("rounds", [1, 20])
def test_a_chase_at_equal_speed_ends_with_the_quarry_leaving(rounds):
    coward = ship(500, LIGHT, orders={"retreat_at": 100}, chase_rounds=rounds)
    battle = starkeel.fight(coward, ship(500, LIGHT, chase_rounds=rounds), seed=1).battle
    assert (battle.round, battle.ending) == (rounds, Ending.VICTORY)
