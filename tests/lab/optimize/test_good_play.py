"""Winners are judged against a foe that searches its plan."""

import pytest

import starkeel
from starkeel import Fleet
from starkeel.lab.optimize.good_play import meet, with_answer
from starkeel.lab.search.judging.candidates import Candidate
from starkeel.lab.search.judging.goals import BattleGoal, Foe, rate_points
from starkeel.lab.search.work import Work

# Under usual tactics the Resolute keeps its distance, and it does far better by closing in.
AERIE = starkeel.design("loe:aerie")
RESOLUTE = starkeel.design("loe:resolute")


def wins(tactics):
    return starkeel.simulate(AERIE, RESOLUTE, battles=5000, seed=1, tactics=tactics).wins[0] / 5000


def test_a_finalist_is_measured_as_a_simulation_would():
    assert abs(wins("usual") - wins("best")) > 0.1
    meeting = meet(Fleet.of(AERIE), Fleet.of(RESOLUTE), seed=2)
    assert meeting.result.wins == pytest.approx(wins("best"), abs=0.04)


def test_a_foe_that_finds_an_answer_is_met_under_it_from_then_on():
    goal = BattleGoal([Foe(Fleet.of(RESOLUTE), 1)], rate_points)
    harder, _ = with_answer(goal, 0, Candidate(AERIE), seed=1)
    assert harder.judge(AERIE, 1, Work()) < goal.judge(AERIE, 1, Work()) - 0.1
