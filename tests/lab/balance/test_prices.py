import tomllib
from fractions import Fraction

import pytest

import starkeel
from starkeel.core.rulebook.rules import Rules
from starkeel.lab.balance import prices
from starkeel.lab.search.space import Space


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
    change = prices.price_change(space, "Verniers", Fraction(2))
    assert (change.columns[0], change.measure) == ("space", "size")
