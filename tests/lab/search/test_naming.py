from random import Random

import pytest
from builders import design_of
from hypothesis import given, settings
from hypothesis import strategies as st

import starkeel
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ships.sampling import random_design
from starkeel.lab.search.naming import name_designs


def test_a_name_has_the_kind_of_ship_and_the_part_that_the_others_lack():
    designs = [
        design_of("proposed", "Light Energy Cannon", part, length=120)
        for part in ("Heavy Energy Cannon", "Swarm Missile Launcher")
    ]
    assert name_designs([*designs, design_of("proposed", length=120)]) == [
        "Heavy Energy Cannon Frigate",
        "Swarm Missile Launcher Frigate",
        "Bare Frigate",
    ]


@pytest.mark.parametrize("name", starkeel.ruleset_names())
@settings(max_examples=10)
@given(seed=st.integers(0, 10**6))
def test_any_designs_get_different_names_even_if_they_are_alike(name, seed):
    random = Random(seed)
    designs = [random_design(Rules.as_written(starkeel.ruleset(name)), random) for _ in range(3)]
    assert len(set(name_designs(designs * 3))) == 9


def test_a_design_can_be_named_after_a_chosen_part():
    design = design_of("proposed", "Light Energy Cannon", "Heavy Energy Cannon", length=120)
    featured = {design.canonical_key: "Light Energy Cannon"}
    assert name_designs([design]) == ["Heavy Energy Cannon Frigate"]
    assert name_designs([design], featured) == ["Light Energy Cannon Frigate"]
