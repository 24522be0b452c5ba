"""Quick changes, and what a search reuses from one design to the next."""

from unittest import mock

import pytest
from builders import design_of

import starkeel
from starkeel import Design
from starkeel.engine.matchup import Matchup
from starkeel.engine.trials import Groundwork, Trials
from starkeel.lab.search.changes.mutator import Mutator
from starkeel.lab.search.changes.trading import fit_by_trading, traded_neighbour
from starkeel.lab.search.space import Space

PICKET = starkeel.design("proposed:picket")


def test_once_a_step_is_measured_a_trade_takes_two_evaluations():
    space = Space(PICKET.rules, 100)
    mutator = Mutator(space, [], 1)
    fit_by_trading(mutator, design_of("proposed", length=600), 0)
    with mock.patch.object(space, "faults", wraps=space.faults) as evaluations:
        traded = fit_by_trading(mutator, design_of("proposed", length=900), 0)
    assert traded["length"] == (5 * 100,)  # a point buys 5 m
    assert evaluations.call_count == 2


def test_what_is_left_of_the_budget_is_spent():
    mutator = Mutator(Space(PICKET.rules, 100), [], 1)
    assert fit_by_trading(mutator, design_of("proposed", length=50), 1).price == 100


@pytest.mark.parametrize("name", starkeel.ruleset_names())
def test_nothing_that_is_reused_changes_a_stat_or_a_battle(name):
    foe = starkeel.design(f"{name}:{starkeel.ruleset(name).demo[0]}")
    space = Space(foe.rules, 2 * foe.price, start=foe)
    mutator = Mutator(space, space.adapted_examples(), 3)
    groundwork = Groundwork()
    design = space.adapt(foe)
    for _ in range(60):
        changed = traded_neighbour(mutator, design)
        if mutator.has_faults(changed):
            continue
        design = changed
        afresh = Design.read(type(foe.rules)(foe.rules.ruleset), design.write())
        assert design.evaluation == afresh.evaluation
        shared = Trials(Matchup([design, foe]), groundwork=groundwork)
        assert shared.run(1, 0, 3) == Trials(Matchup([afresh, foe])).run(1, 0, 3)


def test_parts_that_house_rules_ban_are_not_tried():
    house = {"parts": {"Light Energy Cannon": {"banned": True}}}
    rules = design_of("proposed", length=50, house=house).rules
    for space in Space(rules, 100), Space(PICKET.rules, 100).under(rules):
        assert set(Space(PICKET.rules, 100).parts) - set(space.parts) == {"Light Energy Cannon"}
